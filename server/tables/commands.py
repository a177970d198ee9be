"""The way into a room: a member's request or an event, and the time, in; effects out."""

from msgspec import Struct

from president.protocol import requests
from president.server.limits import Refused
from president.server.tables import (
    arrivals,
    flow,
    guest_commands,
    match_commands,
    news,
    nights,
    people_commands,
    persons,
    practice,
    standing,
)
from president.server.tables.effects import Effects
from president.server.tables.game import BotDecided, Game, HandListed
from president.server.tables.member import Member
from president.server.tables.registry import COMMANDS, has_role
from president.server.tables.room import Daily, Kept, Room
from president.server.tables.settling import settle
from president.server.tables.trial import Judged

__all__ = ["COMMANDS", "guest_commands", "match_commands", "people_commands"]


class Ponged(Struct, frozen=True):
    """A person can be reached, so whoever has run out of time has only themselves to blame."""


class Automated(Struct, frozen=True):
    member: Member
    automation: requests.Automate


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


class Hinted(Struct, frozen=True):
    game: Game
    player: int


class DailyBegun(Struct, frozen=True):
    daily: Daily


class Archived(Struct, frozen=True):
    table: int
    match_id: int


class AboutAProfile(Struct, frozen=True):
    profile: int


class ProfilesMerged(AboutAProfile, frozen=True):
    into: int


class Renamed(AboutAProfile, frozen=True):
    name: str


class OwnerChanged(AboutAProfile, frozen=True):
    is_owner: bool
    device: int  # 0 is all of them.


class Expelled(AboutAProfile, frozen=True):
    """Banned or deleted."""


class SetUp(Struct, frozen=True):
    """A standing table, from the server's file. If a night is under way, it is for the next."""

    kept: Kept


def obey(room: Room, member: Member, request: object, now: float) -> Effects:
    """Raises `Mistake`, having changed nothing."""
    room.context.now = now
    if type(request) is requests.Play:  # Offered by an `ask`, and judged by the engine.
        flow.take_answer(room, member, request.seq, request.move)
        return _conclude(room)
    command = COMMANDS[type(request)](room, member, request)
    if not has_role(room, member, command.needs):
        lacking = "not-owner" if command.needs == "owner" else "not-host"
        raise Refused("not-seated" if member.kind == "screen" else lacking)
    try:
        command.check()
    except Refused:
        if type(request) is requests.Ready:  # It can cross with the deal that it asks for.
            return Effects()
        raise
    command.carry_out()
    if command.aftermath:
        room.context.changed(save=command.aftermath == "stored")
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
        case HandListed(game) if game in room.games:
            game.take_listed(event)
        case arrivals.Arrived():
            arrivals.arrive(room, event)
        case Ponged():
            for game in room.games:
                game.questions.confirm_timeouts()
        case Automated(member, automation):
            member.automation = automation
            for game in room.games_in_play:
                game.questions.reconsider()
        case Dropped(member):
            news.disconnect(room, member)
        case Archived(table, match_id):
            # After a restart, the match at that table is already the next.
            if table < len(room.games) and room.games[table].match.ending:
                room.games[table].notes.stored_as = match_id
            context.changed()
        case practice.PositionReached(match):
            flow.set_up(room, match)
        case Judged():
            practice.take_judgement(room, event)
        case Hinted(game, player):
            practice.note_hint(room, game, player)
        case DailyBegun(daily):
            room.daily = daily
            flow.start(room, fill=True)
        case Tidied():
            arrivals.end_night_if_lapsed(room)
            nights.follow(room)
            if not room.closed:
                arrivals.expire(room)
        case Discarded():
            flow.close(room)
        case Resumed():
            arrivals.end_night_if_lapsed(room)
            for game in room.games_in_play:
                game.questions.reconsider(afresh=True)
            context.changed(save=False)
        case ProfilesMerged(old, new):
            persons.relabel(room, old, new)
        case Renamed(profile, name):
            persons.rename(room, profile, name)
        case OwnerChanged(profile, is_owner, device):
            for member in room.guests:
                if member.profile == profile and device in (0, member.device):
                    member.is_owner = is_owner
            context.changed()
        case Expelled(profile):
            arrivals.expel(room, profile)
        case SetUp(kept):
            room.kept, room.password_digest = kept, kept.password_digest
            context.changed()
            if room.night_began is None and room.stage != "playing":
                standing.reset(room)
        case Faulted():
            room.held = "fault"
            for game in room.games:
                game.questions.recall_work()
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
    if room.guests.next_change_of_role <= context.now or room.stage == "over":
        context.changed(save=False)
    else:
        context.wake_by(room.guests.next_change_of_role)


def _conclude(room: Room) -> Effects:
    context = room.context
    # With a match just finished, the news waits for `Archived`, so that it can name the match.
    while context.is_unsettled and not (room.closed or context.effects.finished):
        settle(room)
        flow.go_on(room)
    effects, context.effects = context.effects, Effects()
    return effects
