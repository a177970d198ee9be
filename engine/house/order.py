"""Plays that change the order of ranks, or of turns."""

from president.engine.house.base import FULL_SET, HouseRule, Outcome

_LONG_RUN = 5


class Revolution(HouseRule):
    option = "revolution"

    def after_play(self, outcome: Outcome) -> None:
        if len(outcome.move.cards) >= FULL_SET and not outcome.move.run:
            outcome.change(self.option, revolution=not outcome.conditions.revolution)


class RunRevolution(HouseRule):
    option = "run_revolution"

    def after_play(self, outcome: Outcome) -> None:
        if len(outcome.move.cards) >= _LONG_RUN and outcome.move.run:
            outcome.change("revolution", revolution=not outcome.conditions.revolution)


class JackBack(HouseRule):
    option = "jack_back"

    def after_play(self, outcome: Outcome) -> None:
        if self.rank in outcome.move.ranks:
            outcome.change(self.option, jack_back=not outcome.conditions.jack_back)


class NineReverses(HouseRule):
    option = "nine_reverses"

    def after_play(self, outcome: Outcome) -> None:
        if self.rank in outcome.move.ranks:
            outcome.change(self.option, backwards=not outcome.conditions.backwards)


class EqualSkips(HouseRule):
    option = "equal_skips"

    def after_play(self, outcome: Outcome) -> None:
        if outcome.matched:
            outcome.skips += (self.option,)


class FiveSkips(HouseRule):
    option = "five_skips"

    def after_play(self, outcome: Outcome) -> None:
        outcome.skips += (self.option,) * outcome.move.ranks.count(self.rank)


class PlayOnOwn(HouseRule):
    option = "play_on_own"

    def after_play(self, outcome: Outcome) -> None:
        outcome.own_turn = True
