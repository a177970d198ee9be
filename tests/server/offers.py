"""Holds what a guest has been offered to what the room then does."""

from copy import deepcopy

from president import LEVELS, LastRound
from president.protocol import requests
from president.server.tables import commands
from president.server.tables.registry import COMMANDS, has_role

ABOUT_SOMEONE = (
    requests.Remove,
    requests.Admit,
    requests.MakeHost,
    requests.Claim,
    requests.Disclaim,
    requests.UndoHandSeat,
    requests.Seat,
    lambda id: requests.Seat(id, seated=False),
)


def filled_in(request):
    return (
        type(request)("Hello") if isinstance(request, requests.Say | requests.Proclaim) else request
    )


def every_request(room):
    """All but `ready`, which is never refused, and the flags of `start` that change no guard."""
    ids = [member.id for member in room.guests] + [999]
    claimants = [it.id for it in room.guests if it.claimed] + ids[:1]
    switches = requests.Leave, requests.SetAway, requests.WantSeat, requests.SetPause
    return [
        *(kind(on) for kind in switches for on in (True, False)),
        *(kind(id) for kind in ABOUT_SOMEONE for id in ids),
        *(requests.HandSeat(id, to) for id in ids for to in claimants),
        *(kind(number) for kind in (requests.WatchTable, requests.Arrange) for number in range(4)),
        *map(requests.AddBot, LEVELS),
        requests.Choose(0, LastRound()),
        requests.Configure(room.coming, next_match=True),
        requests.Say(""),
        requests.Proclaim(""),
        requests.Start(),
        requests.Start(afresh=True),
        requests.AddDeck(),
        requests.EndAfterRound(),
        requests.EndNight(),
        requests.Restart(),
    ]


def check_all_offers_pass(guest):
    """The list that the guest was last sent, and so not one that is out of date."""
    room = guest.evening.room
    assert requests.Leave() in guest.offers
    for request in guest.offers:
        command = COMMANDS[type(request)](room, guest.member, request)
        assert has_role(room, guest.member, command.needs), request
        command.check()


def check_all_else_is_refused(guest):
    room, offered = guest.evening.room, guest.offers
    named = {member.id for member in room.guests.listed()}
    unnamed = {member.id for member in room.guests if member.is_present} - named
    for request in every_request(room):
        # Only the first few watchers, and none who is offline, are named in any list.
        if request not in offered and getattr(request, "member", None) not in unnamed:
            assert guest.refusal(filled_in(request)), request


def check_all_offers_are_carried_out(guest):
    evening = guest.evening
    for request in guest.offers:
        referees = [game.match.round.referee for game in evening.room.games]
        shared = {id(it): it for it in (*evening.guests, *referees)}
        room, member = deepcopy((evening.room, guest.member), shared)
        commands.obey(room, member, filled_in(request), evening.now)
