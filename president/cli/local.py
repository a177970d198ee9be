"""This machine's own server, for the commands that need one."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import RLock, Thread
from typing import TYPE_CHECKING, TypeVar

from msgspec import structs

from president.client.address import Address, local_address, published
from president.engine.errors import Mistake
from president.folders import own_server_folder
from president.protocol.location import ServerLocation
from president.server.config import Config
from president.server.folder import FolderInUse

if TYPE_CHECKING:
    from president.client.preferences import Preferences
    from president.protocol.replies import Reply
    from president.protocol.requests import Request
    from president.server.hosting import Hosting
    from president.server.net.loop import Background

R = TypeVar("R", bound="Reply")

LOG_FORMAT = "%(asctime)s %(levelname)s %(message)s"
_LARGEST_LOG = 1024 * 1024
_LOOK_SECONDS = 0.2


def server_folder(config: Config) -> Path:
    return Path(config.data).expanduser() if config.data else own_server_folder()


def private_config(config: Config, web_port: int | None = None) -> Config:
    """The same server, where only this machine can reach it. Without a `web_port`, no page."""
    web = web_port is not None
    return structs.replace(
        config, listen="127.0.0.1", port=0, web=web, web_port=web_port, ssh=False, announce=False
    )


class LocalServer:
    """The server that is running on a folder, or else one on a thread of this process."""

    def __init__(self, config: Config, shared: Config | None = None) -> None:
        """It starts as `config`, for this machine alone. `shared` is how it opens to others."""
        self.password = config.password
        self.hosting: Hosting | None = None  # Set while the server is this process's own.
        self._config = config
        self._shared = shared or config
        self._folder = server_folder(config)
        self._changing = RLock()
        self._background: Background | None = None

    @property
    def _reactor(self) -> "Background":
        from president.server.net.loop import Background

        self._background = self._background or Background()
        return self._background

    def find(self) -> ServerLocation:
        """Takes over if the other process has gone, with every table as it was."""
        with self._changing:
            from president.cli.handover import is_wanted
            from president.server.hosting import Hosting

            if not self.hosting and not is_wanted(self._folder):
                with suppress(FolderInUse):
                    self._own(Hosting, self._config, makes_way=True)
            if not self.hosting:
                return published(self._folder)
            if self.hosting.server.failure:
                raise Mistake(self.hosting.server.failure)
            return self.hosting.location

    def locate(self) -> Address:
        return local_address(self.find())

    def page(self) -> str:
        """Takes the folder from a solo game that serves no page. Empty if there is still none."""
        with self._changing:
            from president.cli.handover import take_over

            here = self.find()
            if here.makes_way and not here.page():
                self._own(take_over, self._config, makes_way=True)
            return self.find().page()

    def open_to_others(self) -> None:
        """Raises `FolderInUse` if another process has done so."""
        with self._changing:
            from president.cli.handover import take_over

            if not self.hosting:
                self._own(take_over, self._shared)
            elif self.hosting.location.makes_way:
                self._reactor.call(self.hosting.listen, self._shared)

    def share(self) -> ServerLocation:
        """Opens the server to others, unless it is open already."""
        with suppress(FolderInUse):
            self.open_to_others()
        return self.find()

    def _own(self, start: Callable[..., "Hosting"], config: Config, **options: bool) -> None:
        _log_to(self._folder / "server.log")
        self.hosting = self._reactor.call(start, config, self._folder, **options)
        Thread(target=self._make_way_when_asked, daemon=True).start()

    def _make_way_when_asked(self) -> None:
        from president.cli.handover import is_wanted

        while True:
            time.sleep(_LOOK_SECONDS)
            with self._changing:
                if not (self.hosting and self.hosting.location.makes_way):
                    return
                if is_wanted(self._folder):
                    self._close()
                    return

    def _close(self) -> None:
        if self.hosting:
            self._reactor.call(self.hosting.close)
            self.hosting = None

    def ask(self, preferences: "Preferences", request: "Request", answer: type[R]) -> R:
        """One request, made as this machine's user."""
        import asyncio

        from president.client.connection import Connection
        from president.client.identity import StoredIdentity

        async def converse() -> R:
            identity = StoredIdentity(preferences)
            connection = Connection(self.locate, identity, self.password)
            try:
                await connection.open()
                return await connection.request(request, answer)
            finally:
                await connection.close()

        return asyncio.run(converse())

    def guests(self, own_profile: int) -> int:
        """How many others would lose their game if this process ended."""
        hosting = self.hosting
        return int(self._reactor.call(hosting.guests, own_profile)) if hosting else 0

    def __enter__(self) -> "LocalServer":
        return self

    def __exit__(self, *exception: object) -> None:
        with self._changing:
            self._close()
            if self._background:
                self._background.stop()


def _log_to(path: Path) -> None:
    """The screen belongs to the client."""
    from logging.handlers import RotatingFileHandler

    handler = RotatingFileHandler(
        path, maxBytes=_LARGEST_LOG, backupCount=1, encoding="utf-8", delay=True
    )
    logging.basicConfig(handlers=[handler], level=logging.INFO, format=LOG_FORMAT, force=True)
