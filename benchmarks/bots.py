"""How strong and how quick the levels are: `python benchmarks/bots.py --help`."""

import gc
from random import Random
from resource import RUSAGE_SELF, getrusage
from statistics import mean, quantiles, stdev
from time import process_time

import click
import numpy as np
import release

from president import LEVELS, PRESETS, Match, rules_from
from president.arena import run_arena
from president.arena.standings import share
from president.bots.coach import review
from president.bots.driver import play_out
from president.bots.expert import ExpertBot
from president.bots.network import read_weights
from president.engine.record import record_of
from president.engine.rules import changed, changes
from president.training.league import CONTEST, custom_rules
from president.training.tables import NETWORK, Table, play_matches, play_turn

AT_ONCE = 500
FAMILIES = {
    "effects on other ranks": {
        "eight_cuts": "10",
        "nine_reverses": "3",
        "five_skips": "8",
        "jack_back": "7",
    },
    "giving and discarding on other ranks": {"seven_gives": "Q", "ten_discards": "4"},
    "a transparent rank": {"transparent_rank": "3", "beat": "equal"},
    "a wild rank": {"wild_rank": "2", "runs": True},
    "a joker beats anything, and playing on your own card": {
        "jokers": 2,
        "joker_beats_all": True,
        "play_on_own": True,
    },
    "Daifugō's runs": {
        "preset": "daifugo",
        "run_cuts": True,
        "run_revolution": True,
        "run_above": True,
    },
}
PACKS = {
    "`german`": ({"preset": "german"}, 4),
    "`federation`": ({"preset": "federation"}, 4),
    "`standard` for two": ({"min_players": 2}, 2),
    "`standard` with the Spanish 40": ({"left_out": ["8", "9", "10"], "aces_high": True}, 4),
}


def duel(level, rivals, rules, players, matches):
    """One seat's share of matches and points a round, on seeds that training never uses.

    It plays as the arena does, but many matches at once, which is several times quicker.
    """
    random = Random(f"benchmark {rules.preset} {players}")
    wins, points, rounds = [], 0, 0
    while len(wins) < matches:
        count = min(AT_ONCE, matches - len(wins))
        tables = [Table(rules, [level, *[rivals] * (players - 1)], random) for _ in range(count)]
        play_matches(tables)
        for match in (table.match for table in tables):
            wins.append((0 in match.ending.winners) / len(match.ending.winners))
            points += match.results[-1].totals[0]
            rounds += len(match.results)
    return share(wins, [1] * matches), points / rounds


def against_release(rules, players, deals, weights, solving):
    """Each match's win and points a round, as one seat after another meets the same deals."""
    seats = {
        Table(rules, [NETWORK] * players, Random(deal)): seat
        for deal in deals
        for seat in range(players)
    }
    playing = {table: release.Yardstick(table.match) for table in seats}
    while playing := {it: stick for it, stick in playing.items() if it.skip_forced()}:
        theirs = [table for table in playing if table.decision.player != seats[table]]
        ours = [table for table in playing if table.decision.player == seats[table]]
        questions = [(playing[table], table.decision.player) for table in theirs]
        for table, action in zip(theirs, release.answers(questions, solving), strict=True):
            table.answer(action)
        play_turn({table: at for table in ours if (at := table.position())}, weights, solving)
    for table, seat in seats.items():
        winners, results = table.match.ending.winners, table.match.results
        yield (seat in winners) / len(winners), results[-1].totals[seat] / len(results)


def shown(won, players):
    return f"{won.mean:.1%} ± {50 * (won.high - won.low):.1f} ({won.mean * players:.2f}×)"


@click.group()
def benchmark():
    gc.set_threshold(100_000)


@benchmark.command()
@click.option("--matches", default=10_000)
def levels(matches):
    """Each level against three casual bots, under arcade."""
    for level in LEVELS:
        won, points = duel(level, "casual", PRESETS["arcade"], 4, matches)
        print(f"| `{level}` | {shown(won, 4)} | {points:.2f} |", flush=True)


@benchmark.command()
@click.option("--matches", default=1000)
@click.option("--level", default="expert", type=click.Choice(LEVELS))
@click.option("--rivals", multiple=True, default=["casual", "sharp"], type=click.Choice(LEVELS))
def presets(matches, level, rivals):
    """A level against full tables of others, under each preset, at 4 and 6 players."""
    for name, rules in PRESETS.items():
        cells = [
            shown(duel(level, rival, rules, players, matches)[0], players)
            if players <= rules.max_players
            else ""
            for rival in rivals
            for players in (4, 6)
        ]
        print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


@benchmark.command("release")
@click.argument("names", nargs=-1, type=click.Choice(["contest", *PRESETS]))
@click.option("--deals", default=100, type=click.IntRange(6), help="Each is a match in every seat.")
@click.option("--seed", default=0)
@click.option("--weights", type=click.File("rb"), help="In place of the shipped ones.")
@click.option("--solvers/--no-solvers", default=True, help="The networks alone are much quicker.")
def against_the_release(names, deals, seed, weights, solvers):
    """The expert at a table of the last release's, under the named rules or each that it knows."""
    weights = weights and read_weights(weights)
    for name in names or release.released().PRESETS:
        rules, players = (CONTEST, 5) if name == "contest" else (PRESETS[name], 4)
        seeds, step = [f"release {seed} {name} {it}" for it in range(deals)], AT_ONCE // players
        results = [
            result
            for start in range(0, deals, step)
            for result in against_release(
                rules, players, seeds[start : start + step], weights, solvers
            )
        ]
        wins, points = np.reshape(results, (deals, players, 2)).T
        won, by_deal = share(wins.sum(0), [players] * deals), points.mean(0)
        students_t = 1.96 + 2.7 / (deals - 1)  # Near enough, from six deals up.
        reach = students_t * stdev(by_deal) / deals**0.5
        print(
            f"| `{name}` | {shown(won, players)} | {mean(by_deal):.3f} ± {reach:.3f} |", flush=True
        )


@benchmark.command()
@click.option("--rule-sets", default=30)
@click.option("--matches", default=200)
def custom(rule_sets, matches):
    """The expert against a table of sharp, under rule sets drawn at random."""
    random = Random("benchmark")
    for _ in range(rule_sets):
        rules = custom_rules(random)
        players = random.randint(rules.min_players, rules.max_players)
        won, _ = duel("expert", "sharp", rules, players, matches)
        print(
            f"{shown(won, players)}, {players} players, {rules.preset}", changes(rules), flush=True
        )


@benchmark.command()
@click.option("--matches", default=1000)
def families(matches):
    """The expert against three sharp bots, under options that no preset has."""
    for name, written in FAMILIES.items():
        won, points = duel("expert", "sharp", rules_from(written), 4, matches)
        print(f"| {name} | {shown(won, 4)} | {points:.2f} |", flush=True)


@benchmark.command()
@click.option("--matches", default=1000)
def packs(matches):
    """The expert against sharp bots, with short packs and with cards set aside."""
    for name, (written, players) in PACKS.items():
        won, points = duel("expert", "sharp", rules_from(written), players, matches)
        print(f"| {name} | {shown(won, players)} | {points:.2f} |", flush=True)


@benchmark.command()
def speed():
    """The arena's rounds a second, the expert's time to decide, and the coach's to review."""
    start = process_time()
    report = run_arena(["casual"] * 4, matches=2000)
    rounds = report.matches * report.rules.rounds
    print(f"arena, four casual bots: {rounds / (process_time() - start):,.0f} rounds a second")

    seconds = []

    class TimedExpert(ExpertBot):
        def decide(self, view):
            start = process_time()
            action = super().decide(view)
            if len(view.legal) != 1:
                seconds.append(process_time() - start)
            return action

    random = Random(0)
    for rules in [*PRESETS.values(), changed(PRESETS["daifugo"], {"decks": 2})]:
        for _ in range(3):
            play_out(Match(rules, "abcd"), [TimedExpert(random) for _ in range(4)], random)
    cuts = quantiles(seconds, n=100)
    print(
        f"expert, {len(seconds):,} unforced decisions: mean {mean(seconds) * 1000:.1f} ms, "
        f"99th percentile {cuts[98] * 1000:.1f} ms, slowest {max(seconds) * 1000:.0f} ms"
    )

    match = Match(changed(PRESETS["daifugo"], {"decks": 2, "rounds": 250}), "abcd")
    play_out(match, [LEVELS["casual"](random)] * 4, random)
    record, start = record_of(match), process_time()
    memory = getrusage(RUSAGE_SELF).ru_maxrss
    review(record, 0)
    print(
        f"coach, 250 rounds of two-deck daifugo: {process_time() - start:.1f} s, and the peak of "
        f"memory rises from {memory >> 10} to {getrusage(RUSAGE_SELF).ru_maxrss >> 10} MB"
    )


if __name__ == "__main__":
    benchmark()
