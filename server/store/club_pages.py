"""Past nights, seasons and each person's page, as they are read."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, TypeVar

from president.protocol.club import (
    Attendance,
    NightInfo,
    NightLine,
    NightSummary,
    PersonInfo,
    RatingPoint,
    Rivalry,
    SeasonInfo,
    SeasonLine,
    SeasonSummary,
)
from president.protocol.replies import Nights
from president.server.limits import Refused
from president.server.store.archive import summary_from
from president.server.store.careers import stats_from
from president.server.store.nights import COUNTED, OPEN_SEASON
from president.server.store.profiles import told_apart
from president.server.store.ratings import Skill, is_provisional

T = TypeVar("T")

_PAGE = 30
_NEWEST = 2**62
_MOST_POINTS = 60  # Of a chart.
_LINES_CHARTED = 6
_NIGHTS_LISTED = 50
_RIVALS_LISTED = 50
_PODIUM = 3
_NIGHT = "id, date, club, players, is_struck, is_on"


class ClubPages:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def nights(self, before: int | None) -> Nights:
        query = f"SELECT {_NIGHT} FROM nights WHERE people > 1 AND id < ? ORDER BY id DESC LIMIT ?"
        rows = self._db.execute(query, (before or _NEWEST, _PAGE + 1)).fetchall()
        nights = (_summary(row, self._lines(row[0], _PODIUM)) for row in rows[:_PAGE])
        return Nights(tuple(nights), more=len(rows) > _PAGE)

    def night(self, id: int, asker: int) -> NightInfo:
        query = f"SELECT {_NIGHT} FROM nights WHERE people > 1 AND id = ?"
        if not (row := self._db.execute(query, (id,)).fetchone()):
            raise Refused("no-such-night", night=f"#{id}")
        query = (
            "SELECT id, summary, player, verdict FROM night_matches AS n"
            " JOIN matches ON id = n.match"
            " LEFT JOIN appearances AS a ON a.match = id AND profile = ?"
            " WHERE night = ? ORDER BY id"
        )
        matches = tuple(summary_from(*it) for it in self._db.execute(query, (asker, id)))
        lines = self._lines(id)
        return NightInfo(_summary(row, lines), lines, matches)

    def results(self, since: str) -> Iterator[tuple[NightSummary, str, tuple[NightLine, ...]]]:
        """Each night from a date on, oldest first, with the name of its season."""
        query = (
            f"SELECT {_NIGHT}, (SELECT name FROM seasons WHERE seasons.id = season) FROM nights"
            " WHERE people > 1 AND date >= ? ORDER BY began"
        )
        for *row, season in self._db.execute(query, (since,)).fetchall():
            lines = self._lines(row[0])
            yield _summary(row, lines), season or "", lines

    def _lines(self, night: int, down_to: int = _NEWEST) -> tuple[NightLine, ...]:
        query = (
            "SELECT person, rank, score, rounds, crowns, wins FROM night_lines"
            " WHERE night = ? AND rank <= ? ORDER BY rank"
        )
        rows = self._db.execute(query, (night, down_to)).fetchall()
        return tuple(NightLine(*who, *row[1:]) for who, row in self._named(rows))

    def season(self, table: str | None, id: int) -> SeasonInfo:
        db, seasons = self._db, self._seasons()
        if id == OPEN_SEASON:
            latest = "SELECT club FROM nights WHERE people > 1 ORDER BY id DESC LIMIT 1"
            (club,) = db.execute(latest).fetchone() or ("",)
            summary = SeasonSummary(OPEN_SEASON, "", club if table is None else table.upper())
        elif not (closed := [it for it in seasons if it.id == id]):
            raise Refused("no-such-season")
        else:
            summary = closed[0]
        which = {"club": summary.table, "season": id}
        dates = db.execute(f"SELECT id, date FROM nights WHERE {COUNTED} ORDER BY began", which)
        nights = dict(dates)
        query = (
            "SELECT person, round(sum(score), 5), count(*), sum(crowns), sum(rank = 1)"
            f" FROM nights JOIN night_lines ON night = id WHERE {COUNTED}"
            " GROUP BY person ORDER BY 2 DESC, 3"
        )
        lines: list[SeasonLine] = []
        for who, (person, score, count, crowns, won) in self._named(
            db.execute(query, which).fetchall()
        ):
            rank = lines[-1].rank if lines and lines[-1].score == score else len(lines) + 1
            running = self._running(person, nights) if len(lines) < _LINES_CHARTED else ()
            lines.append(SeasonLine(*who, rank, score, count, score / count, crowns, won, running))
        leaders = tuple(it.name for it in lines if it.rank == 1)
        summary = SeasonSummary(id, summary.name, summary.table, leaders)
        return SeasonInfo(summary, len(nights), _spread([*nights.values()]), tuple(lines), seasons)

    def _running(self, person: int, nights: dict[int, str]) -> tuple[float, ...]:
        query = "SELECT night, score FROM night_lines WHERE person = ?"
        scores = dict(self._db.execute(query, (person,)))
        return _spread([round(it, 2) for it in accumulate(scores.get(it, 0) for it in nights)])

    def _seasons(self) -> tuple[SeasonSummary, ...]:
        query = "SELECT club FROM nights WHERE people > 1 GROUP BY club ORDER BY max(id) DESC"
        found = [SeasonSummary(OPEN_SEASON, "", club) for (club,) in self._db.execute(query)]
        query = "SELECT id, name, club, champions FROM seasons ORDER BY id DESC"
        for id, name, club, champions in self._db.execute(query).fetchall():
            named = self._named([(it,) for it in json.loads(champions)])
            found.append(SeasonSummary(id, name, club, tuple(who[1] for who, _ in named)))
        return tuple(found)

    def person(self, id: int) -> PersonInfo:
        db = self._db
        query = "SELECT name, rating, stats FROM profiles WHERE id = ? AND NOT is_banned"
        if not (row := db.execute(query, (id,)).fetchone()):
            raise Refused("no-such-person", name=f"#{id}")
        name, rating, stats = row[0], row[1], stats_from(row[2])
        nights = self.nights_of(id)
        rating = Skill().rating if rating is None else rating
        ratings, latest = self._ratings(id), nights[:_NIGHTS_LISTED]
        figures = len(nights), latest, self._rivals(id), is_provisional(stats)
        return PersonInfo(id, name, rating, stats, ratings, *figures)

    def nights_of(self, person: int) -> tuple[Attendance, ...]:
        query = (
            "SELECT id, date, rank, players, score FROM night_lines JOIN nights ON id = night"
            " WHERE person = ? AND people > 1 ORDER BY night DESC"
        )
        return tuple(Attendance(*row) for row in self._db.execute(query, (person,)))

    def _ratings(self, person: int) -> tuple[RatingPoint, ...]:
        query = "SELECT match, rating FROM appearances WHERE profile = ? AND rating NOT NULL"
        points = _spread(self._db.execute(f"{query} ORDER BY match", (person,)).fetchall())
        ended = "SELECT json_extract(summary, '$.ended') FROM matches WHERE id = ?"
        return tuple(
            RatingPoint(self._db.execute(ended, (match,)).fetchone()[0], rating)
            for match, rating in points
        )

    def _rivals(self, person: int) -> tuple[Rivalry, ...]:
        """Those met most often come first."""
        query = (
            "SELECT other.person, sum(own.rank < other.rank), sum(own.rank = other.rank),"
            " sum(own.rank > other.rank) FROM night_lines AS own JOIN nights ON id = own.night"
            " JOIN night_lines AS other ON other.night = id AND other.person != own.person"
            " WHERE own.person = ? AND people > 1 AND NOT is_struck"
            " GROUP BY other.person ORDER BY count(*) DESC LIMIT ?"
        )
        rows = self._db.execute(query, (person, _RIVALS_LISTED)).fetchall()
        return tuple(Rivalry(*who, *row[1:]) for who, row in self._named(rows))

    def _named(self, rows: Sequence[Any]) -> Iterator[tuple[tuple[int, str], Any]]:
        """Each row starts with a person. One who has no page is given as 0."""
        people = json.dumps([row[0] for row in rows])
        query = (
            "SELECT id, name FROM profiles"
            " WHERE id IN (SELECT value FROM json_each(?)) AND NOT is_banned"
        )
        names = told_apart(dict(self._db.execute(query, (people,))))
        programs_name = "SELECT name FROM night_lines WHERE person = ? LIMIT 1"
        for row in rows:
            if row[0] in names:
                yield (row[0], names[row[0]]), row
            else:
                yield (0, self._db.execute(programs_name, row[:1]).fetchone()[0]), row


def _summary(row: Sequence[Any], lines: Sequence[NightLine]) -> NightSummary:
    id, date, club, players, is_struck, is_on = row
    podium = tuple(line for line in lines if line.rank <= _PODIUM)
    return NightSummary(id, date, club, players, podium, bool(is_struck), bool(is_on))


def _spread(points: Sequence[T]) -> tuple[T, ...]:
    """As many as a chart can show, with the first and the last."""
    if len(points) <= _MOST_POINTS:
        return tuple(points)
    return tuple(points[at * (len(points) - 1) // (_MOST_POINTS - 1)] for at in range(_MOST_POINTS))
