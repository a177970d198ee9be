"""What a finished match does for a profile: counts, trophies, skins and the rating."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from president.engine.events import Title
from president.engine.match import Match
from president.protocol.models import Skin, Stats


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

_SKINS: dict[str, tuple[str, Callable[[Stats], bool]]] = {
    "classic": ("Yours from the start", lambda stats: True),
    "velvet": ("Finish a match", lambda stats: stats.won + stats.lost >= 1),
    "gilded": ("Win a match", lambda stats: stats.won >= 1),
    "midnight": ("Be President 25 times", lambda stats: stats.titles[Title.PRESIDENT] >= 25),
    "burlap": ("Be Scum 10 times", lambda stats: stats.titles[Title.SCUM] >= 10),
    "imperial": ("Win three matches running", lambda stats: stats.best_win_streak >= 3),
}
DEFAULT_SKIN = "classic"


def skins(stats: Stats) -> tuple[Skin, ...]:
    return tuple(Skin(name, how, earned(stats)) for name, (how, earned) in _SKINS.items())


def stats_after(stats: Stats, match: Match, player: int) -> Stats:
    ending = match.ending
    assert ending
    won = player in ending.winners
    titles = [result.titles[player] for result in match.results]
    streak = stats.win_streak + 1 if won else 0
    return Stats(
        won=stats.won + won,
        lost=stats.lost + (not won),
        titles=tuple(stats.titles[title] + titles.count(title) for title in Title),
        win_streak=streak,
        best_win_streak=max(stats.best_win_streak, streak),
        longest_reign=max(stats.longest_reign, *(it.streaks[player] for it in match.results)),
        grand_president=stats.grand_president + (ending.winners == (player,)),
        perpetual_scum=stats.perpetual_scum + (ending.perpetual_scum == player),
    )


def skills_after(skills: Sequence[Skill], match: Match) -> list[Skill]:
    from openskill.models import PlackettLuce  # Slow to import, and not needed to start.

    ending, totals = match.ending, match.results[-1].totals
    assert ending
    standing = [
        (player in ending.winners, player != ending.perpetual_scum, total)
        for player, total in enumerate(totals)
    ]
    ranks = [float(sum(other > own for other in standing)) for own in standing]
    model = PlackettLuce()
    rated = model.rate([[model.rating(*skill)] for skill in skills], ranks=ranks)
    return [Skill(team[0].mu, team[0].sigma) for team in rated]
