"""Lists to choose from."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar
from unicodedata import normalize

from president.client.terminal.kit.canvas import Area, Handler
from president.client.terminal.kit.screen import (
    REACTION_SECONDS,
    Command,
    Remark,
    Screen,
    draw_header,
    typed_words,
)
from president.client.terminal.kit.text import Text, joined, unstyled, width, wrap, wrap_all
from president.words import _

T = TypeVar("T")
Row = TypeVar("Row")

_PAGE = 10
_WIDEST_PAGE = 108
_TALLEST_PAGE = 36
_ROOM_FOR_ASIDE = 70


class Item(NamedTuple):
    """`step` changes its `value` by -1 or 1. With neither that nor `run`, it is only read."""

    label: Text
    run: Handler | None = None
    value: Text = ""
    help: str = ""
    key: str = ""
    step: Callable[[int], object] | None = None

    @property
    def handler(self) -> Handler | None:
        return self.run or (partial(self.step, 1) if self.step else None)


def heading(text: str) -> Item:
    return Item([("dim", text.upper())])


def switch(label: str, on: bool, set_to: Callable[[bool], object], help: str = "") -> Item:
    value = [("good", _("switch|on")) if on else ("dim", _("switch|off"))]
    return Item(label, value=value, help=help, step=lambda by: set_to(not on))


def stepped(choices: Sequence[T], current: T, by: int) -> T:
    """The next choice, going round."""
    return choices[(choices.index(current) + by) % len(choices) if current in choices else 0]


class Menu(Screen[T]):
    """A page with `items` on the left and `draw_aside` on the right. Both may change live."""

    title: Text = ""
    aside_share = 0.45

    def __init__(self) -> None:
        super().__init__()
        self._at = 0
        self._label: Text | None = None
        self._top = 0
        self._drawn: Text | None = None  # The label that the cursor was last seen on.
        self._is_cut = False
        self.shows_aside = False
        self.aside_room = math.inf

    def items(self) -> list[Item]:
        raise NotImplementedError

    def aside(self) -> Sequence[Text]:
        return []

    def footnote(self, item: Item) -> Text:
        return item.help

    def current(self, items: list[Item]) -> Item:
        """The cursor stays with its item as others come and go."""
        usable = [at for at, item in enumerate(items) if item.handler]
        if not usable:
            return Item("")
        same = [at for at in usable if items[at].label == self._label]
        self._at = min(same or usable, key=lambda at: abs(at - self._at))
        return items[self._at]

    def under_cursor(self, listed: Sequence[Row]) -> Row | None:
        """Which of those that the first items stand for, if any."""
        items = self.items()
        current = self.current(items)
        return next(
            (row for row, item in zip(listed, items, strict=False) if item is current), None
        )

    def commands(self) -> list[Command]:
        items = self.items()
        item = self.current(items)
        moves = {"up": -1, "down": 1, "tab": 1, "s-tab": -1, "wheel-up": -1, "wheel-down": 1}
        moves |= {"pageup": -_PAGE, "pagedown": _PAGE, "home": -len(items), "end": len(items)}
        commands = [
            Command(key, partial(self._move, by), _("cursor|Move") if key == "down" else "")
            for key, by in moves.items()
        ]
        if item.step:
            commands.append(Command("left", partial(item.step, -1)))
            commands.append(Command("right", partial(item.step, 1), _("Change")))
        if item.handler:
            commands += [Command("enter", item.handler, _("Choose")), Command(" ", item.handler)]
        commands += [Command(it.key, it.handler) for it in items if it.key and it.handler]
        return commands + self.own_commands()

    def own_commands(self) -> list[Command]:
        return super().commands()

    def _move(self, by: int) -> None:
        items = self.items()
        usable = [at for at, item in enumerate(items) if item.handler]
        if self._at in usable:
            place = usable.index(self._at) + by
            place = place % len(usable) if abs(by) == 1 else min(max(place, 0), len(usable) - 1)
            self._point_at(usable[place], items[usable[place]])

    def _point_at(self, at: int, item: Item) -> None:
        self._at, self._label, self._drawn = at, item.label, item.label

    def _click(self, at: int, item: Item, handler: Handler) -> object:
        self._point_at(at, item)
        return handler()

    def draw(self, area: Area) -> None:
        header, body = area.split_y(1)
        draw_header(header, self.title)
        self.draw_body(body.middle(_WIDEST_PAGE, _TALLEST_PAGE).inset(1))

    def draw_body(self, area: Area) -> None:
        items = self.items()
        self.shows_aside = bool(self.aside_share) and area.width >= _ROOM_FOR_ASIDE
        foot = area.part(0, area.height)
        if area.height > 12:
            area, foot = area.part(0, 1).split_y(-2)
        if self.shows_aside:
            area, aside = area.split_x(-round(area.width * self.aside_share))
            self.draw_aside(aside.part(2, 0))
        self.draw_items(area, items)
        item = self.current(items)
        whole = joined([item.label, item.value], ": ") if self._is_cut else ""
        note = joined([unstyled(whole), self.footnote(item)], " · ")
        foot.inset(1).write(wrap(note, foot.width - 2), "dim")

    def draw_aside(self, area: Area) -> None:
        self.aside_room = area.width - 4
        if lines := wrap_all(self.aside(), area.width - 4):
            area.part(0, 0, height=len(lines) + 2).boxed().write(lines)

    def draw_items(self, area: Area, items: list[Item]) -> None:
        current = self.current(items)
        if self._drawn not in (None, current.label):
            self.unready_until = area.canvas.now + REACTION_SECONDS
        self._drawn = current.label
        margin = 1 if area.height > 4 else 0
        self._top = min(max(self._top, self._at + margin + 1 - area.height), self._at - margin)
        self._top = max(0, min(self._top, len(items) - area.height))
        keyed = any(item.key for item in items)
        for y, item in enumerate(items[self._top : self._top + area.height]):
            self._draw_item(area.row(y), self._top + y, item, item is current, keyed)
        if self._top:
            area.right(0, "▲", "dim")
        if self._top + area.height < len(items):
            area.right(area.height - 1, "▼", "dim")

    def _draw_item(self, row: Area, at: int, item: Item, is_current: bool, keyed: bool) -> None:
        if is_current:
            row = row.filled("chosen")
            row.put(0, 0, "▸", "accent")
        if item.handler:
            row.on_click(partial(self._click, at, item, item.handler))
        row.put(2, 0, item.key, "accent")
        rest = row.part(5 if keyed else 2, 0)
        least = min(width(item.label), rest.width // 2)
        label, value = rest.split_x(max(least, rest.width - width(item.value) - 5))
        label = label if item.value else rest
        label.put(0, 0, item.label)
        end = value.put(2, 0, item.value)
        if is_current:
            self._is_cut = width(item.label) > label.width or width(item.value) > value.width - 2
        if is_current and item.step:
            value.button(0, 0, "◂ ", partial(item.step, -1), "accent")
            value.put(end + 1, 0, "▸", "accent")

    def recite(self) -> list[Text]:
        lines: list[Text] = ["", self.title, *(it for it in self.aside() if it)]
        number = 0
        for item in self.items():
            said = ": ".join(unstyled(it) for it in (item.label, item.value) if it)
            number += bool(item.handler)
            if said:
                lines.append(f"{number}. {said}" if item.handler else said)
        words = typed_words(self.own_commands())
        how = _("Type a number, or ? and a number to have it explained, or {words}.", words=words)
        return [*lines, how]

    def answer(self, line: str) -> object:
        usable = [item for item in self.items() if item.handler]
        line = normalize("NFKC", line)
        for number, item in enumerate(usable, start=1):
            if item.handler and line and line.lower() in (str(number), item.key):
                return item.handler()
            if line.replace(" ", "") == f"?{number}":
                return Remark(item.help or item.label)
        return super().answer(line)
