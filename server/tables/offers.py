"""What each member may do now, found by asking the guards that would refuse it."""

from collections.abc import Iterator

from president.protocol.replies import Offer, Offers
from president.server.limits import Refused
from president.server.tables.member import Member
from president.server.tables.registry import COMMANDS, has_role
from president.server.tables.room import Room

_FIRST_VERSION_WITH_OFFERS = 2


def offers_to(room: Room, member: Member) -> Offers:
    return Offers(tuple(_passing(room, member)), room.allows_hints, room.may_guard(member))


def _passing(room: Room, member: Member) -> Iterator[Offer]:
    for kind in COMMANDS.values():
        for request in kind.candidates(room, member) if has_role(room, member, kind.needs) else ():
            command = kind(room, member, request)
            try:
                command.check()
            except Refused:
                continue
            yield Offer(request, command.effect())


def tell_offers(room: Room) -> None:
    """To each person whose offers have changed."""
    onlookers: dict[int, Offers] = {}  # They can be hundreds, and differ only in what they watch.
    for member in room.guests:
        if member.is_person and member.connection and member.version >= _FIRST_VERSION_WITH_OFFERS:
            view = member.table_in_view
            if (
                member.takes_part
                or member.has_played
                or member.claimed
                or member.same_as
                or member.is_owner
            ):
                offers = offers_to(room, member)
            else:
                offers = onlookers[view] = onlookers.get(view) or offers_to(room, member)
            if offers != member.offered:
                member.offered = offers
                room.context.tell(member, offers)
