"""Finished matches. A match still in play is not here, so it cannot be given out."""

import sqlite3
import zlib

import msgspec
from msgspec import structs

from president.protocol.models import MatchSummary, Stats, Verdict
from president.protocol.replies import History
from president.server.limits import Limits, Refused
from president.server.store.profiles import Profiles, as_json
from president.server.store.ratings import BOT_SKILLS, Skill, skills_after, stats_after
from president.server.tables.credit import Credit, Settlement

_PAGE = 30
_NEWEST = 2**62


class Archive:
    def __init__(self, db: sqlite3.Connection, profiles: Profiles, limits: Limits) -> None:
        self._db = db
        self._profiles = profiles
        self._limits = limits
        (self.last_id,) = db.execute("SELECT coalesce(max(id), 0) FROM matches").fetchone()
        (self._bot_bytes,) = db.execute("SELECT total(bytes) FROM bot_matches").fetchone()

    def store(self, id: int, settlement: Settlement) -> None:
        summary = as_json(settlement.summary)
        record = zlib.compress(settlement.record.to_json().encode(), level=1)
        self._db.execute("INSERT INTO matches VALUES (?, ?, ?)", (id, summary, record))
        # A profile may have been merged into another since it sat down.
        credits = [
            structs.replace(it, profile=it.profile and self._profiles.successor(it.profile))
            for it in settlement.credits
        ]
        self._credit(credits)
        appearances = [
            (it.profile, id, it.verdict.player, as_json(it.verdict))
            for it in credits
            if it.is_person and it.profile
        ]
        self._db.executemany("INSERT OR IGNORE INTO appearances VALUES (?, ?, ?, ?)", appearances)
        if not appearances:
            self._ration_bot_matches(id, len(summary) + len(record))

    def _credit(self, credits: list[Credit]) -> None:
        standings = {
            it.profile: self._profiles.standing(it.profile) for it in credits if it.profile
        }
        rated = [it for it in credits if it.merit is not None]
        skills: dict[int | None, Skill] = {}
        if len(rated) > 1 and any(it.profile and it.verdict.outcome != "none" for it in rated):
            before = [
                standings[it.profile][1] if it.profile else BOT_SKILLS.get(it.level, Skill())
                for it in rated
            ]
            after = skills_after(before, [it.merit or () for it in rated])
            counted = zip(rated, after, strict=True)
            skills = {it.profile: skill for it, skill in counted if it.verdict.outcome != "none"}
        for it in credits:
            if it.profile and it.stats != Stats():
                stats = stats_after(standings[it.profile][0], it.stats)
                self._profiles.set_standing(it.profile, stats, skills.get(it.profile))

    def _ration_bot_matches(self, id: int, size: int) -> None:
        """Bots alone can play hundreds of matches a second, so their oldest make way."""
        db = self._db
        while self._bot_bytes and self._bot_bytes + size > self._limits.bot_match_bytes:
            row = db.execute("SELECT match, bytes FROM bot_matches ORDER BY match").fetchone()
            oldest, freed = row or (0, self._bot_bytes)
            db.execute("DELETE FROM bot_matches WHERE match = ?", (oldest,))
            db.execute("DELETE FROM matches WHERE id = ?", (oldest,))
            self._bot_bytes -= freed
        db.execute("INSERT INTO bot_matches VALUES (?, ?)", (id, size))
        self._bot_bytes += size

    def history(self, profile: int, before: int | None, everyone: bool) -> History:
        query = (
            "SELECT id, summary, player, verdict FROM matches LEFT JOIN appearances"
            " ON match = id AND profile = ? WHERE id < ? ORDER BY id DESC LIMIT ?"
            if everyone
            else "SELECT id, summary, player, verdict FROM appearances JOIN matches ON match = id"
            " WHERE profile = ? AND match < ? ORDER BY match DESC LIMIT ?"
        )
        rows = self._db.execute(query, (profile, before or _NEWEST, _PAGE + 1)).fetchall()
        matches = tuple(
            structs.replace(
                msgspec.json.decode(summary, type=MatchSummary),
                id=id,
                you=player,
                verdict=_verdict(verdict),
            )
            for id, summary, player, verdict in rows[:_PAGE]
        )
        return History(matches, more=len(rows) > _PAGE)

    def own_rounds(self, match: int, profile: int, player: int) -> tuple[int, ...] | None:
        """None unless that player is this profile, and it is known which rounds were its own."""
        query = "SELECT verdict FROM appearances WHERE profile = ? AND match = ? AND player = ?"
        row = self._db.execute(query, (profile, match, player)).fetchone()
        verdict = _verdict(row[0]) if row else None
        return verdict.own_rounds if verdict else None

    def record(self, match: int) -> str:
        row = self._db.execute("SELECT record FROM matches WHERE id = ?", (match,)).fetchone()
        if row is None:
            raise Refused("no-such-match", match=match)
        try:
            return zlib.decompress(row[0]).decode()
        except zlib.error:  # SQLite keeps no checksums, so only this one can tell.
            raise Refused("no-such-match", "damaged", match=match) from None


def _verdict(stored: str | None) -> Verdict | None:
    return None if stored is None else msgspec.json.decode(stored, type=Verdict)
