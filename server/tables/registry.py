"""What a room does for each kind of request, behind the one guard that also decides its offer."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeVar

from president.protocol.requests import Request
from president.server.limits import Refused
from president.server.tables.game import Game
from president.server.tables.member import Member
from president.server.tables.room import Room
from president.words import Phrase

R = TypeVar("R", bound=Request)
# A host may do all that those after it may. A deputy acts while the host is offline.
Role = Literal["owner", "host", "deputy", "member", "screen"]

COMMANDS: dict[type, type["Command[Any]"]] = {}


@dataclass(slots=True)
class Command(Generic[R]):
    """One member's request. A subclass names its request as `kind=`."""

    room: Room
    member: Member
    request: R

    kind: ClassVar[Callable[..., Any]]
    needs: ClassVar[Role] = "member"
    # What follows it: the room is settled and stored, or only settled, or neither as a rule.
    aftermath: ClassVar[Literal["stored", "settled", ""]] = "stored"
    is_chat: ClassVar[bool] = False

    def __init_subclass__(cls, kind: type | None = None) -> None:
        if kind:
            cls.kind, COMMANDS[kind] = kind, cls

    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[R]:
        """The requests of this kind that are offered, if they pass `check`."""
        return [cls.kind()]

    def check(self) -> None:
        """Raises `Refused`, and changes nothing."""

    def effect(self) -> Phrase | None:
        """What a member should know before they ask for it."""
        return None

    def carry_out(self) -> None:
        """Text that a member wrote may still be refused, before anything changes."""
        raise NotImplementedError

    @property
    def game(self) -> Game:
        """The member's own."""
        require(self.room.games, "not-started")
        return self.room.games[self.member.table]

    def named(self, id: int) -> Member:
        """Someone who has not left."""
        member = self.room.guests.with_id(id)
        if member is None or not member.is_present:
            raise Refused("no-such-member")
        return member

    def require_shared(self) -> None:
        require(not self.room.settings.solo, "solo", "shared-only")

    def require_no_practice(self) -> None:
        require(not self.room.is_set_piece, "solo", "practice")


def require(condition: object, code: str, case: str = "", **args: str) -> None:
    if not condition:
        raise Refused(code, case, **args)


def has_role(room: Room, member: Member, role: Role) -> bool:
    if role == "owner":
        return member.is_owner and member.is_person
    if role in ("member", "screen"):
        return role == "screen" or member.kind != "screen"
    return member.id == room.guests.host_id or (role == "deputy" and member is room.guests.deputy)
