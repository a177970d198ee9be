"""Plays that clear the pile."""

from __future__ import annotations

from typing import TYPE_CHECKING

from president.engine.cards import JOKER, Card, Rank
from president.engine.house.base import HouseRule

if TYPE_CHECKING:
    from president.engine.demand import Demand
    from president.engine.moves import Move
    from president.engine.round import Round

FULL_SET = 4


def _matching(trick: list[Move]) -> list[int]:
    """The sizes of the unbroken sets of one rank on top of the pile."""
    sizes = []
    for move in reversed(trick):
        if move.run or move.rank != trick[-1].rank:
            break
        sizes.append(len(move.cards))
    return sizes


class TwoClears(HouseRule):
    option = "two_clears"

    def allows_count(self, demand: Demand, move: Move) -> bool:
        fewer = {"single": 1, "one-fewer": demand.count - 1}.get(demand.rules.two_clears)
        return move.rank == demand.conditions.power_rank and len(move.cards) == fewer

    def clears(self, round: Round, move: Move) -> bool:
        if move.rank == Rank.JOKER:
            return not (round.rules.spade_three and len(move.cards) == 1)
        return move.rank == round.conditions.power_rank


class QuadClears(HouseRule):
    option = "quad_clears"

    def clears(self, round: Round, move: Move) -> bool:
        return len(move.cards) >= FULL_SET


class CompletionClears(HouseRule):
    option = "completion_clears"

    def clears(self, round: Round, move: Move) -> bool:
        sizes = _matching(round.trick)
        return len(sizes) > 1 and sum(sizes) >= FULL_SET


class EightCuts(HouseRule):
    option = "eight_cuts"

    def clears(self, round: Round, move: Move) -> bool:
        return move.rank == Rank.EIGHT


class SpadeThree(HouseRule):
    option = "spade_three"

    def trumps(self, demand: Demand, move: Move) -> bool:
        return move.cards == (Card.S3,) and (demand.rank, demand.count) == (Rank.JOKER, 1)

    def clears(self, round: Round, move: Move) -> bool:
        return self.trumps(round.demand, move)


class JumpIn(HouseRule):
    option = "jump_in"

    def interrupts(self, demand: Demand, move: Move) -> bool:
        return (
            len(move.cards) == demand.conditions.to_complete
            and move.rank == demand.rank
            and not move.run
            and JOKER not in move.cards
        )

    trumps = interrupts

    def clears(self, round: Round, move: Move) -> bool:
        return self.interrupts(round.demand, move)

    def after_play(self, round: Round, player: int, move: Move) -> None:
        completable = not (move.run or move.rank == Rank.JOKER or round.clearing)
        missing = max(0, FULL_SET - sum(_matching(round.trick))) if completable else 0
        round.change("", to_complete=missing)
