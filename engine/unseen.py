"""What one seat knows for certain about the cards that it cannot see."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from president.engine import events as ev
from president.engine.cards import JOKER, Card, Cards, without
from president.engine.demand import Demand, referee_for
from president.engine.hand import hand_of
from president.engine.memo import Memo
from president.engine.moves import Move
from president.engine.view import View

T = TypeVar("T")
_NOTHING: frozenset[Card] = frozenset()


class Unseen(NamedTuple):
    """`known` and `barred` are by player. A bar is on the loose cards only."""

    loose: Cards  # Sorted. Some may be in nobody's hand.
    known: tuple[Cards, ...]
    barred: tuple[frozenset[Card], ...]

    def open_to(self, player: int, count: int) -> Cards:
        """Every card that the player, who has `count`, may hold."""
        known, barred = self.known[player], self.barred[player]
        if len(known) >= count:
            return known
        return known + (
            tuple(it for it in self.loose if it not in barred) if barred else self.loose
        )

    def shown(self, player: int, cards: Cards) -> "Unseen":
        """After the player parts with these cards in sight of the seat."""
        loose, known = list(self.loose), list(self.known[player])
        for card in cards:
            if card in known:
                known.remove(card)
            elif card in loose:
                loose.remove(card)
        return Unseen(tuple(loose), _with(self.known, player, tuple(known)), self.barred)

    def given(self, taker: int, cards: Cards) -> "Unseen":
        """After the seat hands cards of its own to a player."""
        held = tuple(sorted(self.known[taker] + cards))
        return self._replace(known=_with(self.known, taker, held))

    def passed_on(self, giver: int, taker: int) -> "Unseen":
        """After cards go face down from one rival to another."""
        shared = self.barred[giver] - set(self.known[giver])
        barred = _with(_with(self.barred, giver, shared), taker, self.barred[taker] & shared)
        loose = tuple(sorted(self.loose + self.known[giver]))
        return Unseen(loose, _with(self.known, giver, ()), barred)

    def lacking(self, player: int, cards: frozenset[Card]) -> "Unseen":
        return self._replace(barred=_with(self.barred, player, self.barred[player] | cards))

    def and_aside(self) -> "Unseen":
        """With the cards that are set aside as one more hand, the last."""
        return Unseen(self.loose, (*self.known, ()), (*self.barred, frozenset([JOKER])))

    def dealt(self, counts: Sequence[int], order: Sequence[Card]) -> list[list[Card]] | None:
        """The loose cards of those under a bar, drawn in this order. None if nothing can fit."""
        holders: dict[int, int] = {}  # By place in the order.

        def draw(player: int, tried: set[int]) -> bool:
            """Takes a free card, or else one whose holder can draw another."""
            fitting = [at for at, card in enumerate(order) if card not in self.barred[player]]
            for at in sorted(fitting, key=holders.__contains__):
                if at not in tried:
                    tried.add(at)
                    if at not in holders or draw(holders[at], tried):
                        holders[at] = player
                        return True
            return False

        for player, count in enumerate(counts):
            room = count - len(self.known[player])
            if count and room < 0:
                return None
            if self.barred[player] and not all(draw(player, set()) for _ in range(room)):
                return None
        hands: list[list[Card]] = [[] for _ in counts]
        for at, player in holders.items():
            hands[player].append(order[at])
        return hands


def _with(by_player: tuple[T, ...], player: int, value: T) -> tuple[T, ...]:
    return (*by_player[:player], value, *by_player[player + 1 :])


def ruled_out(demand: Demand, move: Move) -> frozenset[Card]:
    """The cards that a player cannot have kept, since the move would then have been illegal."""
    return _RULED_OUT[demand, move]


def _ruled_out(lead: tuple[Demand, Move]) -> frozenset[Card]:
    demand, move = lead
    same_rank = (card for card in Card if card.rank == move.rank)
    return frozenset(it for it in same_rank if demand.objection(move, hand_of((*move.cards, it))))


_RULED_OUT = Memo(_ruled_out, lambda _: 2)


def unseen_by(view: View) -> Unseen:
    """From the exchange, the cards handed on, and what the rules made each player lead."""
    players = len(view.players)
    blank = Unseen(view.unseen, ((),) * players, (_NOTHING,) * players)
    unseen, lead = blank._replace(loose=()), referee_for(view.rules).lead
    handed = (it for it in view.exchange if isinstance(it, ev.Handed))
    for secret in view.exchange:
        if isinstance(secret, ev.Missed) and secret.asker == view.me:
            missed = frozenset(card for card in Card if card.rank == secret.rank)
            unseen = unseen.lacking(secret.payer, missed)
    leading = True
    for event in view.history:
        if isinstance(event, ev.Played):
            unseen = unseen.shown(event.player, event.move.cards)
            if leading and event.player != view.me and (cards := ruled_out(lead, event.move)):
                unseen = unseen.lacking(event.player, cards)
            leading = False
        elif isinstance(event, ev.Cleared):
            leading = True
        elif isinstance(event, ev.Discarded):
            unseen = unseen.shown(event.player, event.cards)
        elif isinstance(event, ev.Gave) and view.me in (event.giver, event.taker):
            unseen = _after_handing(unseen, next(handed), view)
        elif isinstance(event, ev.Gave):
            unseen = unseen.passed_on(event.giver, event.taker)
    known = Counter(sum(unseen.known, ()))
    # A view of an imagined round may belie what was known in the real one.
    if not known <= Counter(blank.loose):
        return blank
    unseen = unseen._replace(loose=without(blank.loose, known.elements()))
    return unseen if unseen.dealt(view.counts, unseen.loose) else blank


def _after_handing(unseen: Unseen, handed: ev.Handed, view: View) -> Unseen:
    if handed.giver == view.me:
        return unseen.given(handed.taker, handed.cards)
    unseen = unseen.shown(handed.giver, handed.cards)
    if handed.reason == "tax" and view.rules.give_back != "ask":
        order = view.rules.pack.weakest_first(Card)
        weakest = min(map(order.index, handed.cards))
        return unseen.lacking(handed.giver, frozenset(order[weakest + 1 :]))
    return unseen
