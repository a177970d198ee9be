"""Sessions over a WebSocket, as JSON. wsproto reads and writes every byte of it."""

from functools import lru_cache

from wsproto import WSConnection
from wsproto.connection import SERVER, Connection
from wsproto.events import AcceptConnection, CloseConnection, Event, Message, Ping, TextMessage
from wsproto.frame_protocol import CloseReason

from president.protocol.framing import (
    LARGEST_REQUEST,
    Malformed,
    check_size,
    frame_as_json,
    read_json_request,
)
from president.server.net.session import Session
from president.server.server import Server

WEBSOCKET_VERSION = "13"
_LARGEST_SHARED_FRAME = 4096

# With no extension agreed, a server's message is the same bytes on every connection.
_any_connection = Connection(SERVER)


def _message(frame: bytes) -> bytes:
    return _any_connection.send(TextMessage(frame_as_json(frame)))


# All at a table are sent the same frames within moments of each other.
_shared_message = lru_cache(maxsize=2048)(_message)


def acceptance(key: str) -> bytes:
    """The answer to a handshake that has been checked. It agrees to no extension."""
    headers = {"Host": "president", "Connection": "Upgrade", "Upgrade": "websocket"}
    headers |= {"Sec-WebSocket-Version": WEBSOCKET_VERSION, "Sec-WebSocket-Key": key}
    handshake = WSConnection(SERVER)
    handshake.initiate_upgrade_connection(
        [(name.encode(), value.encode()) for name, value in headers.items()], "/"
    )
    return handshake.send(AcceptConnection())


class WebSession(Session):
    def __init__(self, server: Server, address: str) -> None:
        super().__init__(server, address)
        self._socket = Connection(SERVER)
        self._unfinished = ""
        self._said_goodbye = False

    def dataReceived(self, data: bytes) -> None:
        if self.ending or self._said_goodbye:
            return
        self._socket.receive_data(data)
        try:
            for event in self._socket.events():
                self._hear(event)
                if self.ending or self._said_goodbye:
                    return
        except Malformed as malformed:
            self.receive_malformed(malformed)

    def _hear(self, event: Event) -> None:
        match event:
            case TextMessage():
                text = self._unfinished + event.data
                check_size(len(text.encode()), LARGEST_REQUEST)
                self._unfinished = "" if event.message_finished else text
                if event.message_finished:
                    self.receive(read_json_request(text))
            case Message():
                raise Malformed("bad-message", "Send each message as JSON text.")
            case Ping():
                self.charge()  # Or the answers could pile up.
                self.transport.write(self._socket.send(event.response()))
            case CloseConnection():  # The peer's, or wsproto's own for a broken frame.
                self._say_goodbye(event.response())

    def write(self, frames: list[bytes]) -> None:
        if not self._said_goodbye:
            messages = [
                _shared_message(frame) if len(frame) <= _LARGEST_SHARED_FRAME else _message(frame)
                for frame in frames
            ]
            self.transport.write(b"".join(messages))

    def close(self) -> None:
        self._say_goodbye(CloseConnection(CloseReason.NORMAL_CLOSURE))

    def _say_goodbye(self, goodbye: CloseConnection) -> None:
        if not self._said_goodbye:
            self._said_goodbye = True
            self.transport.write(self._socket.send(goodbye))
            self.transport.loseConnection()
