"""Who sits where, as people and bots come to a table and go."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING, Literal

from president.engine.round import RESTING
from president.protocol import replies
from president.protocol.text import LONGEST_NAME
from president.server.limits import Refused
from president.server.member import Member
from president.server.questions import STAND_IN

if TYPE_CHECKING:
    from president.server.net.session import Session
    from president.server.table import Table


def admit(table: Table, session: Session, watch: bool) -> None:
    """Gives a profile its own place back, or a new one."""
    member = table.member_of(session.profile)
    is_new = member is None
    if member is None:
        member = _place(table, session, watch)
        others = (it for it in table.dropped_watchers if it.profile != session.profile)
        table.dropped_watchers = tuple(others)
    elif member.session and member.session is not session:
        detach(member, "replaced", "You joined this table from somewhere else.")
    member.session = session
    session.table, session.member = table, member
    if member.away == "dropped":
        member.away = ""
    session.send(replies.Joined(table.code, member.id))
    table.changed(stored=is_new and member in table.seats)
    session.send(replies.Table(table.info()))
    for said in table.chat:
        session.send(said)
    if table.game:
        table.game.show(member)
    if is_new and member in table.seats and len(table.seats) > 1:
        table.notice(f"{member.name} sat down.")
    table.go_on_if_all_are_ready()


def _place(table: Table, session: Session, watch: bool) -> Member:
    member = new_member(table, session.name, profile=session.profile, bot=session.bot)
    between_matches = table.stage != "playing"
    has_room = len(table.seats) < table.capacity or (table.free_seats and not member.bot)
    if not watch and between_matches and has_room:
        _seat(table, member)
    elif member.bot and not watch:
        raise Refused("table-full", "That table has no empty seat.")
    elif len(table.watchers) >= table.server.limits.watchers_per_table:
        raise Refused("table-full", "That table has no room for more watchers.")
    else:
        member.wants_seat = not watch
        table.watchers.append(member)
    return member


def new_member(
    table: Table, name: str, profile: int | None = None, level: str = "", bot: bool = False
) -> Member:
    taken = {member.name.casefold() for member in table.members()}
    numbered = (f"{name[: LONGEST_NAME - 4]} {number}" for number in count(2))
    if name.casefold() in taken:
        name = next(it for it in numbered if it.casefold() not in taken)
    table.last_member_id += 1
    return Member(table.last_member_id, name, profile, level, bot)


def _seat(table: Table, member: Member) -> None:
    """Takes an empty seat, or else the last of the server's bots'."""
    if table.stage != "playing" and len(table.seats) < table.capacity:
        table.seats.append(member)
    else:
        _replace(table, [it for it in table.seats if it.level][-1], member)
    member.wants_seat = False
    table.server.lobby.hold_seat(member, table)


def _replace(table: Table, old: Member, new: Member) -> None:
    table.seats[table.seats.index(old)] = new
    if table.game and table.stage == "playing" and old.player is not None:
        table.game.replace(old.player, new)


def seat_watchers(table: Table) -> None:
    """Seats those who wait for one, if no hand is in play."""
    game = table.game
    if game and game.match.round.phase not in RESTING:
        return
    waiting = [member for member in table.watchers if member.wants_seat][: table.free_seats]
    for member in waiting:
        table.watchers.remove(member)
        _seat(table, member)
        table.notice(f"{member.name} took a seat.")
    if waiting:
        table.changed()
        if game and table.stage == "playing":
            game.match.players = tuple(member.name for member in game.seats)
            for member in table.members():
                game.show(member)


def drop(table: Table, member: Member) -> None:
    """The connection is gone, but a seat is kept."""
    detach(member)
    member.dropped_at = table.server.clock.seconds()
    if member in table.watchers:
        table.watchers.remove(member)
        kept = table.dropped_watchers[-table.server.limits.watchers_per_table :]
        table.dropped_watchers = (*kept, member)
    table.changed(stored=False)


def remove(table: Table, member: Member, reason: Literal["left", "removed"]) -> None:
    message = "You left the table." if reason == "left" else "The host removed you."
    detach(member, reason, message)
    if member in table.watchers:
        table.watchers.remove(member)
        table.changed(stored=reason == "removed")
        return
    table.server.lobby.release_seat(member, table)
    if table.stage == "playing":
        table.last_member_id += 1
        _replace(table, member, Member(table.last_member_id, member.name, level=STAND_IN))
    else:
        table.seats.remove(member)
    keeps_it_open = (it for it in table.seats if it.is_person or (it.bot and table.opened_by_bot))
    if not any(keeps_it_open):
        table.close()
        return
    table.changed()
    if not member.level:
        table.notice(f"{member.name} {'left' if reason == 'left' else 'was removed'}.")
    seat_watchers(table)
    table.go_on_if_all_are_ready()


def detach(
    member: Member,
    reason: Literal["left", "removed", "closed", "replaced"] | None = None,
    message: str = "",
) -> None:
    if session := member.session:
        member.session = session.table = session.member = None
        if reason:
            session.send(replies.Left(reason, message))
