"""Playing some of an arena's matches. This is the part that runs on an executor."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from random import Random
from typing import NamedTuple

from president.arena.entrants import Entrant
from president.arena.schedule import Fixture, fixture
from president.bots.base import Bot
from president.bots.driver import play_out
from president.client.bots.faults import headline
from president.client.bots.loader import open_bot
from president.engine.events import Title
from president.engine.match import Match
from president.engine.options import Rules
from president.engine.record import record_of


class Plan(NamedTuple):
    entrants: list[Entrant]
    rules: Rules
    players: int
    seed: int
    move_time: float
    strict: bool
    keep_records: bool


class Outcome(NamedTuple):
    """One bot's match."""

    bot: int
    deal: int
    won: float  # Winners who tie share the win.
    rounds: int
    points: int
    titles: tuple[int, ...]  # Rounds ended with each title.
    faults: int


class Played(NamedTuple):
    number: int
    outcomes: list[Outcome]
    faults: dict[tuple[int, str], str]  # The first report of each, by bot and cause.
    record: str


def play_batch(plan: Plan, numbers: list[int]) -> list[Played]:
    return list(play_each(plan, numbers))


def play_each(plan: Plan, numbers: list[int]) -> Iterator[Played]:
    with ExitStack() as processes:
        host = _Host(plan, processes)
        for number in numbers:
            yield host.play(fixture(number, len(plan.entrants), plan.players, plan.seed))


class _Host:
    def __init__(self, plan: Plan, processes: ExitStack) -> None:
        self._plan = plan
        self._processes = processes
        self._makers: dict[int, Callable[[Random], Bot]] = {}

    def play(self, fixture: Fixture) -> Played:
        plan, self._number = self._plan, fixture.number
        self._faults: Counter[int] = Counter()
        self._reports: dict[tuple[int, str], str] = {}
        bots = [
            self._maker(bot)(Random(f"bot {plan.seed} {fixture.number} {bot}"))
            for bot in fixture.bots
        ]
        deals = Random(f"deal {plan.seed} {fixture.deal}")
        names = [plan.entrants[bot].name for bot in fixture.bots]
        match = Match(plan.rules, names, deals.randrange(plan.players))
        play_out(match, bots, deals)
        record = record_of(match).to_json() if plan.keep_records else ""
        return Played(fixture.number, list(self._outcomes(match, fixture)), self._reports, record)

    def _outcomes(self, match: Match, fixture: Fixture) -> Iterator[Outcome]:
        assert match.ending
        winners, results = match.ending.winners, match.results
        for player, bot in enumerate(fixture.bots):
            titles = [result.titles[player] for result in results]
            yield Outcome(
                bot,
                fixture.deal,
                won=(player in winners) / len(winners),
                rounds=len(results),
                points=results[-1].totals[player],
                titles=tuple(map(titles.count, Title)),
                faults=self._faults[bot],
            )

    def _maker(self, bot: int) -> Callable[[Random], Bot]:
        if bot not in self._makers:
            plan = self._plan
            opened = open_bot(
                plan.entrants[bot].source,
                move_time=plan.move_time,
                strict=plan.strict,
                on_fault=partial(self._note_fault, bot),
                reproduce=lambda *_: f"To reproduce, run the same arena with --only {self._number}",
            )
            self._makers[bot] = self._processes.enter_context(opened)
        return self._makers[bot]

    def _note_fault(self, bot: int, report: str) -> None:
        self._faults[bot] += 1
        self._reports.setdefault((bot, headline(report)), report)
