"""Requests for the coach: hints, replays, reviews and accuracy."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from twisted.internet.defer import Deferred

from president.bots.coach import advise, review
from president.engine.moves import Move
from president.engine.record import read_record, start_of, steps_of
from president.protocol import replies, requests
from president.protocol.models import MatchSummary
from president.server.handlers.library import stored_record
from president.server.handlers.registry import handles
from president.server.limits import Refused
from president.server.runtime.caller import Caller
from president.server.server import Server
from president.server.store import solo_pages
from president.server.tables.commands import Hinted
from president.words import phrase

T = TypeVar("T")


@handles(requests.GetHint, cost=4, slow=True)
async def _hint(server: Server, caller: Caller, request: requests.GetHint) -> replies.Hint:
    room, member = caller.place()
    if not room.games:
        raise Refused("not-started")
    if not room.allows_hints:
        raise Refused("no-hints", "daily" * room.is_first_try)
    game = room.games[member.table]
    question = None if member.player is None else game.questions.open.get(member.player)
    if question is None:
        raise Refused("nothing-to-decide")
    seq, view = question.seq, game.match.view(member.player)

    def think() -> replies.Hint:
        if room.trial and room.trial.puzzle:
            if move := room.trial.winning_move(view):
                return replies.Hint(seq, move, None, phrase("trial.hint"))
            raise Refused("no-hints", "lost")
        it = advise(view)
        action, why = it.action, (it.reason, it.remarks, it.options)
        if isinstance(action, Move):
            return replies.Hint(seq, action, None, *why)
        return replies.Hint(seq, None, action, *why)

    def is_wanted() -> bool:
        return caller.member is member and game.is_open(question)

    hint = await server.workers.play.run(room, think, is_wanted)
    if is_wanted():
        server.rooms.react(room, Hinted(game, question.decision.player))
    return hint


def study(server: Server, caller: Caller, work: Callable[[], T]) -> Deferred[T]:
    return server.workers.study.run(caller, work, lambda: not caller.ending)


@handles(requests.GetReplay, cost=20, slow=True)
async def _replay(server: Server, caller: Caller, request: requests.GetReplay) -> replies.Replay:
    text = await stored_record(server, caller, request.match)
    latest = (await own_matches(server, caller, before=request.match + 1))[:1]
    you = next((it.you for it in latest if it.id == request.match), None)

    def unfold() -> replies.Replay:
        record = read_record(text)
        match = start_of(record)
        replay = replies.Replay(request.match, match.view(None), [], [], you)
        for step in steps_of(record):
            if step.index is None:
                replay.starts.append(len(replay.steps))
            events = step.take(match)
            replay.steps.append(replies.Update(match.round.turn, events))
        return replay

    return await study(server, caller, unfold)


@handles(requests.GetReview, cost=20, slow=True)
async def _review(server: Server, caller: Caller, request: requests.GetReview) -> replies.Review:
    return await reviewed(server, caller, request.match, request.player)


async def reviewed(server: Server, caller: Caller, match: int, player: int) -> replies.Review:
    """The caller's own seat has an accuracy, which is kept."""
    store, profile = server.store, caller.profile
    text = await stored_record(server, caller, match)
    verdict, deeds = await server.stored(lambda: store.archive.own_part(match, profile, player))
    rounds, assisted = verdict.own_rounds if verdict else None, deeds.assisted if deeds else ()
    lessons, prospects, accuracy = await study(
        server, caller, lambda: review(read_record(text), player, rounds=rounds, assisted=assisted)
    )
    if not deeds:
        return replies.Review(match, player, lessons, prospects)
    await server.stored(lambda: solo_pages.set_accuracy(store.db, profile, match, accuracy))
    return replies.Review(match, player, lessons, prospects, accuracy)


@handles(requests.GetProgress, cost=20, slow=True)
async def _progress(
    server: Server, caller: Caller, request: requests.GetProgress
) -> replies.Progress:
    db, profile = server.store.db, caller.profile
    for match, player in await server.stored(lambda: solo_pages.ungraded(db, profile)):
        with suppress(Refused):  # A damaged record has no accuracy.
            await reviewed(server, caller, match, player)
    return replies.Progress(await server.stored(lambda: solo_pages.progress(db, profile)))


async def own_matches(
    server: Server, caller: Caller, before: int | None = None
) -> tuple[MatchSummary, ...]:
    """The latest first."""
    history = partial(server.store.archive.history, caller.profile, before, everyone=False)
    return (await server.stored(history)).matches
