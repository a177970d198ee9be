"""Playing alone: what accuracy and a puzzle's difficulty measure, and how long each takes."""

import asyncio
import statistics
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click
import numpy as np

from president import LEVELS, PASS, Move, imagine, rules_from
from president.bots.coach import review
from president.bots.open_hands import RUNNER, Defence, Race, hands_now
from president.bots.puzzle_bank import bank
from president.engine.record import record_of, replay
from president.protocol import replies, requests
from tests.bots.matches import played
from tests.e2e.clients import connected
from tests.processes import serving


@click.group()
def benchmark():
    pass


@benchmark.command()
@click.option("--matches", default=100)
def accuracy(matches):
    """Each level's, over three rounds against three `sharp` bots, on the same seeds."""
    rules, before = rules_from({"rounds": 3}), None
    for level in LEVELS:
        games = [played(rules, [level, *["sharp"] * 3], seed) for seed in range(matches)]
        found = np.array([review(record_of(it), 0).accuracy for it in games])
        points = np.array([it.results[-1].totals[0] for it in games])
        margin = 1.96 * found.std() / matches**0.5
        line = f"{level:7} {found.mean():5.1f} ± {margin:.1f}, from {found.min()} to {found.max()}"
        if before:
            by_accuracy, by_points = (
                np.mean(it > was) for it, was in zip((found, points), before, strict=True)
            )
            line += f"; beats the last level's in {by_accuracy:.0%}, its points in {by_points:.0%}"
        click.echo(line)
        before = found, points


def _tries_each_move(view, hands, random, tries=3):
    """Plays each move out a few times at random, and takes the one that went out first most."""

    def goes_out_first(move):
        match = imagine(view, hands)
        match.apply(RUNNER, move)
        while match.round.places[0] is None:
            turn, legal = match.round.turn, match.decisions[0].legal
            match.apply(turn, random.choice([it for it in legal if it != PASS] or legal))
        return match.round.places[0] == RUNNER

    moves = random.sample(view.legal, len(view.legal))
    return max(moves, key=lambda move: sum(goes_out_first(move) for _ in range(tries)))


def _is_solved(puzzle, random):
    match, defence = replay(puzzle.record), Defence(puzzle.hands)
    while match.round.places[0] is None:
        view = match.view(turn := match.round.turn)
        if turn != RUNNER:
            move = defence.decide(view)
        else:
            move = _tries_each_move(view, hands_now(view, puzzle.hands), random)
            if not Race(view, puzzle.hands).wins(move):
                return False
        match.apply(turn, move)
    return True


@benchmark.command()
@click.option("--tries", default=150)
def difficulty(tries):
    """How often a player of another kind than the guesser solves each fifth of the bank."""
    random, puzzles = Random(0), sorted(bank().values(), key=lambda it: it.difficulty)
    for fifth in np.array_split(range(len(puzzles)), 5):
        some = [puzzles[at] for at in fifth]
        solved = statistics.fmean(_is_solved(random.choice(some), random) for _ in range(tries))
        click.echo(f"difficulty {some[0].difficulty} to {some[-1].difficulty}: {solved:.0%} solved")


class Waits(defaultdict):
    @contextmanager
    def of(self, name):
        start = time.perf_counter()
        yield
        self[name].append(1000 * (time.perf_counter() - start))


async def _until(connection, condition):
    heard = asyncio.Event()
    connection.listeners.append(listener := lambda reply: heard.set())
    while not condition():
        await heard.wait()
        heard.clear()
    connection.listeners.remove(listener)


async def _solve(connection, seed, waits):
    mirror = connection.mirror
    with waits.of("the next puzzle, until it asks for a move"):
        if mirror.code:
            connection.send(requests.Leave())
        found = await connection.request(requests.GetPuzzle(seed), replies.PuzzleSet)
        entry = requests.Practise(found.puzzle.record, RUNNER, pace=0, puzzle=True)
        await connection.request(entry, replies.Ask)
    dealt = mirror.table.exercise.hands
    move = max(mirror.view.legal, key=Race(mirror.view, dealt).wins)
    with waits.of("the verdict on the first move"):
        connection.act(move)
        await _until(connection, lambda: mirror.table.exercise.well)
    while not mirror.table.exercise.over:
        with waits.of("the rivals' answers, until your turn"):
            await _until(connection, lambda: mirror.view.decision or mirror.table.exercise.over)
        if mirror.view.decision:
            move = max(mirror.view.legal, key=Race(mirror.view, dealt).wins)
            await connection.request(requests.Play(mirror.answering_seq, move), replies.Update)
    await asyncio.sleep(1)  # A server allows a person's pace.


async def _play_a_day(connection, date, waits):
    mirror, bot = connection.mirror, LEVELS["casual"](None)
    with waits.of("a daily deal, until it is dealt"):
        await connection.request(requests.PlayDaily(date, pace=0), replies.Update)
    while not mirror.view.ending:
        if mirror.view.decision:
            action = bot.decide(mirror.view)
            kind = requests.Play if isinstance(action, Move) else requests.Choose
            await connection.request(kind(mirror.answering_seq, action), replies.Update)
        elif mirror.view.phase == "between":
            await connection.request(requests.Ready(), replies.Update)
        await _until(
            connection,
            lambda: (
                mirror.view.decision
                or (mirror.view.turn is None and mirror.view.phase != "exchange")
            ),
        )
    await connection.request(requests.Leave(), replies.Left)
    with waits.of("the day's results, the first time that anyone asks"):
        await connection.request(requests.GetDaily(date), replies.Daily)
    with waits.of("the day's results, again"):
        await connection.request(requests.GetDaily(date), replies.Daily)
    with waits.of("the chart of accuracy"):
        await connection.request(requests.GetProgress(), replies.Progress)


@benchmark.command()
@click.option("--puzzles", default=40)
@click.option("--days", default=5)
def speed(puzzles, days):
    """From a request to its answer, against a real server. Each puzzle is harder than the last."""

    async def measure(port):
        async with connected(port) as connection:
            for day in range(1, days + 1):
                await _play_a_day(connection, f"2026-01-{day:02}", waits)
            for seed in range(puzzles):
                await _solve(connection, seed, waits)

    waits = Waits(list)
    with TemporaryDirectory() as folder, serving(Path(folder, "data")) as server:
        asyncio.run(measure(server.port))
    for name, times in waits.items():
        click.echo(f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f}")


if __name__ == "__main__":
    benchmark()
