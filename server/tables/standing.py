"""A standing table, which goes back to how its owners left it when a night ends."""

from msgspec import structs

from president.engine.rules import players_for, rules_from
from president.protocol.models import Settings
from president.server.tables import news, persons
from president.server.tables.member import Member
from president.server.tables.room import Kept, Room


def keep(room: Room) -> None:
    bots = [it.level for it in room.guests if it.kind == "bot" and it.is_present]
    room.kept = Kept(room.coming, room.password_digest, bots)
    for member in room.guests:
        if member.is_present and member.profile and member.place != "knocking":
            room.remember_admission(member)


def keep_settings(room: Room, member: Member, before: Settings, has_new_password: bool) -> None:
    """Only what an owner changes, and not what another host had changed before."""
    if room.kept and member.is_owner:
        old, new = structs.asdict(before), structs.asdict(room.coming)
        changes = {name: value for name, value in new.items() if value != old[name]}
        if "rules" in changes:
            changes |= {name: new[name] for name in ("rules_title", "seats")}
        kept = structs.replace(room.kept.settings, **changes)
        seats = kept.seats and players_for(rules_from(kept.rules), kept.seats)
        room.kept.settings = structs.replace(kept, seats=seats)
        if has_new_password:
            room.kept.password_digest = room.password_digest


def keep_bot(room: Room, member: Member, bot: Member) -> None:
    """After it has been added, or sent off."""
    if room.kept and member.is_owner and bot.kind == "bot":
        if bot.is_present:
            room.kept.bots.append(bot.level)
        elif bot.level in room.kept.bots:
            room.kept.bots.remove(bot.level)


def reset(room: Room) -> None:
    """Programs and screens stay, and the regulars are remembered."""
    assert room.kept
    guests = room.guests
    for other in guests.members[::-1]:  # A hand-over lasts for its night.
        if other.places_before and other.profile not in (None, other.person.profile):
            persons.swap_profiles(other.person, other)
            other.same_as, other.places_before, other.has_played = None, None, False
    for member in list(guests):
        if member.is_present and not (member.connection and member.kind in ("program", "screen")):
            news.dismiss(room, member, "closed")
            guests.move(member, "leaves")
        if member.removed_from:
            member.let_in_under = None
        member.removed_from, member.is_benched, member.away = None, False, ""
    guests.members = [it for it in guests if not it.same_as]
    guests.begin_match()
    room.games, room.held, room.next_settings, room.context.chat = [], "", None, []
    room.attended_at = None
    room.adopt(room.kept.settings)
    room.password_digest = room.kept.password_digest
    for level in room.kept.bots:
        guests.add_bot("bot", level)
    for member in guests:
        if member.connection:
            news.greet(room, member)
    room.context.changed()
