"""The lowest layer of each connection: TLS, and small messages that must not wait."""

import ssl
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal

from twisted.internet.interfaces import IPushProducer
from twisted.internet.protocol import Factory, Protocol
from zope.interface import implementer

from president.server.net.loop import inbox
from president.server.net.tls import Key, Tls

Encryption = Literal["never", "if the client starts it", "always"]

_TLS_HANDSHAKE = b"\x16"  # A frame begins with 0.
_MOST_DISCARDED = 256 * 1024


@implementer(IPushProducer)
class Wire(Protocol):
    """Stands between the socket's transport and a carrier, which sees only plain bytes.

    It is no `ProtocolWrapper`, whose `__getattr__` slows every attribute.
    """

    transport: Any

    def __init__(self, wires: "Wires", carrier: Any) -> None:
        self.disconnecting = False
        self._wires = wires
        self._carrier = carrier
        self._is_behind = False
        self._tls = Tls(wires.key) if wires.encryption == "always" else None
        self._may_start_tls = wires.encryption == "if the client starts it"

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        self._socket = self.transport.getHandle()
        self._wires.open.add(self)
        self._carrier.makeConnection(self)

    def connectionLost(self, reason: object = None) -> None:
        self._wires.open.discard(self)
        self._carrier.connectionLost(reason)
        self._carrier = None  # It refers back to this.

    def dataReceived(self, data: bytes) -> None:
        inbox.put(self, data)

    def handle(self, data: bytes) -> None:
        if not self._carrier:  # It was lost in the poll that read this.
            return
        if self._may_start_tls:
            self._may_start_tls = False
            if data.startswith(_TLS_HANDSHAKE):
                self._tls = Tls(self._wires.key)
        if not (tls := self._tls):
            self._carrier.dataReceived(data)
            return
        try:
            plain = tls.decrypt(data)
        except ssl.SSLError:
            self.loseConnection()
            return
        if answer := tls.outgoing():
            self._send(answer)
        if plain:
            self._carrier.dataReceived(plain)
        if tls.has_ended:
            self.loseConnection()

    def write(self, data: bytes) -> None:
        if self.disconnecting:
            return
        if tls := self._tls:
            tls.encrypt(data)
            data = tls.outgoing()
        self._send(data)

    def writeSequence(self, data: Iterable[bytes]) -> None:
        self.write(b"".join(data))

    def _send(self, data: bytes) -> None:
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

    def loseConnection(self) -> None:
        if self.disconnecting:
            return
        self.disconnecting = True
        if self._tls:
            self._tls.say_goodbye()
            self._send(self._tls.outgoing())
        # To close on unread input resets the connection, and the peer may never learn why.
        with suppress(OSError):
            self._socket.recv(_MOST_DISCARDED)
        self.transport.unregisterProducer()
        self.transport.loseConnection()

    def abortConnection(self) -> None:
        self.transport.abortConnection()

    def getPeer(self) -> Any:
        return self.transport.getPeer()

    def getHost(self) -> Any:
        return self.transport.getHost()

    def registerProducer(self, producer: object, streaming: bool) -> None:
        self.transport.registerProducer(producer, streaming)

    def unregisterProducer(self) -> None:
        self.transport.unregisterProducer()

    def pauseProducing(self) -> None:
        self.transport.pauseProducing()

    def resumeProducing(self) -> None:
        self.transport.resumeProducing()

    def stopProducing(self) -> None:
        self.transport.stopProducing()


class Wires(Factory):
    noisy = False

    def __init__(self, carriers: Factory, key: Key, encryption: Encryption) -> None:
        self.key = key
        self.encryption = encryption
        self.open: set[Wire] = set()
        self._carriers = carriers

    def startFactory(self) -> None:
        self._carriers.doStart()

    def stopFactory(self) -> None:
        self._carriers.doStop()

    def buildProtocol(self, addr: Any) -> Wire:
        return Wire(self, self._carriers.buildProtocol(addr))

    def close_all(self) -> None:
        for wire in list(self.open):
            wire.loseConnection()
