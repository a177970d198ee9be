"""The brief celebrations. They cover the felt and never the hand, and any key ends them."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal, NamedTuple

from president.client.narration import headline
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.text import width
from president.engine import events as ev
from president.engine.view import View
from president.words import say

Kind = Literal["cleared", "seating", "revolution", "president", "scum", "champion"]

FRAME_SECONDS = 1 / 15
_SECONDS: dict[Kind, float] = {
    "cleared": 1.0,
    "seating": 0.6,
    "revolution": 1.6,
    "president": 1.8,
    "scum": 1.8,
    "champion": 3.0,
}
_CROWN = ("▄   ▄   ▄", "█▄ ▄█▄ ▄█", "█████████")
_GREAT_CROWN = (
    "●      ●      ●",
    "█▄    ▄█▄    ▄█",
    "███▄▄█████▄▄███",
    "███████████████",
    "▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀",
)
_ART: dict[Kind, tuple[tuple[str, ...], str]] = {
    "revolution": (("▲ ▼ ▲ ▼ ▲ ▼ ▲ ▼ ▲",), "bad"),
    "president": (_CROWN, "accent"),
    "scum": (("  ▄▀▀▀▄  ", " ███████ ", "  █████  "), "bronze"),
    "champion": (_GREAT_CROWN, "accent"),
}
_CONFETTI_INKS = ("gold", "edge", "edge-received", "warm-suit", "talk")
_CELLS_PER_PIECE = 12


class Moment(NamedTuple):
    kind: Kind
    start: float
    words: str = ""

    @property
    def end(self) -> float:
        return self.start + _SECONDS[self.kind]

    def progress(self, now: float) -> float:
        return min(1, (now - self.start) / _SECONDS[self.kind])

    @property
    def has_banner(self) -> bool:
        return self.kind in _ART


def moment_of(events: Sequence[ev.Event], view: View, now: float) -> Moment | None:
    """The greatest that one step of the match calls for."""
    ranking = list(_SECONDS)
    return max(_moments(events, view, now), key=lambda it: ranking.index(it.kind), default=None)


def _moments(events: Sequence[ev.Event], view: View, now: float) -> Iterator[Moment]:
    for event in events:
        if kind := _kind_of(event):
            yield Moment(kind, now, say(headline(event, view)))


def _kind_of(event: ev.Event) -> Kind | None:
    match event:
        case ev.Cleared():
            return "cleared"
        case ev.Dealt():
            return "seating"
        case ev.Changed(cause="revolution"):
            return "revolution"
        case ev.Finished(place=0):
            return "president"
        case ev.RoundEnded():
            return "scum"
        case ev.MatchEnded():
            return "champion"
    return None


def draw_confetti(area: Area, moment: Moment) -> None:
    if moment.kind not in ("president", "champion"):
        return
    # The same seed in every frame gives each piece a path of its own.
    random, age = Random(moment.start), area.canvas.now - moment.start
    for _piece in range(area.width * area.height // _CELLS_PER_PIECE):
        x = random.uniform(0, area.width) + random.uniform(-3, 3) * age
        y = area.height * (random.uniform(-1, 0.4) + random.uniform(0.4, 0.9) * age)
        piece = [(random.choice(_CONFETTI_INKS), random.choice("✦◆●▮·"))]
        if area.is_bare(int(x), round(y)):
            area.put(int(x), round(y), piece)
    area.redraw_in(FRAME_SECONDS)


def draw_banner(area: Area, moment: Moment) -> None:
    """With as much of its art as there is room for."""
    art, ink = _ART[moment.kind]
    art = art if len(art) + 3 <= area.height else ()
    size, height = max(width(moment.words) + 8, 25), len(art) + 3
    if height > area.height:
        area.filled(area.ground).centre(0, f" {moment.words} ", "button")
        return
    inside = area.middle(size, height).boxed(ink=ink)
    for y, row in enumerate(art):
        inside.centre(y, row, ink)
    inside.centre(len(art), moment.words, "strong")
