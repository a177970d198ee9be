"""Running an arena from start to finish."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from functools import partial
from os import PathLike, fspath
from pathlib import Path

from president.arena.batch import Outcome, Plan, Played, play_batch, play_each
from president.arena.comparisons import finished_above, thinking_of, wins_by_deal
from president.arena.entrants import Entrant, entrants_from, loaded
from president.arena.logs import Log
from president.arena.report import Report
from president.arena.schedule import batches, usual_matches
from president.arena.standings import standing_of
from president.bots.base import MOVE_TIME
from president.engine.errors import Mistake
from president.engine.options import Rules
from president.engine.rules import STANDARD, check_players, players_for
from president.folders import write_privately
from president.protocol.text import harmless
from president.runners.loader import Unloadable, check_move_time

_REPORTS_A_BOT = 3
_SEEDS = 10**15  # Too many to search for a hand, and few enough for JavaScript or a spreadsheet.


def _ignore(*_: object) -> None:
    pass


def fresh_seed() -> int:
    return secrets.randbelow(_SEEDS)


def run_arena(
    bots: Sequence[str | PathLike[str]],
    rules: Rules = STANDARD,
    *,
    players: int | None = None,
    matches: int | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    move_time: float = MOVE_TIME,
    strict: bool = False,
    save: Path | None = None,
    logs: Path | None = None,
    only: int | None = None,
    debugger: Callable[[str], str] | None = None,
    on_fault: Callable[[str], None] = _ignore,
    on_progress: Callable[[int, int], None] = _ignore,
) -> Report:
    """Plays bots and folders of them against each other, as `president arena` does.

    `on_fault` hears of each bot's first few different faults, and `on_progress` of the matches
    played and planned. For one seed, the report is the same with any executor, or none.
    """
    check_move_time(move_time)
    if matches is not None and matches < 1:
        raise Mistake("Play at least 1 match.")
    seed = fresh_seed() if seed is None else seed
    entrants, has_class = entrants_from([fspath(bot) for bot in bots])
    if save:
        _make_folder(save, "records")
        if any(save.glob("match-*.json")):
            raise Mistake(
                harmless(f"{save} already holds an arena's records; choose another folder.")
            )
    if logs:
        logs = logs.absolute()
        _make_folder(logs, "logs")
        for entrant in entrants:
            Log(logs, entrant.name).erase()
    entrants = list((executor.map if executor else map)(partial(loaded, logs=logs), entrants))
    tournament = has_class or (players or len(entrants)) < len(entrants)
    _announce(entrants, on_fault, all_needed=strict or not tournament)
    sources = [entrant.source for entrant in entrants if not entrant.error]
    if players is None:
        players = min(len(sources), players_for(rules)) if has_class else len(sources)
    _check_seats(rules, players, len(sources))
    matches = matches or usual_matches(len(sources))
    lots = list(batches(matches, len(sources), players)) if only is None else [[only]]
    planned = sum(map(len, lots))

    plan = Plan(sources, rules, players, seed, move_time, strict, bool(save), logs, debugger)
    tally = _Tally(entrants, logs, on_fault)
    on_progress(0, planned)
    for count, played in enumerate(_play(plan, lots, executor), 1):
        for outcome in played.outcomes:
            tally.add(sources[outcome.bot].name, outcome)
        if save:
            name = f"match-{played.number:0{len(str(matches))}}.json"
            write_privately(save / name, played.record)
        on_progress(count, planned)
    return tally.report(plan, planned)


class _Tally:
    def __init__(
        self, entrants: list[Entrant], logs: Path | None, on_fault: Callable[[str], None]
    ) -> None:
        self._entrants, self._logs, self._on_fault = entrants, logs, on_fault
        self._outcomes: dict[str, list[Outcome]] = {it.name: [] for it in entrants}
        self._reports: dict[str, dict[str, str]] = {it.name: {} for it in entrants}

    def add(self, name: str, outcome: Outcome) -> None:
        self._outcomes[name].append(outcome)
        known = self._reports[name]
        while outcome.reports:
            cause, report = outcome.reports.popitem()
            if cause not in known:
                known[cause] = report
                if len(known) <= _REPORTS_A_BOT:
                    self._on_fault(report)
                if self._logs:
                    Log(self._logs, name)(f"{report}\n".encode())

    def report(self, plan: Plan, matches: int) -> Report:
        rules, players, outcomes = plan.rules, plan.players, self._outcomes
        timed = [name for name, own in outcomes.items() if any(it.answers for it in own)]
        return Report(
            rules,
            players,
            plan.seed,
            matches,
            [standing_of(it, outcomes[it.name], rules, players) for it in self._entrants],
            {name: wins_by_deal(own) for name, own in outcomes.items() if own},
            finished_above(outcomes),
            {name: thinking_of(outcomes[name]) for name in timed},
            self._reports,
        )


def _announce(entrants: list[Entrant], say: Callable[[str], None], all_needed: bool) -> None:
    for entrant in entrants:
        if entrant.error and all_needed:
            raise Unloadable(entrant.source.given, entrant.error)
        if entrant.error:
            say(f"Left out. Cannot load {entrant.name}: {entrant.error}")
        for warning in entrant.warnings:
            say(f"{entrant.source.label}: {warning}")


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


def _make_folder(folder: Path, what: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Mistake(harmless(f"Cannot save {what} in {folder}: {error.strerror}.")) from None
