"""People and programs come to a room, drop, come back, and go."""

from msgspec import Struct

from president.protocol import OLDEST_VERSION
from president.protocol.models import MOST_PEOPLE
from president.protocol.text import skeleton
from president.server.limits import Refused
from president.server.tables import flow, news, nights, pacing, persons
from president.server.tables.member import Kind, Member
from president.server.tables.room import Room
from president.words import phrase


class Arrived(Struct, frozen=True):
    """Someone who has been let in. A screen that is not `invited` asks the host first."""

    visit: news.Visit
    profile: int
    name: str
    kind: Kind
    watches: bool = False
    most_watchers: int = 500
    invited: bool = True


def is_known(room: Room, profile: int, as_screen: bool = False) -> bool:
    """Whether a profile has a place or points here, so that no lock or password keeps it out."""
    members = room.guests.with_profile(profile)
    if any(it.removed_from for it in members) and not any(it.takes_part for it in members):
        raise Refused("removed")  # One who has linked to a removed profile finishes the round.
    if room.kept:
        members = [it for it in members if it.is_present or it.let_in_under == room.password_digest]
    return any(it.place != "knocking" and (as_screen or it.kind != "screen") for it in members)


def arrive(room: Room, arrival: Arrived) -> None:
    """Gives a profile its own place back, or a new one."""
    room.check_playable_by(arrival.visit.version)
    member = _earlier_place(room, arrival)
    if member is None or not member.is_present:
        member = _find_place(room, arrival, member)
    elif member.connection is not arrival.visit.connection:
        news.dismiss(room, member, "replaced")
    news.connect(room, member, arrival.visit)
    member.is_benched &= not member.is_owner


def _earlier_place(room: Room, arrival: Arrived) -> Member | None:
    """A profile that has just been linked can have two, until the round ends."""
    is_screen = arrival.kind == "screen"
    own = [
        m for m in room.guests.with_profile(arrival.profile) if (m.kind == "screen") == is_screen
    ]
    safe = [member for member in own if persons.may_show(room, member, arrival.visit.device)]
    if own and not safe:
        raise Refused("in-play", "two-hands")
    return max(safe, key=lambda it: (room.is_holding_cards(it), not it.same_as), default=None)


def _find_place(room: Room, arrival: Arrived, earlier: Member | None) -> Member:
    guests = room.guests
    is_stranger = not (earlier and (earlier.has_played or earlier.same_as))
    namesake = _offline_namesake(room, arrival) if is_stranger and not arrival.watches else None
    is_asked = namesake is not None and arrival.visit.version > OLDEST_VERSION
    wants_seat = not (arrival.watches or is_asked) and has_room_to_take_part(room)
    if arrival.kind == "program" and not arrival.watches and not has_seat_for_a_program(room):
        raise Refused("table-full", "seat")
    if not wants_seat:
        _make_room_to_watch(room, arrival.most_watchers)
    member = earlier or guests.add(arrival.name, arrival.kind, arrival.profile)
    # A client that cannot ask "Is that you?" is seated, and the name stands for a yes.
    member.claimed, member.has_claimed = namesake, not is_asked
    if earlier:
        member.removed_from = None  # Only an owner gets this far.
        guests.move(member, "returns")
        if room.kept and member.player is None:
            guests.rename(member, arrival.name)
    if wants_seat:
        guests.move(member, "asks")
    elif not arrival.invited:
        guests.move(member, "knocks")
    if arrival.invited:
        room.remember_admission(member)
    return member


def _offline_namesake(room: Room, arrival: Arrived) -> Member | None:
    if arrival.kind != "person":
        return None
    name = skeleton(arrival.name)
    absent = (it for it in room.guests if it.takes_part or it.has_played)
    return next(
        (it for it in absent if persons.can_be_claimed(it) and skeleton(it.name) == name), None
    )


def has_room_to_take_part(room: Room) -> bool:
    return len(room.guests.taking_part()) < MOST_PEOPLE


def has_seat_for_a_program(room: Room) -> bool:
    """No bot gives way to it, and it does not queue, unless a ladder will seat everyone."""
    claims = len(room.guests.holding_seats(0)) + len(room.guests.queue())
    is_free = claims < room.capacity or room.settings.crowd == "ladder"
    return is_free and has_room_to_take_part(room)


def _make_room_to_watch(room: Room, most: int) -> None:
    watchers = [member for member in room.guests if member.place in ("watching", "knocking")]
    if len(watchers) >= most:
        offline = [member for member in watchers if not member.connection]
        if not offline:
            raise Refused("table-full", "watchers")
        room.guests.move(offline[0], "leaves")


def step_away(room: Room, member: Member) -> None:
    """On purpose, but keeping the seat. Nobody waits for a clock."""
    news.dismiss(room, member, "left", phrase("left.stepped-away"))
    if room.is_disposable:
        flow.close(room)
    elif member.player is not None and room.stage == "playing" and not room.settings.solo:
        room.games[member.table].set_away(member, "dropped")


def would_leave_leading(room: Room, member: Member) -> bool:
    if room.settings.solo or member.player is None or not member.takes_part:
        return False
    game = room.games[member.table]
    return not game.match.ending and game.is_leading(member.player)


def leave(room: Room, member: Member, removed: bool = False) -> None:
    """For good, unless they join again. Their points wait for them."""
    took_part, is_leading = member.takes_part, would_leave_leading(room, member)
    if member.player is not None and took_part:
        leavers = room.games[member.table].notes.left_leading
        (leavers.add if is_leading else leavers.discard)(member.player)
    why = phrase("left.leading") if is_leading and not removed else None
    news.dismiss(room, member, "removed" if removed else "left", why)
    if removed and member.kind in ("person", "program"):
        member.removed_from, member.has_lost_seat = member.place, member.place == "seated"
    room.guests.move(member, "leaves")
    member.away, member.ready, member.visiting, member.claimed = "", False, None, None
    if took_part:
        room.context.notice("removed" if removed else "left", name=member.name)
    staying = room.guests.taking_part()
    if room.kept and not any(it.is_person for it in staying):
        room.held = ""
        flow.cut_all_short(room)
    elif not any(it.is_person or room.opened_by_program for it in staying):
        flow.close(room)


def expel(room: Room, profile: int) -> None:
    for member in room.guests:
        if member.profile == profile and member.places_before:  # Their seat is now another's.
            member.profile, member.name = None, member.person.name
            room.context.changed()
    for member in room.guests.with_profile(profile):
        if member.is_present and not room.closed:
            leave(room, member)


def end_night_if_lapsed(room: Room) -> None:
    """A match in play is kept for longer, and goes on in another night."""
    unattended = nights.unattended_for(room)
    if unattended < pacing.NIGHT_KEPT:
        return
    if room.kept:
        is_in_use = room.stage == "playing" and unattended < pacing.DESERTED_ROOM_KEPT
    else:
        is_in_use = room.stage == "playing" or room.opened_by_program
    if not is_in_use:
        flow.close(room)
    elif room.night_began is not None:
        nights.end(room)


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
