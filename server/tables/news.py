"""Works out what follows from a change to a room, and tells everyone, in the order they need it."""

from typing import Literal

from president.protocol import replies
from president.server.tables import seating, waiting
from president.server.tables.context import Audience
from president.server.tables.descriptions import table_info
from president.server.tables.member import Member
from president.server.tables.room import Room
from president.server.tables.standings import standings
from president.words import Phrase, english, phrase

Parting = Literal["left", "removed", "closed", "replaced"]


def catch_up(room: Room) -> None:
    """Fills seats, pauses or resumes, and settles who is host. Then tells everyone: the table
    first, then any snapshot, and only then a question.
    """
    context = room.context
    take_attendance(room)
    if not room.position:
        seating.fill_seats(room)
    audiences = take_attendance(room)
    was_paused, pause = context.paused, room.held or ("empty" if room.is_deserted else "")
    context.paused = pause if room.stage == "playing" else ""
    room.guests.review_host()
    context.is_stale = False
    for audience in audiences:
        if audience.members:
            audience.tell(replies.Table(table_info(room, audience.rung)))
    to_show, room.to_show = room.to_show, {}
    for game in room.games:
        for member in game.audience.members:
            if member in to_show:
                game.show(member, room.matches_begun)
    for game in room.games_in_play:
        game.questions.reconsider(afresh=bool(was_paused) and not context.paused)
    context.wake_by(min(room.guests.host_lapses_at, waiting.patience_ends_at(room)))


def take_attendance(room: Room) -> list[Audience]:
    context = room.context
    online = [it for it in room.guests if it.connection and it.place != "knocking"]
    context.everyone = [member.connection for member in online]
    context.people = [it.connection for it in online if it.is_person and it.takes_part]
    context.paced = any(member.kind != "program" for member in online)
    audiences = [game.audience for game in room.games] or [Audience(context, 0)]
    for audience in audiences:
        audience.gather(online)
    return audiences


def greet(room: Room, member: Member) -> None:
    """Tells a connection who it is here, and what it has missed."""
    context = room.context
    context.effects.bindings += ((member.connection, member),)
    if member.place == "knocking":
        context.tell(member, replies.Knocked(room.code))
    else:
        context.tell(member, replies.Joined(room.code, member.id))
        for said in context.chat:
            context.tell(member, said)
        if (tonight := standings(room.guests)).rows:
            context.tell(member, tonight)
        room.to_show[member] = None
    context.changed(save=False)


def dismiss(room: Room, member: Member, parting: Parting, why: Phrase | None = None) -> None:
    why = why or phrase(f"left.{parting}")
    room.context.tell(member, replies.Left(parting, english(why), why))
    disconnect(room, member)


def disconnect(room: Room, member: Member) -> None:
    if member.connection:
        context = room.context
        context.effects.bindings += ((member.connection, None),)
        member.connection, member.dropped_at = None, context.now
        context.changed(save=False)
        take_attendance(room)


def announce_standings(room: Room) -> None:
    context = room.context
    if context.paced and not room.position:
        context.effects.messages.append((context.everyone, standings(room.guests)))
