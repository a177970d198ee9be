"""A guest's terminal, at the far end of an ssh channel. One loop serves every guest's."""

import asyncio
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import TextIO, cast

from asyncssh import BreakReceived, SignalReceived, SSHServerProcess, TerminalSizeChanged
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.output.vt100 import Vt100_Output

from president.client.terminal.kit.fullscreen import FullScreen
from president.client.terminal.kit.plain import LONGEST_LINE, Plain, plainly
from president.client.terminal.kit.text import Text
from president.client.terminal.kit.theme import DEFAULT_THEME, load_theme
from president.client.terminal.kit.ui import Ui

LARGEST_WINDOW = Size(rows=70, columns=240)
_UNKNOWN_WINDOW = Size(rows=24, columns=80)
_MOST_UNSENT = 1024 * 1024

_MOST_WAITING = 4096  # Characters.
_PASTE_END = "\x1b[201~"
_AT_ONCE = 8
# A guest who has more to say than this takes in a turn then lets the others have theirs.
_TURN_SECONDS = 0.002
_REST_SECONDS = 0.025

_painting = asyncio.Lock()


class Wire:
    """What is written to a guest. One who has stopped reading is dropped."""

    encoding = "utf-8"

    def __init__(self, process: SSHServerProcess[str]) -> None:
        self._process = process

    def write(self, text: str) -> None:
        channel = self._process.channel
        if channel.get_write_buffer_size() > _MOST_UNSENT:
            channel.get_connection().abort()
        else:
            with suppress(BrokenPipeError):
                channel.write(text)

    def flush(self) -> None:
        pass


class Keyboard(DummyInput):
    """Gives prompt_toolkit a few keys at a time, and leaves out the middle of a flood."""

    def __init__(self) -> None:
        self._waiting = ""
        self._keys: list[KeyPress] = []
        self._parser = Vt100Parser(self._keys.append)
        self._since_a_key = 0
        self.is_in_use = False
        self._has_more = asyncio.Event()
        self._on_ready: asyncio.Future[Callable[[], None]] = asyncio.Future()

    def receive(self, text: str) -> None:
        self._waiting += text
        if len(self._waiting) > _MOST_WAITING:  # The tail may end a paste.
            self._waiting = self._waiting[: _MOST_WAITING // 2] + self._waiting[-32:]
        self._has_more.set()

    async def hand_over(self) -> None:
        on_ready = await self._on_ready
        while await self._has_more.wait():
            self.is_in_use = True
            end_of_turn = time.perf_counter() + _TURN_SECONDS
            while self._waiting and time.perf_counter() < end_of_turn:
                on_ready()
            if not self._waiting:
                self._has_more.clear()
            await asyncio.sleep(_REST_SECONDS)
            self.is_in_use = False

    def read_keys(self) -> list[KeyPress]:
        if self._since_a_key > _MOST_WAITING:  # The parser would keep all of an endless paste.
            _skipped, end, rest = self._waiting.partition(_PASTE_END)
            self._waiting = end + rest if end else self._waiting[-len(_PASTE_END) :]
        taken, self._waiting = self._waiting[:_AT_ONCE], self._waiting[_AT_ONCE:]
        self._parser.feed(taken)
        self._since_a_key = 0 if self._keys else self._since_a_key + len(taken)
        return self._take_keys()

    def flush_keys(self) -> list[KeyPress]:
        if not self._waiting:
            self._parser.flush()
        return self._take_keys()

    def _take_keys(self) -> list[KeyPress]:
        keys = self._keys.copy()
        self._keys.clear()
        return keys

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        self._on_ready.set_result(input_ready_callback)
        return nullcontext()

    @property
    def closed(self) -> bool:
        return False


class _GuestScreen(FullScreen):
    def __init__(
        self, process: SSHServerProcess[str], environment: Mapping[str, str], keyboard: Keyboard
    ) -> None:
        super().__init__(load_theme(DEFAULT_THEME), environment, Wire.encoding)
        self._application.terminal_size_polling_interval = None
        self._process = process
        self._keyboard = keyboard
        self._is_stale = asyncio.Event()

    def present(self) -> None:
        if self._keyboard.is_in_use or not self._drawn:  # Or the first screen is awaited.
            super().present()
        else:
            self._is_stale.set()

    async def _paint_in_turn(self) -> None:
        """A move changes a whole table's screens, and nobody's key should wait for them all."""
        while await self._is_stale.wait():
            async with _painting:
                self._is_stale.clear()
                super().present()
                await asyncio.sleep(_TURN_SECONDS)  # The frame is drawn meanwhile,
                await asyncio.sleep(_TURN_SECONDS)  # and then any key that came is echoed.

    async def attend(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keyboard.hand_over())
            tasks.create_task(self._listen())
            tasks.create_task(self._paint_in_turn())
            await super().attend()

    async def _listen(self) -> None:
        while not self._process.stdin.at_eof():
            try:
                self._keyboard.receive(await self._process.stdin.read(64 * 1024))
            except TerminalSizeChanged:
                self.repaint()
                await asyncio.sleep(_REST_SECONDS)
            except (BreakReceived, SignalReceived):
                pass


class _GuestLines(Plain):
    """With no terminal there is no telling a person from a pipe, so lines wait for their turn."""

    is_live = False

    def __init__(self, process: SSHServerProcess[str]) -> None:
        super().__init__(load_theme(DEFAULT_THEME))
        self._process = process
        self._wire = Wire(process)

    async def read_line(self) -> str:
        while True:
            await asyncio.sleep(_REST_SECONDS)
            with suppress(TerminalSizeChanged, BreakReceived, SignalReceived):
                return (await self._process.stdin.readline())[:LONGEST_LINE]

    def announce(self, text: Text) -> None:
        self._wire.write(f"{plainly(text)}\n")


@contextmanager
def terminal_of(process: SSHServerProcess[str], environment: Mapping[str, str]) -> Iterator[Ui]:
    def size() -> Size:
        columns, rows, *_pixels = process.term_size
        window = Size(rows, columns) if rows and columns else _UNKNOWN_WINDOW
        return Size(*map(min, window, LARGEST_WINDOW))

    keyboard, wire = Keyboard(), cast(TextIO, Wire(process))
    with create_app_session(
        keyboard, Vt100_Output(wire, size, process.term_type, enable_cpr=False)
    ):
        is_plain = process.term_type is None
        yield _GuestLines(process) if is_plain else _GuestScreen(process, environment, keyboard)
