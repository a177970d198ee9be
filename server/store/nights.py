"""Past nights and seasons, as they are written. `club_pages.py` reads them."""

import sqlite3
from collections.abc import Iterable
from datetime import date

import msgspec

from president.protocol.text import harmless
from president.server.limits import Refused
from president.server.tables.effects import NightLine, NightRecord
from president.server.tables.member import Tonight
from president.server.tables.standings import pooled, ranked

# Those that are in a season's table. One person with bots makes no night.
COUNTED = "club = :club AND season = :season AND people > 1 AND NOT is_struck"
OPEN_SEASON = 0

_encode, _decode = msgspec.msgpack.encode, msgspec.msgpack.Decoder(Tonight).decode


def store_night(db: sqlite3.Connection, night: NightRecord) -> None:
    day, club = date.fromtimestamp(night.began).isoformat(), night.code * night.is_standing
    db.execute(
        "INSERT INTO nights (code, began, date, club, is_on) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (code, began) DO UPDATE SET is_on = excluded.is_on,"
        " club = CASE season WHEN 0 THEN excluded.club ELSE club END",
        (night.code, night.began, day, club, night.is_on),
    )
    query = "SELECT id, season FROM nights WHERE code = ? AND began = ?"
    id, season = db.execute(query, (night.code, night.began)).fetchone()
    _write_lines(db, id, night.lines)
    _crown(db, season)


def add_match(db: sqlite3.Connection, code: str, began: float, match: int) -> None:
    insert = "INSERT INTO night_matches SELECT id, ? FROM nights WHERE code = ? AND began = ?"
    db.execute(insert, (match, code, began))


def merge_nights(db: sqlite3.Connection, old: int, new: int) -> None:
    """Once the profiles are merged."""
    query = "SELECT DISTINCT season FROM nights JOIN night_lines ON night = id WHERE person = ?"
    seasons = db.execute(query, (old,)).fetchall()
    db.execute("UPDATE OR IGNORE night_lines SET person = ? WHERE person = ?", (new, old))
    for (night,) in db.execute("SELECT night FROM night_lines WHERE person = ?", (old,)).fetchall():
        rows = db.execute("SELECT person, name, played FROM night_lines WHERE night = ?", (night,))
        _write_lines(db, night, [NightLine(it, name, _decode(blob)) for it, name, blob in rows])
    for (season,) in seasons:
        _crown(db, season)


def _write_lines(db: sqlite3.Connection, night: int, lines: Iterable[NightLine]) -> None:
    played: dict[int, Tonight] = {}
    names: dict[int, str] = {}
    for line in lines:
        merged = db.execute("SELECT new FROM merged_profiles WHERE old = ?", (line.profile,))
        (person,) = merged.fetchone() or (line.profile,)
        played[person] = pooled([line.played, played.get(person, Tonight())])
        names[person] = line.programs_name
    rows = [
        (
            night,
            person,
            names[person],
            rank,
            *msgspec.structs.astuple(tally),
            _encode(played[person]),
        )
        for person, rank, tally in ranked(played)
    ]
    db.execute("DELETE FROM night_lines WHERE night = ?", (night,))
    db.executemany("INSERT INTO night_lines VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
    people = sum(not row[2] for row in rows)
    # A night that two people made stays one, even if they turn out to be the same.
    update = "UPDATE nights SET players = ?, people = max(people, ?) WHERE id = ?"
    db.execute(update, (len(rows), people, night))


def close_season(db: sqlite3.Connection, name: str, table: str | None) -> int:
    query = "SELECT DISTINCT club FROM nights WHERE season = 0 AND people > 1 AND NOT is_struck"
    clubs = sorted(club for (club,) in db.execute(query))
    if table is None and len(clubs) > 1:
        raise Refused("ambiguous", "season", tables=[club or "''" for club in clubs])
    club = next(iter(clubs), "") if table is None else table.strip().upper()
    if club not in clubs:
        raise Refused("no-such-season", "open")
    going = "SELECT 1 FROM nights WHERE club = ? AND season = 0 AND people > 1 AND is_on"
    if db.execute(going, (club,)).fetchone():
        raise Refused("in-play", "night")
    names = db.execute("SELECT name FROM seasons WHERE club = ?", (club,))
    if name.casefold() in (it.casefold() for (it,) in names):
        raise Refused("bad-name", "season-taken", name=name)
    season = db.execute("INSERT INTO seasons (name, club) VALUES (?, ?)", (name, club)).lastrowid
    assert season
    db.execute("UPDATE nights SET season = ? WHERE club = ? AND season = 0", (season, club))
    _crown(db, season)
    return season


def strike_night(db: sqlite3.Connection, typed: str, is_struck: bool) -> str:
    """Returns its date."""
    query = (
        "SELECT id, date, code, season, is_struck FROM nights"
        " WHERE people > 1 AND ? IN (date, '#' || id)"
    )
    found = db.execute(query, (typed.strip(),)).fetchall()
    if not found:
        raise Refused("no-such-night", night=harmless(typed)[:40])
    if len(found) > 1:
        raise Refused("ambiguous", "night", nights=[f"#{it[0]} ({it[2]})" for it in found])
    id, day, _code, season, was_struck = found[0]
    if was_struck == is_struck:
        raise Refused("already")
    db.execute("UPDATE nights SET is_struck = ? WHERE id = ?", (is_struck, id))
    _crown(db, season)
    return str(day)


def _crown(db: sqlite3.Connection, season: int) -> None:
    """A closed season's champions are kept, so that a list of seasons need not add them all up."""
    if season != OPEN_SEASON:
        (club,) = db.execute("SELECT club FROM seasons WHERE id = ?", (season,)).fetchone()
        query = (
            "SELECT person, round(sum(score), 5) FROM nights JOIN night_lines ON night = id"
            f" WHERE {COUNTED} GROUP BY person"
        )
        scores = dict(db.execute(query, {"club": club, "season": season}))
        best = max(scores.values(), default=0)
        champions = msgspec.json.encode([it for it, score in scores.items() if score == best])
        db.execute("UPDATE seasons SET champions = ? WHERE id = ?", (champions.decode(), season))
