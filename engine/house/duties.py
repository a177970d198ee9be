"""Plays after which the player parts with more cards."""

from president.engine.house.base import HouseRule, Outcome


class SevenGives(HouseRule):
    option = "seven_gives"

    def after_play(self, outcome: Outcome) -> None:
        if count := outcome.move.ranks.count(self.rank):
            outcome.duties += (("hand-on", count),)


class TenDiscards(HouseRule):
    option = "ten_discards"

    def after_play(self, outcome: Outcome) -> None:
        if count := outcome.move.ranks.count(self.rank):
            outcome.duties += (("discard", count),)
