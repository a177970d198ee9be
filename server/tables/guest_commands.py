"""What anyone in a room can ask for."""

from president.engine.actions import LastRound
from president.protocol import replies, requests
from president.protocol.models import Decree
from president.protocol.text import LONGEST_CHAT, harmless
from president.server.limits import Refused
from president.server.tables import arrivals, flow
from president.server.tables.game import Game
from president.server.tables.member import Member
from president.server.tables.registry import command
from president.server.tables.room import Room


def game_of(room: Room, member: Member) -> Game:
    if not room.games:
        raise Refused("not-started")
    return room.games[member.rung]


@command(requests.Play)
@command(requests.Choose)
def _act(room: Room, member: Member, request: requests.Play | requests.Choose) -> None:
    action = request.move if isinstance(request, requests.Play) else request.choice
    game = game_of(room, member)
    before = game.seq
    game.answer(member, request.seq, action)
    flow.after_step(room, game, before)
    if type(action) is LastRound:
        flow.share_last_round(room, member)


@command(requests.Ready)
def _ready(room: Room, member: Member, request: requests.Ready) -> None:
    game = game_of(room, member)
    if member.takes_part and game.is_resting and not member.ready:
        member.ready = room.context.effects.was_expected = True
        if member.away:
            game.set_away(member, "")
        if room.context.paced:
            room.context.changed(save=False)
        else:  # Programs have no use for each other's ticks.
            flow.go_on(room)


@command(requests.Leave, needs="screen")
def _leave(room: Room, member: Member, request: requests.Leave) -> None:
    (arrivals.step_away if request.keep_seat else arrivals.leave)(room, member)


@command(requests.Pong, needs="screen")
def _pong(room: Room, member: Member, request: requests.Pong) -> None:
    """A person can be reached, so whoever has run out of time has only themselves to blame."""
    if member.is_person:
        for game in room.games:
            game.questions.confirm_timeouts()


@command(requests.SetAway)
def _set_away(room: Room, member: Member, request: requests.SetAway) -> None:
    game = game_of(room, member)
    if member.player is None:
        raise Refused("not-seated")
    game.set_away(member, "asked" if request.away else "")
    if request.away:
        room.to_show[member] = None  # Withdraws what they were asked.


@command(requests.WantSeat)
def _want_seat(room: Room, member: Member, request: requests.WantSeat) -> None:
    guests = room.guests
    if room.settings.solo:
        raise Refused("solo", "shared-only")
    if not request.wanted:
        has_a_stake = member.has_played or member.id == guests.host_id
        if member.can("stops-asking") and not has_a_stake:
            guests.move(member, "stops-asking")
        elif member.can("sits-out"):
            guests.move(member, "sits-out")
            room.context.notice("sits-out", name=member.name)
    elif member.place == "benched":
        raise Refused("benched")
    elif member.can("asks"):
        if not (member.takes_part or arrivals.has_room_to_take_part(room)):
            raise Refused("table-full", "people")
        guests.move(member, "asks")
    room.context.changed(save=False)  # Even asking twice gets an answer.


@command(requests.WatchTable)
def _watch_table(room: Room, member: Member, request: requests.WatchTable) -> None:
    game = game_of(room, member)
    if request.rung not in room.rungs:
        raise Refused("no-such-table", "rung")
    if not game.match.ending and (member.place == "seated" or member in game.dealt_in):
        raise Refused("in-play", "own-table")
    member.visiting = None if request.rung == member.rung else request.rung
    room.to_show[member] = None
    room.context.changed(save=False)


@command(requests.Automate, needs="screen")
def _automate(room: Room, member: Member, request: requests.Automate) -> None:
    member.automation = request
    for game in room.games_in_play:
        game.questions.reconsider()


def _line(typed: str) -> str:
    text = harmless(typed)
    if not 0 < len(text) <= LONGEST_CHAT:
        raise Refused("bad-chat", most=LONGEST_CHAT)
    return text


@command(requests.Say)
def _say(room: Room, member: Member, request: requests.Say) -> None:
    room.context.say(replies.Said(_line(request.text), member.id, member.name))


@command(requests.Proclaim)
def _proclaim(room: Room, member: Member, request: requests.Proclaim) -> None:
    game = game_of(room, member)
    results = game.match.results
    is_president = bool(results) and results[-1].finish[0] == member.player
    if not (room.rules.presidents_rule and is_president) or game.match.ending:
        raise Refused("not-president")
    game.notes.decree = decree = Decree(member.name, _line(request.text), len(results) + 1)
    room.context.explain("decree", name=decree.name, text=decree.text)
    room.context.changed()
