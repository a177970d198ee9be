"""Running an arena from start to finish."""

import secrets
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from queue import Empty, SimpleQueue

from president.arena.batch import Plan, Played, play_batch, play_each
from president.arena.entrants import Entrant, entrants_from, loaded
from president.arena.journal import Journal
from president.arena.logs import Log
from president.arena.report import Report
from president.arena.schedule import batches, usual_matches
from president.arena.staging import Staging
from president.arena.tally import Tally
from president.bots.base import MOVE_TIME
from president.engine.errors import Mistake
from president.engine.options import Rules
from president.engine.rules import STANDARD, check_players, players_for
from president.folders import write_privately
from president.protocol.text import harmless
from president.runners.loader import Unloadable, check_move_time

_GLANCE_SECONDS = 0.25
_SEEDS = 10**15  # Too many to search for a hand, and few enough for JavaScript or a spreadsheet.


class Interrupted(KeyboardInterrupt):
    def __init__(self, report: Report, planned: int) -> None:
        self.report, self.planned = report, planned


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
    journal: Journal | None = None,
    debugger: Callable[[str], str] | None = None,
    on_fault: Callable[[str], None] = _ignore,
    on_progress: Callable[[int, int], None] = _ignore,
) -> Report:
    """Plays bots and folders of them against each other, as `president arena` does.

    `on_fault` hears of each bot's first few different faults, and `on_progress` of the matches
    played and planned. For one seed, the report is the same with any executor, or none.
    With a `journal`, which must be in `save` if that is given, Ctrl-C raises `Interrupted`.
    """
    check_move_time(move_time)
    if matches is not None and matches < 1:
        raise Mistake("Play at least 1 match.")
    seed = fresh_seed() if seed is None else seed
    resumed = journal is not None and journal.is_resumed
    with Staging() as staging:
        entrants, has_class = entrants_from([fspath(bot) for bot in bots], staging)
        if journal:
            entrants = journal.as_at_the_start(entrants)
        if save and not resumed:
            _prepare_for_records(save)
        if logs:
            logs = logs.absolute()
            _make_folder(logs, "logs")
            for entrant in [] if resumed else entrants:
                Log(logs, entrant.name).erase()
        entrants = list((executor.map if executor else map)(partial(loaded, logs=logs), entrants))
        entrants = [it._replace(error=it.error and staging.readable(it.error)) for it in entrants]
        tournament = has_class or (players or len(entrants)) < len(entrants)
        _announce(entrants, on_fault, staging, all_needed=strict or not tournament)
        sources = [entrant.source for entrant in entrants if not entrant.error]
        if players is None:
            players = min(len(sources), players_for(rules)) if has_class else len(sources)
        _check_seats(rules, players, len(sources))
        matches = matches or usual_matches(len(sources))
        lots = list(batches(matches, len(sources), players)) if only is None else [[only]]

        plan = Plan(sources, rules, players, seed, move_time, strict, bool(save), logs, debugger)
        tally = Tally(plan, entrants, on_fault)
        if journal:
            journal.begin(entrants)
            staging.callback(journal.close)
            if save:
                journal.keep()
            plan = plan._replace(on_played=partial(_note, journal, matches))
            tally.recall(journal.played())
        planned = sum(map(len, lots))
        lots = [left for lot in lots if (left := [it for it in lot if it not in tally.numbers])]
        advance = _Progress(on_progress, planned).advance
        glance = (lambda: advance(journal.count())) if journal else _ignore
        try:
            advance(len(tally.numbers))
            with closing(_play(plan, lots, executor, glance)) as playing:
                for played in playing:
                    tally.add(played)
                    if save and not journal:
                        write_privately(save / _record_name(played, matches), played.record)
                    advance(len(tally.numbers))
        except KeyboardInterrupt:
            if not journal:
                raise
            journal.close()
            journal.keep()
            tally = Tally(plan, entrants, on_fault)  # The old one may be halfway through a match.
            tally.recall(journal.played())
            raise Interrupted(tally.report(), planned) from None
        return tally.report()


class _Progress:
    """The journal hears of a worker's matches before this process does."""

    def __init__(self, tell: Callable[[int, int], None], planned: int) -> None:
        self._tell, self._planned, self._told = tell, planned, -1

    def advance(self, played: int) -> None:
        if self._told < played <= self._planned:
            self._told = played
            self._tell(played, self._planned)


def _note(journal: Journal, matches: int, played: Played) -> None:
    journal.add(played, _record_name(played, matches))


def _record_name(played: Played, matches: int) -> str:
    return f"match-{played.number:0{len(str(matches))}}.json"


def _prepare_for_records(folder: Path) -> None:
    _make_folder(folder, "records")
    if any(folder.glob("match-*.json")):
        or_else = ", or go on with them by --resume" if Journal.is_in(folder) else ""
        raise Mistake(
            harmless(f"{folder} already holds an arena's records; choose another folder{or_else}.")
        )


def _announce(
    entrants: list[Entrant], say: Callable[[str], None], staging: Staging, all_needed: bool
) -> None:
    for entrant in entrants:
        if entrant.error and all_needed:
            raise Unloadable(staging.readable(entrant.source.given), entrant.error)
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


def _play(
    plan: Plan, lots: list[list[int]], executor: Executor | None, while_waiting: Callable[[], None]
) -> Generator[Played, None, None]:
    if executor is None:
        for numbers in lots:
            yield from play_each(plan, numbers)
        return
    waiting = {executor.submit(play_batch, plan, numbers) for numbers in lots}
    done: SimpleQueue[Future[list[Played]]] = SimpleQueue()
    for future in waiting:
        future.add_done_callback(done.put)
    try:
        while waiting:
            try:  # On Windows, Ctrl-C does not end a wait.
                waiting.remove(future := done.get(timeout=_GLANCE_SECONDS))
            except Empty:
                while_waiting()
            else:
                yield from future.result()
    finally:
        for future in waiting:
            future.cancel()


def _make_folder(folder: Path, what: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Mistake(harmless(f"Cannot save {what} in {folder}: {error.strerror}.")) from None
