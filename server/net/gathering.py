"""Polling less often for a crowd, whose moves then share a turn of the reactor and a commit."""

import time
from collections.abc import Callable
from typing import Any

GATHER_SECONDS = 0.008
CROWD = 100  # Fewer connections are cheap anyway, and a lone table of bots should not be slowed.
_REVIEW_SECONDS = 0.5
# Shares of a core. The second is lower, since gathering itself holds back bots that play flat out.
_MOST_LOAD_TO_START, _MOST_LOAD_TO_GO_ON = 1 / 6, 1 / 9


class Gathering:
    """Stands in for a reactor's `doIteration`. `docs/speed.md` has what it gains."""

    def __init__(
        self,
        poll: Callable[[float | None], None],
        connections: Callable[[], int],
        awaits_a_worker: Callable[[], bool],
        clock: Any = time,
    ) -> None:
        self._poll = poll
        self._connections = connections
        self._awaits_a_worker = awaits_a_worker
        self._clock = clock
        self._is_on = False
        self._polled_at = self._reviewed_at = clock.monotonic()
        self._worked = clock.thread_time()

    def __call__(self, timeout: float | None) -> None:
        now = self._clock.monotonic()
        if now - self._reviewed_at > _REVIEW_SECONDS:
            self._review(now)
        # Work that is due does not wait, and nor does the news that a sync holds up.
        if not self._is_on or timeout == 0 or self._awaits_a_worker():
            self._poll(timeout)
            return
        if (early := self._polled_at + GATHER_SECONDS - now) > 0:
            self._clock.sleep(early)
            timeout = 0
        self._poll(timeout)
        self._polled_at = self._clock.monotonic()

    def _review(self, now: float) -> None:
        worked = self._clock.thread_time()
        load = (worked - self._worked) / (now - self._reviewed_at)
        most = _MOST_LOAD_TO_GO_ON if self._is_on else _MOST_LOAD_TO_START
        self._is_on = load < most and self._connections() >= CROWD
        self._reviewed_at, self._worked = now, worked
