"""Who sits where, on which deals.

For each deal the bots stand in a shuffled ring, and every stretch of the ring plays that deal as
a table. So each bot plays each deal once from every seat, however many bots there are.
"""

from math import lcm
from random import Random
from typing import NamedTuple

_DEALS_A_BATCH = 100


class Fixture(NamedTuple):
    number: int  # From 1.
    deal: int
    bots: tuple[int, ...]  # By seat.


def fixture(number: int, bots: int, players: int, seed: int) -> Fixture:
    deal, turn = divmod(number - 1, bots)
    ring = Random(f"ring {seed} {deal}").sample(range(bots), bots)
    # Tables follow one another round the ring, so that a deal cut short is still spread evenly.
    start = turn * players + turn * players // lcm(bots, players)
    return Fixture(number, deal, tuple(ring[(start + seat) % bots] for seat in range(players)))


def batches(matches: int, bots: int) -> list[range]:
    """The matches' numbers, in lots that hold no deal twice, so no bot's process meets it twice."""
    stride = bots * _DEALS_A_BATCH
    return [
        range(first, min(block + stride, matches + 1), bots)
        for block in range(1, matches + 1, stride)
        for first in range(block, min(block + bots, matches + 1))
    ]
