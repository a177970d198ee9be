"""What the rest of the server knows of a connection. `net.session.Session` is the real thing."""

from typing import Protocol

from president.engine.errors import Mistake
from president.protocol import replies, requests
from president.server.limits import Budget
from president.server.tables.member import Member
from president.server.tables.room import Room


class Caller(Protocol):
    address: str
    budget: Budget
    ending: bool

    # From the hello.
    profile: int
    device: int
    name: str
    version: int
    is_person: bool
    is_owner: bool
    ssh_key: str

    automation: requests.Automate
    room: Room | None
    member: Member | None

    # For the outbox.
    unsent: list[bytes]
    moved_at: float
    is_unanswered: bool  # Its last move is among the `unsent`.

    @property
    def is_local(self) -> bool: ...

    @property
    def is_overheard(self) -> bool: ...

    def place(self) -> tuple[Room, Member]: ...

    def send(self, message: replies.Reply) -> None:
        """Once all that it may tell of is stored."""

    def transmit(self, frames: list[bytes]) -> None:
        """At once."""

    def ping(self) -> None: ...

    def end(self, why: Mistake, about: str = "") -> None:
        """Says why, and hangs up once that is sent."""

    def hang_up(self, why: Mistake) -> None:
        """The same at once, for when the outbox has stopped."""

    def tick(self) -> None:
        """Called once a second."""
