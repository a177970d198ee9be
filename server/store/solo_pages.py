"""A day's board, and a person's accuracy, as they are read."""

import sqlite3

import msgspec

from president.protocol.coaching import AccuracyPoint
from president.protocol.daily import DailyLine
from president.protocol.models import DailyTry
from president.server.store.profiles import told_apart

TOO_FEW_DECISIONS = -1  # Stored as an accuracy. Null is one that has yet to be worked out.

_LINES_LISTED = 50
_MATCHES_CHARTED, _MATCHES_CAUGHT_UP = 60, 20

_decode_try = msgspec.json.Decoder(DailyTry).decode
_DAILY = "json_extract(summary, '$.daily')"


def board(db: sqlite3.Connection, day: str, asker: int) -> tuple[tuple[DailyLine, ...], int]:
    """The best lines and the asker's, and how many there are in all."""
    query = (
        f"SELECT profile, name, {_DAILY}, nullif(accuracy, {TOO_FEW_DECISIONS}), rank() OVER"
        " (ORDER BY json_extract(summary, '$.daily.points') DESC, accuracy DESC)"
        " FROM daily_tries JOIN appearances USING (profile, match)"
        " JOIN matches ON matches.id = match JOIN profiles ON profiles.id = profile"
        " WHERE date = ? AND NOT is_banned ORDER BY 5, daily_tries.id"
    )
    rows = db.execute(query, (day,)).fetchall()
    listed = [row for at, row in enumerate(rows) if at < _LINES_LISTED or row[0] == asker]
    names = told_apart({row[0]: row[1] for row in listed})
    lines = (
        DailyLine(id, names[id], rank, _decode_try(played), accuracy)
        for id, _name, played, accuracy, rank in listed
    )
    return tuple(lines), len(rows)


def own_try(db: sqlite3.Connection, profile: int, day: str) -> tuple[int, DailyTry] | None:
    """The match of the first try, or else of the latest."""
    query = (
        f"SELECT id, {_DAILY} FROM appearances JOIN matches ON id = match"
        " WHERE profile = :id AND json_extract(summary, '$.daily.date') = :day"
        " ORDER BY id IN (SELECT match FROM daily_tries WHERE profile = :id) DESC, id DESC"
    )
    row = db.execute(query, {"id": profile, "day": day}).fetchone()
    return (row[0], _decode_try(row[1])) if row else None


def set_accuracy(db: sqlite3.Connection, profile: int, match: int, accuracy: int | None) -> None:
    update = "UPDATE appearances SET accuracy = ? WHERE profile = ? AND match = ?"
    db.execute(update, (TOO_FEW_DECISIONS if accuracy is None else accuracy, profile, match))


def ungraded(db: sqlite3.Connection, profile: int) -> list[tuple[int, int]]:
    """Of the latest matches, each with the profile's player. Earlier releases noted no hints."""
    query = (
        "SELECT match, player, accuracy FROM appearances WHERE profile = ? AND deeds NOT NULL"
        " ORDER BY match DESC LIMIT ?"
    )
    rows = db.execute(query, (profile, _MATCHES_CAUGHT_UP))
    return [(match, player) for match, player, accuracy in rows if accuracy is None]


def progress(db: sqlite3.Connection, profile: int) -> tuple[AccuracyPoint, ...]:
    query = (
        "SELECT id, json_extract(summary, '$.ended'), accuracy FROM appearances"
        " JOIN matches ON id = match WHERE profile = ? AND accuracy >= 0 ORDER BY id DESC LIMIT ?"
    )
    rows = db.execute(query, (profile, _MATCHES_CHARTED)).fetchall()
    return tuple(AccuracyPoint(*row) for row in reversed(rows))
