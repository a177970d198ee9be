"""Polling less often for a crowd, whose moves then share a turn of the reactor and a commit."""

import time
from collections.abc import Callable
from typing import Any

from president.server.server import Server

GATHER_SECONDS = 0.008
CROWD = 100  # Fewer connections are cheap anyway.
CALM_SECONDS = 0.5


def is_calm_crowd(server: Server) -> bool:
    """A table that plays flat out would wait for each poll, so even one rules it out."""
    is_crowd = len(server.sessions) >= CROWD
    return is_crowd and server.clock.seconds() > server.outbox.flat_out_at + CALM_SECONDS


class Gathering:
    """Stands in for a reactor's `doIteration`. `docs/speed.md` has what it gains."""

    def __init__(
        self, poll: Callable[[float | None], None], may_wait: Callable[[], bool], clock: Any = time
    ) -> None:
        self._poll = poll
        self._may_wait = may_wait
        self._clock = clock
        self._polled_at = clock.monotonic()

    def __call__(self, timeout: float | None) -> None:
        if timeout == 0 or not self._may_wait():  # Work that is due does not wait.
            self._poll(timeout)
            return
        if (early := self._polled_at + GATHER_SECONDS - self._clock.monotonic()) > 0:
            self._clock.sleep(early)
            timeout = 0
        self._poll(timeout)
        self._polled_at = self._clock.monotonic()
