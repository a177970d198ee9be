"""What is told of a match, as styled lines."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from president.client import labels, narration
from president.client.narration import Told
from president.client.terminal.faces import SUIT_SIGNS, written, written_move
from president.client.terminal.kit.text import Line, Span, joined, spans
from president.engine import events as ev
from president.engine.options import OPTIONS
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
            yield styled(Told(phrase("passed.several", names=", ".join(names)), "quiet"))
        else:
            yield from lines


def name_of(view: View, player: int, you: str = "") -> str:
    return you if you and player == view.me else say(labels.name_of(view, player))


def names_of(view: View, players: Iterable[int]) -> str:
    return " and ".join(name_of(view, player) for player in players)


def ordinal(place: int) -> str:
    """Place 0 is "1st"."""
    return f"{place + 1}{('st', 'nd', 'rd', 'th')[min(place, 3)]}"


def cause_title(cause: str) -> str:
    return OPTIONS[cause].title if cause in OPTIONS else ""


def in_force(conditions: ev.Conditions) -> dict[str, str]:
    """What is out of the ordinary, by the option that brings it about."""
    order = "low cards win" if conditions.reversed else "high cards win again"
    said = {
        "revolution": conditions.revolution and f"REVOLUTION: {order}",
        "jack_back": conditions.jack_back and f"JACK BACK: {order}",
        "suit_lock": conditions.lock
        and "Locked to " + "".join(SUIT_SIGNS[suit] for suit in conditions.lock),
        "match_or_pass": conditions.match_only and "Match or pass",
        "nine_reverses": conditions.backwards and "Play runs backwards",
    }
    return {option: words for option, words in said.items() if words}


_LIFTED = {
    "revolution": "Counter-revolution",
    "jack_back": "The jack turns the ranks back",
    "nine_reverses": "Play runs forwards again",
}


def change_text(change: ev.Changed) -> str:
    return in_force(change.conditions).get(change.cause) or _LIFTED.get(change.cause, "")


def verdict(view: View, ending: ev.MatchEnded) -> str:
    return f"{names_of(view, ending.winners)} won the match"
