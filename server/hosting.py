"""A server at work: it takes its folder, opens its ports, and gives both up cleanly."""

import errno
import logging
import socket
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import msgspec
from msgspec import structs
from twisted.internet.defer import Deferred, gatherResults, maybeDeferred
from twisted.internet.error import CannotListenError
from twisted.internet.threads import deferToThread

from president.engine.errors import Mistake
from president.protocol.gateway import Setup
from president.protocol.location import ADDRESS_FILE, ServerLocation, with_port
from president.server.config import Config
from president.server.folder import holding
from president.server.net.announce import Announcer
from president.server.net.lan import lan_addresses
from president.server.net.loop import most_connections, reactor
from president.server.net.ssh_gateway import Gateway, ssh_listener
from president.server.net.ssh_key import host_key
from president.server.net.tcp import TcpFactory
from president.server.net.tls import Key, folder_key
from president.server.net.web.listener import WebFactory
from president.server.net.wire import Encryption, Wires
from president.server.runtime.awake import Vigil
from president.server.server import Server
from president.server.store.database import explaining

log = logging.getLogger(__name__)

_ACCEPT_BACKLOG = 1024


class Hosting:
    """A server whose ports are open. It is made and used on the reactor's thread."""

    def __init__(
        self,
        config: Config,
        folder: Path,
        on_failure: Callable[[], object] = lambda: None,
        makes_way: bool = False,
    ) -> None:
        """If storage fails, it closes and then calls `on_failure`."""
        self._folder = folder
        self._on_failure = on_failure
        self._ports: list[Any] = []
        self._gateway: Gateway | None = None
        config = _within_reach(config)
        with ExitStack() as self._undo:
            self._undo.enter_context(holding(folder))
            with explaining(folder):
                self._folder_key = self._key = folder_key(folder)
            if config.certificate:
                self._key = Key(Path(config.certificate), Path(config.key or config.certificate))
            self.server = Server(config, folder, reactor, deferToThread, self._fail)
            self._undo.callback(self.server.stop)
            self.server.fingerprint = self._key.fingerprint
            self._undo.callback(Vigil(reactor, self._is_anyone_playing).stop)
            self.listen(config, makes_way)
            self._undo.callback(log.info, "stopped")
            self._undo = self._undo.pop_all()

    def listen(self, config: Config, makes_way: bool = False) -> None:
        """Opens all of this config's ports or none, and says that the server is there now."""
        encryption: Encryption = "always" if config.uses_tls else "if the client starts it"
        game = Wires(TcpFactory(self.server), self._key, encryption)
        with ExitStack() as opened:
            port = self._open_port(config.listen, config.port, game, "--port")
            opened.callback(port.stopListening)
            web_port = self.open_page(config) if config.web else None
            opened.pop_all()
        bound = port.getHost()
        here = ServerLocation(
            bound.host,
            bound.port,
            web_port,
            lan_addresses(bound.host),
            fingerprint=self._key.fingerprint,
            tls=config.uses_tls,
            local_name=f"president-{self.server.id}.local" if config.announce else "",
            folder_key=self._folder_key.fingerprint,
            makes_way=makes_way,
            owners_pass=self.server.owners_pass,
        )
        with explaining(self._folder / ADDRESS_FILE):
            self._publish(here)
            if config.uses_ssh:
                self._publish(here := self._open_ssh(config, here))
        self._undo.callback((self._folder / ADDRESS_FILE).unlink, missing_ok=True)
        log.info("started on %s", with_port(here.listen, here.port))
        if not makes_way:
            announcer = Announcer(self.server.id, self.server.name, here, self._publish)
            self._undo.callback(announcer.stop)

    def open_page(self, config: Config) -> int:
        site = WebFactory(self.server, config, lambda: self.location)
        page = Wires(site, self._key, "always" if config.uses_tls else "never")
        port = self._open_port(config.listen, config.chosen_web_port, page, "--web-port")
        return int(port.getHost().port)

    def _open_ssh(self, config: Config, here: ServerLocation) -> ServerLocation:
        """If it cannot, the server says why and serves the rest."""
        try:
            with explaining(self._folder):
                key = host_key(self._folder)
            listener = ssh_listener(here.listen, config.chosen_ssh_port)
        except Mistake as error:
            trouble = str(error)
            log.warning("guests cannot join by ssh. %s", trouble)
            return structs.replace(here, ssh_trouble=trouble)
        port = listener.getsockname()[1]
        here = structs.replace(here, ssh_port=port, ssh_fingerprint=key.fingerprint)
        setup = Setup(key.private, here.for_guests(), config.limits.silence_seconds)
        self._gateway = Gateway(self.server, listener, setup)
        return here

    def _is_anyone_playing(self) -> bool:
        return any(it.room and it.is_person for it in self.server.sessions)

    def guests(self, own_profile: int) -> int:
        """How many others are at a table."""
        return sum(1 for it in self.server.sessions if it.room and it.profile != own_profile)

    def close(self) -> Deferred[None]:
        """The folder is freed last, so that whoever takes it finds the ports free too."""
        self.server.stop()
        ports, self._ports = self._ports, []
        for port in ports:
            port.factory.close_all()
        gateway, self._gateway = self._gateway, None
        closing = [maybeDeferred(port.stopListening) for port in ports]
        closing += [gateway.stop()] if gateway else []
        return gatherResults(closing).addCallback(lambda _: self._undo.close())

    def _fail(self) -> None:
        log.error("%s", self.server.failure)
        reactor.callLater(0, lambda: self.close().addCallback(lambda _: self._on_failure()))

    def _open_port(self, where: str, port: int, wires: Wires, flag: str) -> Any:
        try:
            self._ports.append(reactor.listenTCP(port, wires, _ACCEPT_BACKLOG, where))
        except CannotListenError as failure:
            error = failure.socketError
            wrong_address = isinstance(error, socket.gaierror) or error.errno == errno.EADDRNOTAVAIL
            fix = "--listen" if wrong_address else flag
            raise Mistake(
                f"Cannot listen on {where}:{port} ({error.strerror}); choose another with {fix}."
            ) from None
        return self._ports[-1]

    def _publish(self, here: ServerLocation) -> None:
        """For this machine's clients."""
        self.location = here
        draft = (self._folder / ADDRESS_FILE).with_suffix(".new")
        draft.touch(mode=0o600)
        draft.write_bytes(msgspec.json.encode(here))
        draft.replace(self._folder / ADDRESS_FILE)


def _within_reach(config: Config) -> Config:
    """One who is refused hears why, which one who is lost to the system's limit does not."""
    most = min(config.limits.connections, most_connections())
    return structs.replace(config, limits=structs.replace(config.limits, connections=most))
