"""A frame of the screen. It is drawn afresh each time, through rectangles that clip."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from prompt_toolkit.layout.screen import Char

from president.client.terminal.kit.text import TO_ASCII, Text, clip, safe, spans, width
from president.client.terminal.kit.theme import Theme

Handler = Callable[[], object]  # What a key or a click does. It may be a coroutine function.


@dataclass
class Canvas:
    width: int
    height: int
    theme: Theme
    now: float
    stale_at: float = math.inf  # When the frame has to be drawn again, if nothing else happens.
    targets: list[tuple["Area", Handler | None]] = field(default_factory=list)

    def __post_init__(self) -> None:
        blank = _cells(" ", "page", self.theme)
        self.rows = [blank * self.width for _ in range(self.height)]

    @property
    def whole(self) -> "Area":
        return Area(self, 0, 0, self.width, self.height, "page")

    def handler_at(self, x: int, y: int) -> Handler | None:
        for area, handler in reversed(self.targets):
            if 0 <= x - area.x < area.width and 0 <= y - area.y < area.height:
                return handler
        return None


@dataclass(slots=True)
class Area:
    canvas: Canvas
    x: int
    y: int
    width: int
    height: int
    ground: str

    def part(self, x: int, y: int, width: int | None = None, height: int | None = None) -> "Area":
        """What lies within this area of a rectangle. By default it runs to the far edges."""
        x, y = min(max(x, 0), self.width), min(max(y, 0), self.height)
        width = self.width - x if width is None else max(0, min(width, self.width - x))
        height = self.height - y if height is None else max(0, min(height, self.height - y))
        return Area(self.canvas, self.x + x, self.y + y, width, height, self.ground)

    def row(self, y: int) -> "Area":
        return self.part(0, y, height=1)

    def inset(self, x: int, y: int = 0) -> "Area":
        return self.part(x, y, self.width - 2 * x, self.height - 2 * y)

    def middle(self, width: int, height: int) -> "Area":
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def split_x(self, at: int) -> tuple["Area", "Area"]:
        """Left and right. A negative `at` counts from the right."""
        at = at if at >= 0 else self.width + at
        return self.part(0, 0, width=at), self.part(at, 0)

    def split_y(self, at: int) -> tuple["Area", "Area"]:
        """Top and bottom. A negative `at` counts from the bottom."""
        at = at if at >= 0 else self.height + at
        return self.part(0, 0, height=at), self.part(0, at)

    def filled(self, ground: str) -> "Area":
        area = Area(self.canvas, self.x, self.y, self.width, self.height, ground)
        blanks = _cells(" " * self.width, ground, self.canvas.theme)
        for y in range(self.height):
            area._place(0, y, blanks)
        return area

    def boxed(self, title: str = "", ink: str = "dim") -> "Area":
        """Draws a panel with a border, and returns its inside."""
        box, span = self.filled("panel"), self.width - 2
        box.put(0, 0, f"╭{'─' * span}╮", ink)
        for y in range(1, self.height - 1):
            box.put(0, y, "│", ink)
            box.put(self.width - 1, y, "│", ink)
        box.put(0, self.height - 1, f"╰{'─' * span}╯", ink)
        if title:
            box.inset(2).put(0, 0, f" {title} ", "accent")
        return box.inset(2, 1)

    def put(self, x: int, y: int, text: Text, ink: str = "") -> int:
        """Returns the column after the text."""
        if x >= 0 and 0 <= y < self.height:
            for own, words in clip(text, self.width - x):
                cells = _cells(words, f"{self.ground} {ink} {own}", self.canvas.theme)
                self._place(x, y, cells)
                x += len(cells)
        return x

    def centre(self, y: int, text: Text, ink: str = "") -> None:
        self.put(max(0, (self.width - width(text)) // 2), y, text, ink)

    def right(self, y: int, text: Text, ink: str = "") -> None:
        self.put(max(0, self.width - width(text)), y, text, ink)

    def write(self, lines: Iterable[Text], ink: str = "") -> None:
        for y, line in zip(range(self.height), lines, strict=False):
            self.put(0, y, line, ink)

    def button(self, x: int, y: int, text: Text, handler: Handler, ink: str = "") -> int:
        end = self.put(x, y, spans(text, ink))
        self.part(x, y, end - x, 1).on_click(handler)
        return end

    def is_bare(self, x: int, y: int) -> bool:
        """Whether nothing has been drawn there on this area's ground."""
        inside = 0 <= x < self.width and 0 <= y < self.height
        blank = _cells(" ", self.ground, self.canvas.theme)[0]
        return inside and self.canvas.rows[self.y + y][self.x + x] == blank

    def on_click(self, handler: Handler | None) -> None:
        """None shields what is underneath."""
        self.canvas.targets.append((self, handler))

    def redraw_in(self, seconds: float) -> None:
        self.canvas.stale_at = min(self.canvas.stale_at, self.canvas.now + seconds)

    def _place(self, x: int, y: int, cells: list[Char]) -> None:
        if not cells:
            return
        row, start = self.canvas.rows[self.y + y], self.x + x
        end = start + len(cells)
        # Half of a double-width character cannot be shown.
        if not row[start].char:
            row[start - 1] = Char(" ", row[start].style)
        if end < len(row) and not row[end].char:
            row[end] = Char(" ", row[end].style)
        row[start:end] = cells


@lru_cache(maxsize=4096)
def _cells(text: str, inks: str, theme: Theme) -> list[Char]:
    """One for each column. A double-width character is followed by an empty one."""
    style = theme.style(inks)
    cells: list[Char] = []
    for char in safe(text):
        size = width(char)
        shown = char.translate(TO_ASCII) if theme.ascii else char
        if theme.ascii and (shown.isascii() or not char.encode(theme.encoding, "ignore")):
            cells += [Char(shown if shown.isascii() else "?", style)] * size
        elif size:
            cells += [Char(char, style), Char("", style)][:size]
        elif cells and cells[-1].char:
            cells[-1] = Char(cells[-1].char + char, style)  # An accent joins its letter.
    return cells
