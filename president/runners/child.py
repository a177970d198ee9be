"""A bot's process, seen from outside: a line in, a line out, a clock, and no leftovers."""

import math
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from threading import Lock, Thread
from typing import Any, Protocol

from president.runners.faults import ENDED, ILLEGAL, TOO_SLOW, Fault, Faulted

if sys.platform == "win32":
    from president.runners.job import Job as _Tree
else:
    from president.runners.group import Group as _Tree

LONGEST_LINE = 64 * 1024
_TICK = 0.02
_LAST_WORDS = 0.25  # Seconds to end by itself, once its input has.
_TAIL_BYTES = 2000

Streams = tuple[int, int, int]
Output = Callable[[bytes], None]


class Process(Protocol):
    def kill(self) -> None:
        """Ends it, and all that it has started."""

    def wait(self) -> int: ...


def spawn(
    command: str | Sequence[str], streams: Streams, **options: Any
) -> "subprocess.Popen[bytes]":
    stdin, stdout, stderr = streams
    return _Tree(command, stdin=stdin, stdout=stdout, stderr=stderr, **options)


def to_standard_error(data: bytes) -> None:
    with suppress(OSError):
        os.write(2, data)


class Child:
    def __init__(self, start: Callable[[Streams], Process], output: Output, timed: bool) -> None:
        """`output` gets its standard error, on another thread."""
        self.timed, self.deadline = timed, math.inf
        self.status: int | None = None  # Once it is stopped.
        self.tail = b""  # The last that it wrote to standard error.
        self._late = False
        self._stopping = Lock()
        self._warden = _warden_of(os.getpid())
        (stdin, questions), (answers, stdout), (errors, stderr) = os.pipe(), os.pipe(), os.pipe()
        self._questions, self._answers = os.fdopen(questions, "wb", 0), os.fdopen(answers, "rb")
        self._copier = Thread(target=self._copy, args=(errors, output), daemon=True)
        self._copier.start()
        try:
            self.process = start((stdin, stdout, stderr))
        finally:
            for stream in (stdin, stdout, stderr):
                os.close(stream)
        self._warden.children.add(self)

    def ask(self, line: bytes, seconds: float) -> bytes:
        """Its next line. If none comes, stops it and raises `Faulted`.

        The read blocks, since Windows cannot poll a pipe: the warden ends a process that is late.
        """
        self.deadline = time.monotonic() + seconds
        try:
            try:  # noqa: SIM105  # `suppress` would cost a twentieth of a quick bot's time.
                self._questions.write(line)
            except OSError:  # It may have answered before it ended.
                pass
            answer = self._answers.readline(LONGEST_LINE)
        except ValueError:  # Another thread has stopped it.
            answer = b""
        self.deadline = math.inf
        if 0 < len(answer) < LONGEST_LINE and not self._late:
            return answer
        self.stop(gently=not answer)
        if self._late:
            raise Faulted(Fault(TOO_SLOW, f"it took more than {seconds:.3g} s"))
        if answer:
            raise Faulted(Fault(ILLEGAL, "it wrote a line with no end."))
        cause = f"its process ended without an answer, with status {self.status}."
        raise Faulted(Fault(ENDED, cause, self.tail.decode(errors="replace")))

    def run_out_of_time(self) -> None:
        self._late, self.deadline = True, math.inf
        self.process.kill()

    def stop(self, gently: bool = False) -> None:
        """May be called while another thread waits in `ask`."""
        with self._stopping:
            if self.status is not None:
                return
            if gently:
                self._questions.close()
                self._copier.join(_LAST_WORDS)
            self.process.kill()
            self._warden.children.discard(self)
            self.status = self.process.wait()
            self._copier.join(_LAST_WORDS)
            self._questions.close()
            self._answers.close()

    def _copy(self, errors: int, output: Output) -> None:
        with os.fdopen(errors, "rb", 0) as pipe:
            while data := pipe.read(LONGEST_LINE):
                self.tail = (self.tail + data)[-_TAIL_BYTES:]
                output(data)


class _Warden:
    """Keeps every child's clock."""

    def __init__(self) -> None:
        self.children: set[Child] = set()
        Thread(target=self._keep_time, daemon=True).start()

    def _keep_time(self) -> None:
        while True:
            time.sleep(_TICK)
            now = time.monotonic()
            for child in self.children.copy():
                if child.timed and child.deadline < now:
                    child.run_out_of_time()


@cache
def _warden_of(parent: int) -> _Warden:
    """One for each process, since a fork has no threads."""
    return _Warden()
