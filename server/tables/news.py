"""Who is connected to a room, and what they are told as they come and go."""

from typing import Literal, NamedTuple

from president.protocol import VERSION, replies
from president.protocol.requests import Automate
from president.server.tables.context import Audience
from president.server.tables.member import Member, Recipient
from president.server.tables.room import Room
from president.server.tables.standings import standings
from president.words import Phrase, english, phrase

Parting = Literal["left", "removed", "closed", "replaced"]


class Visit(NamedTuple):
    """What a device brings to a member. One that is offline has no `connection`."""

    connection: Recipient
    device: int = 0
    version: int = VERSION
    automation: Automate = Automate()
    is_owner: bool = False
    is_overheard: bool = False

    @classmethod
    def of(cls, member: Member) -> "Visit":
        return cls(*(getattr(member, name) for name in cls._fields))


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


def connect(room: Room, member: Member, visit: Visit) -> None:
    if visit.device != member.device:
        for game in room.games:
            game.note_hand_seen(member)
    for name, value in zip(visit._fields, visit, strict=True):
        setattr(member, name, value)
    member.dropped_at = room.context.now
    if member.connection:
        greet(room, member)
        if member.away == "dropped":
            member.away = ""
            room.context.changed()


def greet(room: Room, member: Member) -> None:
    """Tells a connection who it is here, and what it has missed."""
    context, member.offered = room.context, None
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
        take_attendance(room)
        is_last = member.is_person and room.attended_at is not None and not context.people
        room.attended_at = context.now if is_last else room.attended_at
        context.changed(save=is_last)


def announce_standings(room: Room) -> None:
    context = room.context
    if context.paced and not room.position:
        context.effects.messages.append((context.everyone, standings(room.guests)))
