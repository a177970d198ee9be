"""Keeps live tables on disk.

Each turn of the reactor appends one row with the moves of all tables, which is the cheapest
thing that SQLite can commit. A table's whole state is saved when its members change, and now and
then so that old rows can go. To recover is to take that state and add the later moves.
"""

from __future__ import annotations

import logging
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from president.engine.record import RecordedRound
from president.server.saved_table import SavedTable, restored, saved
from president.server.table import Table

if TYPE_CHECKING:
    from president.server.server import Server

log = logging.getLogger(__name__)

_encode = msgspec.msgpack.Encoder().encode
_TABLES_AT_ONCE = 10
_ROWS_AT_ONCE = 500

# An action as a record writes it, or a deal's hands.
_Step = Sequence[int | str]


class Journal:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._steps: list[tuple[str, _Step]] = []
        self._to_save: dict[Table, None] = {}
        (self._last_row,) = db.execute(
            "SELECT max((SELECT coalesce(max(id), 0) FROM journal),"
            " (SELECT coalesce(max(saved_after), 0) FROM tables))"
        ).fetchone()

    def add(self, table: Table, step: _Step) -> None:
        self._steps.append((table.code, step))
        table.has_unsaved_steps = True

    def save_soon(self, table: Table) -> None:
        self._to_save[table] = None
        table.server.outbox.flush_soon()

    def write(self) -> None:
        """Writes all that is new, into the transaction that the caller then commits."""
        db = self._db
        if self._steps:
            self._last_row += 1
            db.execute("INSERT INTO journal VALUES (?, ?)", (self._last_row, _encode(self._steps)))
            self._steps = []
        if self._to_save:
            tables, self._to_save = self._to_save, {}
            for table in tables:
                if table.closed:
                    db.execute("DELETE FROM tables WHERE code = ?", (table.code,))
                else:
                    row = table.code, self._last_row, _encode(saved(table))
                    db.execute("INSERT OR REPLACE INTO tables VALUES (?, ?, ?)", row)
                    table.has_unsaved_steps = False

    def compact(self, tables: list[Table]) -> Iterator[None]:
        """Drops the rows so far, in small pieces. The caller commits after each."""
        last_row = self._last_row
        behind = [table for table in tables if table.has_unsaved_steps]
        for start in range(0, len(behind), _TABLES_AT_ONCE):
            for table in behind[start : start + _TABLES_AT_ONCE]:
                if not table.closed:
                    self.save_soon(table)
            yield
        (first_row,) = self._db.execute("SELECT min(id) FROM journal").fetchone()
        for row in range(first_row or last_row + 1, last_row + 1, _ROWS_AT_ONCE):
            through = min(row + _ROWS_AT_ONCE, last_row)
            self._db.execute("DELETE FROM journal WHERE id <= ?", (through,))
            yield

    def recover(self, server: Server) -> Iterator[Table]:
        rows = self._db.execute("SELECT code, saved_after, state FROM tables").fetchall()
        saved_after = {code: row for code, row, _ in rows}
        later: dict[str, list[list[Any]]] = defaultdict(list)
        for row, steps in self._db.execute("SELECT id, steps FROM journal ORDER BY id"):
            for code, step in msgspec.msgpack.decode(steps):
                if row > saved_after.get(code, row):
                    later[code].append(step)
        decode = msgspec.msgpack.Decoder(SavedTable).decode
        for code, _, state in rows:
            try:
                table = restored(server, code, _with_steps(decode(state), later[code]))
            except (ValueError, LookupError) as error:
                # Only the kind of error: its text could name cards that are still in play.
                log.error("table %s is unreadable (%s), and set aside", code, type(error).__name__)
                kept = code, state, _encode(later[code])
                self._db.execute("INSERT INTO unreadable_tables VALUES (?, ?, ?)", kept)
                self._db.execute("DELETE FROM tables WHERE code = ?", (code,))
            else:
                table.has_unsaved_steps = bool(later[code])
                yield table


def _with_steps(state: SavedTable, steps: list[list[Any]]) -> SavedTable:
    rounds = state.game.record.rounds if state.game else []
    for step in steps:
        if isinstance(step[0], str):
            rounds.append(RecordedRound(step))
        else:
            rounds[-1].actions.append(tuple(step))
    return state
