"""What thinking costs under any rules: `python benchmarks/thinking.py --help`."""

import sys
from collections import Counter, defaultdict
from itertools import takewhile
from pathlib import Path
from random import Random
from resource import RUSAGE_SELF, getrusage
from time import thread_time

import click
import release

sys.path.append(str(Path(__file__).parent.parent))

from president import LEVELS, PRESETS, Match
from president.bots.coach import advise, review
from president.bots.endings import forced_win
from president.bots.missed_wins import missed_wins
from president.bots.network import shipped_weights
from president.engine.record import record_of, write_action
from tests.bots.matches import views
from tests.bots.worst import HARD_TABLES, hard_positions
from tests.engine.mixes import random_match


class Times:
    def __init__(self):
        shipped_weights("expert"), shipped_weights("daifugo")
        self._seconds, self._memory = defaultdict(list), getrusage(RUSAGE_SELF).ru_maxrss

    def of(self, name, work, *arguments):
        start = thread_time()
        result = work(*arguments)
        self._seconds[name].append(thread_time() - start)
        return result

    def report(self, title):
        """The memory is the whole process's, so it includes the engine's caches and the matches."""
        grown = getrusage(RUSAGE_SELF).ru_maxrss - self._memory
        print(f"{title}: the peak of memory has risen by {grown >> 10} MB")
        for name, seconds in sorted(self._seconds.items()):
            seconds.sort()
            usual, worst = 1000 * seconds[len(seconds) * 99 // 100], 1000 * seconds[-1]
            print(f"  {name:<16}{len(seconds):>7,}   p99 {usual:7.1f} ms   worst {worst:7.1f} ms")
        sys.stdout.flush()
        self._seconds.clear()


def study(times, match, random, rounds):
    """Player 0 follows hints, among experts. The other levels are asked at each real choice."""
    experts = [LEVELS["expert"](random) for _ in match.players]

    class Seat(LEVELS["casual"]):
        def decide(self, view):
            if len(view.legal) == 1:
                return view.legal[0]
            for level in ("random", "casual", "sharp"):
                bot = LEVELS[level](Random(0))
                times.of(f"{level}, quick" if bot.is_quick(view) else level, bot.decide, view)
            if view.me:
                return times.of("expert", experts[view.me].decide, view)
            return times.of("hint", advise, view).action

    for _ in takewhile(lambda view: view.round <= rounds, views(match, random, Seat)):
        pass
    record = record_of(match)
    for round in range(len(match.results)):
        times.of("review, a round", review, record, 1, 5, [round])
        times.of("puzzles, a round", list, missed_wins(0, record, 1, [round]))


@click.group()
def benchmark():
    pass


@benchmark.command()
@click.option("--rule-sets", default=60)
@click.option("--seed", default=0)
def drawn(rule_sets, seed):
    """Two rounds under each of some rule sets drawn at random."""
    times, random = Times(), Random(seed)
    for _ in range(rule_sets):
        study(times, random_match(random), random, rounds=2)
    times.report(f"{rule_sets} rule sets")


@benchmark.command()
@click.option("--rounds", default=5)
@click.option("--seed", default=0)
def worst(rounds, seed):
    """Tables and positions that were built to be hard."""
    times, random = Times(), Random(seed)
    for name, (rules, players) in HARD_TABLES.items():
        study(times, Match(rules, [f"P{n}" for n in range(players)]), random, rounds)
        times.report(name)
    for name, view in hard_positions():
        times.of("hint", advise, view)
        for level, make in LEVELS.items():
            times.of(level, make(random).decide, view)
        times.report(f"{name}, {len(view.legal):,} moves")


@benchmark.command()
@click.option("--matches", default=10)
@click.option("--seed", default=0)
def wins(matches, seed):
    """Under the last release's presets: the wins that its solver finds, and its expert's moves."""
    random, old, tally = Random(seed), release.released(), Counter()
    for name in old.PRESETS:
        for _ in range(matches):
            rules = PRESETS[name]
            players = random.randint(rules.min_players, min(rules.max_players, 6))
            match = Match(rules, "abcdef"[:players])
            yardstick = release.Yardstick(match)
            for view in takewhile(lambda it: it.round <= 3, views(match, random, "sharp")):
                if len(view.legal) == 1:
                    continue
                was, now = bool(old.forced_win(yardstick.view(view.me))), bool(forced_win(view))
                tally.update({"choices": 1, "wins then": was, "wins now": now, "lost": was > now})
                if view.me == 0:
                    then = old.write_action(0, old.ExpertBot(random).decide(yardstick.view(0)))
                    same = then == write_action(0, LEVELS["expert"](random).decide(view))
                    tally.update({"moves compared": 1, "moves that differ": not same})
        print(f"up to {name}:", dict(tally), flush=True)


if __name__ == "__main__":
    benchmark()
