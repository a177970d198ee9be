"""What the server remembers of each player."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Collection
from datetime import date
from itertools import count

import msgspec

from president.engine.options import Rules
from president.engine.rules import name_key
from president.presentation.skins import DEFAULT_SKIN, SKINS
from president.protocol.models import Device, ProfileInfo, Ranking, Skin, Stats, WrittenRules
from president.protocol.text import skeleton
from president.server.limits import Limits, Refused
from president.server.store.careers import as_json, merge_careers, stats_from
from president.server.store.first_tries import (
    add_puzzle,
    daily_streak,
    first_daily,
    merge_tries,
    puzzle_record,
)
from president.server.store.nights import merge_nights
from president.server.store.ratings import MATCHES_TO_SETTLE, Skill, is_provisional, pooled_skill
from president.server.tables.trial import PuzzleTried

_LEADERBOARD_LENGTH = 50
_UNUSED_KEPT = 30 * 24 * 3600
_BOT_KEPT = 365 * 24 * 3600
_PRUNED_AT_ONCE = 1000
_ROOM_FOR_A_NUMBER = 26  # Of a rule set's name.


def told_apart(names: dict[int, str]) -> dict[int, str]:
    """Names that look alike each get their profile's number."""
    alike = Counter(map(skeleton, names.values()))
    return {id: f"{it} #{id}" if alike[skeleton(it)] > 1 else it for id, it in names.items()}


class Profiles:
    def __init__(self, db: sqlite3.Connection, now: Callable[[], float], limits: Limits) -> None:
        self._db = db
        self._now = now
        self._limits = limits

    def info(self, profile: int, current_device: int) -> ProfileInfo:
        db = self._db
        query = "SELECT name, skin, stats, rating FROM profiles WHERE id = ?"
        if not (row := db.execute(query, (profile,)).fetchone()):
            raise Refused("deleted")
        name, skin, stored, rating = row
        query = "SELECT id, label, linked, is_owner FROM devices WHERE profile = ?"
        devices = db.execute(query, (profile,)).fetchall()
        stats, saved = stats_from(stored), self._rule_sets(profile).items()
        today = date.fromtimestamp(self._now())
        return ProfileInfo(
            profile,
            name,
            Skill().rating if rating is None else rating,
            stats,
            skin or DEFAULT_SKIN,
            tuple(
                Skin(name, it.earned_by, it.is_earned(stats), it.title, it.css)
                for name, it in SKINS.items()
            ),
            tuple(
                Device(id, label, linked, id == current_device) for id, label, linked, _ in devices
            ),
            {name: msgspec.json.decode(rules, type=WrittenRules) for name, rules in saved},
            any(is_owner for id, *_, is_owner in devices if id == current_device),
            is_provisional(stats),
            puzzle_record(db, profile),
            daily_streak(db, profile, today),
            first_daily(db, profile, today.isoformat()) is not None,
        )

    def named(self, name_or_id: str) -> list[tuple[int, str, Stats]]:
        """People, or if there are none then programs."""
        wanted = name_or_id.strip().casefold()
        rows = self._db.execute("SELECT id, name, stats, bot FROM profiles")
        found = [row for row in rows if wanted in (row[1].casefold(), f"#{row[0]}")]
        people = [row for row in found if not row[3]]
        return [(id, name, stats_from(stats)) for id, name, stats, _bot in people or found]

    def rename(self, profile: int, name: str) -> None:
        self._db.execute("UPDATE profiles SET name = ? WHERE id = ?", (name, profile))

    def set_skin(self, profile: int, name: str) -> None:
        if not (name in SKINS and SKINS[name].is_earned(self.standing(profile)[0])):
            raise Refused("locked-skin")
        self._db.execute("UPDATE profiles SET skin = ? WHERE id = ?", (name, profile))

    def save_rules(self, profile: int, name: str, rules: Rules | None) -> None:
        """A name is kept as typed, and is the same name in any case."""
        db, most, saved = self._db, self._limits.rule_sets_per_profile, self._rule_sets(profile)
        replaced = [(profile, it) for it in saved if name_key(it) == name_key(name)]
        db.executemany("DELETE FROM rule_sets WHERE profile = ? AND name = ?", replaced)
        if rules:
            if not replaced and len(saved) >= most:
                raise Refused("too-many-rule-sets", count=len(saved))
            row = profile, name, as_json(rules.written_out())
            db.execute("INSERT INTO rule_sets VALUES (?, ?, ?)", row)

    def add_puzzle(self, tried: PuzzleTried) -> None:
        if profile := self.still_here(tried.profile):
            add_puzzle(self._db, tried, profile)

    def standing(self, profile: int) -> tuple[Stats, Skill]:
        query = "SELECT stats, mu, sigma FROM profiles WHERE id = ?"
        stats, mu, sigma = self._db.execute(query, (profile,)).fetchone() or (None, None, 0)
        return stats_from(stats), Skill() if mu is None else Skill(mu, sigma)

    def set_skill(self, profile: int, skill: Skill) -> None:
        update = "UPDATE profiles SET mu = ?, sigma = ?, rating = ? WHERE id = ?"
        self._db.execute(update, (*skill, skill.rating, profile))

    def has_played_as(self, name: str) -> bool:
        query = (
            "SELECT 1 FROM profiles WHERE name = ? COLLATE NOCASE AND stats NOT NULL AND NOT bot"
        )
        return bool(self._db.execute(query, (name,)).fetchone())

    def leaderboard(self, bots: bool) -> tuple[Ranking, ...]:
        query = (
            "SELECT id, name, rating, stats FROM profiles WHERE bot = ? AND rating IS NOT NULL"
            " AND NOT is_banned ORDER BY coalesce(json_extract(stats, '$.won'), 0)"
            " + coalesce(json_extract(stats, '$.lost'), 0) < ?, rating DESC LIMIT ?"
        )
        rows = self._db.execute(query, (bots, MATCHES_TO_SETTLE, _LEADERBOARD_LENGTH)).fetchall()
        names = told_apart({row[0]: row[1] for row in rows})
        counted = ((id, rating, stats_from(stored)) for id, _name, rating, stored in rows)
        return tuple(
            Ranking(id, names[id], rating, stats.won, stats.lost, is_provisional(stats))
            for id, rating, stats in counted
        )

    def merge(self, old: int, new: int) -> None:
        """Everything of the old profile's becomes the new one's, which keeps its name."""
        db, ids = self._db, {"old": old, "new": new}
        (stats, skill), (others, other) = self.standing(old), self.standing(new)
        if stats.won + stats.lost + others.won + others.lost:
            self.set_skill(new, pooled_skill(skill, other))
        merge_careers(db, old, new)
        merge_tries(db, old, new)
        self._merge_rule_sets(old, new)
        for table in "seats", "shelved_seats", "devices":
            db.execute(f"UPDATE OR IGNORE {table} SET profile = :new WHERE profile = :old", ids)
            db.execute(f"DELETE FROM {table} WHERE profile = :old", ids)
        old_skin = "(SELECT skin FROM profiles WHERE id = :old)"
        db.execute(f"UPDATE profiles SET skin = coalesce(skin, {old_skin}) WHERE id = :new", ids)
        db.execute("DELETE FROM profiles WHERE id = :old", ids)
        db.execute("UPDATE merged_profiles SET new = :new WHERE new = :old", ids)
        db.execute("INSERT INTO merged_profiles VALUES (:old, :new)", ids)
        merge_nights(db, old, new)

    def still_here(self, profile: int) -> int | None:
        """Its successor, unless that has been deleted."""
        query = "SELECT id FROM profiles WHERE id = ?"
        return next((id for (id,) in self._db.execute(query, (self.successor(profile),))), None)

    def successor(self, profile: int) -> int:
        """The profile that this one was merged into, or else itself."""
        query = "SELECT new FROM merged_profiles WHERE old = ?"
        return int((self._db.execute(query, (profile,)).fetchone() or (profile,))[0])

    def _merge_rule_sets(self, old: int, new: int) -> None:
        """Two different sets of one name are both kept, even past the limit."""
        kept = {name_key(name): rules for name, rules in self._rule_sets(new).items()}
        for name, rules in self._rule_sets(old).items():
            if kept.get(name_key(name)) != rules:
                numbered = (f"{name[:_ROOM_FOR_A_NUMBER]} {number}" for number in count(2))
                if name_key(name) in kept:
                    name = next(it for it in numbered if name_key(it) not in kept)
                kept[name_key(name)] = rules
                self._db.execute("INSERT INTO rule_sets VALUES (?, ?, ?)", (new, name, rules))
        self._db.execute("DELETE FROM rule_sets WHERE profile = ?", (old,))

    def prune(self, in_use: Collection[int]) -> None:
        """Forgets long-unseen profiles that have nothing in them, and in the end any bot's."""
        empty = (
            " AND NOT is_banned"
            " AND NOT EXISTS (SELECT 1 FROM devices WHERE profile = profiles.id AND is_owner)"
            " AND NOT EXISTS (SELECT 1 FROM rule_sets WHERE profile = id)"
            " AND NOT EXISTS (SELECT 1 FROM puzzle_tries WHERE profile = profiles.id)"
            " AND NOT EXISTS (SELECT 1 FROM shelved_seats WHERE profile = id)"
            " AND NOT EXISTS (SELECT 1 FROM appearances WHERE profile = id) LIMIT ?"
        )
        for which, kept in ("stats IS NULL", _UNUSED_KEPT), ("bot", _BOT_KEPT):
            query = f"SELECT id FROM profiles WHERE {which} AND seen < ? {empty}"
            rows = self._db.execute(query, (self._now() - kept, _PRUNED_AT_ONCE)).fetchall()
            unused = [row for row in rows if row[0] not in in_use]
            self._db.executemany("DELETE FROM profiles WHERE id = ?", unused)

    def _rule_sets(self, profile: int) -> dict[str, str]:
        query = "SELECT name, rules FROM rule_sets WHERE profile = ?"
        return dict(self._db.execute(query, (profile,)))
