"""Plays after which the player parts with more cards."""

from president.engine.house.base import HouseRule, Outcome, Wording


class SevenGives(HouseRule):
    option = "seven_gives"
    wording = Wording(duty="hand-on")

    def after_play(self, outcome: Outcome) -> None:
        if count := outcome.move.ranks.count(self.rank):
            outcome.duties += (("hand-on", count),)


class TenDiscards(HouseRule):
    option = "ten_discards"
    wording = Wording(duty="discard")

    def after_play(self, outcome: Outcome) -> None:
        if count := outcome.move.ranks.count(self.rank):
            outcome.duties += (("discard", count),)
