"""How quick the interfaces for bot authors are: `python benchmarks/arena.py --help`.

Each row runs in a process of its own, and counts CPU time, with that of the bots' processes.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

import click

EXAMPLES = Path(__file__).parents[1] / "examples"
FIRST = EXAMPLES / "first.py"


def arena(*arguments):
    """The whole command's CPU seconds, start included, and its matches."""
    command = [sys.executable, "-m", "president", "arena", *map(str, arguments)]
    before = os.times()
    done = subprocess.run([*command, "--seed", "0", "--json"], capture_output=True, check=True)
    after, report = os.times(), json.loads(done.stdout)
    assert not any(bot["faults"] or bot["error"] for bot in report["bots"]), done.stderr
    return sum(after[2:4]) - sum(before[2:4]), report["matches"]


def rounds_a_second(*arguments):
    seconds, matches = arena(*arguments, "--rounds", 5)
    return 5 * matches / (seconds - time_to_start())


@cache
def time_to_start():
    """Of the command itself. Counting it would flatter the slower side of a comparison."""
    return arena(*["casual"] * 4, "--matches", 1)[0]


def compare(runs, work, ours, rival, theirs):
    """Takes turns between the two, so that both meet the same load."""
    pairs = [(ours(), theirs()) for _ in range(runs)]
    rate, other = map(median, zip(*pairs, strict=True))
    print(f"{work}: {rate:,.0f} a second, {rate / other:.2f}× {rival} ({other:,.0f})", flush=True)


def pettingzoo_steps(steps, rules="standard"):
    from president.pettingzoo import env

    table, random, taken = env(rules), Random(0), 0
    table.reset(seed=0)
    start = process_time()
    while taken < steps:
        for _ in table.agent_iter():
            observation, _, over, _, _ = table.last()
            table.step(None if over else random.choice(observation["action_mask"].nonzero()[0]))
            taken += not over
        table.reset()
    return taken / (process_time() - start)


def open_spiel_steps(steps):
    from open_spiel.python import rl_environment

    table, random, taken = rl_environment.Environment("dou_dizhu"), Random(0), 0
    start = process_time()
    while taken < steps:
        now = table.reset()
        while not now.last():
            seen = now.observations
            now = table.step([random.choice(seen["legal_actions"][seen["current_player"]])])
            taken += 1
    return taken / (process_time() - start)


def files(runs, scale):
    matches = ["--matches", 400 * scale]
    compare(
        runs,
        "four two-line files, rounds",
        lambda: rounds_a_second(*[FIRST] * 4, *matches),
        "four casual",
        lambda: rounds_a_second(*["casual"] * 4, *matches),
    )


def pettingzoo(runs, scale):
    if not find_spec("open_spiel"):
        raise click.ClickException("This row needs `pip install open_spiel`.")
    steps = 30_000 * scale
    compare(
        runs,
        "PettingZoo, steps",
        lambda: pettingzoo_steps(steps),
        "OpenSpiel's Dou Dizhu",
        lambda: open_spiel_steps(steps),
    )
    print(f"PettingZoo under daifugo, steps: {pettingzoo_steps(steps, 'daifugo'):,.0f} a second")


def program(runs, scale):
    bots = [EXAMPLES / "javascript", *["casual"] * 3]
    rate = rounds_a_second(*bots, "--matches", 20 * scale)
    print(f"a Node program and three casual, rounds: {rate:,.0f} a second", flush=True)


def whole_class(runs, scale):
    with tempfile.TemporaryDirectory() as name:
        folder, page = Path(name, "class"), Path(name, "report.html")
        for student in range(300):
            (folder / f"student {student}").mkdir(parents=True)
            shutil.copy(FIRST, folder / f"student {student}" / "bot.py")
        seconds, matches = arena(folder, "--matches", 150 * scale, "--report", page)
        size = page.stat().st_size / 1e6
    print(f"a class of 300, {matches:,} matches and a report of {size:.1f} MB: {seconds:.1f} s")


ROWS = {"files": files, "pettingzoo": pettingzoo, "program": program, "class": whole_class}


@click.command()
@click.argument("rows", nargs=-1, type=click.Choice(ROWS))
@click.option("--runs", default=3, help="Of each comparison; the median is shown.")
@click.option("--scale", default=1, help="Multiplies the work. At 50, the class is a default run.")
def benchmark(rows, runs, scale):
    for row in rows or ROWS:
        ROWS[row](runs, scale)


if __name__ == "__main__":
    benchmark()
