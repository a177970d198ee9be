"""Finished matches. A match still in play is not here, so it cannot be given out."""

import sqlite3
import zlib
from collections.abc import Callable

import msgspec
from msgspec import structs

from president.engine.record import record_of
from president.engine.rulebook import rules_name
from president.protocol.models import MatchSummary
from president.protocol.replies import History
from president.server.game import Game
from president.server.honours import BOT_SKILLS, Skill, skills_after, stats_after
from president.server.limits import Refused
from president.server.profiles import Profiles

_PAGE = 30
_NEWEST = 2**62


class Archive:
    def __init__(self, db: sqlite3.Connection, now: Callable[[], float], profiles: Profiles):
        self._db = db
        self._now = now
        self._profiles = profiles

    def store(self, game: Game) -> int:
        match = game.match
        assert match.ending
        summary = MatchSummary(
            0,
            self._now(),
            rules_name(match.rules),
            match.players,
            match.results[-1].totals,
            match.ending.winners,
            match.round_number,
        )
        record = zlib.compress(record_of(match).to_json().encode(), level=1)
        row = msgspec.json.encode(summary).decode(), record
        stored = self._db.execute("INSERT INTO matches (summary, record) VALUES (?, ?)", row)
        assert stored.lastrowid
        people = self._credit(game)
        people |= {it.profile: p for p, it in enumerate(game.seats) if it.profile and it.is_person}
        appearances = [(profile, stored.lastrowid, player) for profile, player in people.items()]
        self._db.executemany("INSERT INTO appearances VALUES (?, ?, ?)", appearances)
        return stored.lastrowid

    def _credit(self, game: Game) -> dict[int, int]:
        """Updates the standing of the people who began the match. Returns their player indexes."""
        profiles = self._profiles
        standings = [profiles.standing(it) if it else None for it, _ in game.entrants]
        if not any(standings):
            return {}
        before = [
            standing[1] if standing else BOT_SKILLS.get(level, Skill())
            for standing, (_, level) in zip(standings, game.entrants, strict=True)
        ]
        credited = {}
        for player, skill in enumerate(skills_after(before, game.match)):
            profile, standing = game.entrants[player][0], standings[player]
            if profile and standing:
                profiles.set_standing(profile, stats_after(standing[0], game.match, player), skill)
                credited[profile] = player
        return credited

    def history(self, profile: int, before: int | None, everyone: bool) -> History:
        query = (
            "SELECT id, summary, player FROM matches LEFT JOIN appearances"
            " ON match = id AND profile = ? WHERE id < ? ORDER BY id DESC LIMIT ?"
            if everyone
            else "SELECT id, summary, player FROM appearances JOIN matches ON match = id"
            " WHERE profile = ? AND match < ? ORDER BY match DESC LIMIT ?"
        )
        rows = self._db.execute(query, (profile, before or _NEWEST, _PAGE + 1)).fetchall()
        matches = tuple(
            structs.replace(msgspec.json.decode(summary, type=MatchSummary), id=id, you=player)
            for id, summary, player in rows[:_PAGE]
        )
        return History(matches, more=len(rows) > _PAGE)

    def record(self, match: int) -> str:
        row = self._db.execute("SELECT record FROM matches WHERE id = ?", (match,)).fetchone()
        if row is None:
            raise Refused("no-such-match", f"There is no finished match {match} on this server.")
        return zlib.decompress(row[0]).decode()
