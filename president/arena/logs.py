"""What each bot prints, in a file of its own."""

from contextlib import suppress
from pathlib import Path

from president.runners.child import Output, to_standard_error
from president.runners.faults import file_name

_LONGEST_LOG = 1024 * 1024
_FULL = b"\n[The log is full, and the rest is dropped.]\n"


class Log:
    """Several processes may append to it."""

    def __init__(self, folder: Path, name: str) -> None:
        self._path = folder / f"{file_name(name)}.log"
        self._heading = b""
        self._full = False

    def erase(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    def begin_match(self, number: int) -> None:
        self._heading = b"[match %d]\n" % number

    def __call__(self, data: bytes) -> None:
        if self._full:
            return
        data, self._heading = self._heading + data, b""
        # A full disk must not hold up the bot, which would wait for its output to be read.
        with suppress(OSError), self._path.open("ab") as file:
            room = _LONGEST_LOG - file.tell()
            self._full = len(data) >= room
            if room > 0:
                file.write(data[:room] + _FULL * self._full)


def output_for(folder: Path | None, name: str) -> Output:
    return Log(folder, name) if folder else to_standard_error
