"""Gathers what is to be stored into group commits, and keeps the reactor free while they sync."""

import logging
import sqlite3
from collections.abc import Callable
from typing import Any, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime

from president.server.runtime.workers import Workers, log_fault
from president.server.store.database import explain, is_lock, locked
from president.server.store.journal import encode
from president.server.store.store import Batch, Job, Store
from president.server.tables.effects import Step

log = logging.getLogger(__name__)

T = TypeVar("T")

_RETRY_SECONDS = 0.05
_TRIES_UNTIL_STALLED = 20


class Committer:
    """One batch is under way at a time, and the next gathers meanwhile."""

    def __init__(self, store: Store, clock: IReactorTime, workers: Workers) -> None:
        self.failure = ""
        self.is_stalled = False  # Another program holds the database's lock.
        self.steps: list[tuple[str, list[Step]]] = []
        # Set by the server: for when there is something to commit, and for trouble.
        self.on_work: Callable[[], None] = lambda: None
        self.on_stall: Callable[[bool], None] = lambda stalled: None
        self.on_failure: Callable[[], None] = lambda: None
        self._store = store
        self._clock = clock
        self._workers = workers
        self._snapshots: dict[str, Callable[[], Callable[[], None]]] = {}
        self._jobs: list[tuple[Job, Deferred[Any] | None]] = []
        self._must_sync = False
        self._under_way: tuple[Batch, list[tuple[Job, Deferred[Any] | None]]] | None = None
        self._then: Callable[[], None] = lambda: None
        self._retry: IDelayedCall | None = None
        self._tries = 0

    def write(self, work: Callable[[], object]) -> None:
        """Quick work that nobody waits for."""
        self._jobs.append((Job(work), None))
        self.on_work()

    def run(self, work: Callable[[], T]) -> Deferred[T]:
        """Gives the result once it is on the disk."""
        done: Deferred[T] = Deferred()
        self._jobs.append((Job(work), done))
        self.sync_soon()
        return done

    def snapshot(self, code: str, take: Callable[[], Callable[[], None]]) -> None:
        """`take` is called once, as the batch closes, and gives the work that stores a room."""
        self._snapshots[code] = take
        self.on_work()

    def sync_soon(self) -> None:
        self._must_sync = True
        self.on_work()

    def commit(self, for_a_person: bool, then: Callable[[], None]) -> None:
        """Calls `then` once all so far is stored. If it cannot be, nobody is to be told."""
        synced = for_a_person or self._must_sync
        self._must_sync = False
        if self.steps or self._snapshots or self._jobs or (synced and not self._store.is_synced):
            self._close_batch(synced)
            self._then = then
            self._attempt()
        else:
            then()

    def stop(self) -> bool:
        """Stores what is left, here and now. Returns whether all is stored."""
        if self._retry and self._retry.active():
            self._retry.cancel()
        try:
            if self._under_way and not self.failure:
                self._store.commit(self._under_way[0])
            if not self.failure:
                self._store.commit(self._close_batch(synced=True))
        except sqlite3.DatabaseError as error:
            self.failure = explain(error, self._store.path)
        self._store.close()
        return not self.failure

    def _close_batch(self, synced: bool) -> Batch:
        steps, snapshots, jobs = self.steps, self._snapshots, self._jobs
        self.steps, self._jobs = [], []
        if snapshots:
            self._snapshots = {}
            jobs = [(Job(take()), None) for take in snapshots.values()] + jobs
        batch = Batch(encode(steps) if steps else b"", [job for job, _ in jobs], synced)
        self._under_way = batch, jobs
        return batch

    def _attempt(self) -> None:
        assert self._under_way
        batch = self._under_way[0]
        if batch.synced:
            committing = self._workers.store(lambda: self._store.commit(batch))
            committing.addCallbacks(self._succeed, lambda failure: self._fail(failure.value))
            return
        try:
            self._store.commit(batch)
        except sqlite3.DatabaseError as error:
            self._fail(error)
        else:
            self._succeed()

    def _succeed(self, _: None = None) -> None:
        assert self._under_way
        jobs, self._under_way, self._tries = self._under_way[1], None, 0
        self._then()
        if self.is_stalled:
            log.info("the database is free again")
            self.is_stalled = False
            self.on_stall(False)
        for job, done in jobs:
            if done:
                done.errback(job.error) if job.error else done.callback(job.result)
            elif job.error:
                log_fault(job.error)

    def _fail(self, error: sqlite3.Error | OSError) -> None:
        path = self._store.path
        if is_lock(error):
            self._tries += 1
            if self._tries == _TRIES_UNTIL_STALLED:
                log.warning("%s Play goes on when it has.", locked(path))
                self.is_stalled = True
                self.on_stall(True)
            self._retry = self._clock.callLater(_RETRY_SECONDS, self._attempt)
        else:  # Nobody is told of what was not stored, so stopping here loses nothing.
            self.failure = explain(error, path)
            self.on_failure()
