"""The way into a room: a member's request or an event, and the time, in; effects out."""

from msgspec import Struct

from president.server.limits import Refused
from president.server.tables import arrivals, flow, guest_commands, host_commands, news
from president.server.tables.effects import Effects
from president.server.tables.game import BotDecided
from president.server.tables.member import Member
from president.server.tables.registry import COMMANDS
from president.server.tables.room import Room

__all__ = ["COMMANDS", "guest_commands", "host_commands"]


class Dropped(Struct, frozen=True):
    """The connection is gone, but the place is kept."""

    member: Member


class Woken(Struct, frozen=True):
    """The time has come that the room asked for."""

    due: float


class Tidied(Struct, frozen=True):
    """Now and then: let go of what nobody has come back to."""


class Discarded(Struct, frozen=True):
    """A solo table with nothing to resume, whose player is sitting down elsewhere."""


class Resumed(Struct, frozen=True):
    """The server has been stopped, stalled or asleep, and nobody's clock is to suffer for it."""


class Faulted(Struct, frozen=True):
    """The last command raised something unexpected."""


class Archived(Struct, frozen=True):
    rung: int
    match_id: int


class ProfilesMerged(Struct, frozen=True):
    old: int
    new: int


def obey(room: Room, member: Member, request: object, now: float) -> Effects:
    """Raises `Mistake`, having changed nothing."""
    room.context.now = now
    function, needs = COMMANDS[type(request)]
    if needs != "screen" and member.kind == "screen":
        raise Refused("not-seated")
    if needs in ("host", "deputy"):
        is_deputy = needs == "deputy" and member is room.guests.deputy
        if member.id != room.guests.host_id and not is_deputy:
            raise Refused("not-host")
    function(room, member, request)
    return _conclude(room)


def react(room: Room, event: object, now: float) -> Effects:
    """Only `Arrived` can be refused."""
    context = room.context
    context.now = now
    match event:
        case Woken(due):
            context.now = max(now, due)  # A timer may fire a hair early.
            _wake(room)
        case BotDecided(game, question, action) if game in room.games:
            before = game.seq
            game.take_bots_answer(question, action)
            flow.after_step(room, game, before)
        case arrivals.Arrived():
            arrivals.arrive(room, event)
        case Dropped(member):
            news.disconnect(room, member)
        case Archived(rung, match_id):
            # After a restart, the match at that table is already the next.
            if rung < len(room.games) and room.games[rung].match.ending:
                room.games[rung].notes.stored_as = match_id
            context.changed()
        case flow.PositionReached(match):
            flow.set_up(room, match)
        case Tidied():
            arrivals.expire(room)
        case Discarded():
            flow.close(room)
        case Resumed():
            for game in room.games_in_play:
                game.questions.reconsider(afresh=True)
            context.changed(save=False)
        case ProfilesMerged(old, new):
            arrivals.merge_profiles(room, old, new)
        case Faulted():
            room.held = "fault"
            for game in room.games:
                game.forget_thoughts()
            context.explain("fault")
            context.changed()
    return _conclude(room)


def _wake(room: Room) -> None:
    context = room.context
    for game in [] if context.paused else room.games_in_play:
        before = game.seq
        if question := game.questions.most_urgent():
            game.fall_due(question)
            flow.after_step(room, game, before)
        elif game.questions.deal_at <= context.now:
            flow.deal(room, game)
        context.wake_by(game.questions.next_due())
    if room.guests.host_lapses_at <= context.now or room.stage == "over":
        context.changed(save=False)
    else:
        context.wake_by(room.guests.host_lapses_at)


def _conclude(room: Room) -> Effects:
    context = room.context
    # With a match just settled, the news waits for `Archived`, so that it can name the match.
    while context.is_stale and not (room.closed or context.effects.settlements):
        news.catch_up(room)
        flow.go_on(room)
    return context.take_effects()
