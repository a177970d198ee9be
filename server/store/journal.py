"""Keeps rooms on disk.

Each commit appends one row with the steps of all tables, which is the cheapest thing that SQLite
can commit. A room's whole state is saved when its members change, and now and then so that old
rows can go. To recover is to take that state and add the later steps.

A room is `open` in memory, `shelved` on disk until its player returns, or `unreadable` by this
version, and so tried again at each start.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

import msgspec

from president.protocol.models import TableSummary
from president.server.store.careers import as_json
from president.server.tables.effects import Step

Status = Literal["open", "shelved", "unreadable"]
encode = msgspec.msgpack.Encoder().encode
_ROWS_AT_ONCE = 200


class StoredRoom(NamedTuple):
    code: str
    state: bytes
    steps: list[Step]  # Those since the state.


class Seats(NamedTuple):
    """Who is to be offered a room that is not in memory, and as what."""

    profiles: Iterable[int]
    summary: TableSummary


class Journal:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        (self.last_row,) = db.execute(
            "SELECT max((SELECT coalesce(max(id), 0) FROM journal),"
            " (SELECT coalesce(max(saved_after), 0) FROM rooms))"
        ).fetchone()
        (first_row,) = db.execute("SELECT min(id) FROM journal").fetchone()
        self._dropped_through = self.last_row if first_row is None else first_row - 1

    def append(self, steps: bytes) -> None:
        """Takes the encoded pairs of a code and its steps."""
        self._db.execute("INSERT INTO journal VALUES (?, ?)", (self.last_row + 1, steps))
        self.last_row += 1

    def save(self, room: StoredRoom, status: Status, seats: Seats | None = None) -> None:
        """The state must hold every step that has been appended, other than its own `steps`."""
        db, code = self._db, room.code
        row = code, status, self.last_row, encode(room.steps) if room.steps else None, room.state
        db.execute("INSERT OR REPLACE INTO rooms VALUES (?, ?, ?, ?, ?)", row)
        db.execute("DELETE FROM shelved_seats WHERE code = ?", (code,))
        if seats:
            rows = [(profile, code, as_json(seats.summary)) for profile in seats.profiles]
            db.executemany("INSERT OR IGNORE INTO shelved_seats VALUES (?, ?, ?)", rows)

    def forget(self, code: str) -> None:
        self._db.execute("DELETE FROM rooms WHERE code = ?", (code,))
        self._db.execute("DELETE FROM shelved_seats WHERE code = ?", (code,))

    def stages_of_dropping(self, last_row: int) -> list[int]:
        """Arguments for `drop_through`, none of which makes a long job."""
        stages = range(self._dropped_through, last_row, _ROWS_AT_ONCE)
        return [min(row + _ROWS_AT_ONCE, last_row) for row in stages]

    def drop_through(self, row: int) -> None:
        self._db.execute("DELETE FROM journal WHERE id <= ?", (row,))
        self._dropped_through = row

    def to_recover(self) -> list[StoredRoom]:
        query = "SELECT code, saved_after, steps, state FROM rooms WHERE status IN (?, ?)"
        rows = self._db.execute(query, ("open", "unreadable")).fetchall()
        saved_after = {code: row for code, row, _, _ in rows}
        later: dict[str, list[Step]] = defaultdict(list)
        for row, entries in self._db.execute("SELECT id, steps FROM journal ORDER BY id"):
            for code, steps in msgspec.msgpack.decode(entries):
                if row > saved_after.get(code, row):
                    later[code] += steps
        return [StoredRoom(code, it, _steps(own) + later[code]) for code, _, own, it in rows]

    def shelved_codes(self) -> set[str]:
        return {
            code for (code,) in self._db.execute("SELECT code FROM rooms WHERE status='shelved'")
        }

    def load(self, code: str) -> StoredRoom:
        """One that is not open, and so has no steps in the journal."""
        query = "SELECT state, steps FROM rooms WHERE code = ?"
        state, steps = self._db.execute(query, (code,)).fetchone()
        return StoredRoom(code, state, _steps(steps))

    def seats_of(self, profile: int) -> list[TableSummary]:
        """In rooms that are not in memory, the newest first."""
        query = "SELECT summary FROM shelved_seats WHERE profile = ? ORDER BY rowid DESC"
        rows = self._db.execute(query, (profile,))
        return [msgspec.json.decode(summary, type=TableSummary) for (summary,) in rows]


def _steps(stored: bytes | None) -> list[Step]:
    return msgspec.msgpack.decode(stored) if stored else []
