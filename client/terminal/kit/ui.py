"""The stack of screens, and the tasks that lead from one screen to another."""

import asyncio
import inspect
import time
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, NamedTuple, TypeVar

from president.client.terminal.kit.canvas import Canvas, Handler
from president.client.terminal.kit.screen import Screen, draw_toolbar
from president.client.terminal.kit.text import Text, explained, whole_characters, width, wrap
from president.client.terminal.kit.theme import Theme
from president.engine.errors import Mistake
from president.words import _

T = TypeVar("T")

_NOTICE_SECONDS = 6.0
_UNNOTICED_WAIT = 0.25
_DOUBLE_PRESS_SECONDS = 0.3
_READ_IN_A_SECOND = 12  # Characters.


class Note(NamedTuple):
    text: str
    ink: str
    since: float


class _Input(NamedTuple):
    give: Callable[[Screen[Any]], object]
    is_wanted: Callable[[Screen[Any]], bool]


class Ui:
    """A subclass connects it to a terminal.

    Input waits while any task is between screens, so what is typed ahead reaches the screen
    that it was meant for.
    """

    plain = False
    colourless = False
    encoding = "utf-8"
    is_live = True  # Whether a person is typing, and not a pipe.
    is_cut_off = False  # Whether the server is out of reach, for now.

    def __init__(self, theme: Theme, clock: Callable[[], float] = time.monotonic) -> None:
        self.theme = theme
        self.clock = clock
        self.screens: list[Screen[Any]] = []
        self.on_interrupt: Handler = self.quit
        self._notice: Note | None = None
        self._last_press: tuple[object, float] = None, 0
        self._half_typed = ""
        self._wait: tuple[Note, asyncio.Future[Any]] | None = None
        self._inputs: deque[_Input] = deque()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._working: set[asyncio.Task[Any]] = set()
        self._ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    @property
    def draws_charts(self) -> bool:
        return not (self.plain or self.theme.ascii)

    # For a subclass to provide

    async def attend(self) -> None:
        """Feeds input in, until it is cancelled."""
        raise NotImplementedError

    def present(self) -> None:
        """Brings the terminal up to date, soon."""
        raise NotImplementedError

    def announce(self, text: Text) -> None:
        """News that a full screen shows in its own way."""

    def call_attention(self, title: str, ring: bool = False) -> None:
        """Sets the terminal's title, and may ring its bell."""

    def copy(self, text: str) -> None:
        """To the clipboard, if the terminal will."""

    # Running

    async def run(self, flow: Coroutine[Any, Any, None]) -> None:
        """Until the flow ends or `quit` is called. Raises what the flow raises."""
        for task in (self._start(self.attend()), self._start(flow, holds_input=True)):
            task.add_done_callback(lambda task: self.quit())
        try:
            await self._ended
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def quit(self, error: BaseException | None = None) -> None:
        if self._ended.done():
            return
        if error:
            self._ended.set_exception(error)
        else:
            self._ended.set_result(None)

    def do(self, handler: Handler) -> None:
        """A `Mistake` becomes a notice."""
        try:
            outcome = handler()
        except Mistake as mistake:
            self.notify(explained(mistake), "alarm")
        except Exception as error:
            self.quit(error)
        else:
            if inspect.iscoroutine(outcome):
                self._start(self.noticing(outcome), holds_input=True)
        self.present()

    def in_background(self, work: Coroutine[Any, Any, object]) -> "asyncio.Task[None]":
        return self._start(self.noticing(work))

    async def noticing(self, work: Awaitable[object]) -> None:
        try:
            await work
        except Mistake as mistake:
            self.notify(explained(mistake), "alarm")

    def _start(self, work: Coroutine[Any, Any, T], holds_input: bool = False) -> "asyncio.Task[T]":
        task = asyncio.create_task(work)
        self._tasks.add(task)
        if holds_input:
            self._working.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: "asyncio.Task[Any]") -> None:
        self._tasks.discard(task)
        self._working.discard(task)
        if not task.cancelled() and task.exception():
            self.quit(task.exception())
        self.changed()

    # Screens

    async def show(self, screen: Screen[T]) -> T | None:
        """Returns what the screen is closed with. Closing it closes those above it too."""
        task = asyncio.current_task()
        assert task
        closed: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()

        def close(result: T | None) -> None:
            if any(it.on_close is close for it in self.screens):
                while self.screens[-1].on_close is not close:
                    self.screens[-1].close()
                self.screens.pop()
                self._working.add(task)
                if not closed.done():
                    closed.set_result(result)

        screen.on_close = close
        self.screens.append(screen)
        self._working.discard(task)
        self.changed()
        try:
            return await closed
        finally:
            close(None)

    def replace(self, old: Screen[T], new: Screen[T]) -> None:
        """Closes what is over the old screen, unless that is a line being typed."""
        at = self.screens.index(old)
        above = self.screens[at + 1 : at + 2]
        if above and not above[0].is_typed_in:
            above[0].close()
        new.on_close, self.screens[at] = old.on_close, new
        self.changed()

    async def waiting(self, text: str, work: Awaitable[T]) -> T:
        """Says what is taking time, if it does. Escape gives up, with a `Mistake`."""
        future = asyncio.ensure_future(work)
        self._wait = Note(text, "button-quiet", self.clock()), future
        self.present()
        try:
            await asyncio.wait([future])
        finally:
            self._wait = None
            future.cancel()
        if future.cancelled():
            raise Mistake(_("Cancelled."))
        return future.result()

    def notify(self, text: str, ink: str = "button-quiet") -> None:
        self._notice = Note(text, ink, self.clock())
        self.announce(text)
        self.present()

    def dismiss_notice(self) -> None:
        self._notice = None

    @property
    def is_settled(self) -> bool:
        return bool(self.screens) and not self._working

    def changed(self) -> None:
        asyncio.get_running_loop().call_soon(self._give_input)
        self.present()

    # Input

    def feed(
        self,
        give: Callable[[Screen[Any]], object],
        is_wanted: Callable[[Screen[Any]], bool] = lambda screen: True,
    ) -> None:
        self._inputs.append(_Input(give, is_wanted))
        self._give_input()

    def press(self, key: str) -> None:
        if "\ud800" <= key <= "\udbff":  # Windows gives an emoji as two halves.
            self._half_typed = key
            return
        half, self._half_typed = self._half_typed, ""
        if "\udc00" <= key <= "\udfff":
            key = whole_characters(half + key)
        if self._is_doubled(key) and key == "enter":
            return
        if key == "escape" and self._wait and self.clock() > self._wait[0].since + _UNNOTICED_WAIT:
            self._inputs.clear()
            self._wait[1].cancel()
        elif key == "c-q":
            self.feed(self._leave)
        else:
            self.feed(lambda screen: None if self._is_early(key, screen) else screen.press(key))

    def interrupt(self) -> None:
        self._last_press = None, 0
        self.do(self.on_interrupt)

    def _leave(self, top: Screen[Any]) -> object:
        """Ctrl-Q works through whatever is open, and quits where there is nothing to leave."""
        commands = (screen.command_for("c-q") for screen in reversed(self.screens))
        return next((it.run for it in commands if it), self.on_interrupt)()

    def click(self, at: tuple[int, int], give: Callable[[Screen[Any]], object]) -> None:
        if not self._is_doubled(at):
            self.feed(give)

    def _is_doubled(self, press: object) -> bool:
        (last, since), now = self._last_press, self.clock()
        if press == last and now < since + _DOUBLE_PRESS_SECONDS:
            return True
        self._last_press = press, now
        return False

    def _is_early(self, key: str, screen: Screen[Any]) -> bool:
        return key == "enter" and self.clock() < screen.unready_until

    def _give_input(self) -> None:
        while self._inputs and self.is_settled and self._inputs[0].is_wanted(self.screens[-1]):
            self.dismiss_notice()
            self.do(lambda: self._inputs.popleft().give(self.screens[-1]))

    # Drawing

    def frame(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height, self.theme, self.clock())
        body, toolbar = canvas.whole.split_y(-1)
        pages = [at for at, screen in enumerate(self.screens) if not screen.overlay]
        for screen in self.screens[max(pages, default=0) :]:
            canvas.targets.clear()
            screen.draw(body)
        if self.screens:
            draw_toolbar(toolbar, self.screens[-1].commands())
        if self._wait:
            _draw_note(canvas, self._wait[0], _UNNOTICED_WAIT, float("inf"))
        elif self._notice:
            seconds = max(_NOTICE_SECONDS, len(self._notice.text) / _READ_IN_A_SECOND)
            _draw_note(canvas, self._notice, 0, seconds)
        return canvas


def _draw_note(canvas: Canvas, note: Note, start: float, end: float) -> None:
    area, age = canvas.whole, canvas.now - note.since
    if age < start:
        area.redraw_in(start - age)
    elif age < end:
        area.redraw_in(end - age)
        lines = wrap(note.text, min(area.width, 90) - 4)
        size = max(map(width, lines)) + 4
        area.part((area.width - size) // 2, 0, size, len(lines)).filled(note.ink).inset(2).write(
            lines
        )
