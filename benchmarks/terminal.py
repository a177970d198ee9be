"""How quick and how light the terminal client is: `python -m benchmarks.terminal`.

Each figure is of the real `president` command in a pseudo-terminal, with a home folder of its
own and warm bytecode, as after `pip install`. The time that a terminal takes to paint is left out.

start  From launching `president play` to the end of the first frame that holds the hand. Each run
       makes a new profile and database. The budget is 0.5 s.
key    From writing a key to reading the last byte of the frame that it causes, on the player's
       turn in round 2, with the keys that move the cursor, pick cards, type and rub out. The
       budget is 16 ms at the 99th percentile.
idle   The process's CPU time over wall time while it waits for the player, with its own server
       included: in solo play, and hosting with a clock counting down. The budget is 1% of a core.
"""

import os
import select
import statistics
import tempfile
import time
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path

import click
import psutil

from tests.terminal.player import play_until, prefer
from tests.terminal.screen import DOWN, ENTER, LEFT, RIGHT, TAB, terminal

SIZES = ((80, 24), (160, 50))
KEYS = (RIGHT, " ", RIGHT, LEFT, TAB, "7", "7", "\x7f", "\x7f", "k", DOWN, RIGHT)
QUIET_SECONDS = 0.015
HAND_ON_SCREEN = b"Suggest"  # The toolbar is drawn last, and offers this only with cards in hand.


@contextmanager
def new_home():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)
        prefer()
        yield


def last_byte_at(fd, expected=b""):
    """Reads raw, since the emulator is slower than what is being measured."""
    data, at = b"", None
    while select.select([fd], [], [], QUIET_SECONDS if data and expected in data else 5)[0]:
        data += os.read(fd, 65536)
        at = time.perf_counter()
        if expected and expected in data:
            break
    assert at and expected in data, data
    return at


def start_seconds(size):
    with new_home():
        began = time.perf_counter()
        with terminal("play", size=size) as client:
            return last_byte_at(client.fd, HAND_ON_SCREEN) - began


def key_seconds(size, presses):
    with new_home(), terminal("play", "--rules", "daifugo", "--players", 6, size=size) as client:
        play_until("(?s)Round 2 of.*Last trick.*▸ Your (turn:|lead)", client)
        client.type(DOWN)
        settle(client)
        times = []
        for key in islice(cycle(KEYS), presses):
            began = time.perf_counter()
            client.type(key)
            times.append(last_byte_at(client.fd) - began)
        return times


def settle(client, seconds=2):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        client.read(0.2)


def idle_share(client, seconds):
    client.wait_for("▸ Your")
    settle(client)
    process = psutil.Process(client.process.pid)
    used, began = sum(process.cpu_times()[:2]), time.monotonic()
    settle(client, seconds)
    return (sum(process.cpu_times()[:2]) - used) / (time.monotonic() - began)


def idle_shares(size, seconds):
    with new_home(), terminal("play", size=size) as client:
        solo = idle_share(client, seconds)
    flags = "--listen", "127.0.0.1", "--port", 0, "--no-announce"
    with new_home(), terminal("host", *flags, size=size) as client:
        client.wait_for("Start the match")
        client.type(ENTER)
        return solo, idle_share(client, seconds)


@click.command()
@click.option("--starts", default=10)
@click.option("--presses", default=1000)
@click.option("--idle", default=20, help="Seconds, within the 30 of the clock.")
def main(starts, presses, idle):
    with tempfile.TemporaryDirectory() as cache:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(cache))
        start_seconds(SIZES[0])
        for size in SIZES:
            print("{}x{}".format(*size))
            times = [start_seconds(size) for _ in range(starts)]
            print(f"  start  median {statistics.median(times):.3f} s, worst {max(times):.3f} s")
            cuts = statistics.quantiles(key_seconds(size, presses), n=100)
            print(f"  key    median {cuts[49] * 1000:.1f} ms, p99 {cuts[98] * 1000:.1f} ms")
            solo, clocked = idle_shares(size, idle)
            print(f"  idle   solo {solo:.2%}, with a clock {clocked:.2%}")


if __name__ == "__main__":
    main()
