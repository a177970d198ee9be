"""What a hand is worth. `holds` is by position, size and rank: the chance that a set stands."""

import numpy as np

from president.bots import suits
from president.bots.arrays import ONES, STRENGTH, by_strength, one_hot
from president.bots.beliefs import LARGEST_SET, Array
from president.bots.layout import ROWS

_POWER = ROWS - 2
_A_RUN_HOLDS = 0.85


def hand_features(
    hand: Array, holds: Array, owners: Array, turned: Array | None = None
) -> list[Array]:
    """A hand's cards, and how many turns and winners they come to, once `turned` to an order."""
    held = hand > 0
    size = np.clip(hand, 1, LARGEST_SET).astype(np.intp) - 1
    wins = holds[owners[:, None], size, np.arange(ROWS)] * held
    single_wins = holds[owners, 0] * hand
    losers = (held & (wins < 0.9)) @ ONES
    if turned is not None:
        hand = by_strength(hand, turned)
        held = hand > 0
    cards, sets = hand @ ONES, held @ ONES
    return [
        *(held, hand > 1, hand > 2, hand > 3),
        *(one_hot(cards, 4), one_hot(sets, 4), one_hot(losers, 3)),
        *(cards / 8, sets / 5, losers / 5),
        (held & (wins < 0.3)) @ ONES / 4,
        (hand == 1) @ ONES / 4,
        wins @ ONES / 2,
        single_wins @ ONES / 2,
        wins.max(1),
        held @ STRENGTH / 2,
        hand @ STRENGTH / (cards + 0.01),
        STRENGTH[held.argmax(1)],
        cards == hand[:, _POWER] + hand[:, -1],
    ]


def plan_features(hand: Array, holds: Array, owners: Array, in_runs: Array) -> list[Array]:
    """A hand as its runs and the other sets. Last is the chance of playing them straight off."""
    rest = hand - suits.by_rank(in_runs)
    held, runs = rest > 0, suits.count_runs(in_runs)
    size = np.clip(rest, 1, LARGEST_SET).astype(np.intp) - 1
    wins = holds[owners[:, None], size, np.arange(ROWS)]
    rising = np.sort(np.where(held, wins, 1))
    falling = np.sort(wins * held)[:, :-4:-1]
    run_out = rising[:, 1:].prod(1) * _A_RUN_HOLDS**runs
    return [
        *(held, runs / 2, held @ ONES / 5, (rest == 1) @ ONES / 4),
        *((1 - rising) @ ONES / 4, rising[:, :4], falling, run_out),
    ]


def special_features(cards: Array, special: Array) -> Array:
    """How many of the cards have each special rank."""
    counts: Array = np.einsum("nr,nor->no", cards, special) / 2
    return counts
