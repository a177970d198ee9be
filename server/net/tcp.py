"""Sessions over TCP."""

from typing import Any

from twisted.internet.protocol import Factory

from president.server.net.session import Session
from president.server.server import Server


class TcpFactory(Factory):
    noisy = False

    def __init__(self, server: Server) -> None:
        self._server = server

    def buildProtocol(self, addr: Any) -> Session:
        return Session(self._server, addr.host)
