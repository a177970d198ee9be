"""What is told of a match, as styled lines."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from president.client import labels, narration
from president.client.narration import Told
from president.client.terminal.faces import written, written_move
from president.client.terminal.kit.text import Line, Span, joined, spans
from president.engine import events as ev
from president.engine.view import View
from president.words import phrase, pieces, say

_INKS = {"": "", "quiet": "dim", "good": "good", "bad": "bad", "grand": "accent"}


class _Pass(list[Span]):
    """Another player's, which `condensed` can merge with the next."""

    name: str


def styled(told: Told) -> Line:
    """With its cards as the table writes them."""
    cards = written_move(told.move) if told.move else written(told.cards)
    parts = pieces(told.phrase, cards=cards) if cards else [say(told.phrase)]
    line = joined((it if it is cards else spans(it, _INKS[told.tone]) for it in parts), [])
    if told.phrase.key == "passed":
        line = _Pass(line)
        line.name = str(told.phrase.args["name"])
    return line


def narrate(events: Sequence[ev.Event], view: View) -> list[Line]:
    return [styled(told) for told in narration.narrate(events, view)]


def story_of_round(view: View) -> list[Line]:
    return [styled(told) for told in narration.story(view)]


def condensed(log: Iterable[Line]) -> Iterator[Line]:
    """Passes in a row share a line, so that a short log still shows the plays."""
    for _, group in groupby(log, type):
        lines = list(group)
        names = [line.name for line in lines if isinstance(line, _Pass)]
        if len(names) > 1:
            yield styled(Told(phrase("passed.several", names=[*names]), "quiet"))
        else:
            yield from lines


def name_of(view: View, player: int) -> str:
    return say(labels.name_of(view, player))
