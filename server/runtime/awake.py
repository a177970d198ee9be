"""Keeping the host's machine from falling asleep while people are at its tables."""

import logging
from collections.abc import Callable
from threading import Event, Thread

from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall

log = logging.getLogger(__name__)

_LOOK_SECONDS = 5
# A machine that is long idle sleeps the moment that it may, and a locked phone soon comes back.
_LINGER_SECONDS = 300


class Vigil:
    def __init__(self, clock: IReactorTime, is_anyone_playing: Callable[[], bool]) -> None:
        self._clock = clock
        self._is_anyone_playing = is_anyone_playing
        self._last_seen = 0.0
        self._release: Event | None = None
        self._looking = LoopingCall(self._look)
        self._looking.clock = clock
        self._looking.start(_LOOK_SECONDS, now=False)

    def stop(self) -> None:
        self._looking.stop()
        self._let_sleep()

    def _look(self) -> None:
        if self._is_anyone_playing():
            self._last_seen = self._clock.seconds()
            if not self._release:
                self._release = Event()
                Thread(target=_stay_awake, args=(self._release,), name="awake", daemon=True).start()
        elif self._clock.seconds() >= self._last_seen + _LINGER_SECONDS:
            self._let_sleep()

    def _let_sleep(self) -> None:
        if self._release:
            self._release.set()
            self._release = None


def _stay_awake(release: Event) -> None:
    """On a thread, since asking the system can take seconds. The screen may still go dark."""
    from wakepy import ActivationError, keep

    logging.getLogger("wakepy").setLevel(logging.WARNING)
    try:
        with keep.running(on_fail="error"):
            release.wait()
    except ActivationError:
        log.info("cannot keep this machine awake; if it sleeps, the tables wait for it")
