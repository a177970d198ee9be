"""Ways to finish lower than the cards alone would say."""

from president.engine.house.base import HouseRule, Outcome, Wording
from president.engine.house.clearing import THREE_OF_SPADES
from president.engine.moves import naturals
from president.engine.options import Rules


class FoulFinish(HouseRule):
    option = "foul_finish"
    wording = Wording(finished="fouled", banner="banner.foul")

    def after_play(self, outcome: Outcome) -> None:
        if not outcome.is_last:
            return
        move = outcome.move
        helped = len(naturals(move, self.wild)) < len(move.cards)
        if outcome.cuts or helped or outcome.pile.conditions.power_rank in move.ranks:
            outcome.fouls = self.option


class SpadeThreeFoul(HouseRule):
    option = "spade_three_foul"
    wording = Wording(suited=THREE_OF_SPADES)

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._has_fouls = rules.foul_finish

    def after_play(self, outcome: Outcome) -> None:
        if self._has_fouls and outcome.is_last and outcome.move.cards == THREE_OF_SPADES:
            outcome.fouls = FoulFinish.option


class ScumTakesLead(HouseRule):
    option = "scum_takes_lead"

    def bequeaths_lead(self) -> bool:
        return True


class Downfall(HouseRule):
    option = "downfall"
    wording = Wording(finished="fell", banner="banner.downfall")

    def topples_president(self) -> bool:
        return True
