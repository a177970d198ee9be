"""The real `president` command in a pseudo-terminal, seen through a terminal emulator."""

import os
import re
import select
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pyte
import pytest

from tests.processes import COMMAND

PATIENCE = float(os.environ.get("PATIENCE", 60))
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
END, HOME, PAGE_DOWN = "\x1b[F", "\x1b[H", "\x1b[6~"
ENTER, TAB, ESCAPE, CTRL_C, CTRL_Q, CTRL_U = "\r", "\t", "\x1b", "\x03", "\x11", "\x15"
_CLICK = "\x1b[<"
_BETWEEN_PRESSES = 0.35
_AIMING_SECONDS = 0.1


class Terminal:
    def __init__(self, command, size, environment):
        pytest.importorskip("termios", reason="needs a pseudo-terminal")
        import pty

        self.screen = pyte.Screen(*size)
        self.output = b""  # All that the program has written.
        self._typed = ""
        self._stream = pyte.ByteStream(self.screen)
        self.fd, self.program_fd = pty.openpty()
        self._set_size(*size)
        known = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PRESIDENT_DISCOVERY": "0"}
        known["PYTHONPATH"] = str(Path(__file__).parents[2])
        # Unbuffered, Python drops the rest of a frame that a signal has cut short.
        left_out = "NO_COLOR", "PYTHONUNBUFFERED"
        inherited = {name: it for name, it in os.environ.items() if name not in left_out}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.program_fd)
        self.process = subprocess.Popen(
            command, env=inherited | known | environment, start_new_session=True, **streams
        )

    @property
    def lines(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return ["".join(row[x].data for x in range(self.screen.columns)) for row in rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def bells(self):
        """The same byte also ends each setting of the title."""
        return self.output.count(b"\a") - self.output.count(b"\x1b]2;")

    def read(self, seconds=0.0):
        """Takes in what has been written, waiting this long for the first of it."""
        data = b""
        while select.select([self.fd], [], [], 0.004 if data else seconds)[0] and len(data) < 2**18:
            data += os.read(self.fd, 65536)
        self.output += data
        self._stream.feed(data)

    def until(self, condition):
        """Returns the condition's value, once that is true of a whole frame."""
        deadline = time.monotonic() + PATIENCE
        self.read()
        while not (self._is_between_frames() and (found := condition())):
            assert time.monotonic() < deadline, f"Gave up waiting at:\n{self.text}"
            assert b"Traceback" not in self.output, self.text
            self.read(0.05)
        return found

    def _is_between_frames(self):
        # prompt_toolkit ends each frame with a reset.
        return self.output.endswith((b"\x1b[0m", b"\n")) or self.process.poll() is not None

    def wait_for(self, pattern):
        return self.until(lambda: re.search(pattern, self.text))

    def wait_until_gone(self, pattern):
        self.until(lambda: not re.search(pattern, self.text))

    def type(self, *keys):
        """Enter or a click that repeats the last one waits, or it would be taken for a slip."""
        typed = "".join(keys)
        if self._typed.endswith(first := typed[:1] if typed.startswith(ENTER) else typed) and (
            first == ENTER or first.startswith(_CLICK)
        ):
            time.sleep(_BETWEEN_PRESSES)
        self._typed = typed or self._typed
        os.write(self.fd, typed.encode())

    def enter(self, label):
        """Presses Enter once the main button is lit."""
        self.wait_for(re.escape(f"[Enter: {label}]"))
        self.type(ENTER)

    def escape(self, leaving):
        """Escape is told from the start of another key by the pause after it."""
        self.wait_for(leaving)
        self.type(ESCAPE)
        self.wait_until_gone(leaving)

    def find(self, text):
        """The column and row at which the text starts."""
        return self.until(lambda: self._place_of(text))

    def _place_of(self, text, within=None):
        columns, rows = within or (range(self.screen.columns), range(self.screen.lines))
        for y in rows:
            cells = [self.screen.buffer[y][x].data for x in columns]
            if text in "".join(cells):
                at = next(at for at in range(len(cells)) if "".join(cells[at:]).startswith(text))
                return columns[at], y
        return None

    def _dialog(self):
        """The columns and rows of the open dialog, if any. Its border is bold."""
        corners = [
            (x, y)
            for y, row in self.screen.buffer.items()
            for x, cell in row.items()
            if cell.bold and cell.data in ("╭", "╯")
        ]
        return [range(min(it), max(it)) for it in zip(*corners, strict=True)]

    def click(self, x, y):
        self.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def choose(self, label):
        """Clicks a menu's item, once it is not behind a dialog and has stopped moving."""
        aim, since = None, 0

        def steady_aim():
            nonlocal aim, since
            if (place := self._place_of(label, self._dialog())) != aim:
                aim, since = place, time.monotonic()
            return time.monotonic() > since + _AIMING_SECONDS and aim

        self.click(*self.until(steady_aim))

    def resize(self, columns, rows):
        import signal

        self.read()
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    def exit_status(self):
        self.until(lambda: self.process.poll() is not None)
        self.read()
        return self.process.returncode

    def _set_size(self, columns, rows):
        import termios

        termios.tcsetwinsize(self.fd, (rows, columns))


def stacked(*hands):
    """A command for `terminal` whose server deals these hands."""
    return [sys.executable, "-m", "tests.terminal.stacked", "|".join(hands)]


@contextmanager
def terminal(*arguments, size=(80, 24), command=COMMAND, **environment):
    """Discovery is off unless the environment turns it on. A traceback fails the test."""
    opened = Terminal([*command, *map(str, arguments)], size, environment)
    try:
        yield opened
        opened.read()
        assert b"Traceback" not in opened.output, opened.text
    finally:
        opened.process.kill()
        opened.process.wait()
        for fd in (opened.fd, opened.program_fd):
            with suppress(OSError):
                os.close(fd)
