"""Slow work, off the reactor. Each kind has a lane of its own, so that none waits for another."""

import logging
import traceback
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from twisted.internet.defer import Deferred

from president.server.limits import Refused

log = logging.getLogger(__name__)

T = TypeVar("T")
# Runs a function on a thread of a pool that has one for each lane.
Defer = Callable[[Callable[[], Any]], Deferred[Any]]
LANES = 3


class _Waiting(NamedTuple):
    work: Callable[[], Any]
    is_wanted: Callable[[], object]
    done: Deferred[Any]


class Lane:
    """One piece of work at a time. Askers take turns, however much each has asked for."""

    def __init__(self, defer: Defer) -> None:
        self._defer = defer
        self._waiting: dict[object, deque[_Waiting]] = {}  # The first asker's is under way.

    def run(
        self, asker: object, work: Callable[[], T], is_wanted: Callable[[], object]
    ) -> Deferred[T]:
        """Work that is no longer wanted when its turn comes is refused as `stale`."""
        is_idle, done = not self._waiting, Deferred[T]()
        self._waiting.setdefault(asker, deque()).append(_Waiting(work, is_wanted, done))
        if is_idle:
            Deferred.fromCoroutine(self._work_through())
        return done

    async def _work_through(self) -> None:
        while self._waiting:
            asker, queue = next(iter(self._waiting.items()))
            work, is_wanted, done = queue.popleft()
            try:
                if not is_wanted():
                    raise Refused("stale")
                done.callback(await self._defer(work))
            except Exception as error:
                done.errback(error)
            del self._waiting[asker]
            if queue:
                self._waiting[asker] = queue


class Workers:
    def __init__(self, defer: Defer) -> None:
        self.defer = defer
        self.stopped = False
        self.play = Lane(self.store)  # What a table is waiting for.
        self.study = Lane(self.store)  # Replays and reviews, which can take seconds.

    def store(self, work: Callable[[], T]) -> Deferred[T]:
        """The caller has one under way at most. Once the server has stopped, no answer comes."""
        return self.defer(work).addBoth(lambda result: Deferred() if self.stopped else result)


def log_fault(error: BaseException) -> None:
    """Where it happened but not its text, which could name cards that are still in play."""
    trace = "".join(traceback.format_tb(error.__traceback__))
    log.error("fault: %s\n%s", type(error).__name__, trace)
