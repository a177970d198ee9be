"""Reading every ready socket before handling any, which keeps the processor's caches warm."""

from collections.abc import Callable
from typing import Protocol

from president.server.runtime.workers import log_fault


class Reader(Protocol):
    def handle(self, data: bytes) -> None: ...

    def abortConnection(self) -> None: ...


class Inbox:
    """`docs/speed.md` has what it gains."""

    def __init__(self) -> None:
        self._unread: list[tuple[Reader, bytes]] | None = None

    def put(self, reader: Reader, data: bytes) -> None:
        if self._unread is None:
            reader.handle(data)
        else:
            self._unread.append((reader, data))

    def during(self, poll: Callable[[float | None], None], timeout: float | None) -> None:
        """Holds what arrives in one poll until its end."""
        unread: list[tuple[Reader, bytes]] = []
        self._unread = unread
        try:
            poll(timeout)
        finally:
            self._unread = None
        for reader, data in unread:
            try:
                reader.handle(data)
            except Exception as error:
                log_fault(error)
                reader.abortConnection()
