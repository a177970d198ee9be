"""Playing some of an arena's matches. This is the part that runs on an executor."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from random import Random
from typing import NamedTuple

from president.arena.entrants import Entrant
from president.arena.schedule import Fixture, fixture
from president.client.bot_loader import open_bot
from president.engine.bots.base import Bot
from president.engine.bots.driver import play_out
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


class Batch(NamedTuple):
    matches: int
    outcomes: list[Outcome]
    reports: dict[tuple[int, str], str]  # The first of each fault, by bot and cause.
    records: dict[int, str]  # By the match's number.


def play_batch(plan: Plan, numbers: range) -> Batch:
    with ExitStack() as processes:
        player = _BatchPlayer(plan, len(numbers), processes)
        for number in numbers:
            player.play(fixture(number, len(plan.entrants), plan.players, plan.seed))
    return player.batch


def outcome_of(match: Match, player: int, bot: int, deal: int, faults: int = 0) -> Outcome:
    assert match.ending
    winners, results = match.ending.winners, match.results
    titles = tuple(map([result.titles[player] for result in results].count, Title))
    won = (player in winners) / len(winners)
    return Outcome(bot, deal, won, len(results), results[-1].totals[player], titles, faults)


class _BatchPlayer:
    def __init__(self, plan: Plan, matches: int, processes: ExitStack) -> None:
        self.batch = Batch(matches, [], {}, {})
        self._plan = plan
        self._processes = processes
        self._makers: dict[int, Callable[[Random], Bot]] = {}

    def play(self, fixture: Fixture) -> None:
        plan = self._plan
        self._number, self._faults = fixture.number, dict.fromkeys(fixture.bots, 0)
        deals = Random(f"deal {plan.seed} {fixture.deal}")
        bots = [
            self._maker(bot)(Random(f"bot {plan.seed} {fixture.number} {bot}"))
            for bot in fixture.bots
        ]
        names = [plan.entrants[bot].name for bot in fixture.bots]
        match = Match(plan.rules, names, deals.randrange(plan.players))
        play_out(match, bots, deals)
        for player, bot in enumerate(fixture.bots):
            self.batch.outcomes.append(
                outcome_of(match, player, bot, fixture.deal, self._faults[bot])
            )
        if plan.keep_records:
            self.batch.records[fixture.number] = record_of(match).to_json()

    def _maker(self, bot: int) -> Callable[[Random], Bot]:
        if bot not in self._makers:
            plan = self._plan
            opened = open_bot(
                plan.entrants[bot].source,
                move_time=plan.move_time,
                strict=plan.strict,
                on_fault=partial(self._note_fault, bot),
                reproduce=lambda *_: (
                    f"To reproduce, add to the command: --seed {plan.seed} --only {self._number}"
                ),
            )
            self._makers[bot] = self._processes.enter_context(opened)
        return self._makers[bot]

    def _note_fault(self, bot: int, report: str) -> None:
        self._faults[bot] += 1
        self.batch.reports.setdefault((bot, report.partition("\n")[0]), report)
