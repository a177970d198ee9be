"""How long the server's reactor is held, while people and bots play the hardest rule sets.

A timer in the server asks to run every millisecond, and notes how late it is. Each table has one
person, who asks for a hint before each move, and every other deal gives one hand all the wild cards
and jokers. Run it from the project's root, as `python -m benchmarks.stalls`.
"""

import argparse
import asyncio
import json
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

from president import LEVELS, Match, Mistake, Rank
from president.protocol import replies, requests
from president.protocol.models import Settings
from tests.bots.worst import HARD_TABLES
from tests.e2e.clients import connected
from tests.processes import serving

TICK = 0.001
MOVES_A_DEAL = 6  # The first have the largest hands.


def serve_and_watch():
    """In the server's process. Its last line of output has the delays."""
    from president.cli import main
    from president.server.net.loop import reactor

    delays, shuffled, stacks = [], Match.shuffled, cycle([True, False])

    def tick(due):
        now = time.perf_counter()
        if due:
            delays.append(now - due)
        reactor.callLater(TICK, tick, now + TICK)

    def stacked(match, random, players=None):
        hands, helpers = shuffled(match, random, players), (match.rules.wild, Rank.JOKER)
        if not next(stacks):
            return hands
        cards = iter(
            sorted((it for hand in hands for it in hand), key=lambda it: it.rank not in helpers)
        )
        return tuple(tuple(islice(cards, len(hand))) for hand in hands)

    Match.shuffled = stacked
    reactor.callLater(0, tick, None)
    reactor.addSystemEventTrigger(
        "before", "shutdown", lambda: print(json.dumps(delays), flush=True)
    )
    main()


async def play(port, rules, seats, level, largest):
    async with connected(port) as person:
        written = rules.written_out() | {"first_lead": "dealer-left"}
        settings = Settings(written, seats, clock=0, pace=0.05, level=level, hints=True)
        await person.request(requests.Open(settings), replies.Table)
        await person.request(requests.Start(fill=True), replies.Table)
        moves = 0
        while True:
            await asyncio.sleep(0.25)
            view = person.mirror.view
            with suppress(Mistake):
                if moves >= MOVES_A_DEAL or view.phase == "between":
                    moves = 0
                    await person.request(requests.Restart(), replies.Table)
                elif view.decision:
                    largest.append(len(view.legal))
                    moves += 1
                    await person.request(requests.GetHint(), replies.Hint)
                    person.act(LEVELS["casual"](None).decide(view))


async def measure(port, seconds):
    largest, levels = [], cycle(["expert", "sharp", "casual"])
    tables = [play(port, *it, next(levels), largest) for it in HARD_TABLES.values()]
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*tables), seconds)
    return largest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    seconds = parser.parse_args().seconds
    program = [sys.executable, "-m", "benchmarks.stalls"]
    with (
        tempfile.TemporaryDirectory() as scratch,
        serving(Path(scratch, "data"), program=program) as server,
    ):
        hands = asyncio.run(measure(server.port, seconds))
        server.terminate()
        delays = sorted(json.loads(server.stdout.read().splitlines()[-1]))
    print(f"{len(hands)} hints, for hands of up to {max(hands):,} moves")
    print(f"late by {1000 * delays[len(delays) * 999 // 1000]:.1f} ms at the 99.9th percentile")
    print("the worst:", ", ".join(f"{1000 * it:.0f}" for it in delays[:-6:-1]), "ms")


if __name__ == "__main__":
    serve_and_watch() if sys.argv[1:2] == ["serve"] else main()
