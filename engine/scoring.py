"""Titles, points, and the end of a match."""

from president.engine.events import MatchEnded, RoundEnded, Title
from president.engine.options import MAX_ROUNDS, Rules


def titles_by_place(rules: Rules, players: int) -> list[Title]:
    titles = [Title.PRESIDENT, *[Title.CITIZEN] * (players - 2), Title.SCUM]
    if players >= rules.vices_from:
        titles[1], titles[-2] = Title.VICE_PRESIDENT, Title.VICE_SCUM
    return titles


def score(rules: Rules, finish: tuple[int, ...], before: RoundEnded | None) -> RoundEnded:
    count = len(finish)
    titles = [Title.CITIZEN] * count
    points = [0] * count
    for place, title in enumerate(titles_by_place(rules, count)):
        player = finish[place]
        titles[player] = title
        if rules.scoring == "places":
            points[player] = count - 1 - place
        elif rules.scoring == "titles":
            points[player] = rules.title_points[title]
        else:
            points[player] = int(place == 0)

    totals, earlier = (before.totals, before.streaks) if before else ((0,) * count,) * 2
    president, scum = finish[0], finish[-1]
    streaks = [0] * count
    streaks[president] = max(earlier[president], 0) + 1
    streaks[scum] = min(earlier[scum], 0) - 1
    if streaks[president] > 1:
        points[president] += rules.streak_bonus
    totals = tuple(map(int.__add__, totals, points))
    return RoundEnded(finish, tuple(titles), tuple(points), totals, tuple(streaks))


def ending(
    rules: Rules, result: RoundEnded, round: int, last_round: int | None
) -> MatchEnded | None:
    """How the match ends after this round, if it does."""
    president, scum = result.finish[0], result.finish[-1]
    perpetual_scum = scum if 0 < rules.losing_streak <= -result.streaks[scum] else None
    if 0 < rules.winning_streak <= result.streaks[president]:
        return MatchEnded((president,), "winning_streak", perpetual_scum)
    if perpetual_scum is not None:
        cause = "losing_streak"
    elif 0 < rules.target_points <= max(result.totals):
        cause = "target_points"
    elif round == last_round:
        cause = "last_round_call"
    elif round in (rules.rounds, MAX_ROUNDS):
        cause = "rounds"
    else:
        return None
    eligible = [player for player in result.finish if player != perpetual_scum]
    best = max(result.totals[player] for player in eligible)
    tied = [player for player in eligible if result.totals[player] == best]
    winners = sorted(tied) if rules.ties == "shared" else tied[:1]
    return MatchEnded(tuple(winners), cause, perpetual_scum)
