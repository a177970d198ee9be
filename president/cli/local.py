"""This machine's own server, for the commands that need one."""

import logging
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, TypeVar

import msgspec
from msgspec import structs

from president.client.address import Address, local_address
from president.client.folders import data_folder
from president.engine.errors import Mistake
from president.protocol.location import ADDRESS_FILE, ServerLocation
from president.server.config import Config

if TYPE_CHECKING:
    from president.client.preferences import Preferences
    from president.protocol.replies import Reply
    from president.protocol.requests import Request
    from president.server.hosting import Hosting

R = TypeVar("R", bound="Reply")

LOG_FORMAT = "%(asctime)s %(levelname)s %(message)s"
_LARGEST_LOG = 1024 * 1024


def server_folder(config: Config) -> Path:
    return Path(config.data).expanduser() if config.data else data_folder() / "server"


def private_config(config: Config, web_port: int | None = None) -> Config:
    """The same server, where only this machine can reach it. Without a `web_port`, no page."""
    web = web_port is not None
    return structs.replace(
        config, listen="127.0.0.1", port=0, web=web, web_port=web_port, announce=False
    )


def published(folder: Path) -> ServerLocation:
    """Where the folder's server said that it is."""
    from president.client.connection import Unreachable

    try:
        return msgspec.json.decode((folder / ADDRESS_FILE).read_bytes(), type=ServerLocation)
    except (OSError, msgspec.DecodeError):
        raise Unreachable(f"No server is ready on {folder}; start one, or try again.") from None


class LocalServer:
    """The server that is running on a folder, or else one on a thread of this process."""

    def __init__(self, config: Config, shared: Config | None = None) -> None:
        """It starts as `config`. `shared` is how it opens to others, if it is asked to."""
        self.config = config
        self.password = config.password
        self.hosting: Hosting | None = None  # Set if the server is this process's own.
        self._shared = shared or config
        self._starting = Lock()

    def start(self) -> ServerLocation:
        """Raises `FolderInUse` if another process has the folder."""
        from president.server.hosting import Hosting, allow_many_connections

        folder = server_folder(self.config)
        self.hosting = Hosting(self.config, folder)
        allow_many_connections()
        _log_to(folder / "server.log")
        self.hosting.run_in_thread()
        return self.hosting.location

    def find(self) -> ServerLocation:
        """Takes over if the other process has gone, with every table as it was."""
        with self._starting:
            from president.server.hosting import FolderInUse

            if self.hosting:
                if self.hosting.server.failure:
                    raise Mistake(self.hosting.server.failure)
                return self.hosting.location
            try:
                return self.start()
            except FolderInUse:
                return published(server_folder(self.config))

    def locate(self) -> Address:
        return local_address(self.find())

    def share(self) -> ServerLocation:
        """Opens the server to others, unless it is open already."""
        here = self.find()
        if self.hosting and self.config != self._shared:
            self.hosting.widen(self._shared)
            self.config = self._shared
        elif not (self.hosting or here.lan):
            raise Mistake(
                "Another president on this machine has the server to itself; host from that "
                "one, or quit it."
            )
        return self.find()

    def ask(self, preferences: "Preferences", request: "Request", answer: type[R]) -> R:
        """One request, made as this machine's user."""
        import asyncio

        from president.client.connection import Connection
        from president.client.identity import StoredIdentity

        async def converse() -> R:
            identity = StoredIdentity(preferences, exclusive=False)
            connection = Connection(self.locate, identity, self.password)
            try:
                await connection.open()
                return await connection.request(request, answer)
            finally:
                await connection.close()

        return asyncio.run(converse())

    def guests(self, own_profile: int) -> int:
        """How many others would lose their game if this process ended."""
        return self.hosting.guests(own_profile) if self.hosting else 0

    def __enter__(self) -> "LocalServer":
        return self

    def __exit__(self, *exception: object) -> None:
        if self.hosting:
            self.hosting.stop()


def _log_to(path: Path) -> None:
    """The screen belongs to the client."""
    from logging.handlers import RotatingFileHandler

    handler = RotatingFileHandler(path, maxBytes=_LARGEST_LOG, backupCount=1, encoding="utf-8")
    logging.basicConfig(handlers=[handler], level=logging.INFO, format=LOG_FORMAT, force=True)
