"""All that leans on how Twisted works inside. Its tests fail if that changes."""

from contextlib import suppress
from typing import Any

_MOST_DISCARDED = 256 * 1024


class DirectSocket:
    """The socket under a TCP transport, which must not be written to in any other way."""

    __slots__ = ("_is_behind", "_socket", "_transport")

    def __init__(self, transport: Any) -> None:
        self._transport = transport
        self._socket = transport.getHandle()
        self._is_behind = False

    def send(self, data: bytes) -> None:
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
        self._transport.write(data)

    def discard_input(self) -> None:
        """To close on unread input resets the connection, and the peer may never learn why."""
        with suppress(OSError):
            self._socket.recv(_MOST_DISCARDED)


def close_after(request: Any) -> None:
    """Twisted's HTTP heeds only the client's `Connection: close`, and not the server's."""
    request.setHeader("Connection", "close")
    request.channel.persistent = False
