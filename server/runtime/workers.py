"""Slow work, off the reactor. Each kind has a lane of its own, so that none waits for another."""

import logging
import traceback
from collections.abc import Callable
from typing import Any, TypeVar

from twisted.internet.defer import Deferred, DeferredLock

log = logging.getLogger(__name__)

T = TypeVar("T")
# Runs a function on a thread of a pool that has one for each lane.
Defer = Callable[[Callable[[], Any]], Deferred[Any]]
LANES = 3


class Workers:
    def __init__(self, defer: Defer) -> None:
        self.defer = defer
        self.stopped = False
        self._play, self._study = DeferredLock(), DeferredLock()

    def store(self, work: Callable[[], T]) -> Deferred[T]:
        """The caller has one commit under way at most."""
        return self._run(work)

    def play(self, work: Callable[[], T]) -> Deferred[T]:
        """What a table is waiting for."""
        return self._play.run(self._run, work)

    def study(self, work: Callable[[], T]) -> Deferred[T]:
        """Replays and reviews, which can take seconds."""
        return self._study.run(self._run, work)

    def _run(self, work: Callable[[], T]) -> Deferred[T]:
        """Once the server has stopped, no answer comes."""
        return self.defer(work).addBoth(lambda result: Deferred() if self.stopped else result)


def log_fault(error: BaseException) -> None:
    """Where it happened but not its text, which could name cards that are still in play."""
    trace = "".join(traceback.format_tb(error.__traceback__))
    log.error("fault: %s\n%s", type(error).__name__, trace)
