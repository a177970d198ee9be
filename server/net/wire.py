"""The lowest layer of each connection: TLS, and small messages that must not wait."""

import ssl
from collections.abc import Iterable
from typing import Any, Literal

from twisted.internet.protocol import Factory
from twisted.protocols.policies import ProtocolWrapper, WrappingFactory

from president.server.net.loop import inbox
from president.server.net.tls import Key, Tls
from president.server.net.under_twisted import DirectSocket

Encryption = Literal["never", "if the client starts it", "always"]

_TLS_HANDSHAKE = b"\x16"  # A frame begins with 0.


class Wire(ProtocolWrapper):
    """Stands between the socket's transport and a carrier, which sees only plain bytes."""

    transport: Any
    wrappedProtocol: Any
    factory: "Wires"

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        self._socket = DirectSocket(self.transport)
        self._tls = Tls(self.factory.key) if self.factory.encryption == "always" else None
        self._may_start_tls = self.factory.encryption == "if the client starts it"

    @property
    def is_encrypted(self) -> bool:
        return self._tls is not None

    def dataReceived(self, data: bytes) -> None:
        inbox.put(self, data)

    def handle(self, data: bytes) -> None:
        if not self.wrappedProtocol:  # It was lost in the poll that read this.
            return
        if self._may_start_tls:
            self._may_start_tls = False
            if data.startswith(_TLS_HANDSHAKE):
                self._tls = Tls(self.factory.key)
        if not (tls := self._tls):
            self.wrappedProtocol.dataReceived(data)
            return
        try:
            plain = tls.decrypt(data)
        except ssl.SSLError:
            self.loseConnection()
            return
        if answer := tls.outgoing():
            self._socket.send(answer)
        if plain:
            self.wrappedProtocol.dataReceived(plain)
        if tls.has_ended:
            self.loseConnection()

    def write(self, data: bytes) -> None:
        if self.disconnecting:
            return
        if tls := self._tls:
            tls.encrypt(data)
            data = tls.outgoing()
        self._socket.send(data)

    def writeSequence(self, data: Iterable[bytes]) -> None:
        self.write(b"".join(data))

    def loseConnection(self) -> None:
        if self.disconnecting:
            return
        self.disconnecting = True
        if self._tls:
            self._tls.say_goodbye()
            self._socket.send(self._tls.outgoing())
        self._socket.discard_input()
        self.transport.unregisterProducer()
        self.transport.loseConnection()


class Wires(WrappingFactory):
    noisy = False
    protocol = Wire

    def __init__(self, carriers: Factory, key: Key, encryption: Encryption) -> None:
        super().__init__(carriers)  # type: ignore[no-untyped-call]
        self.key = key
        self.encryption = encryption

    def close_all(self) -> None:
        for wire in list(self.protocols):
            wire.loseConnection()
