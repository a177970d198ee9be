"""Adding matches up."""

from collections.abc import Callable, Iterable

from president.arena.batch import Plan, Played, Scorecard
from president.arena.comparisons import finished_above, thinking_of, wins_by_deal
from president.arena.entrants import Entrant
from president.arena.logs import Log
from president.arena.report import Report
from president.arena.standings import standing_of

_REPORTS_A_BOT = 3


class Tally:
    def __init__(
        self, plan: Plan, entrants: list[Entrant], on_fault: Callable[[str], None]
    ) -> None:
        self.numbers: set[int] = set()  # Of the matches so far.
        self._plan, self._entrants, self._on_fault = plan, entrants, on_fault
        self._scorecards: dict[str, list[Scorecard]] = {it.name: [] for it in entrants}
        self._reports: dict[str, dict[str, str]] = {it.name: {} for it in entrants}

    def add(self, played: Played) -> None:
        for name, report in self._count(played):
            if len(self._reports[name]) <= _REPORTS_A_BOT:
                self._on_fault(report)
            if self._plan.logs:
                Log(self._plan.logs, name)(f"{report}\n".encode())

    def recall(self, earlier: Iterable[Played]) -> None:
        """Without telling of their faults again."""
        for played in earlier:
            list(self._count(played))

    def report(self) -> Report:
        rules, players, scorecards = self._plan.rules, self._plan.players, self._scorecards
        timed = [name for name, own in scorecards.items() if any(it.answers for it in own)]
        return Report(
            rules,
            players,
            self._plan.seed,
            len(self.numbers),
            [standing_of(it, scorecards[it.name], rules, players) for it in self._entrants],
            {name: wins_by_deal(own) for name, own in scorecards.items() if own},
            finished_above(scorecards),
            {name: thinking_of(scorecards[name]) for name in timed},
            self._reports,
        )

    def _count(self, played: Played) -> Iterable[tuple[str, str]]:
        """Yields a bot's name and the report, for each fault of a cause that is new to it."""
        self.numbers.add(played.number)
        for scorecard in played.scorecards:
            name = self._plan.sources[scorecard.bot].name
            self._scorecards[name].append(scorecard)
            while scorecard.reports:
                cause, report = scorecard.reports.popitem()
                if cause not in self._reports[name]:
                    self._reports[name][cause] = report
                    yield name, report
