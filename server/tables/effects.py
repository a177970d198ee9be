"""What a room asks of the world, in answer to one command."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from president.protocol.replies import Reply
from president.server.tables.credit import Finished
from president.server.tables.member import Member, Recipient, Tonight
from president.server.tables.trial import PuzzleTried

NEVER = float("inf")

# For the journal: a table's number, what kind of step it took, and that step as a record has it.
Step = tuple[int, int, Sequence[Any]]
FORCED_MOVE, OWN_CHOICE, MADE_FOR_THEM, DEAL = range(4)


class Work(Struct, frozen=True):
    """Too slow for the reactor. It gives an event for the room, if it is still wanted by then."""

    do: Callable[[], object]
    is_wanted: Callable[[], bool] = lambda: True


class NightLine(Struct, frozen=True):
    profile: int
    programs_name: str  # A person's is their profile's.
    played: Tonight


class NightRecord(Struct, frozen=True):
    code: str
    began: float
    is_standing: bool
    is_on: bool
    lines: list[NightLine]


class Effects(Struct):
    """Nothing in `messages` may be sent before all that is to be stored has been."""

    messages: list[tuple[Sequence[Recipient], Reply]] = []
    steps: list[Step] = []
    save: bool = False  # The room's whole state is to be stored.
    finished: tuple[Finished, ...] = ()
    nights: tuple[NightRecord, ...] = ()
    puzzle_tried: PuzzleTried | None = None
    merges: tuple[tuple[int, int], ...] = ()  # Of one profile into another.
    wake_at: float = NEVER  # An earlier request to be woken still stands.
    # Who each connection now is. None is for one that is no longer in the room.
    bindings: tuple[tuple[Recipient, Member | None], ...] = ()
    probes: Sequence[Recipient] = ()  # To be pinged.
    letters: tuple[tuple[int, Reply], ...] = ()  # For a device, if it is online and at no table.
    work: tuple[Work, ...] = ()
    was_expected: bool = False  # The room was waiting for this command, so it is not rationed.
