"""Plays that change the order of ranks, or of turns."""

from president.engine.house.base import FULL_SET, UNTOLD, HouseRule, Outcome, Wording

_LONG_RUN = 5


class Revolution(HouseRule):
    option = "revolution"
    wording = Wording(
        changed=("reversed", "changed.revolution.low", "changed.revolution.high"),
        banner=("revolution", "banner.revolution", "banner.counter-revolution"),
    )

    def after_play(self, outcome: Outcome) -> None:
        if len(outcome.move.cards) >= FULL_SET and not outcome.move.run:
            outcome.change(self.option, revolution=not outcome.conditions.revolution)


class RunRevolution(HouseRule):
    option = "run_revolution"
    wording = UNTOLD  # It names `revolution` as the cause.

    def after_play(self, outcome: Outcome) -> None:
        if len(outcome.move.cards) >= _LONG_RUN and outcome.move.run:
            outcome.change("revolution", revolution=not outcome.conditions.revolution)


class JackBack(HouseRule):
    option = "jack_back"
    wording = Wording(changed=("reversed", "changed.order.low", "changed.order.high"))

    def after_play(self, outcome: Outcome) -> None:
        if self.rank in outcome.move.ranks:
            outcome.change(self.option, jack_back=not outcome.conditions.jack_back)


class NineReverses(HouseRule):
    option = "nine_reverses"
    wording = Wording(changed=("backwards", "changed.backwards", "changed.forwards"))

    def after_play(self, outcome: Outcome) -> None:
        if self.rank in outcome.move.ranks:
            outcome.change(self.option, backwards=not outcome.conditions.backwards)


class EqualSkips(HouseRule):
    option = "equal_skips"
    wording = Wording(skipped="skipped.matched", cleared="cleared.skipped", banner="banner.skipped")

    def after_play(self, outcome: Outcome) -> None:
        if outcome.matched:
            outcome.skips += (self.option,)


class FiveSkips(HouseRule):
    option = "five_skips"
    wording = Wording(skipped="skipped.rank", cleared="cleared.skipped", banner="banner.skipped")

    def after_play(self, outcome: Outcome) -> None:
        outcome.skips += (self.option,) * outcome.move.ranks.count(self.rank)


class PlayOnOwn(HouseRule):
    option = "play_on_own"
    wording = UNTOLD

    def after_play(self, outcome: Outcome) -> None:
        outcome.own_turn = True
