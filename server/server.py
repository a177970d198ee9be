"""A server's parts, put together. It opens no socket: the listeners bring it sessions."""

import logging
import secrets
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime

from president.engine.errors import Mistake
from president.protocol import replies
from president.protocol.framing import frame
from president.server.config import Config
from president.server.limits import Refused
from president.server.passwords import password_digest
from president.server.runtime.admission import Admission
from president.server.runtime.caller import Caller
from president.server.runtime.committer import Committer
from president.server.runtime.lobby import Lobby
from president.server.runtime.outbox import Outbox
from president.server.runtime.people import People
from president.server.runtime.rooms import Rooms
from president.server.runtime.saved_rooms import SavedRooms
from president.server.runtime.tables_file import standing_tables
from president.server.runtime.workers import Defer, Workers, log_fault
from president.server.store.database import FILE_NAME, damaged, explaining
from president.server.store.store import Store
from president.server.tables.commands import Tidied
from president.words import english, phrase

log = logging.getLogger(__name__)

T = TypeVar("T")

# Sweeps are done a slice at a time, so that no table waits for a whole one.
_SLICE_SECONDS = 0.002
_SESSIONS_AT_ONCE = 500
_ROOMS_TIDIED_AT_ONCE = 20
_TIDY_SECONDS = 30
_BOTS_SYNC_SECONDS = 0.5


class Server:
    def __init__(
        self,
        config: Config,
        folder: Path,
        clock: IReactorTime,
        defer: Defer,
        on_failure: Callable[[], None],
        random: Random | None = None,
    ) -> None:
        """`on_failure` is called if storage fails."""
        self.name = config.name
        self.limits = limits = config.limits
        self.password_digest = password_digest(config.password)
        self.owners_pass = secrets.token_urlsafe()  # Stands for the password on this machine.
        self.fingerprint = ""  # Of its key, once the listeners have loaded that.
        self.clock = clock
        self.sessions: dict[Caller, None] = {}
        self._routines: dict[str, IDelayedCall] = {}

        tables = standing_tables(config.table)
        random = random or SystemRandom()
        self.store = store = Store(folder, clock.seconds, limits)
        self.id = store.server_id
        self.admission = Admission(clock, limits, config.public)
        self.workers = workers = Workers(defer)
        self.committer = committer = Committer(store, clock, workers)
        self.outbox = Outbox(clock, committer.commit)
        committer.on_work, committer.on_failure = self.outbox.flush_soon, on_failure
        committer.on_stall = self._tell_of_stall
        try:
            with explaining(store.path):
                saved = SavedRooms(store, committer, random, clock.seconds)
                self.rooms = Rooms(
                    clock, self.outbox, committer, workers, store, saved, self.sessions
                )
                self.lobby = Lobby(
                    self.rooms,
                    saved,
                    committer,
                    store.journal,
                    self.admission,
                    limits,
                    clock,
                    random,
                )
                self.people = People(store, committer, self.rooms, self.lobby, self.sessions)
                self.lobby.recover()
                for code, kept in tables.items():
                    self.lobby.set_up(code, kept)
        except (ValueError, TypeError) as error:  # SQLite keeps no checksums of its own.
            store.close()
            raise error if isinstance(error, Mistake) else Mistake(damaged(store.path)) from None
        if self.rooms:
            log.info("recovered %d tables", len(self.rooms))
        self._run("heartbeat", self._heartbeat())
        self._run("sync", self._sync_for_bots())
        self._run("tidy", self._tidy())

    @property
    def failure(self) -> str:
        return self.committer.failure

    @property
    def today(self) -> date:
        return date.fromtimestamp(self.clock.seconds())

    def stored(self, work: Callable[[], T]) -> Deferred[T]:
        """The result of work on the `store`, once anything that it wrote is on the disk."""
        return self.committer.run(work)

    def stop(self) -> None:
        """Stores everything, and leaves every table to be taken up again."""
        if self.workers.stopped:
            return
        self.workers.stopped = True
        for call in self._routines.values():
            call.cancel()
        self.rooms.stop()
        self.outbox.stop(all_is_stored=self.committer.stop())
        goodbye = Refused("stopping", "storage") if self.failure else Refused("stopping")
        for session in list(self.sessions):
            session.hang_up(goodbye)

    def _tell_of_stall(self, is_stalled: bool) -> None:
        """Straight to the wire, since the outbox is waiting for the database."""
        notice = phrase("notice.stalled" if is_stalled else "notice.unstalled", file=FILE_NAME)
        said = frame(replies.Said(english(notice), phrase=notice))
        for session in self.sessions:
            if session.room and session.is_person and not session.ending:
                session.transmit([said])
        if not is_stalled:
            self.rooms.resume()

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

    def _tick(self, sessions: list[Caller]) -> None:
        for session in sessions:
            try:
                if session in self.sessions:
                    session.tick()
            except Exception as error:
                log_fault(error)

    def _sync_for_bots(self) -> Iterator[float]:
        while True:
            yield _BOTS_SYNC_SECONDS
            self.rooms.check_in()
            if not self.store.is_synced:
                self.committer.sync_soon()

    def _tidy(self) -> Iterator[float]:
        while True:
            yield _TIDY_SECONDS
            yield from self._expire()
            yield from self._compact_journal()
            self.admission.tidy()
            in_use = {session.profile for session in self.sessions} | self.rooms.holders
            self.committer.write(partial(self.store.profiles.prune, in_use))

    def _expire(self) -> Iterator[float]:
        for at, room in enumerate(self.rooms, start=1):
            self.rooms.react(room, Tidied())
            if at % _ROOMS_TIDIED_AT_ONCE == 0:
                yield _SLICE_SECONDS

    def _compact_journal(self) -> Iterator[float]:
        """Saves each room that has steps in the journal, so that the rows so far can go."""
        journal = self.store.journal
        last_row = journal.last_row
        for room in self.rooms:
            if self.rooms.save_if_behind(room):
                yield _SLICE_SECONDS
        for row in journal.stages_of_dropping(last_row):
            self.committer.write(partial(journal.drop_through, row))
            yield _SLICE_SECONDS
