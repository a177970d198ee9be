"""Someone in a room, and every way in which their place there can change."""

from dataclasses import dataclass, field
from operator import add
from typing import Any, Literal

from msgspec import Struct, structs

from president.protocol import VERSION, models
from president.protocol.models import Away
from president.protocol.replies import Offers
from president.protocol.requests import Automate

# Whatever stands for a connection. A room addresses messages to it, and never looks inside.
Recipient = Any

Kind = Literal[
    "person",
    "program",  # A bot that connects.
    "bot",  # One of the server's, which the host added.
    "filler",  # One of the server's, which makes up the numbers.
    "screen",
]
Place = Literal["seated", "queued", "resting", "watching", "knocking", "gone"]
Change = Literal[
    "knocks",
    "is-admitted",
    "asks",
    "is-called",  # To the head of the queue.
    "stops-asking",
    "sits",
    "sits-out",
    "gives-way",
    "leaves",
    "returns",
]

_CAN_ASK: dict[Change, Place] = {"asks": "queued", "is-called": "queued", "leaves": "gone"}
TRANSITIONS: dict[Place, dict[Change, Place]] = {
    "knocking": {"is-admitted": "watching", "leaves": "gone"},
    "watching": {"knocks": "knocking", "sits-out": "resting", **_CAN_ASK},
    "resting": _CAN_ASK,
    "queued": {
        "sits": "seated",
        "stops-asking": "watching",
        "sits-out": "resting",
        "is-called": "queued",
        "leaves": "gone",
    },
    "seated": {"sits-out": "resting", "gives-way": "queued", "leaves": "gone"},
    "gone": {"returns": "watching"},
}
TAKING_PART: tuple[Place, ...] = ("seated", "queued", "resting")

_NO_AUTOMATION = Automate()


class Tally(Struct):
    """A line of tonight's standings."""

    score: float = 0
    rounds: int = 0
    crowns: int = 0
    wins: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(add, structs.astuple(self), structs.astuple(other)))


class Tonight(Tally, omit_defaults=True):
    """What a member has played tonight: these totals, and on top of them each round by itself."""

    # The share of players beaten, by the match's number, its table and the round.
    shares: dict[tuple[int, int, int], float] | None = None
    won: set[tuple[int, int]] | None = None


@dataclass(slots=True, eq=False)
class Member:
    """A place belongs to a profile, not to a connection. It outlasts leaving, with the points.

    `place` is about the next deal. Who holds cards now is the game's `dealt_in`, and `away` says
    that a bot plays them. `player` is set from their first deal of a match until the next match.
    """

    id: int
    name: str
    kind: Kind
    profile: int | None = None
    level: str = ""  # Of one of the server's bots.
    place: Place = "watching"
    ticket: int = 0  # The lowest has waited longest in the queue, or sat longest.
    table: int = 0  # Their own, of a ladder's.
    player: int | None = None  # Their number in that table's match.
    away: Away = ""
    has_played: bool = False
    tonight: Tonight = field(default_factory=Tonight)
    device: int = 0  # The last to have been here.
    is_owner: bool = False  # That device is.
    let_in_under: str | None = None  # At a standing table, the digest of its password then.

    # What the host has done, with what it takes to undo that.
    is_benched: bool = False
    removed_from: Place | None = None
    has_lost_seat: bool = False  # Since the last deal.

    # See `persons.py`.
    same_as: "Member | None" = None
    places_before: tuple[Place, Place] | None = None  # Theirs and the other's, once they are one.

    # The rest is not stored.
    connection: Recipient = None
    version: int = VERSION  # Of the protocol.
    is_overheard: bool = False
    dropped_at: float = 0
    visiting: int | None = None  # Another table, which they have chosen to watch.
    ready: bool = False
    timeouts: int = 0
    automation: Automate = _NO_AUTOMATION
    claimed: "Member | None" = None  # Someone offline, who they may be.
    has_claimed: bool = False  # They say so, and have not merely been asked.
    offered: Offers | None = None

    def can(self, change: Change) -> bool:
        return change in TRANSITIONS[self.place]

    def undergo(self, change: Change) -> None:
        self.place = TRANSITIONS[self.place][change]

    @property
    def place_as_told(self) -> models.Place:
        if self.removed_from:
            return "removed"
        return "benched" if self.is_benched and self.place == "queued" else self.place

    @property
    def person(self) -> "Member":
        """The one member who stands for all that are the same person."""
        return self.same_as.person if self.same_as else self

    @property
    def is_person(self) -> bool:
        return self.kind == "person"

    @property
    def is_house_bot(self) -> bool:
        return self.kind in ("bot", "filler")

    @property
    def is_present(self) -> bool:
        """They have not left, though they may be offline."""
        return self.place != "gone"

    @property
    def takes_part(self) -> bool:
        """A person or a program that has come to play."""
        return self.place in TAKING_PART and not self.is_house_bot

    @property
    def decides(self) -> bool:
        """Whether their decisions are theirs to make, and not a bot's of the server."""
        return self.kind in ("person", "program") and not self.away and self.place != "gone"

    @property
    def table_in_view(self) -> int:
        return self.table if self.visiting is None else self.visiting
