"""Requests for getting into a room, and the two that need none."""

from president.protocol import replies, requests
from president.server.handlers.registry import handles
from president.server.limits import Refused
from president.server.runtime.caller import Caller
from president.server.server import Server
from president.server.tables.commands import Automated, Ponged


def check_not_at_a_table(caller: Caller, other_than: str = "") -> None:
    if caller.room and caller.room.code != other_than.strip().upper():
        raise Refused("at-a-table", code=caller.room.code)


@handles(requests.ListTables, cost=4)
async def _list(server: Server, caller: Caller, request: requests.ListTables) -> replies.Lobby:
    seats = await server.lobby.seats_of(caller.profile)
    return replies.Lobby(*server.lobby.listing(), seats)


@handles(requests.Open, cost=4)
async def _open(server: Server, caller: Caller, request: requests.Open) -> None:
    check_not_at_a_table(caller)
    await server.lobby.open(caller, request.settings)


@handles(requests.Join, cost=4)
async def _join(server: Server, caller: Caller, request: requests.Join) -> None:
    check_not_at_a_table(caller, other_than=request.code)
    await server.lobby.join(caller, request.code, request.password, request.watch)


@handles(requests.ShowOnScreen, cost=4)
async def _show_on_screen(server: Server, caller: Caller, request: requests.ShowOnScreen) -> None:
    check_not_at_a_table(caller, other_than=request.code)
    await server.lobby.show_on_screen(caller, request.code)


@handles(requests.Pong)
async def _pong(server: Server, caller: Caller, request: requests.Pong) -> None:
    if caller.room and caller.member and caller.member.is_person:
        server.rooms.react(caller.room, Ponged())


@handles(requests.Automate)
async def _automate(server: Server, caller: Caller, request: requests.Automate) -> None:
    caller.automation = request
    if caller.room and caller.member:
        server.rooms.react(caller.room, Automated(caller.member, request))
