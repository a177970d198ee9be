"""The web listener's connections, which keep to the server's limits from the first byte."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from twisted.internet.protocol import Factory
from twisted.protocols.policies import ProtocolWrapper

from president.protocol.framing import LARGEST_REQUEST
from president.server.config import Config
from president.server.limits import Budget, Refused
from president.server.net.wire import Wire
from president.server.server import Server

if TYPE_CHECKING:
    from president.server.net.web.websocket import WebSession

_LARGEST_HTTP_REQUEST = 32 * 1024
_SECONDS_TO_HEAR_REFUSAL = 2


class WebConnection(ProtocolWrapper):
    """Stands between the socket and Twisted's HTTP, which would take in any amount for ever."""

    transport: Any
    wrappedProtocol: Any

    def __init__(
        self, factory: Any, http: Any, server: Server, address: str, encrypted: bool
    ) -> None:
        super().__init__(factory, http)
        self._encrypted = encrypted
        self.server = server
        self.address = address
        self.refusal: Refused | None = None
        self._session: WebSession | None = None
        self._admitted = False
        self._unfinished = 0  # Bytes received since the last whole HTTP request.
        limits = server.limits
        self._patience = limits.hello_seconds  # For each HTTP request.
        self._budget = Budget(
            limits.requests_per_second, limits.request_burst, server.clock.seconds()
        )

    def connectionMade(self) -> None:
        self.wire = Wire(self.transport, self._encrypted)
        try:
            self.server.admission.enter(self.address)
        except Refused as refusal:
            self.refusal = refusal
            self._patience = _SECONDS_TO_HEAR_REFUSAL
        else:
            self._admitted = True
        self._deadline = self.server.clock.callLater(self._patience, self.transport.abortConnection)

    def allow_request(self) -> bool:
        """Notes a whole HTTP request, and says whether it is within the ration."""
        self._unfinished = 0
        if self._deadline.active():
            self._deadline.reset(self._patience)
        return self._budget.spend(self.server.clock.seconds())

    def hand_over(self, session: WebSession) -> None:
        """From here on the session holds the place inside the door, and keeps the time."""
        self._release()
        self._session = session

    def dataReceived(self, data: bytes) -> None:
        # In slices, so that nothing far over a limit is gathered before it is measured.
        for start in range(0, len(data), LARGEST_REQUEST):
            piece = data[start : start + LARGEST_REQUEST]
            if self._session:
                self._session.read(piece, self.wrappedProtocol.dataReceived)
            elif self._unfinished > _LARGEST_HTTP_REQUEST:
                self.transport.abortConnection()
            else:
                self._unfinished += len(piece)
                self.wrappedProtocol.dataReceived(piece)

    def write(self, data: bytes) -> None:
        """Twisted answers pings by itself. They are rationed, or the answers could pile up."""
        if self._session and not self._session.ending:
            self._session.charge()
        self.wire.write(data)

    def writeSequence(self, data: Iterable[bytes]) -> None:
        self.write(b"".join(data))

    def connectionLost(self, reason: Any = None) -> None:
        self._release()
        self.wrappedProtocol.connectionLost(reason)

    def _release(self) -> None:
        if self._deadline.active():
            self._deadline.cancel()
        if self._admitted:
            self._admitted = False
            self.server.admission.leave(self.address)


class WebFactory(Factory):
    noisy = False

    def __init__(self, server: Server, config: Config) -> None:
        self._server = server
        self._config = config

    @cached_property
    def _site(self) -> Any:
        from president.server.net.web.site import (
            page_site,  # Slow to import, and often never needed.
        )

        return page_site(self._config)

    def buildProtocol(self, addr: Any) -> WebConnection:
        http = self._site.buildProtocol(addr)
        return WebConnection(self, http, self._server, addr.host, self._config.uses_tls)

    def registerProtocol(self, connection: WebConnection) -> None:
        """`ProtocolWrapper` reports to its factory, but here the door does the counting."""
