"""An arena's results, for people and for programs."""

import csv
import io
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from wcwidth import wcswidth

from president.arena.comparisons import Thinking
from president.arena.standings import Estimate, Standing
from president.engine.events import Title
from president.engine.options import Rules
from president.engine.rules import rules_name
from president.engine.scoring import titles_by_place
from president.spreadsheets import not_a_formula

_TITLE_KEYS = {
    Title.PRESIDENT: "first_rate",
    Title.VICE_PRESIDENT: "vice_president_rate",
    Title.CITIZEN: "citizen_rate",
    Title.VICE_SCUM: "vice_scum_rate",
    Title.SCUM: "last_rate",
}
_NO_MATCH = "It had no match; play more of them."


@dataclass(frozen=True)
class Report:
    rules: Rules
    players: int
    seed: int
    matches: int
    bots: list[Standing]  # In the order given. What follows is by name.
    wins: dict[str, dict[int, float]]  # The share of its matches that it won, for each deal.
    finished_above: dict[str, Counter[str]]  # Matches in which it outscored each other bot.
    # These two differ from run to run.
    thinking: dict[str, Thinking] = field(compare=False)
    fault_reports: dict[str, dict[str, str]] = field(compare=False)  # One for each cause.

    @property
    def ranking(self) -> list[Standing]:
        """Those that played, best first."""
        played = [bot for bot in self.bots if bot.matches]
        return sorted(played, key=lambda it: (-it.match_win_rate.mean, -it.points_per_round.mean))

    @property
    def absent(self) -> dict[str, str]:
        """Why each of the others did not."""
        return {it.name: it.error or _NO_MATCH for it in self.bots if not it.matches}

    @property
    def heading(self) -> str:
        rules = rules_name(self.rules)
        return f"{rules}, {self.players} players, seed {self.seed}, matches: {self.matches}."

    def as_dict(self) -> dict[str, Any]:
        return {
            "matches": self.matches,
            "seed": self.seed,
            "rules": rules_name(self.rules),
            "players": self.players,
            "bots": list(map(_fields, self.bots)),
        }

    def as_csv(self) -> str:
        rows = list(map(_cells, self.bots))
        text = io.StringIO()
        writer = csv.DictWriter(text, rows[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
        return text.getvalue()

    def as_text(self) -> str:
        """Two tables, with the best bot first, and then those that did not play."""
        titles = sorted(set(titles_by_place(self.rules, self.players)))
        results = [["bot", "matches", "won, %", "points a round", "faults"]]
        shares = [["% of rounds", *map(str, titles)]]
        for bot in self.ranking:
            won, points = percent(bot.match_win_rate), shown(bot.points_per_round, 1, 2)
            results.append([bot.name, str(bot.matches), won, points, str(bot.faults)])
            shares.append([bot.name, *(percent(bot.titles[title]) for title in titles)])
        parts = [f"{self.heading} Brackets hold 95% intervals.", *map(_aligned, [results, shares])]
        if absent := [f"  {name}: {why}" for name, why in self.absent.items()]:
            parts.append("\n".join(["Did not play:", *absent]))
        return "\n\n".join(parts)


def _fields(bot: Standing) -> dict[str, Any]:
    estimates = {"match_win_rate": bot.match_win_rate, "points_per_round": bot.points_per_round}
    estimates |= {key: bot.titles[title] for title, key in _TITLE_KEYS.items()}
    fields = {"name": bot.name, "matches": bot.matches, "faults": bot.faults}
    for key, estimate in estimates.items():
        fields |= {key: estimate.mean, f"{key}_low": estimate.low, f"{key}_high": estimate.high}
    return fields | {
        "faults_by_cause": bot.faults_by_cause,
        "warnings": list(bot.warnings),
        "error": bot.error,
    }


def _cells(bot: Standing) -> dict[str, Any]:
    """A bot that did not play has no figures, so that it drags down no average."""
    cells = _fields(bot)
    if not bot.matches:
        cells = dict.fromkeys(cells) | {"matches": 0}
    texts = {
        "name": bot.name,
        "faults_by_cause": "; ".join(f"{why}: {n}" for why, n in bot.faults_by_cause.items()),
        "warnings": " ".join(bot.warnings),
        "error": bot.error or "",
    }
    return cells | {key: not_a_formula(text) for key, text in texts.items()}


def percent(estimate: Estimate) -> str:
    return shown(estimate, 100, 1)


def shown(estimate: Estimate, scale: int, digits: int) -> str:
    mean, low, high = (f"{part * scale:.{digits}f}" for part in estimate)
    return f"{mean} [{low}, {high}]"


def _aligned(rows: list[list[str]]) -> str:
    first, *widths = (max(map(wcswidth, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([name + " " * (first - wcswidth(name)), *map(str.rjust, cells, widths)])
        for name, *cells in rows
    )
