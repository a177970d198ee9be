"""Sessions over TCP."""

from typing import Any

from twisted.internet.protocol import Factory, Protocol

from president.protocol.framing import LARGEST_REQUEST, FrameReader, Malformed, read_request
from president.server.server import Server
from president.server.session import Session

# Each read allocates this much. Most requests are tiny, and the default is 64 KB.
_READ_SIZE = 448


class TcpSession(Session, Protocol):
    transport: Any

    def __init__(self, server: Server, address: str, encrypted: bool) -> None:
        super().__init__(server, address)
        self._reader = FrameReader(LARGEST_REQUEST)
        self._encrypted = encrypted

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        if not self._encrypted:
            self.transport.bufferSize = _READ_SIZE
        # The transport's `write` waits for the next poll, which doubles the cost of a move. The
        # socket does not, but it would bypass TLS, and overtake whatever `write` has queued.
        self._socket = None if self._encrypted else self.transport.getHandle()
        self.transport.registerProducer(self, True)
        self.opened()

    def connectionLost(self, reason: object = None) -> None:
        self.closed()

    def dataReceived(self, data: bytes) -> None:
        if self.ending:
            return
        try:
            for body in self._reader.feed(data):
                self.receive(read_request(body))
        except Malformed as malformed:
            self.receive_malformed(malformed)

    def write(self, frames: list[bytes]) -> None:
        data = b"".join(frames)
        if self._socket:
            try:
                sent = self._socket.send(data)
            except OSError:  # Full or broken: the transport deals with both.
                sent = 0
            if sent == len(data):
                return
            self._socket, data = None, data[sent:]
        self.transport.write(data)

    def close(self) -> None:
        self.transport.unregisterProducer()
        self.transport.loseConnection()

    def abort(self) -> None:
        self.transport.abortConnection()


class TcpFactory(Factory):
    noisy = False

    def __init__(self, server: Server, encrypted: bool) -> None:
        self._server = server
        self._encrypted = encrypted

    def buildProtocol(self, addr: Any) -> TcpSession:
        return TcpSession(self._server, addr.host, self._encrypted)
