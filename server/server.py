"""A server's parts, put together. It opens no socket: the listeners bring it sessions."""

import logging
import sqlite3
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.python.failure import Failure

from president.engine.errors import Mistake
from president.protocol import replies
from president.protocol.framing import frame
from president.server.archive import Archive
from president.server.config import Config
from president.server.database import FILE_NAME, damaged, explain, explaining, open_database
from president.server.journal import Journal
from president.server.lobby import Lobby
from president.server.net.admission import Admission, digest
from president.server.net.session import Session
from president.server.outbox import Outbox
from president.server.profiles import Profiles

log = logging.getLogger(__name__)

T = TypeVar("T")

# Sweeps are done a slice at a time, so that no table waits for a whole one.
_SLICE_SECONDS = 0.02
_SESSIONS_AT_ONCE = 500
_TABLES_AT_ONCE = 200
_TIDY_SECONDS = 30


class Server:
    def __init__(
        self,
        config: Config,
        folder: Path,
        clock: IReactorTime,
        defer: Callable[[Callable[[], Any]], Deferred[Any]],
        on_failure: Callable[[], None],
        random: Random | None = None,
    ) -> None:
        """`defer` runs a function on a worker thread. `on_failure` is called if storage fails."""
        self.name = config.name
        self.limits = config.limits
        self.password_digest = config.password and digest(config.password)
        self.clock = clock
        self.random = random or SystemRandom()
        self.failure = ""
        self.fingerprint = ""  # Of its key, once the listeners have loaded that.
        self.sessions: dict[Session, None] = {}
        self.admission = Admission(clock, config.limits, config.public)
        self.outbox = Outbox(clock, self._commit)
        self.lobby = Lobby(self)
        self._defer = defer
        self._on_failure = on_failure
        self._stopped = False
        self._routines: dict[str, IDelayedCall] = {}
        self._path = folder / FILE_NAME
        self._db = db = open_database(folder)
        with explaining(self._path):
            self.id: str = db.execute("SELECT id FROM server").fetchone()[0]
            self.profiles = Profiles(db, clock.seconds, config.limits)
            self.archive = Archive(db, clock.seconds, self.profiles)
            self.journal = Journal(db)
            try:
                self._recover()
            except (ValueError, TypeError):  # SQLite keeps no checksums of its own.
                raise Mistake(damaged(self._path)) from None
        self._run("heartbeat", self._heartbeat())
        self._run("tidy", self._tidy())

    def _recover(self) -> None:
        for table in self.journal.recover(self):
            self.lobby.tables[table.code] = table
            for member in table.seats:
                self.lobby.hold_seat(member, table)
            table.changed(stored=False)
            if table.game:
                table.game.questions.refresh()
        if self.lobby.tables:
            log.info("recovered %d tables", len(self.lobby.tables))

    def stop(self) -> None:
        """Stores everything, and leaves every table to be taken up again."""
        if self._stopped:
            return
        self.outbox.stop()
        self._stopped = True
        for call in self._routines.values():
            call.cancel()
        for table in self.lobby.tables.values():
            table.closed = True
            if table.game:
                table.game.questions.stop()
        goodbye = "The server cannot store moves." if self.failure else "The server is stopping."
        error = replies.Error("refused", "stopping", f"{goodbye} Your seat is kept.", fatal=True)
        for session in list(self.sessions):
            if not session.ending:
                session.ending = True
                session.transmit([frame(error)])
        self._db.close()

    def survives(self, work: Callable[[], object]) -> bool:
        try:
            work()
        except Exception:
            self.report_fault()
            return False
        return True

    def report_fault(self) -> None:
        """Handles the exception in flight."""
        error = sys.exception()
        if isinstance(error, sqlite3.DatabaseError) and not self._stopped:
            self._storage_failed(error)
        else:
            # Where it happened but not its text, which could name cards that are still in play.
            trace = "".join(traceback.format_tb(error.__traceback__ if error else None))
            log.error("fault: %s\n%s", type(error).__name__, trace)

    def in_background(
        self,
        work: Callable[[], T],
        then: Callable[[T], None],
        guard: Callable[[Callable[[], None]], None],
    ) -> None:
        """Runs `work` on a worker thread, and `then` back here, under `guard` with any fault."""

        def deliver(result: T | Failure) -> None:
            def finish() -> None:
                if isinstance(result, Failure):
                    result.raiseException()
                else:
                    then(result)

            if not self._stopped:
                guard(finish)

        self._defer(work).addBoth(deliver)

    def _commit(self) -> bool:
        if self.failure or self._stopped:
            return False
        try:
            self.journal.write()
            self._db.commit()
        except sqlite3.DatabaseError as error:
            self._storage_failed(error)
        return not self.failure

    def _storage_failed(self, error: sqlite3.Error) -> None:
        """Nobody is told of what was not stored, so stopping here loses nothing."""
        if not self.failure:
            self.failure = explain(error, self._path)
            self._on_failure()

    def _run(self, name: str, routine: Iterator[float]) -> None:
        """Steps a routine, which yields how long to wait before its next step."""
        self._routines[name] = self.clock.callLater(next(routine), self._run, name, routine)

    def _heartbeat(self) -> Iterator[float]:
        yield 1
        while True:
            sessions = list(self.sessions)
            slices = 1 + len(sessions) // _SESSIONS_AT_ONCE
            for offset in range(slices):
                self._tick(sessions[offset::slices])
                yield 1 / slices

    def _tick(self, sessions: list[Session]) -> None:
        for session in sessions:
            if session in self.sessions:
                self.survives(session.tick)

    def _tidy(self) -> Iterator[float]:
        while True:
            yield _TIDY_SECONDS
            try:
                for _ in self._chores():
                    self.outbox.flush()
                    yield _SLICE_SECONDS
            except Exception:
                self.report_fault()

    def _chores(self) -> Iterator[None]:
        tables = list(self.lobby.tables.values())
        for at, table in enumerate(tables, start=1):
            table.guarded(partial(self.lobby.expire, table))
            if at % _TABLES_AT_ONCE == 0:
                yield
        yield from self.journal.compact(tables)
        self.admission.tidy()
        connected = {session.profile for session in self.sessions}
        self.profiles.prune(lambda id: id in connected or self.lobby.holds_seat_for(id))
        yield
