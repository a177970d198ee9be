"""A profile's counts and rating: after a match, and when two profiles become one."""

from collections.abc import Sequence
from typing import NamedTuple

from president.protocol.models import Stats

MATCHES_TO_SETTLE = 5


def is_provisional(stats: Stats) -> bool:
    return stats.won + stats.lost < MATCHES_TO_SETTLE


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        """A cautious estimate, which starts at 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


# The server's bots do not learn, so their skill is fixed and gives the scale an anchor.
BOT_SKILLS = {
    "random": Skill(12, 2),
    "casual": Skill(22, 2),
    "sharp": Skill(26, 2),
    "expert": Skill(31, 2),
}


def skills_after(skills: Sequence[Skill], merits: Sequence[tuple[float, ...]]) -> list[Skill]:
    from openskill.models import PlackettLuce  # Slow to import, and not needed to start.

    ranks = [float(sum(other > own for other in merits)) for own in merits]
    model = PlackettLuce()
    rated = model.rate([[model.rating(*skill)] for skill in skills], ranks=ranks)
    return [Skill(team[0].mu, team[0].sigma) for team in rated]


def pooled_skill(first: Skill, second: Skill) -> Skill:
    """Each is the starting belief plus its own evidence, so the start is counted only once."""
    start = Skill()
    weights = [max(it.sigma**-2, start.sigma**-2) for it in (first, second)]
    precision = sum(weights) - start.sigma**-2
    weighted = weights[0] * first.mu + weights[1] * second.mu - start.sigma**-2 * start.mu
    return Skill(weighted / precision, precision**-0.5)


def pooled_stats(earlier: Stats, later: Stats) -> Stats:
    """A streak runs on from the earlier into the later, unless that has a loss."""
    streak = later.win_streak + (0 if later.lost else earlier.win_streak)
    return Stats(
        won=earlier.won + later.won,
        lost=earlier.lost + later.lost,
        titles=tuple(map(int.__add__, earlier.titles, later.titles)),
        win_streak=streak,
        best_win_streak=max(earlier.best_win_streak, later.best_win_streak, streak),
        longest_reign=max(earlier.longest_reign, later.longest_reign),
        grand_president=earlier.grand_president + later.grand_president,
        perpetual_scum=earlier.perpetual_scum + later.perpetual_scum,
    )
