"""What every screen has. Its keys, its toolbar and its help all come from `commands`."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from president.client.terminal.kit.canvas import Area, Handler
from president.client.terminal.kit.text import Line, Text, columns, width
from president.engine.errors import Mistake, quoted

T = TypeVar("T")

_KEY_NAMES = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc", " ": "Space"}
_KEY_NAMES |= {"c-q": "Ctrl-Q", "c-u": "Ctrl-U"}
_KEY_NAMES |= {"pageup": "PgUp", "pagedown": "PgDn", "s-tab": "Shift-Tab"}
_PAIRS = {"right": "←→", "down": "↑↓"}  # The toolbar names an arrow with its opposite.


class Command(NamedTuple):
    """With no `label` it is left off the toolbar. With a `word` it can be typed in plain mode."""

    key: str
    run: Handler
    label: str = ""
    help: str = ""
    word: str = ""

    @property
    def key_name(self) -> str:
        return _KEY_NAMES.get(self.key, self.key.title() if self.key[1:] else self.key)


class Screen(Generic[T]):
    """A screen is drawn and takes keys; in plain mode it is recited and takes lines."""

    overlay = False  # Whether the screen under it shows around it.

    def __init__(self) -> None:
        self.on_close: Callable[[T | None], None] = lambda result: None

    def close(self, result: T | None = None) -> None:
        self.on_close(result)

    def commands(self) -> list[Command]:
        return [Command("escape", self.close, "Back", "Go back", "back")]

    def draw(self, area: Area) -> None:
        raise NotImplementedError

    def press(self, key: str) -> object:
        """`key` is a character, or a name such as "enter"."""
        command = self.command_for(key)
        return command.run() if command else None

    def command_for(self, key: str) -> Command | None:
        return next((it for it in self.commands() if it.key == key.lower()), None)

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys."""

    def recite(self) -> Sequence[Text]:
        """Said whenever it changes."""
        return []

    def is_ready_for(self, line: str) -> bool:
        """False makes a line that came down a pipe wait."""
        return True

    def answer(self, line: str) -> object:
        if command := self.command_named(line):
            return command.run()
        words = ", ".join(it.word for it in self.commands() if it.word)
        raise Mistake(f"{quoted(line)} means nothing here; try {words}.")

    def command_named(self, line: str) -> Command | None:
        named = (it for it in self.commands() if it.word and line.lower() in (it.word, it.key))
        return next(named, None)


def draw_header(area: Area, title: Text, corner: Text = "") -> None:
    bar = area.filled("panel").inset(1)
    start = bar.put(0, 0, "♛ PRESIDENT  " if bar.width > 60 else "♛ ", "accent")
    bar.part(start, 0, bar.width - start - width(corner) - 1).put(0, 0, title)
    bar.right(0, corner)


def draw_toolbar(area: Area, commands: list[Command]) -> None:
    """The last two, which are the help and the way out, stay when the others do not fit."""
    bar, x = area.filled("panel"), 1
    entries: list[tuple[Line, Handler]] = [
        ([("accent", _PAIRS.get(it.key, it.key_name)), ("dim", f" {it.label}")], it.run)
        for it in commands
        if it.label
    ]
    while len(entries) > 2 and sum(width(text) + 2 for text, _ in entries) > bar.width:
        del entries[-3]
    for text, run in entries:
        x = bar.button(x, 0, text, run) + 2


def key_help(commands: list[Command], plain: bool) -> list[Line]:
    """Commands with the same help share a line."""
    names: dict[str, list[str]] = {}
    for command in commands:
        name = command.word if plain else command.key_name
        if name and command.help:
            names.setdefault(command.help, []).append(name)
    return columns([[[("accent", " ".join(keys))], help] for help, keys in names.items()], left=2)
