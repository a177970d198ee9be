"""Reading every ready socket before handling any, which keeps the processor's caches warm."""

from typing import Protocol

from twisted.internet.interfaces import IReactorTime

from president.server.runtime.workers import log_fault


class Reader(Protocol):
    def handle(self, data: bytes) -> None: ...

    def abortConnection(self) -> None: ...


class Inbox:
    """`docs/speed.md` has what it gains."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._unread: list[tuple[Reader, bytes]] = []

    def put(self, reader: Reader, data: bytes) -> None:
        """It is handled when this poll of the sockets ends."""
        if not self._unread:
            self._clock.callLater(0, self._hand_out)
        self._unread.append((reader, data))

    def _hand_out(self) -> None:
        unread, self._unread = self._unread, []
        for reader, data in unread:
            try:
                reader.handle(data)
            except Exception as error:
                log_fault(error)
                reader.abortConnection()
