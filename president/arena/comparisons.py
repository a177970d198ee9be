"""Setting bots beside each other: who beat whom, which differences are real, and their speed."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations, permutations
from math import erfc, log1p, sqrt
from statistics import fmean
from typing import NamedTuple

from president.arena.batch import Scorecard

FALSE_CLAIMS = 0.05


class Thinking(NamedTuple):
    answers: int
    mean: float  # Seconds.
    slowest: float


def thinking_of(scorecards: Sequence[Scorecard]) -> Thinking:
    answers = sum(it.answers for it in scorecards)
    seconds = sum(it.seconds for it in scorecards)
    return Thinking(answers, seconds / answers, max(it.slowest for it in scorecards))


def wins_by_deal(scorecards: Sequence[Scorecard]) -> dict[int, float]:
    deals: defaultdict[int, list[float]] = defaultdict(list)
    for scorecard in scorecards:
        deals[scorecard.deal].append(scorecard.won)
    return {deal: fmean(won) for deal, won in deals.items()}


def finished_above(scorecards: Mapping[str, Sequence[Scorecard]]) -> dict[str, Counter[str]]:
    tables: defaultdict[int, list[tuple[str, int]]] = defaultdict(list)
    for name, own in scorecards.items():
        for scorecard in own:
            tables[scorecard.match].append((name, scorecard.points))
    above: dict[str, Counter[str]] = {name: Counter() for name in scorecards}
    for table in tables.values():
        for (one, points), (other, theirs) in permutations(table, 2):
            if points > theirs:
                above[one][other] += 1
    return above


def clear_leads(wins: Mapping[str, Mapping[int, float]]) -> set[tuple[str, str]]:
    """Each pair in which the first bot wins more than luck explains, on the same deals.

    Among hundreds of pairs some would pass any test by chance, so Benjamini and Hochberg's rule
    holds the expected share of wrong claims to `FALSE_CLAIMS`.
    """
    tests = []
    for one, other in combinations(wins, 2):
        mine, theirs = wins[one], wins[other]
        gaps = [won - theirs[deal] for deal, won in mine.items() if deal in theirs]
        tests.append((_chance_of(gaps), (one, other) if sum(gaps) > 0 else (other, one)))
    tests.sort()
    step = FALSE_CLAIMS / max(1, len(tests))
    passing = (at for at, (chance, _) in enumerate(tests, 1) if chance <= step * at)
    return {pair for _, pair in tests[: max(passing, default=0)]}


def _chance_of(gaps: Sequence[float]) -> float:
    """That equal bots would differ this much: a paired t-test, by Wallace's approximation."""
    count, total = len(gaps), sum(gaps)
    if count < 2 or not total:
        return 1
    squares = sum(gap * gap for gap in gaps)
    # One more deal's worth of scatter keeps a few alike gaps from looking like certainty.
    scatter = squares - total**2 / count + squares / count
    freedom = count - 1
    z = sqrt(freedom * log1p(total**2 / count / scatter)) * (8 * freedom + 1) / (8 * freedom + 3)
    return erfc(z / sqrt(2))
