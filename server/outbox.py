"""All output leaves through here: stored first, then sent."""

from collections.abc import Callable, Iterable

from twisted.internet.interfaces import IDelayedCall, IReactorTime

# When a peer's news comes thick and fast, what it need not act on waits this long to share a send.
SHARING_SECONDS = 0.008


class Peer:
    """The sending side of a connection."""

    unsent: list[bytes]
    sent_at: float

    def transmit(self, frames: list[bytes]) -> None:
        raise NotImplementedError


class Outbox:
    def __init__(self, clock: IReactorTime, commit: Callable[[], bool]) -> None:
        self._clock = clock
        self._commit = commit
        self._urgent: list[Peer] = []
        self._patient: dict[Peer, float] = {}  # Since when each has waited, oldest first.
        self._now = 0.0  # When this turn of the reactor first had something to send.
        self._flush_call: IDelayedCall | None = None
        self._release_call: IDelayedCall | None = None
        self._chores: dict[Callable[[], None], None] = {}

    def send(self, peer: Peer, frame: bytes) -> None:
        """Sends at the end of this turn of the reactor."""
        peer.unsent.append(frame)
        self._urgent.append(peer)
        if not self._flush_call:
            self.flush_soon()

    def tell(self, peers: Iterable[Peer], frame: bytes) -> None:
        """Sends within `SHARING_SECONDS`."""
        if not self._flush_call:
            self.flush_soon()
        now = self._now
        for peer in peers:
            if not peer.unsent:
                if now - peer.sent_at < SHARING_SECONDS:
                    self._patient[peer] = now
                else:
                    self._urgent.append(peer)
            peer.unsent.append(frame)

    def before_flush(self, chore: Callable[[], None]) -> None:
        """Runs a chore once, however often it is asked for in this turn."""
        self._chores[chore] = None
        self.flush_soon()

    def flush_soon(self) -> None:
        if not self._flush_call:
            self._now = self._clock.seconds()
            self._flush_call = self._clock.callLater(0, self.flush)

    def flush(self, patience: float = SHARING_SECONDS) -> None:
        while self._chores:
            chores, self._chores = self._chores, {}
            for chore in chores:
                chore()
        if self._flush_call and self._flush_call.active():
            self._flush_call.cancel()
        self._flush_call = None
        if not self._commit():
            return
        urgent, self._urgent = self._urgent, []
        self._deliver(urgent)
        if self._patient:
            self._now = self._clock.seconds()
            self._deliver(self._overdue(patience))
        if self._patient and not self._release_call:
            wait = next(iter(self._patient.values())) + SHARING_SECONDS - self._now
            self._release_call = self._clock.callLater(max(0, wait), self._release)

    def stop(self) -> None:
        """Sends what is stored, and leaves no timer behind."""
        self.flush(patience=0)
        if self._release_call:
            self._release_call.cancel()
            self._release_call = None

    def _release(self) -> None:
        self._release_call = None
        self.flush(SHARING_SECONDS * 0.75)  # One timer serves all who are nearly due.

    def _overdue(self, patience: float) -> list[Peer]:
        limit = self._now - patience
        overdue = []
        for peer, since in self._patient.items():
            if limit < since <= self._now:
                break
            overdue.append(peer)
        return overdue

    def _deliver(self, peers: list[Peer]) -> None:
        for peer in peers:
            self._patient.pop(peer, None)
            if frames := peer.unsent:
                peer.unsent, peer.sent_at = [], self._now
                peer.transmit(frames)
