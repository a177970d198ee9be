"""The devices that prove a profile, and the codes that link one more."""

import json
import secrets
import sqlite3
from collections.abc import Callable
from typing import NamedTuple

from president.protocol.text import CODE_LETTERS
from president.server.limits import Limits, Refused
from president.server.passwords import digest

LINK_CODE_SECONDS = 600
_LINK_LETTERS = CODE_LETTERS + "23456789"
_LINK_LENGTH = 8
_NAMES_KEPT = 10


class Identity(NamedTuple):
    profile: int
    device: int
    name: str
    new_secret: str = ""
    is_renamed: bool = False
    is_owner: bool = False


class Devices:
    def __init__(self, db: sqlite3.Connection, now: Callable[[], float], limits: Limits) -> None:
        self._db = db
        self._now = now
        self._limits = limits

    def identify(self, secret: str, name: str, ssh_key: str = "") -> Identity | None:
        """The profile of a known secret, or of a key, which is filed where no digest can match it.

        It takes the name only if that is new to this device. One that the device has said or been
        told before may since have been changed on another.
        """
        db, key = self._db, ssh_key or digest(secret)
        if db.execute("SELECT 1 FROM banned_devices WHERE digest = ?", (key,)).fetchone():
            raise Refused("banned")
        query = (
            "SELECT profile, devices.id, name, names_known, is_owner"
            " FROM devices JOIN profiles ON profile = profiles.id WHERE digest = ?"
        )
        row = db.execute(query, (key,)).fetchone()
        if row is None:
            return None
        profile, device, current, known, is_owner = row
        kept = current if name in json.loads(known) else name
        update = "UPDATE profiles SET seen = ?, name = ? WHERE id = ?"
        db.execute(update, (self._now(), kept, profile))
        self._set_names_known(device, [name, kept])
        return Identity(profile, device, kept, is_renamed=kept != current, is_owner=bool(is_owner))

    def note_name_told(self, device: int, name: str) -> None:
        """It may have dropped and not have heard, so the names before this one still count."""
        query = "SELECT names_known FROM devices WHERE id = ?"
        for (known,) in self._db.execute(query, (device,)).fetchall():
            said, *told = json.loads(known)
            if name not in (said, *told):
                self._set_names_known(device, [said, *told[-_NAMES_KEPT:], name])

    def _set_names_known(self, device: int, names: list[str]) -> None:
        update = "UPDATE devices SET names_known = ? WHERE id = ?"
        self._db.execute(update, (json.dumps(names), device))

    def create(self, name: str, bot: bool, label: str, ssh_key: str = "") -> Identity:
        db, now, secret = self._db, self._now(), "" if ssh_key else secrets.token_urlsafe(24)
        new = "INSERT INTO profiles (name, bot, seen) VALUES (?, ?, ?)"
        profile = db.execute(new, (name, bot, now)).lastrowid
        new = "INSERT INTO devices (digest, profile, label, linked) VALUES (?, ?, ?, ?)"
        device = db.execute(new, (ssh_key or digest(secret), profile, label, now)).lastrowid
        assert profile and device
        self._set_names_known(device, [name])
        return Identity(profile, device, name, secret)

    def settings_of(self, ssh_key: str) -> str:
        """An ssh guest's client has no disk, so its settings are kept here."""
        row = self._db.execute("SELECT settings FROM devices WHERE digest = ?", (ssh_key,))
        return next((settings for (settings,) in row), "")

    def keep_settings(self, ssh_key: str, settings: str) -> None:
        self._db.execute("UPDATE devices SET settings = ? WHERE digest = ?", (settings, ssh_key))

    def new_link_code(self, profile: int) -> str:
        code = "".join(secrets.choice(_LINK_LETTERS) for _ in range(_LINK_LENGTH))
        row = profile, digest(code), self._now() + LINK_CODE_SECONDS
        self._db.execute("INSERT OR REPLACE INTO link_codes VALUES (?, ?, ?)", row)
        return f"{code[:4]}-{code[4:]}"

    def redeem(self, code: str, own_profile: int) -> int | None:
        """Uses a link code up, and returns its profile. None if it is no good."""
        db = self._db
        typed = digest("".join(filter(str.isalnum, code.upper())))
        query = (
            "SELECT id FROM link_codes JOIN profiles ON profile = id WHERE digest = ?"
            " AND NOT is_banned AND expires > ? AND bot = (SELECT bot FROM profiles WHERE id = ?)"
        )
        row = db.execute(query, (typed, self._now(), own_profile)).fetchone()
        if row is None:
            return None
        (profile,) = row
        if profile == own_profile:
            raise Refused("wrong-code", "own")
        query = "SELECT count(*) FROM devices WHERE profile IN (?, ?)"
        (devices,) = db.execute(query, (profile, own_profile)).fetchone()
        if devices > self._limits.devices_per_profile:
            raise Refused("too-many-devices")
        db.execute("DELETE FROM link_codes WHERE profile = ?", (profile,))
        db.execute("UPDATE devices SET linked = ? WHERE profile = ?", (self._now(), own_profile))
        return int(profile)

    def unlink(self, profile: int, device: int, by_an_owner: bool) -> None:
        owners = "SELECT 1 FROM devices WHERE id = ? AND profile = ? AND is_owner"
        if not by_an_owner and self._db.execute(owners, (device, profile)).fetchone():
            raise Refused("not-owner")
        delete = "DELETE FROM devices WHERE id = ? AND profile = ?"
        if not self._db.execute(delete, (device, profile)).rowcount:
            raise Refused("no-such-device")
        # It may have asked for a code, which would let it straight back in.
        self._db.execute("DELETE FROM link_codes WHERE profile = ?", (profile,))
