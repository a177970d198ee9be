"""What a room's host can ask for. A deputy can keep the evening going, but harm nobody."""

from msgspec import structs

from president.protocol import requests
from president.protocol.models import Settings
from president.server.limits import Refused
from president.server.tables import arrivals, flow, news
from president.server.tables.descriptions import with_second_deck
from president.server.tables.member import Member
from president.server.tables.registry import command
from president.server.tables.room import Room, check_level, checked

_FIXED_IN_PLAY = ("rules", "seats", "clock", "bank")


def _named(room: Room, id: int) -> Member:
    member = room.guests.with_id(id)
    if member is None or not member.is_present:
        raise Refused("no-such-member")
    return member


def _check_shared(room: Room) -> None:
    if room.settings.solo:
        raise Refused("solo", "shared-only")


def _check_not_practice(room: Room) -> None:
    if room.position:
        raise Refused("solo", "practice")


# Setting up


@command(requests.Configure, needs="deputy")
def _configure(room: Room, host: Member, request: requests.Configure) -> None:
    _change_settings(room, request.settings, request.next_match)


@command(requests.AddDeck, needs="deputy")
def _add_deck(room: Room, host: Member, request: requests.AddDeck) -> None:
    settings = with_second_deck(room)
    if settings is None:
        raise Refused("no-deck")
    _change_settings(room, settings, next_match=True)


def _change_settings(room: Room, typed: Settings, next_match: bool) -> None:
    (settings, rules), old = checked(typed), room.settings
    if settings.solo != old.solo:
        raise Refused("solo", "change")
    if room.stage == "playing" or room.position:
        kept = {name: getattr(old, name) for name in _FIXED_IN_PLAY}
        wanted = {name: getattr(settings, name) for name in _FIXED_IN_PLAY}
        if wanted != kept:
            _check_not_practice(room)
            if not next_match:
                raise Refused("in-play", "rules")
            room.context.notice("next-rules")
            room.next_settings = settings
        elif next_match or not room.next_settings:
            room.next_settings = None
        else:  # What was kept for the next match still stands, with the rest as it is now.
            coming = {it: getattr(room.next_settings, it) for it in (*kept, "rules_title")}
            room.next_settings = structs.replace(settings, **coming)
        room.adopt(structs.replace(typed, **kept, rules_title=old.rules_title))
    else:
        seated = len(room.guests.holding_seats(0))
        is_ladder = settings.crowd == "ladder"
        if seated > (settings.seats or rules.max_players) and not is_ladder:
            raise Refused("too-few-seats", count=seated)
        room.next_settings = None
        room.adopt(typed)
    room.context.changed()


@command(requests.AddBot, needs="deputy")
def _add_bot(room: Room, host: Member, request: requests.AddBot) -> None:
    _check_not_practice(room)
    flow.check_no_round_in_play(room)
    check_level(request.level)
    rung = host.rung_in_view
    if len(room.guests.holding_seats(rung)) >= room.capacity:
        raise Refused("table-full", "seat")
    room.guests.add_bot("bot", request.level, rung)
    room.context.changed()


# People


@command(requests.Remove, needs="host")
def _remove(room: Room, host: Member, request: requests.Remove) -> None:
    _check_not_practice(room)
    member = _named(room, request.member)
    if member is host:
        raise Refused("yourself")
    if not member.is_person and any(game.is_holding_cards(member) for game in room.games):
        raise Refused("in-play", "round")
    arrivals.leave(room, member, removed=True)


@command(requests.Admit, needs="deputy")
def _admit(room: Room, host: Member, request: requests.Admit) -> None:
    member = room.guests.with_id(request.member)
    if member is None or not member.can("is-admitted"):
        raise Refused("no-such-member")
    if member.kind != "screen" and host.id != room.guests.host_id:
        raise Refused("not-host")
    room.guests.move(member, "is-admitted")
    room.context.changed()
    if member.connection:
        news.greet(room, member)
    elif member.place == "gone":
        room.context.notice("readmitted", name=member.name)


@command(requests.Seat, needs="host")
def _seat(room: Room, host: Member, request: requests.Seat) -> None:
    _check_not_practice(room)
    member, guests = _named(room, request.member), room.guests
    if member.kind == "screen" or (member is host and room.settings.solo):
        raise Refused("not-a-person")
    if member.is_house_bot:
        if not request.seated:
            guests.move(member, "leaves")
    elif request.seated and member.can("is-called"):
        if not (member.takes_part or arrivals.has_room_to_take_part(room)):
            raise Refused("table-full", "people")
        guests.move(member, "is-called")
    elif not request.seated and member is host and member.can("sits-out"):
        guests.move(member, "sits-out")  # It is their own choice, so it dodges no loss.
    elif not request.seated and member.can("is-benched"):
        guests.move(member, "is-benched")
        room.context.notice("benched", name=member.name)
    room.context.changed()


@command(requests.HandSeat, needs="host")
def _hand_seat(room: Room, host: Member, request: requests.HandSeat) -> None:
    old, new = _named(room, request.member), _named(room, request.to)
    if not (old.is_person and new.is_person and old.takes_part):
        raise Refused("not-a-person")
    if new is host:
        raise Refused("yourself", "seat")
    if old.connection:
        raise Refused("still-online", name=old.name)
    if not new.connection:
        raise Refused("offline", name=new.name)
    if any(game.is_holding_cards(new) for game in room.games):  # They would know two hands.
        raise Refused("in-play", "two-hands", name=new.name)
    arrivals.hand_seat(room, old, new)


@command(requests.MakeHost, needs="host")
def _make_host(room: Room, host: Member, request: requests.MakeHost) -> None:
    member = _named(room, request.member)
    if not (member.is_person and member.takes_part):
        raise Refused("not-a-person")
    if not member.connection:
        raise Refused("offline", name=member.name)
    room.guests.make_host(member)
    room.context.changed()


# The match


@command(requests.Start, needs="deputy")
def _start(room: Room, host: Member, request: requests.Start) -> None:
    if room.stage == "playing":
        raise Refused("in-play", "match")
    if room.night == "podium" and host.id != room.guests.host_id:  # That clears the standings.
        raise Refused("not-host")
    _start_for(room, host, request.fill, request.shuffle)


def _start_for(room: Room, host: Member, fill: bool = False, shuffle: bool = False) -> None:
    host.away = ""
    flow.start(room, fill, shuffle)


def _check_playing(room: Room) -> None:
    if room.stage != "playing":
        raise Refused("not-started")


@command(requests.SetPause, needs="deputy")
def _set_pause(room: Room, host: Member, request: requests.SetPause) -> None:
    _check_playing(room)
    room.held = "host" if request.paused else ""
    room.context.changed()


@command(requests.EndAfterRound, needs="host")
def _end_after_round(room: Room, host: Member, request: requests.EndAfterRound) -> None:
    _check_shared(room)
    _check_playing(room)
    _cut_all_short(room)


@command(requests.EndNight, needs="host")
def _end_night(room: Room, host: Member, request: requests.EndNight) -> None:
    _check_shared(room)
    if not room.games:
        raise Refused("not-started")
    room.night = "ending" if room.games_in_play else "podium"
    room.context.notice("night-ends", name=host.name)
    _cut_all_short(room)


def _cut_all_short(room: Room) -> None:
    for game in room.games_in_play:
        if not game.notes.is_cut_short:
            flow.cut_short(room, game)
    room.context.changed()


@command(requests.Restart, needs="host")
def _restart(room: Room, host: Member, request: requests.Restart) -> None:
    if not room.games:
        raise Refused("not-started")
    flow.give_up(room)
    room.context.notice("restarted", name=host.name)
    _start_for(room, host)
