"""Requests that only look something up: rankings, finished matches, nights and seasons."""

from president.protocol import replies, requests
from president.server.handlers.registry import handles
from president.server.limits import Refused
from president.server.runtime.caller import Caller
from president.server.server import Server
from president.server.store.first_tries import FirstTry, first_daily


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
    return replies.RecordFile(request.match, await stored_record(server, caller, request.match))


@handles(requests.GetSeason, cost=5)
async def _season(server: Server, caller: Caller, request: requests.GetSeason) -> replies.Season:
    season = server.store.pages.season
    return replies.Season(await server.stored(lambda: season(request.table, request.id)))


@handles(requests.GetNights, cost=2)
async def _nights(server: Server, caller: Caller, request: requests.GetNights) -> replies.Nights:
    return await server.stored(lambda: server.store.pages.nights(request.before))


@handles(requests.GetNight, cost=2)
async def _night(server: Server, caller: Caller, request: requests.GetNight) -> replies.PastNight:
    night = server.store.pages.night
    return replies.PastNight(await server.stored(lambda: night(request.night, caller.profile)))


@handles(requests.GetPerson, cost=5)
async def _person(server: Server, caller: Caller, request: requests.GetPerson) -> replies.Person:
    pages, successor = server.store.pages, server.store.profiles.successor
    return replies.Person(await server.stored(lambda: pages.person(successor(request.person))))


async def stored_record(server: Server, caller: Caller, match: int) -> str:
    """A daily deal stays closed while the caller's try that counts is to come, or under way."""
    archive, today = server.store.archive, server.today.isoformat()

    def look() -> tuple[str, str, FirstTry | None]:
        played = archive.summary(match).daily
        day = played.date if played else ""
        return archive.record(match), day, first_daily(server.store.db, caller.profile, day)

    record, day, first = await server.stored(look)
    if is_under_way(server, first) if first else day == today:
        raise Refused("daily", "closed")
    return record


def is_under_way(server: Server, first: FirstTry) -> bool:
    return first.match is None and server.lobby.has(first.code)
