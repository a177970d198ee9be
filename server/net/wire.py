"""The lowest layer of each connection, set up for many small messages, none of which may wait."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from twisted.protocols.policies import ProtocolWrapper, WrappingFactory

_MOST_DISCARDED = 256 * 1024


class Wire(ProtocolWrapper):
    """Stands between the socket's transport and all else, TLS included."""

    transport: Any

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        self._socket = self.transport.getHandle()
        self._is_behind = False

    def write(self, data: bytes) -> None:
        """Twisted's `write` waits for the next poll; `docs/speed.md` has what that costs."""
        if not self._is_behind:
            try:
                sent = self._socket.send(data)
            except OSError:  # Full or broken: the transport deals with both.
                sent = 0
            if sent == len(data):
                return
            # From now on a send could overtake what the transport has queued.
            self._is_behind, data = True, data[sent:]
        self.transport.write(data)

    def writeSequence(self, data: Iterable[bytes]) -> None:
        self.write(b"".join(data))

    def loseConnection(self) -> None:
        """To close on unread input resets the connection, and the peer may never learn why."""
        with suppress(OSError):
            self._socket.recv(_MOST_DISCARDED)
        self.disconnecting = True
        self.transport.loseConnection()


class Wires(WrappingFactory):
    noisy = False
    protocol = Wire

    def close_all(self) -> None:
        for wire in list(self.protocols):
            wire.loseConnection()
