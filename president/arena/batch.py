"""Playing some of an arena's matches. This is the part that runs on an executor."""

from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from typing import NamedTuple

from president.arena.logs import Log, output_for
from president.arena.schedule import Fixture, fixture
from president.bots import LEVELS
from president.bots.base import Bot
from president.bots.driver import play_out
from president.engine.events import Title
from president.engine.match import Match
from president.engine.options import Rules
from president.engine.record import record_of
from president.engine.view import View
from president.runners.loader import runner_for
from president.runners.runner import GuestBot, Runner, Terms
from president.runners.source import Source

# Each holds three of the 256 files that macOS lets a process open, and maybe a large library.
_MOST_PROCESSES = 48


class Plan(NamedTuple):
    sources: list[Source]
    rules: Rules
    players: int
    seed: int
    move_time: float
    strict: bool
    keep_records: bool
    logs: Path | None
    debugger: Callable[[str], str] | None
    on_played: "Callable[[Played], None] | None" = None  # Called where the match was played.


class Scorecard(NamedTuple):
    """One bot's match."""

    bot: int
    match: int
    deal: int
    won: float  # Winners who tie share the win.
    rounds: int
    points: int
    titles: tuple[int, ...]  # Rounds ended with each title.
    faults: dict[str, int]  # By cause.
    reports: dict[str, str]  # The first for each cause.
    answers: int  # Those that were timed, as a level's are not.
    seconds: float
    slowest: float


class Played(NamedTuple):
    number: int
    scorecards: list[Scorecard]
    record: str


def play_batch(plan: Plan, numbers: list[int]) -> list[Played]:
    return list(play_each(plan, numbers))


def play_each(plan: Plan, numbers: list[int]) -> Iterator[Played]:
    with closing(_Host(plan)) as host:
        for number in numbers:
            played = host.play(fixture(number, len(plan.sources), plan.players, plan.seed))
            if plan.on_played:
                plan.on_played(played)
            yield played


class _Host:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._runners: dict[int, Runner] = {}  # The longest idle first.

    def play(self, fixture: Fixture) -> Played:
        plan, self._number = self._plan, fixture.number
        bots = list(map(self._bot, fixture.bots))
        deals = Random(f"deal {plan.seed} {fixture.deal}")
        names = [plan.sources[bot].name for bot in fixture.bots]
        match = Match(plan.rules, names, deals.randrange(plan.players))
        play_out(match, bots, deals)
        for bot in self._runners.keys() & fixture.bots:
            self._runners[bot].end_match()
        while len(self._runners) > _MOST_PROCESSES:
            self._runners.pop(next(iter(self._runners))).close()
        record = record_of(match).to_json() if plan.keep_records else ""
        return Played(fixture.number, list(_scorecards(match, fixture, bots)), record)

    def close(self) -> None:
        for runner in self._runners.values():
            runner.close()

    def _bot(self, bot: int) -> Bot:
        plan, source = self._plan, self._plan.sources[bot]
        random = Random(f"bot {plan.seed} {self._number} {bot}")
        if source.is_level:
            return LEVELS[source.given](random)
        runner = self._runners.pop(bot) if bot in self._runners else self._runner(source)
        self._runners[bot] = runner
        if isinstance(runner.terms.output, Log):
            runner.terms.output.begin_match(self._number)
        return runner(random)

    def _runner(self, source: Source) -> Runner:
        plan = self._plan
        output = output_for(plan.logs, source.name)
        terms = Terms(plan.move_time, plan.strict, None, self._reproduce, output, plan.debugger)
        return runner_for(source, terms)

    def _reproduce(self, source: Source, view: View) -> str:
        flags = f"--seed {self._plan.seed} --only {self._number}"
        return f"To reproduce, run the same arena with {flags}"


def _scorecards(match: Match, fixture: Fixture, bots: list[Bot]) -> Iterator[Scorecard]:
    assert match.ending
    winners, results = match.ending.winners, match.results
    for player, bot in enumerate(bots):
        titles = [result.titles[player] for result in results]
        guest = bot if isinstance(bot, GuestBot) else None
        seconds = guest.seconds if guest else []
        yield Scorecard(
            fixture.bots[player],
            fixture.number,
            fixture.deal,
            won=(player in winners) / len(winners),
            rounds=len(results),
            points=results[-1].totals[player],
            titles=tuple(map(titles.count, Title)),
            faults=guest.faults if guest else {},
            reports=guest.reports if guest else {},
            answers=len(seconds),
            seconds=sum(seconds),
            slowest=max(seconds, default=0),
        )
