"""Ways to finish lower than the cards alone would say."""

from __future__ import annotations

from typing import TYPE_CHECKING

from president.engine.cards import JOKER, Rank
from president.engine.house.base import HouseRule

if TYPE_CHECKING:
    from president.engine.moves import Move
    from president.engine.round import Round


class FoulFinish(HouseRule):
    option = "foul_finish"

    def fouls(self, round: Round, move: Move) -> bool:
        cuts = round.rules.eight_cuts and move.rank == Rank.EIGHT and not move.run
        return cuts or JOKER in move.cards or round.conditions.power_rank in move.ranks


class Downfall(HouseRule):
    option = "downfall"

    def after_first_place(self, round: Round, player: int) -> None:
        if round.president is not None and round.counts[round.president]:
            round.finish(round.president, penalty=self.option)
