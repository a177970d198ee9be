"""Profiles, and the devices that prove them. Secrets and codes are stored only as digests."""

import secrets
import sqlite3
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from president.engine.options import Rules
from president.protocol.models import Device, ProfileInfo, Ranking, Stats, WrittenRules
from president.server.honours import DEFAULT_SKIN, Skill, skins
from president.server.limits import Limits, Refused
from president.server.net.admission import digest

LINK_CODE_SECONDS = 600
_LINK_LETTERS = "BCDFGHJKLMNPQRSTVWXZ23456789"
_LINK_LENGTH = 8
_LEADERBOARD_LENGTH = 50
_UNUSED_KEPT = 30 * 24 * 3600
_PRUNED_AT_ONCE = 1000


class Identity(NamedTuple):
    profile: int
    device: int
    new_secret: str = ""


def _stats(stored: str | None) -> Stats:
    return msgspec.json.decode(stored or "{}", type=Stats)


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Profiles:
    def __init__(self, db: sqlite3.Connection, now: Callable[[], float], limits: Limits) -> None:
        self._db = db
        self._now = now
        self._limits = limits

    def identify(self, secret: str, name: str) -> Identity | None:
        """The profile of a known secret, which takes this name."""
        db = self._db
        query = "SELECT profile, id FROM devices WHERE digest = ?"
        if row := db.execute(query, (digest(secret),)).fetchone():
            update = "UPDATE profiles SET seen = ?, name = ? WHERE id = ?"
            db.execute(update, (self._now(), name, row[0]))
        return Identity(*row) if row else None

    def create(self, name: str, bot: bool, label: str) -> Identity:
        db, now, secret = self._db, self._now(), secrets.token_urlsafe(24)
        new = "INSERT INTO profiles (name, bot, seen) VALUES (?, ?, ?)"
        profile = db.execute(new, (name, bot, now)).lastrowid
        new = "INSERT INTO devices (digest, profile, label, linked) VALUES (?, ?, ?, ?)"
        device = db.execute(new, (digest(secret), profile, label, now)).lastrowid
        assert profile and device
        return Identity(profile, device, secret)

    def info(self, profile: int, current_device: int) -> ProfileInfo:
        db = self._db
        query = "SELECT name, skin, stats, rating FROM profiles WHERE id = ?"
        name, skin, stored, rating = db.execute(query, (profile,)).fetchone()
        devices = db.execute("SELECT id, label, linked FROM devices WHERE profile = ?", (profile,))
        saved = db.execute("SELECT name, rules FROM rule_sets WHERE profile = ?", (profile,))
        return ProfileInfo(
            profile,
            name,
            Skill().rating if rating is None else rating,
            _stats(stored),
            skin or DEFAULT_SKIN,
            skins(_stats(stored)),
            tuple(Device(id, label, linked, id == current_device) for id, label, linked in devices),
            {name: msgspec.json.decode(rules, type=WrittenRules) for name, rules in saved},
        )

    def named(self, name_or_id: str) -> list[tuple[int, str, Stats]]:
        rows = self._db.execute("SELECT id, name, stats FROM profiles WHERE NOT bot")
        wanted = name_or_id.strip().casefold()
        return [
            (id, n, _stats(stats)) for id, n, stats in rows if wanted in (n.casefold(), f"#{id}")
        ]

    def rename(self, profile: int, name: str) -> None:
        self._db.execute("UPDATE profiles SET name = ? WHERE id = ?", (name, profile))

    def set_skin(self, profile: int, name: str) -> None:
        if not any(skin.name == name and skin.unlocked for skin in self.info(profile, 0).skins):
            raise Refused("locked-skin", "You have not unlocked that skin.")
        self._db.execute("UPDATE profiles SET skin = ? WHERE id = ?", (name, profile))

    def save_rules(self, profile: int, name: str, rules: Rules | None) -> None:
        db, most = self._db, self._limits.rule_sets_per_profile
        db.execute("DELETE FROM rule_sets WHERE profile = ? AND name = ?", (profile, name))
        if rules:
            if self._count("rule_sets", profile) >= most:
                raise Refused("too-many-rule-sets", f"You have {most} rule sets; delete one first.")
            row = profile, name, _text(rules.written_out())
            db.execute("INSERT INTO rule_sets VALUES (?, ?, ?)", row)

    def new_link_code(self, profile: int) -> str:
        code = "".join(secrets.choice(_LINK_LETTERS) for _ in range(_LINK_LENGTH))
        row = profile, digest(code), self._now() + LINK_CODE_SECONDS
        self._db.execute("INSERT OR REPLACE INTO link_codes VALUES (?, ?, ?)", row)
        return f"{code[:4]}-{code[4:]}"

    def link(self, device: int, code: str) -> tuple[int, str] | None:
        """Moves a device to the code's profile. Returns that and its name, if the code is good."""
        db, now = self._db, self._now()
        typed = digest("".join(filter(str.isalnum, code.upper())))
        query = (
            "SELECT id, name FROM link_codes JOIN profiles ON profile = id"
            " WHERE digest = ? AND expires > ?"
        )
        row = db.execute(query, (typed, now)).fetchone()
        if row is None:
            return None
        profile, name = row
        if self._count("devices", profile) >= self._limits.devices_per_profile:
            raise Refused("too-many-devices", "That profile has too many devices; unlink one.")
        db.execute("DELETE FROM link_codes WHERE profile = ?", (profile,))
        db.execute(
            "UPDATE devices SET profile = ?, linked = ? WHERE id = ?", (profile, now, device)
        )
        return profile, name

    def unlink(self, profile: int, device: int) -> None:
        gone = self._db.execute(
            "DELETE FROM devices WHERE id = ? AND profile = ?", (device, profile)
        )
        if not gone.rowcount:
            raise Refused("no-such-device", "That device is not linked to your profile.")
        # It may have asked for a code, which would let it straight back in.
        self._db.execute("DELETE FROM link_codes WHERE profile = ?", (profile,))

    def standing(self, profile: int) -> tuple[Stats, Skill] | None:
        """None for a bot, which has no standing."""
        query = "SELECT stats, mu, sigma FROM profiles WHERE id = ? AND NOT bot"
        row = self._db.execute(query, (profile,)).fetchone()
        return row and (_stats(row[0]), Skill(*row[1:]) if row[1] is not None else Skill())

    def set_standing(self, profile: int, stats: Stats, skill: Skill) -> None:
        update = "UPDATE profiles SET stats = ?, mu = ?, sigma = ?, rating = ? WHERE id = ?"
        self._db.execute(update, (_text(stats), *skill, skill.rating, profile))

    def leaderboard(self) -> tuple[Ranking, ...]:
        query = (
            "SELECT id, name, rating, stats FROM profiles WHERE rating IS NOT NULL"
            " ORDER BY rating DESC LIMIT ?"
        )
        return tuple(
            Ranking(id, name, rating, (stats := _stats(stored)).won, stats.lost)
            for id, name, rating, stored in self._db.execute(query, (_LEADERBOARD_LENGTH,))
        )

    def prune(self, in_use: Callable[[int], bool]) -> None:
        """Forgets long-unseen profiles that have nothing in them."""
        query = (
            "SELECT id FROM profiles WHERE stats IS NULL AND seen < ?"
            " AND NOT EXISTS (SELECT 1 FROM rule_sets WHERE profile = id)"
            " AND NOT EXISTS (SELECT 1 FROM appearances WHERE profile = id) LIMIT ?"
        )
        rows = self._db.execute(query, (self._now() - _UNUSED_KEPT, _PRUNED_AT_ONCE)).fetchall()
        if unused := [row for row in rows if not in_use(row[0])]:
            self._db.executemany("DELETE FROM profiles WHERE id = ?", unused)

    def _count(self, table: str, profile: int) -> int:
        query = f"SELECT count(*) FROM {table} WHERE profile = ?"
        return int(self._db.execute(query, (profile,)).fetchone()[0])
