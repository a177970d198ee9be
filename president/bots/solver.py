"""Proving that a seat can take the best free place, wherever the unseen cards lie.

A pass shows nothing for certain, so no deals need be listed: each rival may make any play that
fits what the seat knows, and the cards are theirs once they are played. The engine makes each move.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from msgspec import structs

from president.engine.actions import Action, Decision, Discard, Give
from president.engine.cards import Card, Cards
from president.engine.demand import Demand, referee_for
from president.engine.guess import round_of, take_on_trust
from president.engine.hand import Hand, cards_in, hand_of
from president.engine.moves import PASS, Move
from president.engine.round import Round
from president.engine.unseen import Unseen, ruled_out, unseen_by
from president.engine.view import View

_CLUBS = {card: Card(4 * card.rank) for card in Card}


class OutOfWork(Exception):
    """The search made as many moves as it was allowed."""


class _State(NamedTuple):
    round: Round  # Only the seat's own hand in it means anything.
    unseen: Unseen


class Solver:
    """For the view's open decision. If `straight`, a win counts only if no rival can ever play."""

    def __init__(self, view: View, work: int, straight: bool = False) -> None:
        assert view.decision
        self._work_left = work
        self._decision, self._me, self._straight = view.decision, view.decision.player, straight
        self._suits_matter = view.rules.suits_matter
        round = round_of(view)
        round.history, round.hands = [], [{}] * len(view.players)
        round.hands[self._me] = hand_of(view.hand)
        loose, known, barred = unseen_by(view)
        if not self._suits_matter:
            # A rank that is barred in some suits only is open in the others.
            plain = self._plain
            barred = tuple(frozenset(plain(it)) - {*plain({*loose} - it)} for it in barred)
        self._start = _State(round, Unseen(self._plain(loose), (*map(self._plain, known),), barred))
        self._mutable = [name for name, it in vars(round).items() if isinstance(it, list | set)]
        self._place = round.places.index(None)
        self._solved: dict[Hashable, bool] = {}
        self._successes: Counter[Action] = Counter()

    def options(self) -> Iterable[Action]:
        return self._decision.legal or self._own_options(self._start)

    def wins(self, action: Action) -> bool:
        """Raises `OutOfWork` if it cannot tell."""
        if self._decision.kind == "jump-in" and action == PASS:
            return not self._straight and self._turn_wins(self._start)
        return self._wins(self._after_own(self._start, action))

    def line(self, action: Action) -> list[Action]:
        """What the seat does next after a winning action, so long as the rivals only pass."""
        state, line = self._after_own(self._start, action), []
        while state.round.places[self._place] is None:
            if (turn := state.round.turn) != self._me:
                assert turn is not None
                state = self._after(state, turn, PASS, (), state.unseen)
                continue
            after = ((it, self._after_own(state, it)) for it in self._own_options(state))
            action, state = next(step for step in after if self._wins(step[1]))
            line.append(action)
        return line

    def _wins(self, state: _State) -> bool:
        round, me = state.round, self._me
        if (taker := round.places[self._place]) is not None or not round.counts[me]:
            return taker == me
        key = state.unseen, cards_in(round.hands[me]), _standing(round)
        if (wins := self._solved.get(key)) is None:
            wins = self._solved[key] = self._jumps_or_turn_win(state)
        return wins

    def _jumps_or_turn_win(self, state: _State) -> bool:
        """Chances to jump in come before the turn, and the rivals' before the seat's."""
        round, me = state.round, self._me
        if round.referee.interrupting and round.trick and round.phase == "play":
            assert round.turn is not None
            jumpers, interrupts = round.others[round.turn], round.demand.interrupts
            for rival in jumpers:
                jumps = filter(interrupts, self._plays_open_to(state, rival))
                if rival != me and not self._survives(state, rival, jumps):
                    return False
            jumps = filter(interrupts, self._own_moves(state))
            if me in jumpers and not self._straight and self._finds_win(state, jumps):
                return True
        return self._turn_wins(state)

    def _turn_wins(self, state: _State) -> bool:
        round = state.round
        assert round.turn is not None
        if round.turn == self._me:
            return self._finds_win(state, self._own_options(state))
        if round.phase == "duty":
            held = state.unseen.open_to(round.turn, round.counts[round.turn])
            return self._survives(state, round.turn, self._partings(round.decisions[0], held))
        return self._survives(state, round.turn, self._plays_open_to(state, round.turn))

    def _finds_win(self, state: _State, actions: Iterable[Action]) -> bool:
        for action in self._ordered(actions):
            if self._wins(self._after_own(state, action)):
                self._successes[action] += 1
                return True
        return False

    def _survives(self, state: _State, rival: int, actions: Iterable[Action]) -> bool:
        for action in self._ordered(actions):
            cards = _cards_of(action)
            if (unseen := self._unseen_after(state, rival, action)) is None:
                continue
            if self._straight and cards:
                return False
            if not self._wins(self._after(state, rival, action, cards, unseen)):
                self._successes[action] += 1
                return False
        return True

    def _ordered(self, actions: Iterable[Action]) -> list[Action]:
        """Large plays first, then those that have done well elsewhere."""
        successes = self._successes
        return sorted(actions, key=lambda it: (-len(_cards_of(it)), -successes.get(it, 0)))

    def _own_options(self, state: _State) -> Iterable[Action]:
        round = state.round
        if round.phase == "duty":
            return self._partings(round.decisions[0], cards_in(round.hands[self._me]))
        return self._own_moves(state)

    def _own_moves(self, state: _State) -> tuple[Move, ...]:
        return _legal(state.round.demand, state.round.hands[self._me])

    def _plays_open_to(self, state: _State, rival: int) -> tuple[Move, ...]:
        count = state.round.counts[rival]
        return _moves_from(state.round.demand, state.unseen.open_to(rival, count), count)

    def _partings(self, duty: Decision, held: Cards) -> Iterator[Action]:
        distinct = {self._plain(it): it for it in combinations(sorted(held), duty.count)}
        return map(duty.with_cards, distinct.values())

    def _unseen_after(self, state: _State, rival: int, action: Action) -> Unseen | None:
        """None if the rival cannot have been able to do that."""
        round, cards = state.round, _cards_of(action)
        if not cards:
            return state.unseen
        unseen, counts = state.unseen.shown(rival, cards), round.counts[:]
        counts[rival] -= len(cards)
        if len(unseen.known[rival]) > counts[rival]:
            return None
        if not round.trick and (barred := ruled_out(round.demand, action)):
            if not barred.isdisjoint(unseen.known[rival]):
                return None
            unseen = unseen.lacking(rival, barred)
        if any(unseen.barred) and not _can_be_dealt(unseen, tuple(counts)):
            return None
        if isinstance(action, Give) and (taker := round.duties[0].other) != self._me:
            assert taker is not None
            return state.unseen.passed_on(rival, taker)
        return unseen

    def _after_own(self, state: _State, action: Action) -> _State:
        round, unseen = state
        if isinstance(action, Give):
            assert round.duties[0].other is not None
            unseen = unseen.given(round.duties[0].other, self._plain(action.cards))
        return self._after(state, self._me, action, cards_in(round.hands[self._me]), unseen)

    def _after(
        self, state: _State, player: int, action: Action, held: Cards, unseen: Unseen
    ) -> _State:
        if self._work_left <= 0:
            raise OutOfWork
        self._work_left -= 1
        round = object.__new__(Round)
        round.__dict__ = parts = state.round.__dict__.copy()
        for name in self._mutable:
            parts[name] = parts[name].copy()
        take_on_trust(round, player, action, held)
        return _State(round, unseen)

    def _plain(self, cards: Iterable[Card]) -> Cards:
        """All in one suit unless suits matter, so that more positions are alike."""
        return tuple(cards if self._suits_matter else map(_CLUBS.__getitem__, cards))


def _cards_of(action: Action) -> Cards:
    assert isinstance(action, Move | Give | Discard)
    return action.cards


def _standing(round: Round) -> Hashable:
    """All that the rest of the round depends on, but for the cards in the hands."""
    lead = *round.counts, round.turn, round.conditions
    if not round.trick:
        return lead
    waits: tuple[Hashable, ...] = tuple(round.line), tuple(round.duties), round.last_player
    waits += (round.clearing, round.skips, round.own_turn) if round.duties else ()
    return lead, waits, *round.trick, frozenset(round.locked_out), frozenset(round.owed_passes)


def _legal(demand: Demand, hand: Hand) -> tuple[Move, ...]:
    """With every choice of wild cards too, where the engine lists only the lowest suits."""
    moves, wild = demand.legal(hand), demand.rules.wild
    if wild is None or len(hand.get(wild, ())) < 2 or not demand.rules.suits_matter:
        return moves
    variants = []
    for move in moves:
        places = [at for at, card in enumerate(move.cards) if card.rank is wild]
        for picked in combinations(hand[wild], len(places)):
            swaps = dict(zip(places, picked, strict=True))
            cards = tuple(swaps.get(at, card) for at, card in enumerate(move.cards))
            variants.append(structs.replace(move, cards=cards))
    return tuple(it for it in dict.fromkeys(variants) if not demand.objection(it, hand))


@lru_cache(maxsize=8192)
def _moves_from(demand: Demand, cards: Cards, count: int) -> tuple[Move, ...]:
    """The moves that some `count` of the cards allow."""
    if demand.rules.lead_whole_rank and not demand.count:
        # The rival may not have the rest of the rank; `ruled_out` then says so.
        lenient = referee_for(structs.replace(demand.rules, lead_whole_rank=False))
        demand = lenient.demand(PASS, demand.conditions)
    return tuple(move for move in _legal(demand, hand_of(cards)) if len(move.cards) <= count)


@lru_cache(maxsize=8192)
def _can_be_dealt(unseen: Unseen, counts: tuple[int, ...]) -> bool:
    return unseen.dealt(counts, unseen.loose) is not None
