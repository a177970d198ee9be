"""Puts a connection to the page's port together."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from twisted.internet.protocol import Factory

from president.protocol.location import ServerLocation
from president.server.config import Config
from president.server.net.web.connection import WebConnection
from president.server.server import Server


class WebFactory(Factory):
    noisy = False

    def __init__(
        self, server: Server, config: Config, locate: Callable[[], ServerLocation]
    ) -> None:
        self._server = server
        self._config = config
        self._locate = locate

    @cached_property
    def _site(self) -> Any:
        from president.server.net.web import site  # Slow to import, and often never needed.

        return site.page_site(self._config, self._locate)

    def buildProtocol(self, addr: Any) -> WebConnection:
        return WebConnection(self, self._site.buildProtocol(addr), self._server, addr.host)

    def registerProtocol(self, connection: WebConnection) -> None:
        """`ProtocolWrapper` reports to its factory, but here admission does the counting."""
