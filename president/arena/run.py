"""Running an arena from start to finish."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from os import PathLike, fspath
from pathlib import Path

from president.arena.batch import Outcome, Plan, Played, play_batch, play_each
from president.arena.entrants import entrants_from, is_folder
from president.arena.report import Report
from president.arena.schedule import batches
from president.arena.standings import standing_of
from president.bots.base import MOVE_TIME
from president.client.folders import write_privately
from president.engine.errors import Mistake
from president.engine.options import Rules
from president.engine.rules import STANDARD, check_players, players_for
from president.protocol.text import harmless

_USUAL_MATCHES = 400
_REPORTS_A_BOT = 3


def _ignore(*_: object) -> None:
    pass


def run_arena(
    bots: Sequence[str | PathLike[str]],
    rules: Rules = STANDARD,
    *,
    players: int | None = None,
    matches: int | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    move_time: float = MOVE_TIME,
    strict: bool = False,
    save: Path | None = None,
    only: int | None = None,
    on_fault: Callable[[str], None] = _ignore,
    on_progress: Callable[[int, int], None] = _ignore,
) -> Report:
    """Plays levels, files and folders of files against each other, as `president arena` does.

    `on_fault` hears of each bot's first few different faults, and `on_progress` of the matches
    played and planned. The report is the same with any executor, or none.
    """

    def left_out(mistake: Mistake) -> None:
        if strict:
            raise mistake
        on_fault(f"Left out. {mistake}")

    sources = [fspath(bot) for bot in bots]
    entrants = entrants_from(sources, left_out)
    if players is None:
        tournament = any(map(is_folder, sources))
        players = min(len(entrants), players_for(rules)) if tournament else len(entrants)
    _check_seats(rules, players, len(entrants))
    if matches is None:
        matches = _USUAL_MATCHES + -_USUAL_MATCHES % len(entrants)
    if matches < 1:
        raise Mistake("Play at least 1 match.")
    lots = list(batches(matches, len(entrants), players)) if only is None else [[only]]
    planned = sum(map(len, lots))
    if save:
        _make_room(save)

    plan = Plan(entrants, rules, players, seed, move_time, strict, keep_records=bool(save))
    outcomes: list[list[Outcome]] = [[] for _ in entrants]
    told: list[set[str]] = [set() for _ in entrants]
    on_progress(0, planned)
    for count, played in enumerate(_play(plan, lots, executor), 1):
        for outcome in played.outcomes:
            outcomes[outcome.bot].append(outcome)
        for (bot, cause), report in played.faults.items():
            if cause not in told[bot] and len(told[bot]) < _REPORTS_A_BOT:
                told[bot].add(cause)
                on_fault(report)
        if save:
            write_privately(
                save / f"match-{played.number:0{len(str(matches))}}.json", played.record
            )
        on_progress(count, planned)
    standings = [
        standing_of(entrant.name, own, rules, players)
        for entrant, own in zip(entrants, outcomes, strict=True)
    ]
    return Report(rules, players, seed, planned, standings)


def _check_seats(rules: Rules, players: int, bots: int) -> None:
    if bots < (needed := max(players, rules.min_players)):
        raise Mistake(f"Name at least {needed} bots, one for each seat; a bot may be named twice.")
    if players == bots > rules.max_players:
        raise Mistake(
            f"These rules seat at most {rules.max_players} players (max_players); "
            f"add --players {players_for(rules)} for a tournament."
        )
    check_players(rules, players)


def _play(plan: Plan, lots: list[list[int]], executor: Executor | None) -> Iterator[Played]:
    if executor is None:
        for numbers in lots:
            yield from play_each(plan, numbers)
        return
    waiting = {executor.submit(play_batch, plan, numbers) for numbers in lots}
    try:
        for future in as_completed(waiting):
            waiting.remove(future)
            yield from future.result()
    finally:
        for future in waiting:
            future.cancel()


def _make_room(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Mistake(harmless(f"Cannot save records in {folder}: {error.strerror}.")) from None
    if any(folder.glob("match-*.json")):
        raise Mistake(
            harmless(f"{folder} already holds an arena's records; choose another folder.")
        )
