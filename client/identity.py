"""Who this client says that it is: a name, and a separate secret for each server."""

import hashlib
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from president.client.folders import data_folder, write_privately
from president.client.preferences import Preferences
from president.protocol.text import checked_name


class Identity:
    """Keeps its secrets in memory, as a bot's does."""

    def __init__(self, name: str, bot: bool = False) -> None:
        self.name = name
        self.bot = bot
        self._secrets: dict[str, str] = {}

    def secret_for(self, server_id: str) -> str:
        return self._secrets.get(server_id, "")

    def keep(self, server_id: str, secret: str) -> None:
        self._secrets[server_id] = secret

    def rename(self, name: str, server_id: str) -> None:
        """Goes by another name, and is still the same player at this server."""
        self.name = name

    def release(self) -> None:
        """Called when its connection is closed for good."""


class StoredIdentity(Identity):
    """A person's, in private files. Each name used on this device has its own.

    If it is `exclusive` and another client on this device is already that person at a server,
    it becomes a second player there, so that two terminals can share a table.
    """

    def __init__(self, preferences: Preferences, exclusive: bool) -> None:
        super().__init__(preferences.player_name)
        self._preferences = preferences
        self._exclusive = exclusive
        self._slots: dict[str, int] = {}
        self._locks: list[BaseFileLock] = []

    def secret_for(self, server_id: str) -> str:
        if self._exclusive and server_id not in self._slots:
            self._slots[server_id] = next(it for it in count() if self._claim(server_id, it))
        path = self._path(server_id)
        return path.read_text().strip() if path.exists() else ""

    def keep(self, server_id: str, secret: str) -> None:
        write_privately(self._path(server_id), secret)

    def rename(self, name: str, server_id: str) -> None:
        old_path, secret = self._path(server_id), self.secret_for(server_id)
        _rename(self._preferences, name)
        self.name = name
        displaced = self.secret_for(server_id)
        if displaced != secret:  # The name was in use here. The two trade, so neither is lost.
            self.keep(server_id, secret)
            write_privately(old_path, displaced)

    def release(self) -> None:
        for lock in self._locks:
            lock.release()
        self._locks, self._slots = [], {}

    def _claim(self, server_id: str, slot: int) -> bool:
        name = f"{_key(self.name)}-{_key(server_id)}-{slot}"
        lock = FileLock(data_folder() / "locks" / name, timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            return False
        self._locks.append(lock)
        return True

    def _path(self, server_id: str) -> Path:
        return _folder(self.name) / f"{_key(server_id)}-{self._slots.get(server_id, 0)}"


def play_as(preferences: Preferences, name: str) -> None:
    """Switches to this name's player. The first name ever chosen is only a renaming."""
    if not preferences.name:
        _rename(preferences, name)
    else:
        preferences.name = checked_name(name)
        preferences.save()


def _rename(preferences: Preferences, name: str) -> None:
    """Changes the player's name, and keeps their profiles unless the name has its own."""
    name = checked_name(name)
    old, new = _folder(preferences.player_name), _folder(name)
    if old.exists() and not new.exists():
        old.rename(new)
    preferences.name = name
    preferences.save()


def _folder(name: str) -> Path:
    return data_folder() / "secrets" / _key(name)


def _key(text: str) -> str:
    """A file name for text that a user or a server chose."""
    return hashlib.sha256(text.casefold().encode()).hexdigest()[:20]
