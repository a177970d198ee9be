"""Requests that only look something up: rankings and finished matches."""

from president.protocol import replies, requests
from president.server.handlers.registry import handles
from president.server.runtime.caller import Caller
from president.server.server import Server


@handles(requests.GetLeaderboard, cost=2)
async def _leaderboard(
    server: Server, caller: Caller, request: requests.GetLeaderboard
) -> replies.Leaderboard:
    rankings = await server.stored(lambda: server.store.profiles.leaderboard(request.bots))
    return replies.Leaderboard(rankings)


@handles(requests.GetHistory, cost=2)
async def _history(server: Server, caller: Caller, request: requests.GetHistory) -> replies.History:
    history = server.store.archive.history
    return await server.stored(lambda: history(caller.profile, request.before, request.everyone))


@handles(requests.GetRecord, cost=5)
async def _record(server: Server, caller: Caller, request: requests.GetRecord) -> replies.Reply:
    return replies.RecordFile(request.match, await stored_record(server, request.match))


async def stored_record(server: Server, match: int) -> str:
    return await server.stored(lambda: server.store.archive.record(match))
