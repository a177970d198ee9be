"""A standing table, which goes back to how its owners left it when a night ends."""

from msgspec import structs

from president.protocol.models import Settings
from president.server.tables import news
from president.server.tables.member import Member
from president.server.tables.room import Kept, Room


def keep(room: Room) -> None:
    bots = [it.level for it in room.guests if it.kind == "bot" and it.is_present]
    room.kept = Kept(room.coming, room.password_digest, bots)
    for member in room.guests:
        if member.is_present and member.profile and member.place != "knocking":
            member.let_in_under = room.password_digest


def keep_settings(room: Room, member: Member, before: Settings, has_new_password: bool) -> None:
    """Only what an owner changes, and not what another host had changed before."""
    if room.kept and member.is_owner:
        old, new = structs.asdict(before), structs.asdict(room.coming)
        changes = {name: value for name, value in new.items() if value != old[name]}
        if changes.keys() & {"rules", "seats"}:  # They have to suit each other.
            changes |= {name: new[name] for name in ("rules", "rules_title", "seats")}
        room.kept.settings = structs.replace(room.kept.settings, **changes)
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
    for member in list(guests):
        if member.places_before and member.profile:  # A hand-over lasts for its night.
            person = member.person
            person.profile, person.let_in_under = member.profile, member.let_in_under
        if member.is_present and not (member.connection and member.kind in ("program", "screen")):
            news.dismiss(room, member, "closed")
            guests.move(member, "leaves")
        if member.removed_from:
            member.let_in_under = None
        member.removed_from, member.is_benched, member.away = None, False, ""
    guests.members = [it for it in guests if not it.same_as]
    guests.begin_match()
    room.games, room.held, room.next_settings, room.context.chat = [], "", None, []
    room.adopt(room.kept.settings)
    room.password_digest = room.kept.password_digest
    for level in room.kept.bots:
        guests.add_bot("bot", level)
    for member in guests:
        if member.connection:
            news.greet(room, member)
    room.context.changed()
