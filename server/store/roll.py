"""The people on a server, and what its owners can do about them."""

import sqlite3

import msgspec

from president.protocol.club import Visitor
from president.protocol.text import FORMER_PLAYER, harmless
from president.server.limits import Refused
from president.server.store.archive import Archive, summary_from
from president.server.store.club_pages import ClubPages
from president.server.store.first_tries import puzzles_of
from president.server.store.journal import Journal
from president.server.store.profiles import Profiles
from president.server.store.solo_pages import progress

_PEOPLE_LISTED = 100
_IS_OWNER = "EXISTS (SELECT 1 FROM devices WHERE profile = profiles.id AND is_owner)"


class Roll:
    def __init__(
        self, db: sqlite3.Connection, profiles: Profiles, archive: Archive, journal: Journal
    ) -> None:
        self._db = db
        self._profiles = profiles
        self._archive = archive
        self._journal = journal

    def find(self, typed: str) -> Visitor:
        """The one person of a name, or of `#` and a number."""
        found = self._profiles.named(typed)
        if not found:
            raise Refused("no-such-person", name=harmless(typed)[:40])
        if len(found) > 1:
            people = [f"#{id} ({it.won + it.lost})" for id, _name, it in found[:10]]
            raise Refused("ambiguous", "person", name=found[0][1], people=[*people])
        return self._visitors("id = ?", found[0][0])[0]

    def search(self, text: str) -> tuple[Visitor, ...]:
        everyone, wanted = self._visitors("NOT bot ORDER BY seen DESC"), text.strip().casefold()
        return tuple([it for it in everyone if wanted in it.name.casefold()][:_PEOPLE_LISTED])

    def _visitors(self, condition: str, *values: object) -> list[Visitor]:
        query = f"SELECT id, name, {_IS_OWNER}, is_banned, bot FROM profiles WHERE {condition}"
        rows = self._db.execute(query, values)
        return [
            Visitor(id, name, bool(owner), bool(banned), bool(bot))
            for id, name, owner, banned, bot in rows
        ]

    def set_owner(self, person: int, is_owner: bool, device: int = 0) -> None:
        """It is devices that own, so that no merge passes it on. By default, all of theirs."""
        update = "UPDATE devices SET is_owner = ? WHERE profile = ? AND ? IN (0, id)"
        self._db.execute(update, (is_owner, person, device))

    def rename(self, person: Visitor, name: str) -> None:
        self._profiles.rename(person.person, name)
        if not person.banned:
            self._restamp(person.person, name)

    def _restamp(self, person: int, name: str) -> None:
        self._archive.restamp(person, name)
        programs = "UPDATE night_lines SET name = ? WHERE person = ? AND name != ''"
        self._db.execute(programs, (name, person))

    def have_shared_a_table(self, first: int, second: int) -> bool:
        query = (
            "SELECT 1 FROM appearances AS a JOIN appearances AS b USING (match)"
            " WHERE a.profile = ? AND b.profile = ?"
        )
        return bool(self._db.execute(query, (first, second)).fetchone())

    def merge(self, old: int, new: int) -> None:
        """Under the new one's name, in finished matches too."""
        kept, merged = (self.find(f"#{it}") for it in (new, old))
        if kept.banned or merged.banned:
            raise Refused("banned", "merge")
        if kept.bot != merged.bot:
            raise Refused("not-a-person")
        self._restamp(old, kept.name)
        self._profiles.merge(old, new)

    def set_ban(self, person: Visitor, is_banned: bool) -> None:
        db, id = self._db, (person.person,)
        db.execute("UPDATE profiles SET is_banned = ? WHERE id = ?", (is_banned, *id))
        db.execute("DELETE FROM banned_devices WHERE profile = ?", id)
        if is_banned:
            db.execute("DELETE FROM link_codes WHERE profile = ?", id)
            insert = (
                "INSERT INTO banned_devices SELECT digest, profile FROM devices WHERE profile = ?"
            )
            db.execute(insert, id)
        self._restamp(person.person, FORMER_PLAYER if is_banned else person.name)

    def export(self, person: int) -> str:
        """All that the server has of someone, as JSON."""
        info = self._profiles.info(person, current_device=0)
        query = (
            "SELECT id, summary, player, verdict FROM appearances JOIN matches ON match = id"
            " WHERE profile = ? ORDER BY match"
        )
        everything = {
            **{it: getattr(info, it) for it in ("id", "name", "rating", "skin", "rule_sets")},
            "stats": msgspec.structs.asdict(info.stats),
            "puzzles": puzzles_of(self._db, person)[1],
            "accuracy": progress(self._db, person),
            "devices": [{"label": it.label, "linked": it.linked} for it in info.devices],
            "nights": ClubPages(self._db).nights_of(person),
            "matches": [summary_from(*row) for row in self._db.execute(query, (person,))],
        }
        return msgspec.json.format(msgspec.json.encode(everything)).decode()

    def delete(self, person: int) -> list[str]:
        """Returns the codes of the solo matches that go with them. Any ban stays."""
        db = self._db
        self._restamp(person, FORMER_PLAYER)
        saved = [it.code for it in self._journal.seats_of(person) if it.solo]
        for code in saved:
            self._journal.forget(code)
        for table in "rule_sets", "appearances", "seats", "shelved_seats":
            db.execute(f"DELETE FROM {table} WHERE profile = ?", (person,))
        db.execute("DELETE FROM profiles WHERE id = ?", (person,))
        db.execute("UPDATE server SET needs_scrubbing = 1")
        return saved
