"""Sessions over a WebSocket, as JSON."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from twisted.web.websocket import WebSocketTransport
from wsproto.connection import SERVER, Connection
from wsproto.events import TextMessage

from president.protocol.framing import (
    LARGEST_REQUEST,
    Malformed,
    check_size,
    frame_as_json,
    read_json_request,
)
from president.server.net.session import Session
from president.server.net.web.connection import WebConnection

# What may arrive besides a message's own bytes: its frames' headers, and pings.
_FRAMING_BYTES = 1024
_LARGEST_SHARED_FRAME = 4096

# With no extension agreed, a server's message is the same bytes on every connection.
_any_connection = Connection(SERVER)


def _message(frame: bytes) -> bytes:
    return _any_connection.send(TextMessage(frame_as_json(frame)))


# All at a table are sent the same frames within moments of each other.
_shared_message = lru_cache(maxsize=2048)(_message)


class WebSession(Session):
    _socket: WebSocketTransport

    def __init__(self, connection: WebConnection) -> None:
        super().__init__(connection.server, connection.address)
        self._connection = connection
        self._unfinished = 0  # Bytes received since the last whole message.

    def negotiationStarted(self, transport: WebSocketTransport) -> None:
        self._socket = transport

    def negotiationFinished(self) -> None:
        self._connection.hand_over(self)
        self._socket.detachProducer()
        self._socket.attachProducer(self)
        self.opened()

    def connectionLost(self, reason: object) -> None:
        self.closed()

    def read(self, data: bytes, parse: Callable[[bytes], None]) -> None:
        """Twisted gathers a message of any size, so the count is kept here as it arrives."""
        if self.ending or self._connection.disconnecting:
            return
        self._unfinished += len(data)
        try:
            parse(data)
            check_size(self._unfinished - _FRAMING_BYTES, LARGEST_REQUEST)
        except Malformed as malformed:
            self.receive_malformed(malformed)

    def textMessageReceived(self, message: str) -> None:
        self._unfinished = 0
        check_size(len(message.encode()), LARGEST_REQUEST)
        self.receive(read_json_request(message))

    def bytesMessageReceived(self, data: bytes | bytearray) -> None:
        raise Malformed("bad-message", "Send each message as JSON text.")

    def pongReceived(self, payload: bytes) -> None:
        pass

    def write(self, frames: list[bytes]) -> None:
        if not self._connection.disconnecting:  # Nothing may follow the answer to a goodbye.
            messages = [
                _shared_message(frame) if len(frame) <= _LARGEST_SHARED_FRAME else _message(frame)
                for frame in frames
            ]
            self._connection.wire.write(b"".join(messages))

    def close(self) -> None:
        self._connection.wire.discard_input()
        self._socket.detachProducer()
        if not self._connection.disconnecting:
            self._socket.loseConnection()

    def abort(self) -> None:
        self._connection.transport.abortConnection()


class WebSessionFactory:
    def buildProtocol(self, request: Any) -> WebSession:
        return WebSession(request.transport)
