"""Line by line, for screen readers and pipes. Nothing that was written is ever redrawn."""

import asyncio
import math
import re
import sys
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from typing import Any

import click

from president.client.terminal.kit.screen import Screen
from president.client.terminal.kit.text import TO_ASCII, Text, safe, unstyled
from president.client.terminal.kit.theme import Theme
from president.client.terminal.kit.ui import Ui
from president.engine.cards import parse_cards
from president.engine.errors import Mistake
from president.words import _, say
from president.words.names import card_name

_LONGEST_LINE = 4096
_HEARING_SECONDS = 1.5
_CARD = "(?:(?:10|[2-9JQKA])[♣♦♥♠]|★)"
_CARDS = re.compile(f"{_CARD}(?: {_CARD})*")


def _spoken(signs: re.Match[str]) -> str:
    return ", ".join(say(card_name(it)) for it in parse_cards(signs[0].translate(TO_ASCII)))


def write_line(text: Text) -> None:
    """Cards are written as they are spoken, since "3s" would be heard as several 3s."""
    line = _CARDS.sub(_spoken, safe(unstyled(text)))
    line = line.replace("…", "...").translate(TO_ASCII).rstrip()
    encoding = sys.stdout.encoding
    click.echo(line.encode(encoding, "replace").decode(encoding))


def _numbered(lines: Sequence[Text]) -> dict[str, str]:
    """A menu's labels, without their values."""
    found = (re.match(r"(\d+)\. ([^:]*)", unstyled(line)) for line in lines)
    return {it[1]: it[2] for it in found if it}


async def _read_line() -> str:
    """Only a thread can read a console on every system, and only a daemon can be left at it."""
    line: Future[str] = Future()
    line.set_running_or_notify_cancel()

    def read() -> None:
        # Unbuffered, since a buffer's lock would still be held when the interpreter exits.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as source:
            line.set_result(source.readline(_LONGEST_LINE).decode(sys.stdin.encoding, "replace"))

    Thread(target=read, daemon=True).start()
    return await asyncio.wrap_future(line)


class Plain(Ui):
    plain = True

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.is_live = sys.stdin.isatty()
        self._recited: tuple[Screen[Any] | None, Sequence[Text]] = None, ()
        self._renumbered: dict[str, float] = {}  # When each number of a list took a new meaning.
        self._wants_line = asyncio.Event()
        self._is_echoing = False

    async def attend(self) -> None:
        while await self._wants_line.wait():
            if self._asks_for_secret:
                line = await self._read_unseen()
            else:
                self._is_echoing = True
                line = await _read_line()
                self._is_echoing = False
                if line and self._asks_for_secret:
                    continue
            self._wants_line.clear()
            self._heard(line)

    def present(self) -> None:
        asyncio.get_running_loop().call_soon(self._catch_up)

    def announce(self, text: Text) -> None:
        try:
            write_line(text)
        except BrokenPipeError:
            self.quit()

    def call_attention(self, title: str, ring: bool = False) -> None:
        if ring and sys.stdout.isatty():
            click.echo("\a", nl=False)

    @property
    def _asks_for_secret(self) -> bool:
        return self.is_live and self.is_settled and self.screens[-1].is_secret

    def _catch_up(self) -> None:
        if not self.is_settled:
            return
        if not self._asks_for_secret:
            self._recite(*self.screens[-1].recite())
        elif self._is_echoing:  # A read that has begun cannot be made to hide what is typed.
            self._recite(_("A password is needed. Press Enter first, so that it can be hidden."))
        if not self._inputs:
            self._wants_line.set()

    def _recite(self, *lines: Text) -> None:
        if (self.screens[-1], lines) != self._recited:
            before = _numbered(self._recited[1]) if self._recited[0] is self.screens[-1] else {}
            moved = before.items() - _numbered(lines).items()
            self._renumbered = {number: self.clock() for number, label in moved}
            self._recited = self.screens[-1], lines
            for line in lines:
                self.announce(line)

    async def _read_unseen(self) -> str:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.output import DummyOutput

        asking = PromptSession[str](output=DummyOutput(), interrupt_exception=EOFError)
        with asking.input.raw_mode(), suppress(EOFError):
            self._recited = None, ()
            self._recite(*self.screens[-1].recite())
            return await asking.prompt_async(set_exception_handler=False) + "\n"
        return "back\n"

    def _heard(self, raw: str) -> None:
        """An empty `raw` is the end of the input."""
        line = raw.strip()

        def give(screen: Screen[Any]) -> object:
            if not self._asks_for_secret:
                self._recite(*screen.recite())
            if not raw:
                self.quit()
                return None
            if not line:
                self._recited = None, ()
            if (
                self.is_live
                and self.clock() < self._renumbered.get(line, -math.inf) + _HEARING_SECONDS
            ):
                raise Mistake(_("The list has just changed, so nothing was done."))
            return screen.answer(line)

        self.feed(give, lambda screen: self.is_live or screen.is_ready_for(line))
