"""An arena's results, for people and for programs."""

import csv
import io
from typing import Any, NamedTuple

from wcwidth import wcswidth

from president.arena.standings import Estimate, Standing
from president.engine.events import Title
from president.engine.options import Rules
from president.engine.rulebook import rules_name
from president.engine.scoring import titles_by_place

_TITLE_KEYS = {
    Title.PRESIDENT: "first_rate",
    Title.VICE_PRESIDENT: "vice_president_rate",
    Title.CITIZEN: "citizen_rate",
    Title.VICE_SCUM: "vice_scum_rate",
    Title.SCUM: "last_rate",
}
_STARTS_A_FORMULA = ("=", "+", "-", "@")


class Report(NamedTuple):
    rules: Rules
    players: int
    seed: int
    matches: int
    bots: list[Standing]  # In the order given.

    def as_dict(self) -> dict[str, Any]:
        return {
            "matches": self.matches,
            "seed": self.seed,
            "rules": rules_name(self.rules),
            "players": self.players,
            "bots": list(map(_fields, self.bots)),
        }

    def as_csv(self) -> str:
        rows = [_fields(bot) | {"name": _not_a_formula(bot.name)} for bot in self.bots]
        text = io.StringIO()
        writer = csv.DictWriter(text, rows[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
        return text.getvalue()

    def as_text(self) -> str:
        """Two tables, with the best bot first."""
        bots = sorted(self.bots, key=lambda it: (it.match_win_rate.mean, it.points_per_round.mean))
        titles = sorted(set(titles_by_place(self.rules, self.players)))
        results = [["bot", "matches", "won, %", "points a round", "faults"]]
        shares = [["% of rounds", *map(str, titles)]]
        for bot in reversed(bots):
            won, points = _percent(bot.match_win_rate), _shown(bot.points_per_round, 1, 2)
            results.append([bot.name, str(bot.matches), won, points, str(bot.faults)])
            shares.append([bot.name, *(_percent(bot.titles[title]) for title in titles)])
        heading = (
            f"{rules_name(self.rules)}, {self.players} players, seed {self.seed}, "
            f"matches: {self.matches}. Brackets hold 95% intervals."
        )
        return "\n\n".join([heading, _aligned(results), _aligned(shares)])


def _fields(bot: Standing) -> dict[str, Any]:
    estimates = {"match_win_rate": bot.match_win_rate, "points_per_round": bot.points_per_round}
    estimates |= {key: bot.titles[title] for title, key in _TITLE_KEYS.items()}
    fields = {"name": bot.name, "matches": bot.matches, "faults": bot.faults}
    for key, estimate in estimates.items():
        fields |= {key: estimate.mean, f"{key}_low": estimate.low, f"{key}_high": estimate.high}
    return fields


def _not_a_formula(name: str) -> str:
    return f"'{name}" if name.lstrip().startswith(_STARTS_A_FORMULA) else name


def _percent(estimate: Estimate) -> str:
    return _shown(estimate, 100, 1)


def _shown(estimate: Estimate, scale: int, digits: int) -> str:
    mean, low, high = (f"{part * scale:.{digits}f}" for part in estimate)
    return f"{mean} [{low}, {high}]"


def _aligned(rows: list[list[str]]) -> str:
    first, *widths = (max(map(wcswidth, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([name + " " * (first - wcswidth(name)), *map(str.rjust, cells, widths)])
        for name, *cells in rows
    )
