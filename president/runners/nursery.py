"""Starts Python bots' processes by forking one that has done the imports: ten times quicker.

The nursery is a fresh interpreter, so it holds nothing of a match. `multiprocessing`'s fork
server would run the user's main script again in each child. Windows cannot fork.
"""

import atexit
import gc
import os
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Lock

import msgspec

from president.runners import process
from president.runners.child import Process, Streams, spawn

# A file and an environment to start with, or a process to wait for.
_Order = tuple[bytes, dict[bytes, bytes]] | int


def start_python(file: Path, streams: Streams) -> Process:
    if sys.platform == "win32":
        return spawn(_python(process.__name__, str(file)), streams, env=_environment())
    else:
        return _Forked(_nursery_of(os.getpid()), file, streams)


def _python(module: str, argument: str) -> list[str]:
    # -P keeps the working folder's files from hiding libraries, and -B leaves no caches.
    return [sys.executable, "-P", "-B", "-m", module, argument]


def _environment() -> dict[str, str]:
    # Sets of strings must come out in the same order each time, or a seed would mean little.
    return os.environ | {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8"}


if sys.platform != "win32":
    from president.runners import group

    class _Nursery:
        def __init__(self) -> None:
            self._lock = Lock()
            self._socket, theirs = socket.socketpair()
            with theirs:
                self._process = subprocess.Popen(
                    _python(__name__, str(theirs.fileno())),
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    pass_fds=[theirs.fileno()],
                    start_new_session=True,
                    env=_environment(),
                )
            atexit.register(self._close)

        def order(self, order: _Order, streams: tuple[int, ...] = ()) -> int:
            body = msgspec.msgpack.encode(order)
            with self._lock:
                socket.send_fds(self._socket, [len(body).to_bytes(4), body], streams)
                return int.from_bytes(self._socket.recv(4, socket.MSG_WAITALL), signed=True)

        def _close(self) -> None:
            with self._socket, suppress(OSError):
                self._socket.shutdown(socket.SHUT_WR)
            self._process.wait()

    @cache
    def _nursery_of(parent: int) -> _Nursery:
        return _Nursery()

    class _Forked:
        def __init__(self, nursery: _Nursery, file: Path, streams: Streams) -> None:
            self._nursery = nursery
            self.pid = nursery.order((bytes(file), dict(os.environb)), streams)
            if self.pid <= 0:
                raise OSError("No more processes can be started for bots.")
            group.watch(self.pid)

        def kill(self) -> None:
            group.end(self.pid)

        def wait(self) -> int:
            return self._nursery.order(self.pid)

    def _serve(parent: socket.socket) -> None:
        gc.freeze()  # So that collecting in a child copies none of the pages that they share.
        while True:
            size, streams, *_ = socket.recv_fds(parent, 4, 3)
            if not size:
                return
            body = parent.recv(int.from_bytes(size), socket.MSG_WAITALL)
            order = msgspec.msgpack.decode(body, type=_Order)
            if isinstance(order, int):
                answer = os.waitstatus_to_exitcode(os.waitpid(order, 0)[1])
            elif answer := os.fork():
                os.setpgid(answer, answer)
                for stream in streams:
                    os.close(stream)
            else:
                parent.close()
                _become_bot(*order, streams)
            parent.sendall(answer.to_bytes(4, signed=True))

    def _become_bot(file: bytes, environment: dict[bytes, bytes], streams: list[int]) -> None:
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
            os.close(stream)
        if environment != os.environb:
            os.environb.clear()
            os.environb.update(environment)
        process.serve(Path(os.fsdecode(file)))

    if __name__ == "__main__":
        with suppress(ConnectionError):
            _serve(socket.socket(fileno=int(sys.argv[1])))
