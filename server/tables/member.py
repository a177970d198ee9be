"""Someone in a room, and every way in which their place there can change."""

from dataclasses import dataclass, field
from operator import add
from typing import Any, Literal

from msgspec import Struct, structs

from president.protocol.models import Away, Place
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
Change = Literal[
    "asks",
    "stops-asking",
    "sits",
    "sits-out",
    "gives-way",
    "is-benched",
    "is-called",
    "is-admitted",
    "is-removed",
    "leaves",
    "returns",
]

_CAN_GO: dict[Change, Place] = {"leaves": "gone", "is-removed": "removed"}
_CAN_ASK: dict[Change, Place] = {"asks": "queued", "is-called": "queued"}
TRANSITIONS: dict[Place, dict[Change, Place]] = {
    "knocking": {"is-admitted": "watching", **_CAN_GO},
    "watching": {**_CAN_ASK, **_CAN_GO},
    "resting": {**_CAN_ASK, **_CAN_GO},
    "queued": {
        "sits": "seated",
        "stops-asking": "watching",
        "sits-out": "resting",
        "is-benched": "benched",
        "is-called": "queued",
        **_CAN_GO,
    },
    "seated": {"sits-out": "resting", "gives-way": "queued", "is-benched": "benched", **_CAN_GO},
    "benched": {"is-called": "queued", "sits-out": "resting", **_CAN_GO},
    "gone": {"returns": "watching", "is-removed": "removed"},
    "removed": {"is-admitted": "gone"},
}

_LEFT = ("gone", "removed")
_NO_AUTOMATION = Automate()


class Tally(Struct):
    """What tonight's standings have for one member."""

    score: float = 0
    rounds: int = 0
    crowns: int = 0
    wins: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(add, structs.astuple(self), structs.astuple(other)))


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
    ticket: int = 0  # The lowest in the queue has waited longest.
    rung: int = 0  # Their own table.
    player: int | None = None  # Their number in that table's match.
    away: Away = ""
    has_played: bool = False
    tonight: Tally = field(default_factory=Tally)

    # The rest is not stored.
    connection: Recipient = None
    dropped_at: float = 0
    visiting: int | None = None  # Another table, which they have chosen to watch.
    ready: bool = False
    timeouts: int = 0
    automation: Automate = _NO_AUTOMATION

    def can(self, change: Change) -> bool:
        return change in TRANSITIONS[self.place]

    def undergo(self, change: Change) -> None:
        self.place = TRANSITIONS[self.place][change]

    @property
    def is_person(self) -> bool:
        return self.kind == "person"

    @property
    def is_house_bot(self) -> bool:
        return self.kind in ("bot", "filler")

    @property
    def is_present(self) -> bool:
        """They have not left, though they may be offline."""
        return self.place not in _LEFT

    @property
    def takes_part(self) -> bool:
        """A person or a program that has come to play."""
        return self.place in ("seated", "queued", "benched", "resting") and not self.is_house_bot

    @property
    def decides(self) -> bool:
        """Whether their decisions are theirs to make, and not a bot's of the server."""
        return self.kind in ("person", "program") and not self.away and self.place not in _LEFT

    @property
    def rung_in_view(self) -> int:
        return self.rung if self.visiting is None else self.visiting
