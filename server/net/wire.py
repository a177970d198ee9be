"""A transport set up for many small messages, none of which may wait."""

from contextlib import suppress
from typing import Any

# Each read allocates this much. Most requests are tiny, and the default is 64 KB.
_READ_SIZE = 448
_MOST_DISCARDED = 256 * 1024


class Wire:
    """Everything written to the transport must go through here, or it could be overtaken."""

    __slots__ = ("_socket", "_transport")

    def __init__(self, transport: Any, encrypted: bool) -> None:
        transport.setTcpNoDelay(True)
        if not encrypted:
            transport.bufferSize = _READ_SIZE
        self._transport = transport
        # The transport's `write` waits for the next poll, which doubles the cost of a move. The
        # socket does not, but it would bypass TLS, and overtake whatever `write` has queued.
        self._socket = None if encrypted else transport.getHandle()

    def write(self, data: bytes) -> None:
        if self._socket:
            try:
                sent = self._socket.send(data)
            except OSError:  # Full or broken: the transport deals with both.
                sent = 0
            if sent == len(data):
                return
            self._socket, data = None, data[sent:]
        self._transport.write(data)

    def discard_input(self) -> None:
        """To close on unread input resets the connection, and the peer may never learn why."""
        with suppress(OSError):
            if self._socket:
                self._socket.recv(_MOST_DISCARDED)
