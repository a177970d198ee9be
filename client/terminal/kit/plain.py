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

from president.client.terminal.kit.screen import Remark, Screen
from president.client.terminal.kit.text import TO_ASCII, Text, safe, unstyled
from president.client.terminal.kit.theme import Theme
from president.client.terminal.kit.ui import Ui
from president.engine.cards import parse_cards
from president.engine.errors import Mistake
from president.words import _, say
from president.words.names import card_name

LONGEST_LINE = 4096
_HEARING_SECONDS = 1.5
_SIGNAL_SECONDS = 0.25
_CARD = "(?:(?:10|[2-9JQKA])[♣♦♥♠]|★)"
_CARDS = re.compile(f"{_CARD}(?: {_CARD})*")


def _spoken(signs: re.Match[str]) -> str:
    return ", ".join(say(card_name(it)) for it in parse_cards(signs[0].translate(TO_ASCII)))


def plainly(text: Text) -> str:
    """Cards are written as they are spoken, since "3s" would be heard as several 3s."""
    line = _CARDS.sub(_spoken, safe(unstyled(text)))
    return line.replace("…", "...").translate(TO_ASCII).rstrip()


def write_line(text: Text) -> None:
    encoding = sys.stdout.encoding
    click.echo(plainly(text).encode(encoding, "replace").decode(encoding))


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
            line.set_result(source.readline(LONGEST_LINE).decode(sys.stdin.encoding, "replace"))

    Thread(target=read, daemon=True).start()
    return await asyncio.wrap_future(line)


class Plain(Ui):
    """A subclass reads the lines, and announces them."""

    plain = True

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self._recited: tuple[Screen[Any] | None, Sequence[Text]] = None, ()
        self._renumbered: dict[str, float] = {}  # When each number of a list took a new meaning.
        self._wants_line = asyncio.Event()

    async def read_line(self) -> str:
        """Empty at the end of the input."""
        raise NotImplementedError

    async def attend(self) -> None:
        while await self._wants_line.wait():
            line = await self.read_line()
            self._wants_line.clear()
            self._heard(line)

    def present(self) -> None:
        asyncio.get_running_loop().call_soon(self._catch_up)

    def _catch_up(self) -> None:
        if not self.is_settled:
            return
        self._recite_screen()
        if not self._inputs:
            self._wants_line.set()

    def _recite_screen(self) -> None:
        self._recite(*self.screens[-1].recite())

    def _recite(self, *lines: Text) -> None:
        if (self.screens[-1], lines) != self._recited:
            before = _numbered(self._recited[1]) if self._recited[0] is self.screens[-1] else {}
            moved = before.items() - _numbered(lines).items()
            self._renumbered = {number: self.clock() for number, label in moved}
            self._recited = self.screens[-1], lines
            for line in lines:
                self.announce(line)

    def _heard(self, raw: str) -> None:
        """An empty `raw` is the end of the input."""
        line = raw.strip()

        def give(screen: Screen[Any]) -> object:
            self._recite_screen()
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
            outcome = screen.answer(line)
            if isinstance(outcome, Remark):
                self.announce(outcome.text)
            return outcome

        def is_wanted(screen: Screen[Any]) -> bool:
            can_be_done = not self.is_cut_off or not raw or line == "quit"
            return self.is_live or (can_be_done and screen.is_ready_for(line))

        self.feed(give, is_wanted)


class PlainConsole(Plain):
    """On this process's standard input and output."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.is_live, self.encoding = sys.stdin.isatty(), sys.stdout.encoding
        self._is_echoing = False
        self._interrupted_at = -math.inf

    async def read_line(self) -> str:
        while not self._asks_for_secret:
            self._is_echoing = True
            line = await _read_line()
            self._is_echoing = False
            if self.is_live and not line:
                await self._interrupt_once()
            elif not self._asks_for_secret:
                return line
        return await self._read_unseen()

    def interrupt(self) -> None:
        self._interrupted_at = self.clock()
        super().interrupt()

    async def _interrupt_once(self) -> None:
        """Ending a console's input is like Ctrl-C. On Windows, Ctrl-C does that besides."""
        ended = self.clock()
        await asyncio.sleep(_SIGNAL_SECONDS)
        if self._interrupted_at < ended - _SIGNAL_SECONDS:
            super().interrupt()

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

    def _recite_screen(self) -> None:
        if not self._asks_for_secret:
            super()._recite_screen()
        elif self._is_echoing:  # A read that has begun cannot be made to hide what is typed.
            self._recite(_("A password is needed. Press Enter first, so that it can be hidden."))

    async def _read_unseen(self) -> str:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.output import DummyOutput

        asking = PromptSession[str](output=DummyOutput(), interrupt_exception=EOFError)
        with asking.input.raw_mode(), suppress(EOFError):
            self._recited = None, ()
            self._recite(*self.screens[-1].recite())
            return await asking.prompt_async(set_exception_handler=False) + "\n"
        return "back\n"
