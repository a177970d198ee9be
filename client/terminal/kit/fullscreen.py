"""The full screen. prompt_toolkit reads the keys and the mouse, and sends what has changed."""

import asyncio
import math
from base64 import b64encode
from collections.abc import Mapping
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth

from president.client.terminal.kit.canvas import Canvas
from president.client.terminal.kit.text import whole_characters
from president.client.terminal.kit.theme import Theme
from president.client.terminal.kit.ui import Ui

_ESCAPE_SECONDS = 0.03  # How long Escape may be the start of another key's sequence.
_ALIASES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace"}
_WHEEL = {MouseEventType.SCROLL_UP: "wheel-up", MouseEventType.SCROLL_DOWN: "wheel-down"}
_TRUE_COLOUR = "truecolor", "24bit"
_LEFT_TO_THE_LIBRARY = {Keys.Vt100MouseEvent, Keys.WindowsMouseEvent, Keys.CPRResponse}


def _colour_depth(environment: Mapping[str, str]) -> ColorDepth | None:
    """None leaves it to the terminal's name."""
    if environment.get("NO_COLOR"):
        return ColorDepth.MONOCHROME
    usual = ColorDepth.TRUE_COLOR if environment.get("COLORTERM") in _TRUE_COLOUR else None
    asked = environment.get("PROMPT_TOOLKIT_COLOR_DEPTH")
    return next((it for it in ColorDepth if it.value == asked), usual)


class FullScreen(Ui):
    """On the terminal of prompt_toolkit's current session, whose `environment` this is."""

    def __init__(self, theme: Theme, environment: Mapping[str, str], encoding: str) -> None:
        super().__init__(theme)
        depth = _colour_depth(environment)
        self.encoding = encoding
        self.colourless = depth is ColorDepth.MONOCHROME
        bindings = KeyBindings()
        for key in set(Keys) - _LEFT_TO_THE_LIBRARY:
            bindings.add(key, eager=key is not Keys.Any)(self._pressed)
        self._application: Application[None] = Application(
            Layout(_Sheet(self)),
            key_bindings=bindings,
            full_screen=True,
            mouse_support=True,
            color_depth=depth,
            include_default_pygments_style=False,
            max_render_postpone_time=None,
        )
        self._application.ttimeoutlen = _ESCAPE_SECONDS
        self._canvas = Canvas(0, 0, theme, 0)
        self._drawn = self.screens[-1:]  # A click is for the screen that was on top when drawn.
        self._timer: asyncio.TimerHandle | None = None
        self._title = ""

    async def attend(self) -> None:
        try:
            await self._application.run_async(set_exception_handler=False, handle_sigint=False)
        except EOFError:
            pass  # The terminal has gone.
        finally:
            self._application.output.clear_title()
            self._application.output.flush()

    def present(self) -> None:
        self._application.invalidate()

    def repaint(self) -> None:
        if self._application.is_running:
            self._application.renderer.clear()
            self.present()

    def call_attention(self, title: str, ring: bool = False) -> None:
        output = self._application.output
        if title != self._title:
            self._title = title
            output.set_title(title)
        if ring:
            output.bell()

    def copy(self, text: str) -> None:
        self._application.output.write_raw(f"\x1b]52;c;{b64encode(text.encode()).decode()}\a")

    def next_frame(self, width: int, height: int) -> Canvas:
        self._canvas.targets.clear()  # They refer back to it, and would wait for the collector.
        try:
            self._canvas = canvas = self.frame(width, height)
        except Exception as error:  # The loop that would hear of it may be serving others too.
            self.quit(error)
            return Canvas(0, 0, self.theme, 0)
        self._drawn = self.screens[-1:]
        if self._timer:
            self._timer.cancel()
        if canvas.stale_at < math.inf:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(canvas.stale_at - self.clock(), self.present)
        return canvas

    def pointed(self, event: MouseEvent) -> object:
        if event.event_type in _WHEEL:
            self.press(_WHEEL[event.event_type])
        elif event.event_type is MouseEventType.MOUSE_DOWN and event.button is MouseButton.LEFT:
            handler, clicked = self._canvas.handler_at(*event.position), self._drawn
            self.click(
                event.position, lambda screen: handler() if handler and screen in clicked else None
            )
        else:
            return NotImplemented  # Spares a frame each time that the pointer moves.
        return None

    def _pressed(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        if key is Keys.ControlC:
            self.interrupt()
        elif key is Keys.ControlL:
            self.repaint()
        elif key is Keys.BracketedPaste:
            self.feed(lambda screen: screen.paste(whole_characters(event.data)))
        else:
            self.press(_ALIASES.get(key.value, key.value) if isinstance(key, Keys) else key)


class _Sheet(Window):
    """Hands over whole rows of cells, which is several times quicker than laying out text."""

    def __init__(self, ui: FullScreen) -> None:
        super().__init__()
        self._ui = ui

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        *unused: Any,
        **also_unused: Any,
    ) -> None:
        width, height = write_position.width, write_position.height
        for y, row in enumerate(self._ui.next_frame(width, height).rows):
            screen.data_buffer[y].update(enumerate(row))
        screen.height, screen.show_cursor = height, False
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self._ui.pointed)
