"""The web listener's connections, which keep to the server's limits from the first byte."""

from typing import Any

from twisted.internet.protocol import Protocol
from twisted.protocols.policies import ProtocolWrapper

from president.protocol.framing import LARGEST_REQUEST
from president.server.limits import Budget, Refused
from president.server.server import Server

_LARGEST_HTTP_REQUEST = 32 * 1024
_SECONDS_TO_HEAR_REFUSAL = 2


class WebConnection(ProtocolWrapper):
    """Stands between the socket and Twisted's HTTP, which would take in any amount for ever."""

    transport: Any
    wrappedProtocol: Any

    def __init__(self, factory: Any, http: Any, server: Server, address: str) -> None:
        super().__init__(factory, http)
        self.server = server
        self.address = address
        self.refusal: Refused | None = None
        self._session: Protocol | None = None
        self._admitted = False
        self._unfinished = 0  # Bytes received since the last whole HTTP request.
        limits = server.limits
        self._patience = limits.hello_seconds  # For each HTTP request.
        self._budget = Budget(
            limits.requests_per_second, limits.request_burst, server.clock.seconds()
        )

    def connectionMade(self) -> None:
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

    def hand_over(self, session: Protocol) -> None:
        """From here on the session reads, writes, holds the place inside, and keeps the time."""
        self._release()
        self.transport.unregisterProducer()
        self._session = session
        session.makeConnection(self.transport)

    def dataReceived(self, data: bytes) -> None:
        # In slices, so that nothing far over a limit is gathered before it is measured.
        for start in range(0, len(data), LARGEST_REQUEST):
            piece = data[start : start + LARGEST_REQUEST]
            if self._session:
                self._session.dataReceived(piece)
            elif self._unfinished > _LARGEST_HTTP_REQUEST:
                self.transport.abortConnection()
            else:
                self._unfinished += len(piece)
                self.wrappedProtocol.dataReceived(piece)

    def connectionLost(self, reason: Any = None) -> None:
        self._release()
        self.wrappedProtocol.connectionLost(reason)
        if self._session:
            self._session.connectionLost(reason)

    def _release(self) -> None:
        if self._deadline.active():
            self._deadline.cancel()
        if self._admitted:
            self._admitted = False
            self.server.admission.leave(self.address)
