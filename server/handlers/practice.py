"""Requests for puzzles, and for a table at which to play on from a position."""

from contextlib import suppress
from functools import partial
from random import Random

from president.bots.missed_wins import missed_wins
from president.bots.open_hands import RUNNER
from president.bots.puzzle_bank import in_bank, puzzle_for
from president.engine.match import Match
from president.engine.record import Record, read_record, replay
from president.protocol import replies, requests
from president.protocol.coaching import Puzzle
from president.protocol.models import MatchSummary, Settings
from president.protocol.text import checked_name, skeleton
from president.server.handlers.coaching import own_matches, study
from president.server.handlers.library import stored_record
from president.server.handlers.lobby import check_not_at_a_table
from president.server.handlers.registry import handles
from president.server.limits import Refused
from president.server.runtime.caller import Caller
from president.server.server import Server
from president.server.store.first_tries import puzzles_of
from president.server.tables.guests import BOT_NAMES
from president.server.tables.practice import PositionReached
from president.server.tables.room import Position
from president.server.tables.trial import Trial, place_taken

_MATCHES_SEARCHED, _ROUNDS_SEARCHED = 10, 20


@handles(requests.GetPuzzle, cost=5, slow=True)
async def _puzzle(server: Server, caller: Caller, request: requests.GetPuzzle) -> replies.PuzzleSet:
    random = Random(request.seed)
    if request.own:
        return replies.PuzzleSet(await _missed_win(server, caller, random))
    own, tried = await server.stored(lambda: puzzles_of(server.store.db, caller.profile))
    trial = caller.room.trial if caller.room else None
    skipped = [trial.puzzle.deal] if trial and trial.puzzle else []
    it = puzzle_for(own.rating, {*tried, *skipped}, random)
    rivals = tuple(sorted(sum(it.hands[1:], ())))
    return replies.PuzzleSet(Puzzle(it.view, rivals, 0, 0, 0, None, it.record.to_json()))


async def _missed_win(server: Server, caller: Caller, random: Random) -> Puzzle | None:
    def search(match: MatchSummary, text: str) -> list[Puzzle]:
        assert match.you is not None
        rounds = match.verdict.own_rounds if match.verdict else range(match.rounds)
        return [*missed_wins(match.id, read_record(text), match.you, rounds[-_ROUNDS_SEARCHED:])]

    recent = (await own_matches(server, caller))[:_MATCHES_SEARCHED]
    for match in random.sample(recent, len(recent)):
        with suppress(Refused):  # A record may be damaged, or closed.
            text = await stored_record(server, caller, match.id)
            if found := await study(server, caller, partial(search, match, text)):
                return random.choice(found)
    return None


@handles(requests.Practise, cost=5)
async def _practise(server: Server, caller: Caller, request: requests.Practise) -> None:
    check_not_at_a_table(caller)
    record, player = read_record(request.record), request.player
    reach = partial(_reach, record, player, caller.name)
    if not request.puzzle:
        match = await study(server, caller, reach)
        await _open(server, caller, request, match, Position(record, player))
        return
    if not (puzzle := in_bank(record)) or player != RUNNER:
        raise Refused("no-such-position")
    rating, tried = await server.stored(lambda: puzzles_of(server.store.db, caller.profile))
    trial = Trial("puzzle", player, 0, None, puzzle, rating, is_rated=puzzle.deal not in tried)
    await _open(server, caller, request, reach(), Position(record, player, trial))


@handles(requests.Retry, cost=20)
async def _retry(server: Server, caller: Caller, request: requests.Retry) -> None:
    check_not_at_a_table(caller)
    text, player = await stored_record(server, caller, request.match), request.player

    def wind_back() -> tuple[Match, Position]:
        record = read_record(text)
        if request.round >= len(record.rounds):
            raise Refused("no-such-position")
        del record.rounds[request.round + 1 :]
        before = place_taken(replay(record, "by-hand"), player)
        del record.rounds[-1].actions[request.index :]
        match = _reach(record, player, caller.name)
        if request.puzzle and None in match.round.places:
            trial = Trial("missed-win", player, match.round.places.index(None), request.match)
        else:
            trial = Trial("retry", player, before, request.match)
        return match, Position(record, player, trial)

    match, position = await study(server, caller, wind_back)
    summary = await server.stored(lambda: server.store.archive.summary(request.match))
    await _open(server, caller, request, match, position, summary.rules_name)


async def _open(
    server: Server,
    caller: Caller,
    request: requests.Practise | requests.Retry,
    match: Match,
    position: Position,
    title: str = "",
) -> None:
    rules, pace, level = match.rules.written_out(), request.pace, request.level
    settings = Settings(rules, clock=0, pace=pace, level=level, solo=True, rules_title=title)
    if room := await server.lobby.open(caller, settings, position):
        server.rooms.react(room, PositionReached(match))


def _reach(record: Record, player: int, name: str) -> Match:
    """Under the player's own name, which a bot gives up."""
    if player >= len(record.players):
        raise Refused("no-such-position")
    names = [name if at == player else checked_name(it) for at, it in enumerate(record.players)]
    spare = next((it for it in BOT_NAMES if it not in names), name)
    record.players = [
        spare if at != player and skeleton(it) == skeleton(name) else it
        for at, it in enumerate(names)
    ]
    match = replay(record, "by-hand")
    if not (match.decisions or match.unlisted) or player not in match.seating:
        raise Refused("no-such-position")
    return match
