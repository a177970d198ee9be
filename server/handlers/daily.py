"""Requests about the daily deal."""

from datetime import date
from functools import partial

from msgspec import structs

from president.bots import daily
from president.engine.rules import briefly
from president.protocol import replies, requests
from president.protocol.daily import DailyInfo
from president.protocol.models import DailyTry, Settings
from president.protocol.text import harmless
from president.server.handlers.coaching import reviewed, study
from president.server.handlers.library import is_under_way
from president.server.handlers.lobby import check_not_at_a_table
from president.server.handlers.registry import handles
from president.server.limits import Refused
from president.server.runtime.caller import Caller
from president.server.server import Server
from president.server.store import solo_pages
from president.server.store.first_tries import begin_daily, daily_streak, first_daily
from president.server.tables.commands import DailyBegun
from president.server.tables.room import Daily
from president.words import Phrase, phrase
from president.words.names import ordinal


def _day(server: Server, typed: str) -> str:
    try:
        day = date.fromisoformat(typed.strip()) if typed.strip() else server.today
    except ValueError:
        raise Refused("no-such-day", date=harmless(typed)[:20]) from None
    if day > server.today:
        raise Refused("no-such-day", "to-come", today=server.today.isoformat())
    return day.isoformat()


@handles(requests.PlayDaily, cost=5)
async def _play(server: Server, caller: Caller, request: requests.PlayDaily) -> None:
    check_not_at_a_table(caller)
    if not caller.is_person:
        raise Refused("not-a-person")
    db, day = server.store.db, _day(server, request.date)
    first = await server.stored(lambda: first_daily(db, caller.profile, day))
    if first and is_under_way(server, first):
        await server.lobby.join(caller, first.code, "", watch=False)
        return
    counts, rules = first is None and day == server.today.isoformat(), briefly(daily.RULES)
    settings = Settings(rules, daily.PLAYERS, 0, pace=request.pace, level=daily.LEVEL, solo=True)
    if room := await server.lobby.open(caller, settings):
        if counts:
            server.committer.write(partial(begin_daily, db, caller.profile, day, room.code))
        server.rooms.react(room, DailyBegun(Daily(day, counts)))


@handles(requests.GetDaily, cost=10, slow=True)
async def _show(server: Server, caller: Caller, request: requests.GetDaily) -> replies.Daily:
    db, profile, day = server.store.db, caller.profile, _day(server, request.date)
    first, own, streak = await server.stored(
        lambda: (
            first_daily(db, profile, day),
            solo_pages.own_try(db, profile, day),
            daily_streak(db, profile, server.today),
        )
    )
    info = DailyInfo(
        day, day == server.today.isoformat(), "spent" if first else "missed", streak, 0
    )
    if first and is_under_way(server, first):
        info = structs.replace(info, state="playing")
    elif not first and info.is_today:
        info = structs.replace(info, state="open")
    else:
        expert = await study(server, caller, partial(daily.experts_try, day))
        info = structs.replace(info, expert=expert)
        if own:
            info = await _with_own_try(server, caller, info, *own)
    board, players = await server.stored(lambda: solo_pages.board(db, day, profile))
    return replies.Daily(structs.replace(info, board=board if info.expert else (), players=players))


async def _with_own_try(
    server: Server, caller: Caller, info: DailyInfo, match: int, own: DailyTry
) -> DailyInfo:
    review = await reviewed(server, caller, match, daily.SEAT)
    lesson, accuracy = next(iter(review.lessons), None), review.accuracy
    share = _lines_to_share(own, accuracy, info.streak * info.is_today) if own.counts else ()
    return structs.replace(
        info, own=own, match=match, accuracy=accuracy, lesson=lesson, share=share
    )


def _lines_to_share(own: DailyTry, accuracy: int | None, streak: int) -> tuple[Phrase, ...]:
    """They name no card, and do not say what the deals allowed."""
    lines = [
        phrase("daily.title", date=own.date),
        phrase("daily.result", places=[*map(ordinal, own.places)], count=own.points),
        accuracy is not None and phrase("daily.accuracy", accuracy=accuracy),
        streak > 1 and phrase("daily.streak", count=streak),
    ]
    return tuple(it for it in lines if it)
