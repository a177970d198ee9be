"""Rules about what may be led or played on a pile."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from president.engine.cards import JOKER, Cards, Rank, Suit
from president.engine.errors import Illegal
from president.engine.house.base import HouseRule

if TYPE_CHECKING:
    from president.engine.demand import Demand
    from president.engine.moves import Move
    from president.engine.round import Round


class LeadWholeRank(HouseRule):
    option = "lead_whole_rank"

    def forbids(self, demand: Demand, move: Move, held: Cards) -> Illegal | None:
        if demand.count or move.run or move.rank == Rank.JOKER:
            return None
        owed = min(len(held), demand.largest)
        if len(move.cards) - move.cards.count(JOKER) < owed:
            return Illegal("whole-rank", f"Lead {owed} of your {held[0].rank.spoken}s together.")
        return None


class BiggerSets(HouseRule):
    option = "bigger_sets"

    def outranks(self, demand: Demand, move: Move) -> bool:
        return len(move.cards) > demand.count

    allows_count = outranks


class MatchOrPass(HouseRule):
    option = "match_or_pass"

    def forbids(self, demand: Demand, move: Move, held: Cards) -> Illegal | None:
        if demand.conditions.match_only and demand.rank and move.rank != demand.rank:
            return Illegal("must-match", f"Match the {demand.rank.spoken}s, or pass.")
        return None

    def after_play(self, round: Round, player: int, move: Move) -> None:
        matched = round.matched and not round.clearing
        round.change(self.option if matched else "", match_only=matched)

    def after_pass(self, round: Round) -> None:
        round.change("", match_only=False)


def _suits(move: Move) -> tuple[Suit, ...]:
    return tuple(sorted(card.suit for card in move.cards if card.suit is not None))


class SuitLock(HouseRule):
    option = "suit_lock"

    def forbids(self, demand: Demand, move: Move, held: Cards) -> Illegal | None:
        lock = demand.conditions.lock
        if not lock:
            return None
        fitting = (Counter(_suits(move)) & Counter(lock)).total() + move.cards.count(JOKER)
        if fitting < min(len(lock), len(move.cards)):
            names = " and ".join(dict.fromkeys(suit.name.lower() for suit in lock))
            return Illegal("suit-locked", f"The trick is locked to {names}.")
        return None

    def after_play(self, round: Round, player: int, move: Move) -> None:
        if len(round.trick) < 2 or round.conditions.lock or round.clearing:
            return
        under = round.trick[-2]
        if JOKER not in move.cards + under.cards and _suits(move) == _suits(under):
            round.change(self.option, lock=_suits(move))
