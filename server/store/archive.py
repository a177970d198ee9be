"""Finished matches. A match still in play is not here, so it cannot be given out."""

import sqlite3
import zlib
from contextlib import suppress

import msgspec
from msgspec import structs

from president.protocol.models import MatchSummary, Verdict
from president.protocol.replies import History
from president.server.limits import Limits, Refused
from president.server.store.careers import add_credit, as_json
from president.server.store.first_tries import end_daily
from president.server.store.nights import add_match
from president.server.store.profiles import Profiles
from president.server.store.ratings import BOT_SKILLS, Skill, skills_after
from president.server.tables.credit import Credit, Deeds, Finished

_PAGE = 30
_NEWEST = 2**62


class Archive:
    def __init__(self, db: sqlite3.Connection, profiles: Profiles, limits: Limits) -> None:
        self._db = db
        self._profiles = profiles
        self._limits = limits
        (self.last_id,) = db.execute("SELECT coalesce(max(id), 0) FROM matches").fetchone()
        (self._bot_bytes,) = db.execute("SELECT total(bytes) FROM bot_matches").fetchone()

    def store(self, id: int, code: str, finished: Finished) -> None:
        summary = as_json(finished.summary)
        record = _compressed(finished.record.to_json())
        self._db.execute("INSERT INTO matches VALUES (?, ?, ?)", (id, summary, record))
        # A profile may have been merged or deleted since it sat down.
        credits = [
            structs.replace(it, profile=it.profile and self._profiles.still_here(it.profile))
            for it in finished.credits
        ]
        self._rate([it for it in credits if it.merit is not None])
        for credit in credits:
            if credit.profile:
                add_credit(self._db, credit.profile, id, credit)
        if played := finished.summary.daily:
            end_daily(self._db, code, played, id)
        if finished.night:
            add_match(self._db, *finished.night, id)
        if any(it.is_person for it in credits):
            seats = [(it.profile, id, seat) for it in credits if it.profile for seat in it.seats]
            self._db.executemany("INSERT INTO seats VALUES (?, ?, ?)", seats)
        else:
            self._ration_bot_matches(id, len(summary) + len(record))

    def _rate(self, rated: list[Credit]) -> None:
        def skill(it: Credit) -> Skill:
            standing = it.profile and self._profiles.standing(it.profile)
            return standing[1] if standing else BOT_SKILLS.get(it.level, Skill())

        if len(rated) > 1 and any(it.profile and it.verdict.outcome != "none" for it in rated):
            after = skills_after([*map(skill, rated)], [it.merit or () for it in rated])
            for it, new in zip(rated, after, strict=True):
                if it.profile and it.verdict.outcome != "none":
                    self._profiles.set_skill(it.profile, new)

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
        matches = tuple(summary_from(*row) for row in rows[:_PAGE])
        return History(matches, more=len(rows) > _PAGE)

    def own_part(
        self, match: int, profile: int, player: int
    ) -> tuple[Verdict | None, Deeds | None]:
        """What is known of it, if that player is this profile. Earlier releases kept less."""
        query = (
            "SELECT verdict, deeds FROM appearances WHERE profile = ? AND match = ? AND player = ?"
        )
        row = self._db.execute(query, (profile, match, player)).fetchone()
        verdict, deeds = row or (None, None)
        return _verdict(verdict), deeds and msgspec.json.decode(deeds, type=Deeds)

    def restamp(self, profile: int, name: str) -> None:
        """Writes a name over each seat that a profile has had."""
        query = (
            "SELECT id, summary, json_group_array(player) FROM seats JOIN matches ON id = match"
            " WHERE profile = ? GROUP BY match"
        )
        for id, stored, seats in self._db.execute(query, (profile,)).fetchall():
            summary = msgspec.json.decode(stored)
            for seat in msgspec.json.decode(seats):
                summary["players"][seat] = name
            self._db.execute("UPDATE matches SET summary = ? WHERE id = ?", (as_json(summary), id))
            with suppress(Refused):  # One that is damaged shows no name.
                record = msgspec.json.decode(self.record(id), type=dict[str, msgspec.Raw])
                renamed = _compressed(as_json(record | {"players": summary["players"]}))
                self._db.execute("UPDATE matches SET record = ? WHERE id = ?", (renamed, id))

    def summary(self, match: int) -> MatchSummary:
        row = self._db.execute("SELECT summary FROM matches WHERE id = ?", (match,)).fetchone()
        if row is None:
            raise Refused("no-such-match", match=match)
        return summary_from(match, row[0], None, None)

    def record(self, match: int) -> str:
        row = self._db.execute("SELECT record FROM matches WHERE id = ?", (match,)).fetchone()
        if row is None:
            raise Refused("no-such-match", match=match)
        try:
            return zlib.decompress(row[0]).decode()
        except zlib.error:  # SQLite keeps no checksums, so only this one can tell.
            raise Refused("no-such-match", "damaged", match=match) from None


def summary_from(id: int, stored: str, player: int | None, verdict: str | None) -> MatchSummary:
    summary = msgspec.json.decode(stored, type=MatchSummary)
    return structs.replace(summary, id=id, you=player, verdict=_verdict(verdict))


def _compressed(record: str) -> bytes:
    return zlib.compress(record.encode(), level=1)


def _verdict(stored: str | None) -> Verdict | None:
    return None if stored is None else msgspec.json.decode(stored, type=Verdict)
