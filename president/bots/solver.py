"""Proving that a seat can take the best free place, wherever the unseen cards lie.

A pass shows nothing for certain, so no deals need be listed: each rival may make any play that
fits what the seat knows, and the cards are theirs once they are played. The engine makes each move.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec import structs

from president.bots.listing import Lister
from president.bots.work import TO_CONSIDER, TO_MAKE, TO_SUPPOSE, Work
from president.engine.actions import Action, Decision, Discard, Give
from president.engine.cards import Card, Cards, without
from president.engine.guess import round_of, take_on_trust
from president.engine.moves import PASS, Move
from president.engine.options import Rules
from president.engine.round import Round
from president.engine.unseen import Unseen, ruled_out, unseen_by
from president.engine.view import View


class _State(NamedTuple):
    round: Round  # Without hands, so that it lists no moves unasked.
    hand: Cards
    unseen: Unseen


class Solver:
    """For the view's open decision. If `straight`, a win counts only if no rival can ever play."""

    def __init__(self, view: View, work: Work, straight: bool = False) -> None:
        assert view.decision
        self._work, self._lister = work, Lister(work)
        self._decision, self._me, self._straight = view.decision, view.decision.player, straight
        self._hand, self._alike = view.hand, _alike(view.rules).__getitem__
        round = round_of(view)
        round.history, round.hands = [], [{}] * len(view.players)
        loose, known, barred = unseen_by(view)
        plain = self._plain
        # A rank that is barred in some suits only is open in the others.
        barred = tuple(frozenset(plain(it)) - {*plain({*loose} - it)} for it in barred)
        unseen = Unseen(plain(loose), (*map(plain, known),), barred)
        self._start = _State(round, plain(view.hand), unseen)
        self._mutable = [name for name, it in vars(round).items() if isinstance(it, list | set)]
        self._place = round.places.index(None)
        self._solved: dict[Hashable, bool] = {}
        self._dealable: dict[Hashable, bool] = {}
        self._successes: Counter[Action] = Counter()

    def options(self) -> Iterable[Action]:
        return self._decision.legal or self._partings(self._decision, self._hand)

    def wins(self, action: Action) -> bool:
        """Raises `OutOfWork` if it cannot tell."""
        if self._decision.kind == "jump-in" and action == PASS:
            return not self._straight and self._turn_wins(self._start)
        return self._wins(self._after_first(action))

    def line(self, action: Action) -> list[Action]:
        """What the seat does next after a winning action, so long as the rivals only pass."""
        state, line = self._after_first(action), []
        while state.round.places[self._place] is None:
            if (turn := state.round.turn) != self._me:
                assert turn is not None
                state = self._after(state, turn, PASS, state.unseen)
                continue
            options = self._ordered(self._own_options(state))
            after = ((it, self._after_own(state, it)) for it in options)
            action, state = next(step for step in after if self._wins(step[1]))
            line.append(action)
        return line

    def _wins(self, state: _State) -> bool:
        round, me = state.round, self._me
        if (taker := round.places[self._place]) is not None or not round.counts[me]:
            return taker == me
        key = state.unseen, state.hand, _standing(round)
        if (wins := self._solved.get(key)) is None:
            wins = self._solved[key] = self._jumps_or_turn_win(state)
        return wins

    def _jumps_or_turn_win(self, state: _State) -> bool:
        """Chances to jump in come before the turn, and the rivals' before the seat's."""
        round, me = state.round, self._me
        if round.referee.interrupting and round.trick and round.phase == "play":
            assert round.turn is not None
            jumpers = round.others[round.turn]
            for rival in jumpers:
                if rival != me and not self._survives(state, rival, self._jumps(state, rival)):
                    return False
            may_jump = me in jumpers and not self._straight
            if may_jump and self._finds_win(state, self._jumps(state, me)):
                return True
        return self._turn_wins(state)

    def _jumps(self, state: _State, player: int) -> list[Move]:
        demand, count = state.round.demand, state.round.counts[player]
        held = state.hand if player == self._me else state.unseen.open_to(player, count)
        self._work.spend(TO_CONSIDER * len(held))
        matching = tuple([card for card in held if card.rank is demand.rank])
        return [*filter(demand.interrupts, self._lister.moves_from(demand, matching, count))]

    def _turn_wins(self, state: _State) -> bool:
        round = state.round
        assert round.turn is not None
        if round.turn == self._me:
            return self._finds_win(state, self._own_options(state))
        if self._straight and not round.trick:
            return False
        rival, count = round.turn, round.counts[round.turn]
        held = state.unseen.open_to(rival, count)
        if round.phase == "duty":
            return self._survives(state, rival, self._partings(round.decisions[0], held))
        return self._survives(state, rival, self._lister.moves_from(round.demand, held, count))

    def _finds_win(self, state: _State, actions: Sequence[Action]) -> bool:
        for action in self._ordered(actions):
            if self._wins(self._after_own(state, action)):
                self._successes[action] += 1
                return True
        return False

    def _survives(self, state: _State, rival: int, actions: Sequence[Action]) -> bool:
        for action in self._ordered(actions):
            if (unseen := self._unseen_after(state, rival, action)) is None:
                continue
            if self._straight and _cards_of(action):
                return False
            if not self._wins(self._after(state, rival, action, unseen)):
                self._successes[action] += 1
                return False
        return True

    def _ordered(self, actions: Sequence[Action]) -> list[Action]:
        """Large plays first, then those that have done well elsewhere."""
        self._work.spend(TO_CONSIDER * len(actions))
        successes = self._successes
        return sorted(actions, key=lambda it: (-len(_cards_of(it)), -successes.get(it, 0)))

    def _own_options(self, state: _State) -> Sequence[Action]:
        if state.round.phase == "duty":
            return self._partings(state.round.decisions[0], state.hand)
        return self._lister.moves(state.round.demand, state.hand)

    def _partings(self, duty: Decision, held: Cards) -> list[Action]:
        picks = self._lister.picks(tuple(sorted(held)), duty.count)
        return [*map(duty.with_cards, {self._plain(it): it for it in picks}.values())]

    def _unseen_after(self, state: _State, rival: int, action: Action) -> Unseen | None:
        """None if the rival cannot have been able to do that."""
        round, cards = state.round, _cards_of(action)
        if not cards:
            return state.unseen
        self._work.spend(TO_SUPPOSE)
        unseen, counts = state.unseen.shown(rival, cards), round.counts[:]
        counts[rival] -= len(cards)
        if len(unseen.known[rival]) > counts[rival]:
            return None
        if (
            isinstance(action, Move)
            and not round.trick
            and (barred := ruled_out(round.demand, action))
        ):
            if not barred.isdisjoint(unseen.known[rival]):
                return None
            unseen = unseen.lacking(rival, barred)
        if any(unseen.barred) and not self._can_be_dealt(unseen, tuple(counts)):
            return None
        if isinstance(action, Give) and (taker := round.duties[0].other) != self._me:
            assert taker is not None
            return state.unseen.passed_on(rival, taker)
        return unseen

    def _can_be_dealt(self, unseen: Unseen, counts: tuple[int, ...]) -> bool:
        if (can := self._dealable.get((unseen, counts))) is None:
            drawn = sum(count for count, bar in zip(counts, unseen.barred, strict=True) if bar)
            self._work.spend(TO_CONSIDER * drawn * len(unseen.loose))
            can = self._dealable[unseen, counts] = unseen.dealt(counts, unseen.loose) is not None
        return can

    def _after_first(self, action: Action) -> _State:
        assert isinstance(action, Move | Give | Discard)
        plain = structs.replace(action, cards=self._plain(action.cards))
        return self._after_own(self._start, plain)

    def _after_own(self, state: _State, action: Action) -> _State:
        round, _, unseen = state
        if isinstance(action, Give):
            assert round.duties[0].other is not None
            unseen = unseen.given(round.duties[0].other, action.cards)
        return self._after(state, self._me, action, unseen)

    def _after(self, state: _State, player: int, action: Action, unseen: Unseen) -> _State:
        self._work.spend(TO_MAKE)
        hand, cards = state.hand, _cards_of(action)
        if player == self._me:
            hand = without(hand, cards)
        elif isinstance(action, Give) and state.round.duties[0].other == self._me:
            hand = tuple(sorted(hand + cards))
        round = object.__new__(Round)
        round.__dict__ = parts = state.round.__dict__.copy()
        for name in self._mutable:
            parts[name] = parts[name].copy()
        take_on_trust(round, player, action, cards)
        return _State(round, hand, unseen)

    def _plain(self, cards: Iterable[Card]) -> Cards:
        return tuple(map(self._alike, cards))


def _alike(rules: Rules) -> dict[Card, Card]:
    """Each card as a club unless its suit matters, so that more positions are the same."""
    if structs.replace(rules, spade_three=False, spade_three_foul=False).suits_matter:
        return {card: card for card in Card}
    clubs = {card: Card(4 * card.rank) for card in Card}
    return clubs | {Card.S3: Card.S3} if rules.suits_matter else clubs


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
    # No house rule looks below the plays of the top rank.
    top = takewhile(lambda move: move.rank is round.trick[-1].rank, reversed(round.trick))
    return lead, waits, *top, frozenset(round.locked_out), frozenset(round.owed_passes)
