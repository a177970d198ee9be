"""Line by line, for screen readers and pipes. Nothing that was written is ever redrawn."""

import asyncio
import sys
from contextlib import suppress
from threading import Semaphore, Thread
from typing import Any

import click

from president.client.terminal.kit.screen import Screen
from president.client.terminal.kit.text import TO_ASCII, Text, safe, unstyled
from president.client.terminal.kit.theme import Theme
from president.client.terminal.kit.ui import Ui

_LONGEST_LINE = 4096


def say(text: Text) -> None:
    line = safe(unstyled(text)).replace("…", "...").translate(TO_ASCII).rstrip()
    encoding = sys.stdout.encoding
    click.echo(line.encode(encoding, "replace").decode(encoding))


class Plain(Ui):
    plain = True

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self._recited: object = None
        self._taken = Semaphore(0)
        self._typed_live = sys.stdin.isatty()

    async def attend(self) -> None:
        loop = asyncio.get_running_loop()
        # Only a thread can read a console on every system, and only a daemon can be left at it.
        Thread(target=self._read, args=(loop,), daemon=True).start()
        await loop.create_future()

    def present(self) -> None:
        asyncio.get_running_loop().call_soon(self._recite)

    def announce(self, text: Text) -> None:
        try:
            say(text)
        except BrokenPipeError:
            self.quit()

    def call_attention(self, title: str, ring: bool = False) -> None:
        if ring and sys.stdout.isatty():
            click.echo("\a", nl=False)

    def _recite(self) -> None:
        if self.is_settled:
            screen = self.screens[-1]
            recital = screen, screen.recite()
            if recital != self._recited:
                self._recited = recital
                for line in recital[1]:
                    self.announce(line)

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        # Unbuffered, since a buffer's lock would still be held when the interpreter exits.
        source = open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)  # noqa: SIM115
        with suppress(RuntimeError):  # The loop has closed.
            while True:
                line = source.readline(_LONGEST_LINE).decode(sys.stdin.encoding, "replace")
                loop.call_soon_threadsafe(self._heard, line)
                if not line:
                    return
                self._taken.acquire()

    def _heard(self, raw: str) -> None:
        """An empty `raw` is the end of the input."""
        line = raw.strip()

        def give(screen: Screen[Any]) -> object:
            self._recite()
            self._taken.release()
            if not raw:
                self.quit()
                return None
            if not line:
                self._recited = None
            return screen.answer(line)

        self.feed(give, lambda screen: self._typed_live or screen.is_ready_for(line))
