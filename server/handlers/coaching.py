"""Requests for learning: hints, replays, reviews, puzzles and practice."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeVar

from twisted.internet.defer import Deferred

from president.engine.match import Match
from president.engine.moves import Move
from president.engine.record import Record, read_record, replay, start_of, steps_of
from president.protocol import replies, requests
from president.protocol.coaching import Puzzle
from president.protocol.models import MatchSummary, Settings
from president.protocol.text import checked_name
from president.server.handlers.library import stored_record
from president.server.handlers.lobby import check_not_at_a_table
from president.server.handlers.registry import handles
from president.server.limits import Refused
from president.server.runtime.caller import Caller
from president.server.server import Server
from president.server.tables.flow import PositionReached
from president.server.tables.room import Position

T = TypeVar("T")

_MATCHES_SEARCHED, _ROUNDS_SEARCHED = 10, 20


@handles(requests.GetHint, cost=4, slow=True)
async def _hint(server: Server, caller: Caller, request: requests.GetHint) -> replies.Hint:
    room, member = caller.place()
    if not room.games:
        raise Refused("not-started")
    if not room.allows_hints:
        raise Refused("no-hints")
    game = room.games[member.table]
    question = None if member.player is None else game.questions.open.get(member.player)
    if question is None:
        raise Refused("nothing-to-decide")
    seq, view = question.seq, game.match.view(member.player)

    def think() -> replies.Hint:
        from president.bots.coach import advise

        it = advise(view)
        if isinstance(it.action, Move):
            return replies.Hint(seq, it.action, None, it.reason, it.remarks)
        return replies.Hint(seq, None, it.action, it.reason, it.remarks)

    def is_wanted() -> bool:
        return caller.member is member and game.is_open(question)

    return await server.workers.play.run(room, think, is_wanted)


def _study(server: Server, caller: Caller, work: Callable[[], T]) -> Deferred[T]:
    return server.workers.study.run(caller, work, lambda: not caller.ending)


@handles(requests.GetReplay, cost=20, slow=True)
async def _replay(server: Server, caller: Caller, request: requests.GetReplay) -> replies.Replay:
    text = await stored_record(server, request.match)
    latest = (await _own_matches(server, caller, before=request.match + 1))[:1]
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

    return await _study(server, caller, unfold)


@handles(requests.GetReview, cost=20, slow=True)
async def _review(server: Server, caller: Caller, request: requests.GetReview) -> replies.Review:
    archive, match, player = server.store.archive, request.match, request.player
    text = await stored_record(server, match)
    rounds = await server.stored(lambda: archive.own_rounds(match, caller.profile, player))

    def study() -> replies.Review:
        from president.bots.coach import review

        return replies.Review(match, player, *review(read_record(text), player, rounds=rounds))

    return await _study(server, caller, study)


@handles(requests.GetPuzzle, cost=10, slow=True)
async def _puzzle(server: Server, caller: Caller, request: requests.GetPuzzle) -> replies.PuzzleSet:
    from president.bots.puzzles import fresh_puzzle, missed_wins

    random = Random(request.seed)
    if not request.own:
        return replies.PuzzleSet(await _study(server, caller, lambda: fresh_puzzle(random)))

    def search(match: MatchSummary, text: str) -> list[Puzzle]:
        assert match.you is not None
        rounds = match.verdict.own_rounds if match.verdict else range(match.rounds)
        return [*missed_wins(match.id, read_record(text), match.you, rounds[-_ROUNDS_SEARCHED:])]

    recent = (await _own_matches(server, caller))[:_MATCHES_SEARCHED]
    for match in random.sample(recent, len(recent)):
        text = await stored_record(server, match.id)
        if found := await _study(server, caller, partial(search, match, text)):
            return replies.PuzzleSet(random.choice(found))
    return replies.PuzzleSet(None)


async def _own_matches(
    server: Server, caller: Caller, before: int | None = None
) -> tuple[MatchSummary, ...]:
    """The latest first."""
    history = partial(server.store.archive.history, caller.profile, before, everyone=False)
    return (await server.stored(history)).matches


@handles(requests.Practise, cost=5)
async def _practise(server: Server, caller: Caller, request: requests.Practise) -> None:
    position = Position(read_record(request.record), request.player, ends_with_round=False)
    await _open_practice(server, caller, position, request.level, request.pace)


@handles(requests.Retry, cost=20)
async def _retry(server: Server, caller: Caller, request: requests.Retry) -> None:
    text = await stored_record(server, request.match)
    record = await _study(server, caller, lambda: read_record(text))
    if request.round >= len(record.rounds):
        raise Refused("no-such-position")
    del record.rounds[request.round + 1 :], record.rounds[-1].actions[request.index :]
    position = Position(record, request.player, ends_with_round=True)
    title = await server.stored(lambda: server.store.archive.rules_name(request.match))
    await _open_practice(server, caller, position, request.level, request.pace, title)


async def _open_practice(
    server: Server, caller: Caller, position: Position, level: str, pace: float, title: str = ""
) -> None:
    check_not_at_a_table(caller)
    match = await _study(
        server, caller, lambda: _reach(position.record, position.player, caller.name)
    )
    settings = Settings(
        match.rules.written_out(), clock=0, pace=pace, level=level, solo=True, rules_title=title
    )
    if room := await server.lobby.open(caller, settings, position):
        server.rooms.react(room, PositionReached(match))


def _reach(record: Record, player: int, name: str) -> Match:
    if player >= len(record.players):
        raise Refused("no-such-position")
    record.players = [
        name if at == player else checked_name(it) for at, it in enumerate(record.players)
    ]
    match = replay(record, "by-hand")
    if not (match.decisions or match.unlisted) or player not in match.seating:
        raise Refused("no-such-position")
    return match
