"""All news leaves through here: stored first, then sent."""

from collections.abc import Callable, Iterable

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from president.server.runtime.caller import Caller

# A bot acts only when it is asked, so the others' moves wait this long to share a send with that.
SHARING_SECONDS = 0.15
# While its turn comes round as often as this, so does the news of its own move.
FLAT_OUT_SECONDS = 0.04
_TIMER_SECONDS = 0.01  # One timer serves all who are this nearly due.

# Stores everything so far, through a power cut if it is for a person, and then calls back.
Commit = Callable[[bool, Callable[[], None]], None]


class Outbox:
    def __init__(self, clock: IReactorTime, commit: Commit) -> None:
        self.sharing_seconds = SHARING_SECONDS
        self._clock = clock
        self._commit = commit
        self._urgent: list[Caller] = []
        self._patient: dict[Caller, float] = {}  # Since when each has waited, oldest first.
        self._held: list[tuple[Caller, list[bytes]]] | None = (
            None  # Until the commit under way ends.
        )
        self._now = 0.0  # When this turn of the reactor first had something to send.
        self._is_due = False
        self._flush_call: IDelayedCall | None = None
        self._release_call: IDelayedCall | None = None

    def send(self, caller: Caller, frame: bytes) -> None:
        """Sends with the next commit."""
        caller.unsent.append(frame)
        self._urgent.append(caller)
        if not self._is_due:
            self.flush_soon()

    def tell(self, callers: Iterable[Caller], frame: bytes) -> None:
        """The same, but a bot may get it up to `SHARING_SECONDS` later."""
        if not self._is_due:
            self.flush_soon()
        for caller in callers:
            if caller.is_person:
                self._urgent.append(caller)
            elif not caller.unsent:
                self._patient[caller] = self._now
            elif caller.is_unanswered and self._now - caller.moved_at > FLAT_OUT_SECONDS:
                self._urgent.append(caller)  # Its table has slowed down.
            caller.unsent.append(frame)

    def answer(self, caller: Caller) -> None:
        """For one who has just moved. A bot at a table that plays flat out hears soon enough."""
        if self._now - caller.moved_at > FLAT_OUT_SECONDS:
            self._urgent.append(caller)
        caller.moved_at, caller.is_unanswered = self._now, True

    def flush_soon(self) -> None:
        if not self._is_due:
            self._is_due, self._now = True, self._clock.seconds()
            if self._held is None:
                self._flush_call = self._clock.callLater(0, self._flush)

    def stop(self, all_is_stored: bool) -> None:
        """Leaves no timer behind, and starts none."""
        for call in self._flush_call, self._release_call:
            if call and call.active():
                call.cancel()
        if all_is_stored:
            waiting = (self._held or []) + self._take([*self._urgent, *self._patient])
            for caller, frames in waiting:
                caller.transmit(frames)
        self._is_due, self._held = True, []

    def _flush(self) -> None:
        self._is_due = False
        callers, self._urgent = self._urgent, []
        if self._patient:
            callers += self._waiting_since(self._now - self.sharing_seconds + _TIMER_SECONDS)
        self._held = held = self._take(callers)
        self._commit(any(caller.is_person for caller, _ in held), self._deliver)

    def _take(self, callers: list[Caller]) -> list[tuple[Caller, list[bytes]]]:
        taken = []
        for caller in callers:
            if caller.unsent:
                self._patient.pop(caller, None)
                taken.append((caller, caller.unsent))
                caller.unsent, caller.is_unanswered = [], False
        return taken

    def _deliver(self) -> None:
        for caller, frames in self._held or ():
            caller.transmit(frames)
        self._held = None
        if self._is_due:
            self._is_due = False
            self.flush_soon()
        elif self._patient and not self._release_call:
            wait = next(iter(self._patient.values())) + self.sharing_seconds - self._clock.seconds()
            self._release_call = self._clock.callLater(max(0, wait), self._release)

    def _release(self) -> None:
        self._release_call = None
        self.flush_soon()

    def _waiting_since(self, limit: float) -> list[Caller]:
        overdue = []
        for caller, since in self._patient.items():
            if limit < since <= self._now:
                break
            overdue.append(caller)
        return overdue
