"""The coach's review: the decisions that cost most, and the prospects in each round."""

from collections.abc import Sequence
from functools import partial

from president.client.narration import Told
from president.client.terminal.kit.menu import Item, Menu, heading
from president.client.terminal.kit.text import Line, Text, joined, styled, unstyled
from president.client.terminal.kit.ui import Ui
from president.client.terminal.narration import styled as told
from president.protocol.coaching import Lesson, Named, Prospects, Weighed
from president.protocol.replies import Review
from president.words import _, phrase, pieces, say
from president.words.figures import tenths
from president.words.names import ordinal

_BARS = "█▇▆▅▄▃▂▁"


def _drawn(named: Named) -> Line:
    return told(Told(named.phrase, "", named.cards, named.move))


def options_line(options: Sequence[Weighed]) -> str:
    places = (f"{unstyled(_drawn(it.named))} {place_text(it.place)}" for it in options)
    return _("Expected place: {places}", places=" · ".join(places))


def accuracy_text(accuracy: int | None) -> str:
    return "" if accuracy is None else say(phrase("daily.accuracy", accuracy=accuracy))


def lesson_line(lesson: Lesson) -> Line:
    better, played = _drawn(lesson.advised), _drawn(lesson.done)
    return styled(pieces("Try {better} instead of {played}", better=better, played=played))


def place_text(place: float) -> str:
    """Counted from 1, as people count places."""
    return tenths(place + 1)


class ReviewPage(Menu[tuple[int, int]]):
    """It closes with the round and the index of a decision to look at."""

    aside_share = 0

    def __init__(self, ui: Ui, name: str, review: Review) -> None:
        super().__init__()
        self._draws = ui.draws_charts
        self._review = review
        self.title = joined(
            [_("Review for {name}", name=name), accuracy_text(review.accuracy)], " · "
        )

    def items(self) -> list[Item]:
        lessons = [self._lesson(*it) for it in enumerate(self._review.lessons, start=1)]
        rounds = [self._round(it) for it in self._review.prospects]
        return [
            heading(_("The decisions that cost most")),
            *(lessons or [Item(_("The coach finds nothing to mend."))]),
            Item(""),
            *[heading(_("Prospects, choice by choice"))] * bool(rounds),
            *rounds,
        ]

    def _lesson(self, number: int, lesson: Lesson) -> Item:
        round = _("Round {round}", round=lesson.round + 1)
        label: Line = [("dim", f"{round}  "), *lesson_line(lesson)]
        cost = _("{cost} of a place", cost=tenths(lesson.cost))
        if lesson.proved:
            sure = _("missed a sure {place}", place=ordinal(lesson.place))
            cost = sure if lesson.place else _("a missed win")
        show = partial(self.close, (lesson.round, lesson.index))
        return Item(label, show, cost, say(lesson.reason), str(number))

    def _round(self, prospects: Prospects) -> Item:
        round, places, finish = prospects.round, prospects.places, prospects.finish
        figures = ", ".join(map(place_text, places))
        step = (len(_BARS) - 1) / (prospects.players - 1)
        chart = "".join(_BARS[int(step * it + 0.5)] for it in places) if self._draws else figures
        label: Text = [("dim", _("Round {round}", round=round + 1) + "  "), ("accent", chart)]
        result = "" if finish is None else _("finished {place}", place=ordinal(finish))
        show = partial(self.close, (round, prospects.indexes[0]))
        return Item(label, show, result, _("Expected place: {places}", places=figures))
