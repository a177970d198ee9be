"""Except on Windows, a bot and all that it starts are a process group."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from president.runners import reaper

assert sys.platform != "win32"


class Group(subprocess.Popen[bytes]):
    def __init__(self, command: str | Sequence[str], **options: Any) -> None:
        # A session of its own also puts it out of Ctrl-C's reach.
        super().__init__(command, shell=isinstance(command, str), start_new_session=True, **options)
        watch(self.pid)

    def kill(self) -> None:
        end(self.pid)


def watch(group: int) -> None:
    """It will be ended even if this process is killed first."""
    _tell_reaper(group)


def end(group: int) -> None:
    with suppress(OSError):
        os.killpg(group, signal.SIGKILL)
    _tell_reaper(-group)


def _tell_reaper(number: int) -> None:
    pipe = _reaper_of(os.getpid()).stdin
    assert pipe
    pipe.write(b"%d\n" % number)


@cache
def _reaper_of(parent: int) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-I", "-S", reaper.__file__],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
