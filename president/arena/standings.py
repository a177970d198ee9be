"""Each bot's results, with 95% intervals."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from president.arena.batch import Scorecard
from president.arena.entrants import Entrant
from president.engine.events import Title
from president.engine.options import Rules
from president.engine.scoring import score

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float


class Standing(NamedTuple):
    name: str
    matches: int
    match_win_rate: Estimate
    points_per_round: Estimate
    titles: dict[Title, Estimate]  # The share of rounds ended with each.
    faults: int
    faults_by_cause: dict[str, int]  # The commonest first.
    error: str | None = None  # Why it could not play.
    warnings: Sequence[str] = ()


def standing_of(
    entrant: Entrant, scorecards: Sequence[Scorecard], rules: Rules, players: int
) -> Standing:
    deals: defaultdict[int, list[Scorecard]] = defaultdict(list)
    for scorecard in scorecards:
        deals[scorecard.deal].append(scorecard)
    # In order, so that sums of floats do not depend on which job finished first.
    groups = [sorted(deals[deal], key=lambda it: it.match) for deal in sorted(deals)]
    rounds = [sum(it.rounds for it in group) for group in groups]

    def totals(measure: Callable[[Scorecard], float]) -> list[float]:
        return [sum(map(measure, group)) for group in groups]

    def title_share(title: Title) -> Estimate:
        return share(totals(lambda it: it.titles[title]), rounds)

    possible = score(rules, tuple(range(players)), None).points
    least = min(possible)
    spread = max(*possible, possible[0] + rules.streak_bonus) - least or 1
    points = share(totals(lambda it: (it.points - least * it.rounds) / spread), rounds)
    causes: Counter[str] = Counter()
    for scorecard in scorecards:
        if scorecard.faults:
            causes.update(scorecard.faults)
    return Standing(
        entrant.name,
        len(scorecards),
        share(totals(lambda it: it.won), list(map(len, groups))),
        Estimate(*(least + spread * part for part in points)),
        {title: title_share(title) for title in Title},
        causes.total(),
        dict(sorted(causes.items(), key=lambda it: (-it[1], it[0]))),
        entrant.error,
        entrant.warnings,
    )


def share(successes: Sequence[float], trials: Sequence[int]) -> Estimate:
    """Wilson's interval, from the totals of each deal: its matches are not independent."""
    total = sum(trials)
    if not total:
        return Estimate(0, 0, 1)
    mean = sum(successes) / total
    size: float = len(trials)
    if (variance := mean * (1 - mean)) > 0:
        scatter = sum((won - mean * of) ** 2 for won, of in zip(successes, trials, strict=True))
        # One more deal, as varied as can be, keeps a few alike ones from looking like certainty.
        size = total**2 / (scatter / variance + (total / len(trials)) ** 2)
    pull = _Z**2 / size
    middle = (mean + pull / 2) / (1 + pull)
    reach = sqrt(pull * (max(variance, 0) + pull / 4)) / (1 + pull)
    return Estimate(mean, min(max(0, middle - reach), mean), max(min(1, middle + reach), mean))
