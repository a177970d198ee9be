"""Runs a server: takes its folder, opens its ports, and stops it cleanly."""

import errno
import gc
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from threading import Thread
from typing import Any

import msgspec
from filelock import FileLock, Timeout
from twisted.internet import reactor as default_reactor
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IProtocolFactory
from twisted.internet.threads import blockingCallFromThread, deferToThread
from twisted.logger import STDLibLogObserver, globalLogBeginner

from president.engine.errors import Mistake
from president.protocol.location import ADDRESS_FILE, ServerLocation
from president.server.config import Config
from president.server.database import explaining
from president.server.net.announce import Announcer, lan_addresses
from president.server.net.tcp import TcpFactory
from president.server.server import Server

log = logging.getLogger(__name__)
reactor: Any = default_reactor

_ACCEPT_BACKLOG = 1024


class FolderInUse(Mistake):
    pass


class Hosting:
    """A server whose ports are open. It serves once `run` or `run_in_thread` is called."""

    def __init__(self, config: Config, folder: Path) -> None:
        self._folder = folder
        self._fingerprint = ""
        self._thread: Thread | None = None
        self._tls: Any = None
        with ExitStack() as undo:
            _take_folder(folder, undo)
            if config.uses_tls:
                from president.server.net.tls import tls_options

                self._tls, self._fingerprint = tls_options(config, folder)
            self.server = Server(config, folder, reactor, deferToThread, self._stop_soon)
            undo.callback(self.server.stop)
            self._open_ports(config, undo)
            self._undo = undo.pop_all()

    def run(self, on_ready: Callable[[], None] | None = None) -> None:
        """Serves until SIGTERM, Ctrl-C or `stop`. Raises `Mistake` if storage failed."""
        logging.getLogger("twisted").setLevel(logging.ERROR)
        globalLogBeginner.beginLoggingTo([STDLibLogObserver()], redirectStandardIO=False)
        reactor.suggestThreadPoolSize(2)
        reactor.addSystemEventTrigger("before", "shutdown", self.server.stop)
        # What exists by now lasts, so the collector need not keep walking it.
        gc.freeze()
        gc.set_threshold(20_000, 20, 100)
        # A worker thread that is thinking gives way to the tables within this time.
        sys.setswitchinterval(0.001)
        if on_ready:
            reactor.callWhenRunning(on_ready)  # By then a signal stops it cleanly.
        with self._undo:
            reactor.run(installSignalHandlers=self._thread is None)
        if self.server.failure and self._thread is None:
            raise Mistake(self.server.failure)

    def run_in_thread(self) -> None:
        self._thread = Thread(target=self.run, name="server", daemon=True)
        self._thread.start()

    def widen(self, config: Config) -> None:
        """From another thread: opens this config's ports too, since a reactor cannot restart."""
        blockingCallFromThread(reactor, self._open_ports, config, self._undo)

    def guests(self, own_profile: int) -> int:
        """From another thread: how many others are at a table."""

        def count() -> int:
            return sum(1 for it in self.server.sessions if it.table and it.profile != own_profile)

        return int(blockingCallFromThread(reactor, count)) if self.is_running else 0

    @property
    def is_running(self) -> bool:
        return bool(self._thread and self._thread.is_alive() and not self.server.failure)

    def stop(self) -> None:
        """From another thread."""
        if self._thread:
            if self.is_running:
                reactor.callFromThread(reactor.stop)
            self._thread.join()

    def _stop_soon(self) -> None:
        log.error("%s", self.server.failure)
        reactor.callLater(0, reactor.stop)

    def _open_ports(self, config: Config, undo: ExitStack) -> None:
        """All of them, or none."""
        with ExitStack() as opened:

            def listen(port: int, factory: IProtocolFactory, flag: str) -> Any:
                listener = self._listen(config.listen, port, factory, flag)
                opened.callback(listener.stopListening)
                return listener.getHost()

            bound = listen(config.port, TcpFactory(self.server, config.uses_tls), "--port")
            web_port = None
            if config.web:
                from president.server.net.web.connection import WebFactory

                site = WebFactory(self.server, config)
                web_port = listen(config.chosen_web_port, site, "--web-port").port
            opened.pop_all()
        lan = lan_addresses(bound.host)
        self.location = ServerLocation(bound.host, bound.port, web_port, lan, self._fingerprint)
        self._publish(config, undo)

    def _listen(self, where: str, port: int, factory: IProtocolFactory, flag: str) -> Any:
        try:
            if self._tls:
                return reactor.listenSSL(port, factory, self._tls, _ACCEPT_BACKLOG, where)
            return reactor.listenTCP(port, factory, _ACCEPT_BACKLOG, where)
        except CannotListenError as failure:
            error = failure.socketError
            wrong_address = isinstance(error, socket.gaierror) or error.errno == errno.EADDRNOTAVAIL
            fix = "--listen" if wrong_address else flag
            raise Mistake(
                f"Cannot listen on {where}:{port} ({error.strerror}); choose another with {fix}."
            ) from None

    def _publish(self, config: Config, undo: ExitStack) -> None:
        """Tells this machine's clients, and the LAN, where to find the server."""
        here, path = self.location, self._folder / ADDRESS_FILE
        with explaining(path):
            path.write_bytes(msgspec.json.encode(here))
        undo.callback(path.unlink, missing_ok=True)
        if config.announce and here.lan:
            try:
                announcer = Announcer(
                    self.server.id, self.server.name, here.lan, here.port, config.uses_tls
                )
            except OSError as error:
                log.warning("cannot announce on the LAN (%s); guests need the address", error)
            else:
                undo.callback(announcer.stop)


def _take_folder(folder: Path, undo: ExitStack) -> None:
    lock = FileLock(folder / "server.lock", timeout=0, thread_local=False)
    with explaining(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise FolderInUse(
                f"Another server is using {folder}, perhaps inside an open game or home screen; "
                "quit that, or choose another folder with --data."
            ) from None
    undo.callback(lock.release)


def allow_many_connections() -> None:
    """Many systems start a process with room for only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = 10_240 if sys.platform == "darwin" else 65_536
        wanted = most if hard == resource.RLIM_INFINITY else min(hard, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
