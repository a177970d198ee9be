"""Each seat's view as a row of numbers, for learning. `docs/bots.md` gives their order."""

from array import array
from functools import lru_cache
from typing import get_args

import numpy as np

from president.engine import events as ev
from president.engine.actions import Kind
from president.engine.cards import Card, Cards, Rank, Suit
from president.engine.match import Match
from president.engine.moves import PASS, Move
from president.engine.options import Rules
from president.engine.round import Round, starting_with

_SLOT = {card: slot for slot, card in enumerate(Card)}
_KINDS = {kind: slot for slot, kind in enumerate(get_args(Kind))}
_CARDS = len(Card)
_PILE = _CARDS + len(Rank) + 1  # Its cards, its rank, and whether it is a run.
_CONDITIONS = len(Suit) + 5
_KINDS_AT = 3 * _CARDS + _PILE + _CONDITIONS  # In a seat's row.
_STANDING = 1 + len(ev.Title)


class Observations:
    """Keeps all that any seat knows in one array, which each event changes in a few places.

    A seat's row is picked out of it, and holds only what that seat's `View` does.
    """

    def __init__(self, rules: Rules, players: int) -> None:
        self._deck = rules.deck_for(players)
        self._shares = {card: 1 / self._deck.count(card) for card in self._deck}
        self._size = 1  # The first number is always 0.
        self._hands, self._unseen = self._room(_CARDS * players), self._room(_CARDS * players)
        self._unshown, self._pile = self._room(_CARDS), self._room(_PILE)
        self._conditions, self._progress = self._room(_CONDITIONS), self._room(1)
        self._counts, self._standings = self._room(players), self._room(_STANDING * players)
        # Side by side, to be wiped at one stroke.
        self._owner, self._passed = self._room(players), self._room(players)
        self._numbers = array("f", [0]) * self._size
        self._all = np.frombuffer(self._numbers, np.float32)  # The same memory, for NumPy.
        self._blank = array("f", [0]) * (2 * players)
        self._whole_deck = _in_slots(self._deck, self._deck)
        # Where a card that each player shows is taken from.
        self._holding = [
            [(self._hands if it == player else self._unseen) + _CARDS * it for it in range(players)]
            + [self._unshown]
            for player in range(players)
        ]
        self._piles: dict[Move, array[float]] = {}
        self._round: Round | None = None
        self._read = 0
        self._locked: list[int] = []
        self._seating: tuple[int, ...] = ()
        self._picks: list[np.ndarray] = []

    def __setstate__(self, state: dict[str, object]) -> None:
        """Copying parts `_all` from `_numbers`."""
        vars(self).update(state)
        self._all = np.frombuffer(self._numbers, np.float32)

    def of(self, match: Match, player: int, picked: Cards = ()) -> np.ndarray:
        """`picked` are the cards that the player has chosen so far, to give or discard."""
        round = match.round
        if round is not self._round:
            self._begin(round)
            self._follow(round)
            self._take_stock(match)
        elif self._read < len(round.history) and self._follow(round):
            self._take_stock(match)
        row: np.ndarray = self._all[self._picks[player]]
        for decision in round.decisions:
            if decision.player == player:
                row[_KINDS_AT + _KINDS[decision.kind]] = 1
        if picked:
            row[3 * _CARDS : 4 * _CARDS] = _in_slots(picked, self._deck)
        return row

    def _room(self, numbers: int) -> int:
        self._size += numbers
        return self._size - numbers

    def _put(self, start: int, numbers: "array[float]") -> None:
        self._numbers[start : start + len(numbers)] = numbers

    def _begin(self, round: Round) -> None:
        self._round, self._read = round, 0
        self._put(self._unshown, self._whole_deck)
        self._put(self._conditions, _conditions(ev.NORMAL))
        self._clear()

    def _follow(self, round: Round) -> bool:
        """Takes in the new events. True if one of them calls for `_take_stock`."""
        numbers, stale = self._numbers, False
        for event in round.history[self._read :]:
            if type(event) is ev.Passed:
                numbers[self._passed + event.player] = 1
                if event.locked:
                    self._locked.append(event.player)
            elif type(event) is ev.Played:
                self._show(event.player, event.move.cards)
                if not event.transparent:
                    self._top(event.move)
                numbers[self._owner : self._size] = self._blank
                numbers[self._owner + event.player] = 1
                for player in self._locked:
                    numbers[self._passed + player] = 1
                numbers[self._counts + event.player] = round.counts[event.player] / len(self._deck)
            elif type(event) is ev.Cleared:
                self._clear()
            elif type(event) is ev.Changed:
                self._put(self._conditions, _conditions(event.conditions))
            elif type(event) is ev.Finished:
                hand = self._hands + _CARDS * event.player
                stale = stale or any(numbers[hand : hand + _CARDS])
            elif type(event) is ev.Discarded:
                self._show(event.player, event.cards)
                stale = True
            else:
                stale = stale or type(event) not in (ev.Began, ev.Owes, ev.Skipped)
        self._read = len(round.history)
        return stale

    def _show(self, player: int, cards: Cards) -> None:
        numbers, holding = self._numbers, self._holding[player]
        for card in cards:
            slot, share = _SLOT[card], self._shares[card]
            for start in holding:
                numbers[start + slot] -= share

    def _top(self, move: Move) -> None:
        pile = self._piles.get(move)
        if pile is None:
            shape = array("f", [*(move.rank is rank for rank in Rank), move.run])
            pile = self._piles[move] = _in_slots(move.cards, self._deck) + shape
        self._numbers[self._pile : self._pile + _PILE] = pile

    def _clear(self) -> None:
        self._top(PASS)
        self._numbers[self._owner : self._size] = self._blank
        self._locked = []

    def _take_stock(self, match: Match) -> None:
        """Reads afresh whatever changes only a few times in a round."""
        round, numbers, players = match.round, self._numbers, len(match.players)
        hands = self._all[self._hands : self._unseen].reshape(players, _CARDS)
        hands.fill(0)
        for player, hand in enumerate(round.hands):
            start = self._hands + _CARDS * player
            for cards in hand.values():
                for card in cards:
                    numbers[start + _SLOT[card]] += self._shares[card]
            numbers[self._counts + player] = round.counts[player] / len(self._deck)
        unseen = self._all[self._unshown : self._pile] - hands
        self._all[self._unseen : self._unshown] = unseen.ravel()

        view = match.view(None)
        rounds = view.last_round or view.rules.rounds or view.round + 1
        numbers[self._progress] = view.round / rounds
        widest = max(1, *map(abs, view.scores))
        self._all[self._standings : self._owner] = 0
        for player, (score, title) in enumerate(zip(view.scores, view.titles, strict=True)):
            numbers[self._standings + _STANDING * player] = score / widest
            if title is not None:
                numbers[self._standings + _STANDING * player + 1 + title] = 1
        if view.seating != self._seating:
            self._seating = view.seating
            self._picks = [np.array(self._picks_of(player)) for player in range(players)]

    def _picks_of(self, player: int) -> list[int]:
        def span(start: int, count: int) -> range:
            return range(start, start + count)

        picks = [
            *span(self._hands + _CARDS * player, _CARDS),
            *span(self._unseen + _CARDS * player, _CARDS),
            *span(self._pile, _CARDS),
            *[0] * _CARDS,
            *span(self._pile + _CARDS, len(Rank)),
            *span(self._conditions, len(Suit)),
            self._pile + _PILE - 1,
            *span(self._conditions + len(Suit), _CONDITIONS - len(Suit)),
            *[0] * len(_KINDS),
            self._progress,
        ]
        for other in starting_with(player, self._seating):
            score, *titles = span(self._standings + _STANDING * other, _STANDING)
            picks += [self._counts + other, score, self._owner + other, self._passed + other]
            picks += titles
        return picks


def _in_slots(cards: Cards, deck: Cards) -> "array[float]":
    """For each card, the share of the deck's copies that these hold."""
    slots = array("f", [0]) * _CARDS
    for card in cards:
        slots[_SLOT[card]] += 1 / deck.count(card)
    return slots


@lru_cache(maxsize=1024)
def _conditions(it: ev.Conditions) -> "array[float]":
    switches = it.revolution, it.jack_back, it.backwards, it.match_only
    return array("f", [*(suit in it.lock for suit in Suit), *switches, it.to_complete / 4])
