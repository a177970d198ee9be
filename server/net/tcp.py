"""Sessions over TCP, which a client may turn into TLS once it has read the greeting."""

from typing import Any

from twisted.internet.protocol import Factory, Protocol

from president.protocol.framing import LARGEST_REQUEST, FrameReader, Malformed, read_request
from president.server.net.session import Session
from president.server.net.tls import Key
from president.server.server import Server

_TLS_HANDSHAKE = b"\x16"  # A frame begins with 0.


class TcpSession(Session, Protocol):
    transport: Any

    def __init__(
        self, server: Server, address: str, encrypted: bool, key: Key | None = None
    ) -> None:
        super().__init__(server, address)
        self._reader = FrameReader(LARGEST_REQUEST)
        self._key_on_offer = None if encrypted else key  # Until the client's first byte.
        self._is_open = False

    def connectionMade(self) -> None:
        """Called again on the way up to TLS."""
        self.transport.registerProducer(self, True)
        if not self._is_open:
            self._is_open = True
            self.opened()

    def connectionLost(self, reason: object = None) -> None:
        self.closed()

    def dataReceived(self, data: bytes) -> None:
        if self.ending:
            return
        if key := self._key_on_offer:
            self._key_on_offer = None
            if data.startswith(_TLS_HANDSHAKE):
                self._start_tls(key, data)
                return
        try:
            for body in self._reader.feed(data):
                self.receive(read_request(body))
        except Malformed as malformed:
            self.receive_malformed(malformed)

    def _start_tls(self, key: Key, handshake: bytes) -> None:
        """Slides TLS in above the wire. `startTLS` would put it below, where writes wait."""
        wire = self.transport
        wire.unregisterProducer()
        wire.wrappedProtocol = tls = key.around(self)
        tls.makeConnection(wire)
        tls.dataReceived(handshake)

    def write(self, frames: list[bytes]) -> None:
        self.transport.write(b"".join(frames))

    def close(self) -> None:
        self.transport.unregisterProducer()
        self.transport.loseConnection()

    def abort(self) -> None:
        self.transport.abortConnection()


class TcpFactory(Factory):
    noisy = False

    def __init__(self, server: Server, key: Key, encrypted: bool) -> None:
        """If `encrypted`, TLS comes before the greeting."""
        self._server = server
        self._key = key
        self._encrypted = encrypted

    def buildProtocol(self, addr: Any) -> Protocol:
        session = TcpSession(self._server, addr.host, self._encrypted, self._key)
        return self._key.around(session) if self._encrypted else session
