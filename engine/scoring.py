"""Titles, points, and the end of a match."""

from collections.abc import Collection, Sequence

from president.engine.events import MatchEnded, RoundEnded, Title
from president.engine.options import MAX_ROUNDS, Rules

BY_HOST = "host"


def titles_by_place(rules: Rules, players: int) -> list[Title]:
    titles = [Title.PRESIDENT, *[Title.CITIZEN] * (players - 2), Title.SCUM]
    if players >= rules.vices_from:
        titles[1], titles[-2] = Title.VICE_PRESIDENT, Title.VICE_SCUM
    return titles


def score(
    rules: Rules,
    finish: tuple[int, ...],
    before: RoundEnded | None,
    roster: int = 0,
    round: int = 0,
) -> RoundEnded:
    """A round's result. `roster` is the number of players, if some are not in `finish`."""
    count = len(finish)
    roster = roster or count
    titles = [Title.CITIZEN] * roster
    points = [0] * roster
    for place, title in enumerate(titles_by_place(rules, count)):
        player = finish[place]
        titles[player] = title
        if rules.scoring == "places":
            points[player] = count - 1 - place
        elif rules.scoring == "titles":
            points[player] = rules.title_points[title]
        else:
            points[player] = int(place == 0)

    totals, earlier = (before.totals, before.streaks) if before else ((0,) * roster,) * 2
    president, scum = finish[0], finish[-1]
    streaks = [0] * roster
    streaks[president] = max(earlier[president], 0) + 1
    streaks[scum] = min(earlier[scum], 0) - 1
    if streaks[president] > 1:
        points[president] += rules.streak_bonus
    bonus = rules.set_bonus if round and rules.set_rounds and not round % rules.set_rounds else 0
    points[president] += bonus
    totals = tuple(map(int.__add__, totals, points))
    return RoundEnded(finish, tuple(titles), tuple(points), totals, tuple(streaks), bonus)


def cause_of_end(rules: Rules, result: RoundEnded, round: int, called: str) -> str:
    """Why the match ends after this round, if it does. `called` is why it was to be the last."""
    if 0 < rules.winning_streak <= result.streaks[result.finish[0]]:
        return "winning_streak"
    if _perpetual_scum(rules, result) is not None:
        return "losing_streak"
    if 0 < rules.target_points <= max(result.totals):
        return "target_points"
    return called or ("rounds" if round in (rules.rounds, MAX_ROUNDS) else "")


def ending(
    rules: Rules, results: Sequence[RoundEnded], benched: Collection[int], cause: str
) -> MatchEnded:
    """Who wins if the match ends after these rounds. The `benched` missed the last, but may."""
    if not results:
        return MatchEnded((), cause)
    last = results[-1]
    perpetual_scum = _perpetual_scum(rules, last)
    if cause == "winning_streak":
        return MatchEnded(last.finish[:1], cause, perpetual_scum)
    # In the order that breaks ties. Someone who has never been dealt in is not in it.
    played = dict.fromkeys(player for result in reversed(results) for player in result.finish)
    eligible = [p for p in played if (p in last.finish or p in benched) and p != perpetual_scum]
    best = max(last.totals[player] for player in eligible)
    level = [player for player in eligible if last.totals[player] == best]
    if rules.ties == "shared":
        return MatchEnded(tuple(sorted(level)), cause, perpetual_scum)
    return MatchEnded((level[0],), cause, perpetual_scum, tuple(level[1:]))


def _perpetual_scum(rules: Rules, result: RoundEnded) -> int | None:
    scum = result.finish[-1]
    return scum if 0 < rules.losing_streak <= -result.streaks[scum] else None
