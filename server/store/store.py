"""The database's parts, and the one way to write to them: a batch of jobs in a transaction."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any

from president.server.limits import Limits
from president.server.store.archive import Archive
from president.server.store.club_pages import ClubPages
from president.server.store.database import FILE_NAME, explaining, is_lock, open_database
from president.server.store.devices import Devices
from president.server.store.journal import Journal
from president.server.store.profiles import Profiles
from president.server.store.roll import Roll

_LARGEST_LOG = 32 * 1024 * 1024
_LOG_KEPT = 28 * 1024 * 1024  # To write over a file is cheaper than to grow it.


@dataclass(slots=True)
class Job:
    """If its work raises, that job alone is undone."""

    work: Callable[[], Any]
    result: Any = None
    error: Exception | None = None


@dataclass(slots=True)
class Batch:
    steps: bytes  # For the journal, if there are any.
    jobs: list[Job]
    synced: bool  # It and all before it must survive a power cut, and not only a crash.
    is_committed: bool = False


class Store:
    """Once it is open, its parts are used only by the jobs of a batch."""

    def __init__(self, folder: Path, now: Callable[[], float], limits: Limits) -> None:
        self.path = folder / FILE_NAME
        self.db = db = open_database(self.path)
        with explaining(self.path):
            self.server_id: str = db.execute("SELECT id FROM server").fetchone()[0]
            self.profiles = Profiles(db, now, limits)
            self.devices = Devices(db, now, limits)
            self.archive = Archive(db, self.profiles, limits)
            self.journal = Journal(db)
            self.roll = Roll(db, self.profiles, self.archive, self.journal)
            self.pages = ClubPages(db)
            self._scrub()
            db.execute("PRAGMA busy_timeout = 0")  # The caller tries again, without blocking.
            db.execute("PRAGMA wal_autocheckpoint = 0")  # That syncs, so only `synced` batches do.
            db.execute(f"PRAGMA journal_size_limit = {_LOG_KEPT}")
        self.is_synced = False  # Who knows how the last run ended.
        self._syncing: bool | None = None
        self._turn = Lock()

    def commit(self, batch: Batch) -> None:
        """From any thread. It blocks on the disk only if the batch is `synced`.

        Raises `sqlite3.DatabaseError`. After a lock, nothing has run and it can be tried again.
        """
        with self._turn:
            if batch.is_committed:
                return
            db = self.db
            if batch.synced != self._syncing:
                db.execute(f"PRAGMA synchronous = {'FULL' if batch.synced else 'NORMAL'}")
                self._syncing = batch.synced
            if batch.synced:
                self._shorten_log()
            try:
                if batch.jobs:  # Otherwise it is one statement.
                    db.execute("BEGIN IMMEDIATE")
                self._write(batch)
                db.commit()
            finally:
                if db.in_transaction:
                    db.rollback()
            batch.is_committed, self.is_synced = True, batch.synced
            if batch.synced:
                self._scrub()

    def close(self) -> None:
        with self._turn:
            self.db.close()

    def _write(self, batch: Batch) -> None:
        db = self.db
        if batch.steps:
            self.journal.append(batch.steps)
        elif batch.synced and not self.is_synced:  # A commit that writes nothing syncs nothing.
            db.execute("UPDATE server SET syncs = syncs + 1")
        for job in batch.jobs:
            db.execute("SAVEPOINT job")
            try:
                job.result = job.work()
            except sqlite3.DatabaseError as error:
                if not isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError):
                    raise
                job.error = error
            except Exception as error:
                job.error = error
            if job.error:
                db.execute("ROLLBACK TO job")
            db.execute("RELEASE job")

    def _scrub(self) -> None:
        """After a deletion, so that no free page or log keeps the name. A reader can put it off."""
        db = self.db
        if db.execute("SELECT needs_scrubbing FROM server").fetchone()[0]:
            try:
                db.execute("VACUUM")
                is_blocked, *_pages = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                db.execute("UPDATE server SET needs_scrubbing = ?", (is_blocked,))
            except sqlite3.OperationalError as error:
                if not is_lock(error):
                    raise

    def _shorten_log(self) -> None:
        if self.path.with_name(f"{FILE_NAME}-wal").stat().st_size > _LARGEST_LOG:
            self.db.execute("PRAGMA wal_checkpoint(PASSIVE)")
            self.is_synced = False  # The next write starts the log afresh, and syncs to do so.
