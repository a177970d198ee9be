"""Tables of people over TLS, on this disk and on one that takes 20 ms to sync.

The figure is the time from a move to its update, which a person is sent only once it is synced.
Run it from the project's root, as `python -m benchmarks.people`. It needs Linux and a C compiler.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

import psutil

from president import LEVELS
from president.protocol import replies, requests
from president.protocol.models import Settings
from tests.e2e.clients import connected
from tests.processes import serving
from tests.slow_disk import slow_disk

SEATS = 4
THINKING = (0.1, 0.5)


class Person:
    def __init__(self, connection, random, waits):
        self.connection, self.random, self.waits = connection, random, waits
        self.bot = LEVELS["casual"](random)
        self.sent_at = self.thinking = None
        connection.listeners.append(self.hear)

    def hear(self, reply):
        view = self.connection.mirror.view
        if isinstance(reply, replies.Update):
            if self.sent_at and any(
                self.connection.mirror.view.me == actor(it) for it in reply.events
            ):
                self.waits.append(time.perf_counter() - self.sent_at)
                self.sent_at = None
            if view.phase in ("between", "over"):
                self.connection.send(requests.Ready())
        elif isinstance(reply, replies.Ask) and not (self.thinking or self.sent_at):
            pause = self.random.uniform(*THINKING)
            self.thinking = asyncio.get_running_loop().call_later(pause, self.move, view)

    def move(self, view):
        action = self.bot.decide(view)
        self.thinking, self.sent_at = None, time.perf_counter()
        self.connection.act(action, self.connection.mirror.asked_seq)


def actor(event):
    return getattr(event, "player", getattr(event, "giver", None))


async def play(server, tables, seconds):
    random, waits = Random(1), []
    async with AsyncExitStack() as stack:

        async def seat_table():
            entry = requests.Open(Settings(seats=SEATS, start_when_full=True))
            for _ in range(SEATS):
                connection = await stack.enter_async_context(connected(server.port))
                Person(connection, random, waits)
                entry = requests.Join((await connection.request(entry, replies.Joined)).code)

        await asyncio.gather(*(seat_table() for _ in range(tables)))
        await asyncio.sleep(2)
        waits.clear()
        process = psutil.Process(server.pid)
        before = sum(process.cpu_times()[:2])
        await asyncio.sleep(seconds)
        return sorted(waits), sum(process.cpu_times()[:2]) - before


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=65, help="compaction comes every 30")
    arguments = parser.parse_args()
    for delay in 0, 0.02:
        with tempfile.TemporaryDirectory() as scratch:
            environment, _ = slow_disk(Path(scratch), delay)
            config = Path(scratch, "server.toml")
            config.write_text("limits.connections_per_address = 20000")
            options = {"env": environment} if delay else {}
            with serving(Path(scratch, "data"), "--config", config, **options) as server:
                waits, cpu = asyncio.run(play(server, arguments.tables, arguments.seconds))
        median, p99 = statistics.median(waits), statistics.quantiles(waits, n=100)[-1]
        print(
            f"sync +{delay * 1000:.0f} ms: {len(waits)} moves, median {median * 1000:.1f} ms, "
            f"99th percentile {p99 * 1000:.1f} ms, slowest {waits[-1] * 1000:.1f} ms, "
            f"{cpu / len(waits) * 1e6:.0f} µs of CPU a move"
        )


if __name__ == "__main__":
    main()
