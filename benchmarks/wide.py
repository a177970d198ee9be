"""What users do, timed against a real server at a usual size and at a large one.

Each figure is the median time from a request to its answer, over loopback. Run it from the
project's root, as `python -m benchmarks.wide`: it fills the database with the tests' rig.
"""

import asyncio
import sqlite3
import statistics
import tempfile
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path

from president.protocol import replies, requests
from president.protocol.models import Settings
from president.server.net.loop import most_connections
from president.server.store.database import FILE_NAME
from tests.e2e.clients import connected, until
from tests.processes import serving
from tests.server.rig import Rig

SIZES = {
    "usual": {"tables": 100, "matches": 10_000, "rounds": 20, "watchers": 20, "experts": 1},
    "large": {"tables": 2500, "matches": 100_000, "rounds": 200, "watchers": 200, "experts": 10},
}
RESTART = {"usual": 100, "large": 1000}
LIMITS = "[limits]\nconnections_per_address = 9999\nrequest_burst = 99999\n"


def fill(folder, tables, matches, rounds=5):
    """Stores one long match, many copies of a usual one, and tables about half-way through."""
    folder.mkdir()
    rig = Rig(folder)
    for length in (rounds, 5):
        (player,) = rig.begin(1, rules={"rounds": length}, seats=4, fill=True, pace=0)
        rig.finish(player)
        player.drop()
    for _ in range(tables):
        (player,) = rig.begin(1, seats=4, fill=True, level="casual", pace=0)
        while player.mirror.seq < 180 and not player.view.ending:
            player.act() if player.decision else player.send(requests.Ready())
        player.drop()
    rig.server.stop()
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        numbers = [(number,) for number in range(3, matches + 1)]
        db.executemany(
            "INSERT INTO matches SELECT ?, summary, record FROM matches WHERE id=2", numbers
        )
        db.executemany("INSERT INTO appearances (profile, match, player) VALUES (2, ?, 0)", numbers)
        copy = "INSERT INTO profiles (name, bot, seen, stats, rating) VALUES ('P', 0, 0, '{}', ?)"
        db.executemany(copy, numbers[: matches // 10])


async def timed(client, request, answer, runs=9):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        await client.request(request, answer)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


async def move_times(player, last_to_hear, count=150):
    """From sending a move until `last_to_hear` has it."""
    times, heard = [], asyncio.Event()
    last_to_hear.listeners.append(lambda it: isinstance(it, replies.Update) and heard.set())
    while len(times) < count:
        await until(
            lambda: player.mirror.view and (player.mirror.view.decision or is_between(player))
        )
        await until(lambda: last_to_hear.mirror.seq == player.mirror.seq)
        view, start = player.mirror.view, time.perf_counter()
        heard.clear()
        if view.decision:
            player.act(view.legal[0] if view.legal else view.timeout_action())
            await heard.wait()
            times.append(time.perf_counter() - start)
        else:
            player.send(requests.Ready())
            await asyncio.sleep(0.02)
    return times


def is_between(player):
    return player.mirror.view.phase == "between"


async def sit(stack, port, level, bot=False):
    player = await stack.enter_async_context(connected(port, bot=bot))
    settings = Settings({"rounds": 500}, seats=4, pace=0, level=level)
    await player.request(requests.Open(settings), replies.Joined)
    player.send(requests.Start(fill=True))
    return player


async def survey(port, watchers, experts):
    async with AsyncExitStack() as stack:
        client = await stack.enter_async_context(connected(port))
        for name, request, answer in [
            ("the lobby", requests.ListTables(), replies.Lobby),
            ("history", requests.GetHistory(everyone=True), replies.History),
            ("the leaderboard", requests.GetLeaderboard(), replies.Leaderboard),
            ("export of the long match", requests.GetRecord(1), replies.RecordFile),
            ("its replay", requests.GetReplay(1), replies.Replay),
            ("its review", requests.GetReview(1, 0), replies.Review),
        ]:
            yield name, await timed(client, request, answer, 3 if "its" in name else 9)

    async with AsyncExitStack() as stack:
        player = await sit(stack, port, "casual")
        for _ in range(watchers):
            watcher = await stack.enter_async_context(connected(port))
            await watcher.request(requests.Join(player.mirror.code, watch=True), replies.Snapshot)
        yield (
            "a move, to the last watcher",
            statistics.median(await move_times(player, watcher, 40)),
        )

    async with AsyncExitStack() as stack:
        for _ in range(experts):  # Nobody watches these, so they play flat out.
            (await sit(stack, port, "expert", bot=True)).send(requests.SetAway(True))
        player = await sit(stack, port, "casual")
        times = await move_times(player, player)
        yield "a move beside experts, 99th pct", statistics.quantiles(times, n=100)[-1]


async def report(port, size):
    async for name, seconds in survey(port, size["watchers"], size["experts"]):
        print(f"  {seconds * 1000:9.1f} ms  {name}", flush=True)


def main():
    most_connections()  # Raises this process's limit on open files.
    for label, size in SIZES.items():
        print(f"{label}: {size}")
        with tempfile.TemporaryDirectory() as scratch:
            config = Path(scratch, "server.toml")
            config.write_text(LIMITS)
            fill(Path(scratch, "restart"), RESTART[label], size["matches"])
            start = time.perf_counter()
            with serving(Path(scratch, "restart"), web=True):
                spent = time.perf_counter() - start
            print(f"  {spent * 1000:9.1f} ms  restart with {RESTART[label]} matches in play")
            fill(Path(scratch, "data"), size["tables"], size["matches"], size["rounds"])
            with serving(Path(scratch, "data"), "--config", config) as server:
                asyncio.run(report(server.port, size))


if __name__ == "__main__":
    main()
