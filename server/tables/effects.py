"""What a room asks of the world, in answer to one command."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from president.protocol.replies import Reply
from president.server.tables.credit import Settlement
from president.server.tables.member import Member, Recipient

NEVER = float("inf")

# For the journal: a table's rung, what kind of step it took, and that step as a record has it.
Step = tuple[int, int, Sequence[Any]]
FORCED_MOVE, OWN_CHOICE, MADE_FOR_THEM, DEAL = range(4)


class Effects(Struct):
    """Nothing in `messages` may be sent before all that is to be stored has been."""

    messages: list[tuple[Sequence[Recipient], Reply]] = []
    steps: list[Step] = []
    save: bool = False  # The room's whole state is to be stored.
    settlements: tuple[Settlement, ...] = ()
    wake_at: float = NEVER  # An earlier request to be woken still stands.
    # Who each connection now is. None is for one that is no longer in the room.
    bindings: tuple[tuple[Recipient, Member | None], ...] = ()
    probes: Sequence[Recipient] = ()  # To be pinged.
    # Slow work for another thread. Each gives an event for the room.
    thoughts: tuple[Callable[[], object], ...] = ()
    was_expected: bool = False  # The room was waiting for this command, so it is not rationed.
