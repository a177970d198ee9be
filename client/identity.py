"""Who this client says that it is: a name, and a separate secret for each server's key."""

import socket
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from president.client.doubt import Doubt
from president.client.preferences import Preferences
from president.folders import data_folder, file_name, write_privately
from president.protocol.text import checked_name


class Identity:
    """Keeps its secrets in memory, as a nameless bot's does."""

    def __init__(self, name: str, bot: bool = False) -> None:
        self.name = name
        self.bot = bot
        self.device = socket.gethostname()  # As the profile lists it.
        self._secrets: dict[str, str] = {}

    def secret_for(self, key: str) -> str:
        return self._secrets.get(key, "")

    def keep(self, key: str, secret: str) -> None:
        self._secrets[key] = secret

    def rename(self, name: str, key: str) -> None:
        """Goes by another name, and is still the same player at this server."""
        self.name = name

    def has_unbound_secret(self, server_id: str, key: str) -> bool:
        """Whether its only secret for this server is filed by id, which any server can claim."""
        return False

    def release(self) -> None:
        """Called when its connection is closed for good."""


class _FiledIdentity(Identity):
    """Keeps its secrets in private files. Each name used on this device has its own.

    If it is `exclusive` and another client on this device is already that player at a server,
    it becomes a second player there, so that two bots can share a table.
    """

    def __init__(self, name: str, bot: bool, exclusive: bool) -> None:
        super().__init__(name, bot)
        self._folder = _folder(name, bot)
        self._exclusive = exclusive
        self._slots: dict[str, int] = {}
        self._locks: list[BaseFileLock] = []

    def secret_for(self, key: str) -> str:
        """Once read it is remembered, since another process may rename the player."""
        if self._exclusive and key not in self._slots:
            self._slots[key] = next(it for it in count() if self._claim(key, it))
        self._secrets[key] = self._secrets.get(key) or self._filed(key)
        return self._secrets[key]

    def keep(self, key: str, secret: str) -> None:
        super().keep(key, secret)
        write_privately(self._path(key), secret)

    def release(self) -> None:
        for lock in self._locks:
            lock.release()
        self._locks, self._slots, self._secrets = [], {}, {}

    def _claim(self, key: str, slot: int) -> bool:
        name = f"{self._folder.name}-{file_name(key)}-{slot}"
        lock = FileLock(data_folder() / "locks" / name, timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            return False
        self._locks.append(lock)
        return True

    def _filed(self, key: str) -> str:
        path = self._path(key)
        return path.read_text().strip() if path.exists() else ""

    def _path(self, key: str) -> Path:
        return self._folder / _secret_file(key, self._slots.get(key, 0))


class BotIdentity(_FiledIdentity):
    """The same bot in each run, and never the person of that name."""

    def __init__(self, name: str) -> None:
        super().__init__(name, bot=True, exclusive=True)


class VisitorIdentity(_FiledIdentity):
    """Someone else at this device, who comes back by the same name and changes no setting."""

    def __init__(self, name: str) -> None:
        super().__init__(name, bot=False, exclusive=True)


class StoredIdentity(_FiledIdentity):
    """The person whose device this is."""

    def __init__(
        self, preferences: Preferences, if_in_use: Callable[[], Doubt] | None = None
    ) -> None:
        """`if_in_use` is raised where another window is already this player."""
        super().__init__(preferences.player_name, bot=False, exclusive=False)
        self._preferences = preferences
        self._if_in_use = if_in_use

    def secret_for(self, key: str) -> str:
        if self._if_in_use and key not in self._slots:
            if not self._claim(key, 0):
                raise self._if_in_use()
            self._slots[key] = 0
        return super().secret_for(key)

    def rename(self, name: str, key: str) -> None:
        """Each of the profile's connections on this device does this, and the first moves it."""
        old_path, secret = self._path(key), self.secret_for(key)
        _rename(self._preferences, self.name, name)
        self.name, self._folder = name, _folder(name)
        if key in self._slots:
            self._claim(key, self._slots[key])
        displaced = self._filed(key)
        if displaced != secret:  # The name was in use here. The two trade, so neither is lost.
            self.keep(key, secret)
            write_privately(old_path, displaced)

    def unbound_secret(self, server_id: str) -> str:
        path = self._folder / f"{file_name(server_id)}-0"
        return path.read_text().strip() if path.exists() else ""

    def has_unbound_secret(self, server_id: str, key: str) -> bool:
        return not self.secret_for(key) and any(self._folder.glob(f"{file_name(server_id)}-*"))


def bind_secrets(server_id: str, key: str) -> None:
    """Files this device's secrets from a server under its key, for every name."""
    for path in list(data_folder().glob(f"secrets/*/{file_name(server_id)}-*")):
        bound = path.with_name(_secret_file(key, path.name.rpartition("-")[2]))
        if not bound.exists():
            path.replace(bound)


def play_as(preferences: Preferences, name: str) -> None:
    """Switches to this name's player. The first name ever chosen is only a renaming."""
    if not preferences.name:
        _rename(preferences, preferences.player_name, name)
    else:
        preferences.name = checked_name(name)
        preferences.save()


def _rename(preferences: Preferences, old_name: str, name: str) -> None:
    """Changes the player's name, and keeps their profiles unless the name has its own."""
    name = checked_name(name)
    new = _folder(name)
    if not new.exists():
        with suppress(FileNotFoundError):
            _folder(old_name).rename(new)
    preferences.name = name
    preferences.save()


def _folder(name: str, bot: bool = False) -> Path:
    return data_folder() / "secrets" / (f"bot-{file_name(name)}" if bot else file_name(name))


def _secret_file(key: str, slot: int | str) -> str:
    """No id that a server could claim leads to one of these."""
    return f"key-{file_name(key)}-{slot}"
