"""What every screen has. Its keys, its toolbar and its help all come from `commands`."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar
from unicodedata import normalize

from president.client.terminal.kit.canvas import Area, Handler
from president.client.terminal.kit.text import Line, Text, columns, width
from president.engine.errors import Mistake, quoted
from president.words import N_, _, listed

T = TypeVar("T")

_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_KEY_NAMES = {
    "enter": N_("key|Enter"),
    "escape": N_("key|Esc"),
    " ": N_("key|Space"),
    "tab": N_("key|Tab"),
    "s-tab": N_("key|Shift-Tab"),
    "home": N_("key|Home"),
    "end": N_("key|End"),
    "pageup": N_("key|PgUp"),
    "pagedown": N_("key|PgDn"),
}
REACTION_SECONDS = 0.45  # A press this soon after a change was meant for what was there before.
_PAIRS = {"right": "←→", "down": "↑↓"}  # The toolbar names an arrow with its opposite.


class Command(NamedTuple):
    """With no `label` it is left off the toolbar. With a `word` it can be typed in plain mode."""

    key: str
    run: Handler
    label: str = ""
    help: str = ""
    word: str = ""


class Remark(NamedTuple):
    """What a typed line may be answered with."""

    text: Text


def key_name(key: str) -> str:
    if key.startswith("c-"):
        return _("key|Ctrl-{letter}", letter=key[2:].upper())
    return _(_KEY_NAMES[key]) if key in _KEY_NAMES else _ARROWS.get(key, key)


def typed_words(commands: list[Command]) -> str:
    return listed((it.word for it in commands if it.word), alternatives=True)


class Screen(Generic[T]):
    """A screen is drawn and takes keys; in plain mode it is recited and takes lines."""

    overlay = False  # Whether the screen under it shows around it.
    is_typed_in = False
    is_secret = False

    def __init__(self) -> None:
        self.on_close: Callable[[T | None], None] = lambda result: None
        self.unready_until = 0.0  # Enter has a new meaning, which nobody can have read yet.

    def close(self, result: T | None = None) -> None:
        self.on_close(result)

    def commands(self) -> list[Command]:
        return [Command("escape", self.close, _("Back"), _("Go back"), "back")]

    def draw(self, area: Area) -> None:
        raise NotImplementedError

    def press(self, key: str) -> object:
        """`key` is a character, or a name such as "enter"."""
        command = self.command_for(key)
        return command.run() if command else None

    def command_for(self, key: str) -> Command | None:
        key = normalize("NFKC", key).lower()  # A Japanese keyboard types wide letters.
        return next((it for it in self.commands() if it.key == key), None)

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys."""

    def recite(self) -> Sequence[Text]:
        """Said whenever it changes."""
        return []

    def is_ready_for(self, line: str) -> bool:
        """False makes a line that came down a pipe wait."""
        return True

    def answer(self, line: str) -> object:
        if not line:
            return None
        if command := self.command_named(line):
            return command.run()
        words = typed_words(self.commands())
        raise Mistake(
            _("{typed} means nothing here; try {words}.", typed=quoted(line), words=words)
        )

    def command_named(self, line: str) -> Command | None:
        typed = normalize("NFKC", line).lower()
        named = (it for it in self.commands() if it.word and typed in (it.word, it.key or None))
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
        ([("accent", _PAIRS.get(it.key, key_name(it.key))), ("dim", f" {it.label}")], it.run)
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
        name = command.word if plain else key_name(command.key)
        if name and command.help:
            names.setdefault(command.help, []).append(name)
    return columns([[[("accent", " ".join(keys))], help] for help, keys in names.items()], left=2)
