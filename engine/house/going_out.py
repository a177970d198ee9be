"""Ways to finish lower than the cards alone would say."""

from president.engine.house.base import HouseRule, Outcome
from president.engine.moves import naturals


class FoulFinish(HouseRule):
    option = "foul_finish"

    def after_play(self, outcome: Outcome) -> None:
        if not outcome.is_last:
            return
        move = outcome.move
        helped = len(naturals(move, self.wild)) < len(move.cards)
        if outcome.cuts or helped or outcome.pile.conditions.power_rank in move.ranks:
            outcome.fouls = self.option


class Downfall(HouseRule):
    option = "downfall"

    def topples_president(self) -> bool:
        return True
