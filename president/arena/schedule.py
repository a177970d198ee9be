"""Who sits where, on which deals.

For each deal the bots stand in a shuffled ring, and every stretch of the ring plays that deal as
a table. So each bot plays each deal once from every seat, however many bots there are.
"""

from collections.abc import Iterator
from math import ceil, lcm
from random import Random
from typing import NamedTuple

_DEALS_A_BATCH = 50
_USUAL_MATCHES = 400
_FEWEST_USUAL_DEALS = 25


class Fixture(NamedTuple):
    number: int  # From 1.
    deal: int
    bots: tuple[int, ...]  # By seat.


def usual_matches(bots: int) -> int:
    return bots * max(_FEWEST_USUAL_DEALS, ceil(_USUAL_MATCHES / bots))


def fixture(number: int, bots: int, players: int, seed: int) -> Fixture:
    deal, turn = divmod(number - 1, bots)
    ring = Random(f"ring {seed} {deal}").sample(range(bots), bots)
    # Tables follow one another round the ring, so that a deal cut short is still spread evenly.
    start = turn * players + turn * players // lcm(bots, players)
    return Fixture(number, deal, tuple(ring[(start + seat) % bots] for seat in range(players)))


def batches(matches: int, bots: int, players: int) -> Iterator[list[int]]:
    """The matches' numbers, in lots in which no bot meets a deal twice.

    Each lot has its own processes, so a bot has nowhere in memory to keep a deal that it has seen.
    """
    tables, block = bots // players, bots * _DEALS_A_BATCH
    for start in range(0, matches, block):
        numbers = range(start, min(start + block, matches))
        for lap in range(0, min(bots, len(numbers)), tables):
            yield [at + 1 for at in numbers if lap <= at % bots < lap + tables]
