"""All news leaves through here: stored first, then sent."""

from collections.abc import Callable, Iterable

from twisted.internet.interfaces import IDelayedCall, IReactorTime

# A bot acts only when it is asked, so the others' moves wait this long to share a send with that.
SHARING_SECONDS = 0.15
# While its turn comes round as often as this, so does the news of its own move.
FLAT_OUT_SECONDS = 0.04
_TIMER_SECONDS = 0.01  # One timer serves all who are this nearly due.

# Stores everything so far, through a power cut if it is for a person, and then calls back.
Commit = Callable[[bool, Callable[[], None]], None]


class Peer:
    """The sending side of a connection."""

    unsent: list[bytes]
    moved_at: float
    is_unanswered: bool  # Its last move is among the `unsent`.
    is_person: bool

    def transmit(self, frames: list[bytes]) -> None:
        raise NotImplementedError


class Outbox:
    def __init__(self, clock: IReactorTime, commit: Commit) -> None:
        self.sharing_seconds = SHARING_SECONDS
        self._clock = clock
        self._commit = commit
        self._urgent: list[Peer] = []
        self._patient: dict[Peer, float] = {}  # Since when each has waited, oldest first.
        self._held: list[tuple[Peer, list[bytes]]] | None = None  # Until the commit under way ends.
        self._now = 0.0  # When this turn of the reactor first had something to send.
        self._is_due = False
        self._flush_call: IDelayedCall | None = None
        self._release_call: IDelayedCall | None = None

    def send(self, peer: Peer, frame: bytes) -> None:
        """Sends with the next commit."""
        peer.unsent.append(frame)
        self._urgent.append(peer)
        if not self._is_due:
            self.flush_soon()

    def tell(self, peers: Iterable[Peer], frame: bytes) -> None:
        """The same, but a bot may get it up to `SHARING_SECONDS` later."""
        if not self._is_due:
            self.flush_soon()
        for peer in peers:
            if peer.is_person:
                self._urgent.append(peer)
            elif not peer.unsent:
                self._patient[peer] = self._now
            elif peer.is_unanswered and self._now - peer.moved_at > FLAT_OUT_SECONDS:
                self._urgent.append(peer)  # Its table has slowed down.
            peer.unsent.append(frame)

    def answer(self, peer: Peer) -> None:
        """For one who has just moved. A bot at a table that plays flat out hears soon enough."""
        if self._now - peer.moved_at > FLAT_OUT_SECONDS:
            self._urgent.append(peer)
        peer.moved_at, peer.is_unanswered = self._now, True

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
            for peer, frames in waiting:
                peer.transmit(frames)
        self._is_due, self._held = True, []

    def _flush(self) -> None:
        self._is_due = False
        peers, self._urgent = self._urgent, []
        if self._patient:
            peers += self._waiting_since(self._now - self.sharing_seconds + _TIMER_SECONDS)
        self._held = held = self._take(peers)
        self._commit(any(peer.is_person for peer, _ in held), self._deliver)

    def _take(self, peers: list[Peer]) -> list[tuple[Peer, list[bytes]]]:
        taken = []
        for peer in peers:
            if peer.unsent:
                self._patient.pop(peer, None)
                taken.append((peer, peer.unsent))
                peer.unsent, peer.is_unanswered = [], False
        return taken

    def _deliver(self) -> None:
        for peer, frames in self._held or ():
            peer.transmit(frames)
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

    def _waiting_since(self, limit: float) -> list[Peer]:
        overdue = []
        for peer, since in self._patient.items():
            if limit < since <= self._now:
                break
            overdue.append(peer)
        return overdue
