"""Sessions over TCP."""

from typing import Any

from twisted.internet.protocol import Factory, Protocol

from president.protocol.framing import LARGEST_REQUEST, FrameReader, Malformed, read_request
from president.server.net.session import Session
from president.server.server import Server


class TcpSession(Session, Protocol):
    transport: Any

    def __init__(self, server: Server, address: str) -> None:
        super().__init__(server, address)
        self._reader = FrameReader(LARGEST_REQUEST)

    def connectionMade(self) -> None:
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
        self.transport.write(b"".join(frames))

    def close(self) -> None:
        self.transport.loseConnection()

    def abort(self) -> None:
        self.transport.abortConnection()


class TcpFactory(Factory):
    noisy = False

    def __init__(self, server: Server) -> None:
        self._server = server

    def buildProtocol(self, addr: Any) -> TcpSession:
        return TcpSession(self._server, addr.host)
