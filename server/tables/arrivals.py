"""People and programs come to a room, drop, come back, and go."""

from msgspec import Struct

from president.protocol.models import MOST_PEOPLE
from president.protocol.requests import Automate
from president.server.limits import Refused
from president.server.tables import flow, news, pacing
from president.server.tables.member import Kind, Member, Recipient, Tally
from president.server.tables.room import Room
from president.words import phrase


class Arrived(Struct, frozen=True):
    """Someone who has been let in. A screen that is not `invited` asks the host first."""

    connection: Recipient
    profile: int
    name: str
    kind: Kind
    watches: bool = False
    automation: Automate = Automate()
    most_watchers: int = 500
    invited: bool = True


def is_known(room: Room, profile: int) -> bool:
    """Whether a profile has a place or points here, so that no lock or password keeps it out."""
    member = room.guests.with_profile(profile)
    if member and member.place == "removed":
        raise Refused("removed")
    return member is not None and member.place != "knocking"


def arrive(room: Room, arrival: Arrived) -> None:
    """Gives a profile its own place back, or a new one."""
    member = room.guests.with_profile(arrival.profile)
    if member and (member.kind == "screen") != (arrival.kind == "screen"):
        raise Refused("at-a-table", code=room.code)
    if member is None or not member.is_present:
        member = _find_place(room, arrival, member)
    elif member.connection is not arrival.connection:
        news.dismiss(room, member, "replaced")
    _connect(room, member, arrival.connection, arrival.automation)


def _find_place(room: Room, arrival: Arrived, earlier: Member | None) -> Member:
    guests = room.guests
    wants_seat = not arrival.watches and has_room_to_take_part(room)
    if arrival.kind == "program" and not arrival.watches and not has_seat_for_a_program(room):
        raise Refused("table-full", "seat")
    if not wants_seat:
        _make_room_to_watch(room, arrival.most_watchers)
    member = earlier or guests.add(arrival.name, arrival.kind, arrival.profile)
    if earlier:
        guests.move(member, "returns")
    if wants_seat:
        guests.move(member, "asks")
    elif not arrival.invited:
        member.place = "knocking"
    return member


def has_room_to_take_part(room: Room) -> bool:
    return len(room.guests.taking_part()) < MOST_PEOPLE


def has_seat_for_a_program(room: Room) -> bool:
    """No bot gives way to it, and it does not queue, unless a ladder will seat everyone."""
    claims = len(room.guests.holding_seats(0)) + len(room.guests.queue())
    return (claims < room.capacity or room.settings.crowd == "ladder") and has_room_to_take_part(
        room
    )


def _make_room_to_watch(room: Room, most: int) -> None:
    watchers = [member for member in room.guests if member.place in ("watching", "knocking")]
    if len(watchers) >= most:
        offline = [member for member in watchers if not member.connection]
        if not offline:
            raise Refused("table-full", "watchers")
        room.guests.move(offline[0], "leaves")


def _connect(room: Room, member: Member, connection: Recipient, automation: Automate) -> None:
    member.connection, member.automation = connection, automation
    news.greet(room, member)
    if member.away == "dropped":
        member.away = ""
        room.context.changed()


def hand_seat(room: Room, old: Member, new: Member) -> None:
    """The same person is here twice. The old place, name and points go to the new device."""
    connection = new.connection
    old.profile, new.profile, new.connection = new.profile, None, None
    old.away, old.tonight, new.tonight = "", old.tonight + new.tonight, Tally()
    room.guests.move(new, "leaves")
    room.context.changed()
    _connect(room, old, connection, new.automation)
    news.take_attendance(room)
    news.announce_standings(room)
    room.context.notice("new-device", name=old.name)


def step_away(room: Room, member: Member) -> None:
    """On purpose, but keeping the seat. Nobody waits for a clock."""
    news.dismiss(room, member, "left", phrase("left.stepped-away"))
    if room.is_disposable:
        flow.close(room)
    elif member.player is not None and room.stage == "playing" and not room.settings.solo:
        room.games[member.rung].set_away(member, "dropped")


def leave(room: Room, member: Member, removed: bool = False) -> None:
    """For good, unless they join again. Their points wait for them."""
    game = room.games[member.rung] if room.games else None
    why = None
    is_shared_match = not (room.settings.solo or (game and game.match.ending))
    if game and member.player is not None and is_shared_match and member.takes_part:
        game.notes.left_leading.discard(member.player)
        if game.is_leading(member.player):
            game.notes.left_leading.add(member.player)
            why = None if removed else phrase("left.leading")
    took_part, is_barred = member.takes_part, removed and member.kind in ("person", "program")
    news.dismiss(room, member, "removed" if removed else "left", why)
    room.guests.move(member, "is-removed" if is_barred else "leaves")
    member.away, member.ready, member.visiting = "", False, None
    if not any(it.is_person or room.opened_by_program for it in room.guests.taking_part()):
        flow.close(room)
    elif took_part:
        room.context.notice("removed" if removed else "left", name=member.name)


def expire(room: Room) -> None:
    """Lets go of what nobody has come back to."""
    now, solo, in_play = room.context.now, room.settings.solo, room.stage == "playing"
    offline = [it for it in room.guests if it.is_present and it.profile and not it.connection]
    if not offline or room.is_saved_solo_match:
        return
    is_forgotten = room.context.paused and not any(
        it.connection for it in room.guests.taking_part()
    )
    if (room.is_deserted or is_forgotten) and not solo and (in_play or room.matches_begun > 1):
        # A match in play, or a night's standings, outlasts a break for dinner.
        if now - max(it.dropped_at for it in offline) > pacing.DESERTED_ROOM_KEPT:
            flow.close(room)
        return
    for member in offline:
        kept = pacing.PROGRAMS_PLACE_KEPT if member.kind == "program" else pacing.PLACE_KEPT
        is_in_match = in_play and not solo and member.takes_part and member.player is not None
        if now - member.dropped_at > kept and not is_in_match and not room.closed:
            leave(room, member)


def merge_profiles(room: Room, old: int, new: int) -> None:
    """If both were here, the one with more at stake stays."""
    members = [it for it in room.guests if it.profile in (old, new)]
    if not any(member.profile == old for member in members):
        return
    kept = max(members, key=lambda it: (it.takes_part, it.player is not None, it.profile == new))
    for member in members:
        if member is not kept:
            if member.is_present:
                leave(room, member)
            member.profile = None
    kept.profile = new
    room.context.changed()
