"""Boxes that open over a screen: a choice, a line to type, and something to read."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.line import TypedLine
from president.client.terminal.kit.menu import Item, Menu
from president.client.terminal.kit.screen import Command, Screen, key_help
from president.client.terminal.kit.text import Text, explained, unstyled, width, wrap, wrap_all
from president.client.terminal.kit.ui import Ui
from president.engine.errors import Mistake
from president.protocol.text import harmless
from president.words import _

T = TypeVar("T")

_USUAL_WIDTH = 60
_WIDEST = 100
_BORDER = 4
_ITEM_MARGINS = 10


def _box(area: Area, title: str, width: int, height: int) -> Area:
    return area.middle(width + _BORDER, height + 2).boxed(title, "accent")


def _room(area: Area, wanted: int = _USUAL_WIDTH) -> int:
    return min(wanted, area.width - _BORDER)


class Popup(Menu[T]):
    overlay = True

    def __init__(self, title: str, items: Callable[[], list[Item]], text: str = "") -> None:
        super().__init__()
        self.title = title
        self._items = items
        self._text = text

    def items(self) -> list[Item]:
        return self._items()

    def aside(self) -> list[Text]:
        return [self._text]

    def draw(self, area: Area) -> None:
        items = self.items()
        needed = (width(it.label) + width(it.value) + _ITEM_MARGINS for it in items)
        room = _room(area, max([_USUAL_WIDTH, *needed]))
        above = [*wrap(self._text, room), []] if self._text else []
        helps = [len(wrap(it.help, room)) + 1 for it in items if it.help and area.height > 12]
        below = max(helps, default=0)
        inside = _box(area, unstyled(self.title), room, len(above) + len(items) + below)
        # In a tiny window the choices matter more than the words above them.
        above = above[: max(1, inside.height - len(items))]
        inside.write(above)
        listing, foot = inside.part(0, len(above)).split_y(inside.height - len(above) - below)
        self.draw_items(listing, items)
        foot.part(0, 1).write(wrap(self.current(items).help, room), "dim")


async def choose(ui: Ui, title: str, options: Mapping[str, T], text: str = "") -> T | None:
    """Each option has a digit for a key. None if the user backs out."""

    def items() -> list[Item]:
        return [
            Item(label, partial(popup.close, value), key=str(number) if number < 10 else "")
            for number, (label, value) in enumerate(options.items(), start=1)
        ]

    popup: Popup[T] = Popup(title, items, text)
    return await ui.show(popup)


async def confirm(ui: Ui, title: str, text: str, yes: str, no: str = "") -> bool:
    """The cursor starts on `no`, so a stray Enter does no harm."""

    def items() -> list[Item]:
        return [
            Item(no or _("No"), popup.close, key="n"),
            Item(yes, partial(popup.close, True), key="y"),
        ]

    popup: Popup[bool] = Popup(title, items, text)
    return await ui.show(popup) is True


class Prompt(Screen[T]):
    """`accept` turns the line into the result. Its `Mistake` is shown, and the line is kept."""

    overlay = True
    is_typed_in = True

    def __init__(
        self,
        title: str,
        text: str,
        accept: Callable[[str], T],
        initial: str = "",
        secret: bool = False,
    ) -> None:
        super().__init__()
        self._title = title
        self._text = text
        self._accept = accept
        self.is_secret = secret
        self.line = TypedLine(initial)
        self._problem = ""

    def commands(self) -> list[Command]:
        return [
            Command("enter", lambda: self._submit(self.line.text), _("OK")),
            Command("escape", self.close, _("Cancel")),
        ]

    def press(self, key: str) -> object:
        self._problem = ""
        self.line.press(key)
        return super().press(key)

    def paste(self, text: str) -> None:
        self.line.type(harmless(text))

    def _submit(self, line: str) -> None:
        try:
            self.close(self._accept(line))
        except Mistake as mistake:
            self._problem = explained(mistake)

    def draw(self, area: Area) -> None:
        room = _room(area)
        words = wrap([("bad", self._problem) if self._problem else ("dim", self._text)], room)
        inside = _box(area, self._title, room, len(words) + 2)
        text = "●" * len(self.line.text) if self.is_secret else self.line.text
        before, after = text[: self.line.cursor_position], text[self.line.cursor_position :]
        while before and width(before) > room - 5:
            before = before[1:]
        field = [("accent", "› "), ("", before), ("cursor", after[:1] or " "), ("", after[1:])]
        inside.row(0).filled("chosen").put(0, 0, field)
        inside.part(0, 2).write(words)

    def recite(self) -> list[Text]:
        return [self._title, self._problem or self._text, _("To cancel, type {word}.", word="back")]

    def answer(self, line: str) -> None:
        if line == "back":
            self.close()
        else:
            self._submit(line)


class Reader(Screen[None]):
    """Text that scrolls. `lines` is given the width that there is for them."""

    overlay = True

    def __init__(self, title: str, lines: Callable[[int], Sequence[Text]], at_end: bool) -> None:
        super().__init__()
        self._title = title
        self._lines = lines
        self._follows = at_end  # What is added stays in sight.
        self._top = 10**6 if at_end else 0
        self._page = 1
        self._last_top: int | None = None

    def commands(self) -> list[Command]:
        moves = {"up": -1, "down": 1, "wheel-up": -3, "wheel-down": 3, "home": -(10**6)}
        moves |= {"pageup": -self._page, "pagedown": self._page, " ": self._page, "end": 10**6}
        scrolling = [
            Command(key, partial(self._scroll, by), _("Scroll") if key == "down" else "")
            for key, by in moves.items()
        ]
        return [*scrolling, Command("escape", self.close, _("Close"))]

    def press(self, key: str) -> object:
        """Any other key closes it."""
        return super().press(key if self.command_for(key) else "escape")

    def _scroll(self, by: int) -> None:
        self._top += by

    def draw(self, area: Area) -> None:
        area.on_click(self.close)
        room = _room(area, _WIDEST)
        lines = wrap_all(self._lines(room), room, indent=2)
        inside = _box(
            area,
            self._title,
            max([30, min(room, width(self._title) + 14), *map(width, lines)]),
            len(lines),
        )
        self._page, last_top = inside.height, max(0, len(lines) - inside.height)
        follows = self._follows and self._top == self._last_top
        self._top = last_top if follows else max(0, min(self._top, last_top))
        self._last_top = last_top
        inside.write(lines[self._top :])
        if self._top:
            head = area.part(inside.x - area.x, inside.y - area.y - 1, inside.width)
            head.right(0, f" ▲ {_('{count} more', count=self._top)} ", "button-quiet")
        if more := len(lines) - self._top - inside.height:
            foot = area.part(inside.x - area.x, inside.y - area.y + inside.height, inside.width)
            foot.right(0, f" ▼ {_('{count} more', count=more)} ", "button-quiet")


async def read(
    ui: Ui,
    title: str,
    lines: Sequence[Text] | Callable[[int], Sequence[Text]],
    at_end: bool = False,
) -> None:
    source = lines if callable(lines) else lambda room: lines
    if ui.plain:
        for line in (title, *source(_WIDEST)):
            ui.announce(line)
    else:
        await ui.show(Reader(title, source, at_end))


def help_command(ui: Ui, commands: Callable[[], list[Command]], *notes: Text) -> Command:
    def show() -> object:
        return read(ui, _("Help"), [*notes, *key_help(commands(), ui.plain)])

    return Command("?", show, _("Help"), _("This help"), "help")
