"""Ends bots' processes when their parent dies without doing so, even by `kill -9`.

It runs as a script, with only the standard library, and reads a line for each group: its id
when it starts, and the same below zero when it has ended.
"""

import os
import signal
import sys
from contextlib import suppress

assert sys.platform != "win32"


def _watch() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    running = set()
    for pid in map(int, sys.stdin):
        if pid > 0:
            running.add(pid)
        else:
            running.discard(-pid)
    for pid in running:
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


if __name__ == "__main__":
    _watch()
