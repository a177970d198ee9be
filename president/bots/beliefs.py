"""Where the unseen cards probably are. Arrays run by position, slot, then rank from the weakest."""

from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from president.bots.layout import ROWS

Array = NDArray[Any]

LARGEST_SET = 4
_MOST_OF_A_RANK = 8
_STEPS = 64
_BALANCING_PASSES = 3
_CERTAIN = 0.002
# How much likelier each rank is, in logarithms, for each card of tax received.
_TAX_TILT = np.array([-0.4, -0.25, -0.1, 0, 0, 0, 0, 0, 0, 0.05, 0.15, 0.4, 0.75, 1], np.float32)


def _binomials() -> Array:
    """By number held (the last is "or more"), then by cards out and the chance of each."""
    chance = np.linspace(0, 1, _STEPS + 1)
    table = np.zeros((LARGEST_SET + 1, _MOST_OF_A_RANK + 1, _STEPS + 1), np.float32)
    for out in range(_MOST_OF_A_RANK + 1):
        for held in range(out + 1):
            exactly = comb(out, held) * chance**held * (1 - chance) ** (out - held)
            table[min(held, LARGEST_SET), out] += exactly
    return table.reshape(LARGEST_SET + 1, -1)


_BINOMIALS = _binomials()
# The rows from the weakest: as usual, and then reversed above each number of empty ones.
ORDERS = np.array(
    [range(ROWS)]
    + [[*range(empty), *range(ROWS - 2, empty - 1, -1), ROWS - 1] for empty in range(ROWS - 2)]
)


class Beliefs(NamedTuple):
    at_least: Array  # First by the size of a set, from 1: the chance of holding it.
    can_beat: Array  # Likewise, the chance of a stronger one.
    doubt: Array  # How little a slot's hints are to be trusted; not by rank.


def marked(masks: Array, order: Array) -> Array:
    """Each position's masks of ranks, as flags."""
    bits = (1 << ORDERS[order][:, None]).astype(np.int16)
    flags: Array = masks.astype(np.int16)[..., None] & bits > 0
    return flags


def beliefs(
    slots: Array, unseen: Array, order: Array, equal_beats: Array, bigger_beats: Array
) -> Beliefs:
    """Shares out each rank's unseen cards to fit the hand sizes, then weighs the hints.

    `bigger_beats` is by position, then by size from 1: whether any larger set beats such a one.
    """

    def hint(name: str, likelihood: Array | float) -> Array:
        factor: Array = 1 - marked(slots[name], order).astype(np.float32) * (1 - likelihood)
        return factor

    surprises, plays = slots["surprises"].astype(np.float32), slots["plays"].astype(np.float32)
    doubt = np.minimum((1 + 4 * surprises) / (4 + plays), 0.6)[..., None]
    any_held = hint("no_single", doubt) * hint("played", 0.5) * hint("lacks", _CERTAIN)
    one, two = hint("overshot_single", doubt), hint("overshot_pair", doubt)
    no_pair, no_triple = hint("no_pair", doubt), hint("no_triple", doubt)
    not_none, not_one = hint("holds_one", _CERTAIN), hint("holds_two", _CERTAIN)

    cards = slots["cards"].astype(np.float32)
    cards[:, -1] = unseen.sum(1) - cards.sum(1)
    tilt = _TAX_TILT[ORDERS[order][:, None]] * slots["tax"][..., None]
    weight = any_held * np.exp(tilt) + 3 * (2 - not_none - not_one)
    share = _balanced(weight * (1 + one * no_pair) / 2, cards, unseen)

    at = unseen[:, None].astype(np.intp) * (_STEPS + 1) + (share * _STEPS + 0.5).astype(np.intp)
    held = _BINOMIALS.take(at, axis=1)
    held[0] = held[0] * not_none + 1e-9
    held[1] *= one * not_one
    held[2] *= two
    held[2:] *= no_pair
    held[3:] *= no_triple
    for size in range(LARGEST_SET, 0, -1):
        held[size - 1] += held[size]
    at_least = held[1:] / held[0]
    at_least *= cards[..., None] >= np.arange(1, LARGEST_SET + 1)[:, None, None, None]
    return Beliefs(at_least, can_beat(at_least, equal_beats, bigger_beats), doubt[..., 0])


def _balanced(weight: Array, cards: Array, unseen: Array) -> Array:
    """Each slot's chance of holding any one card of a rank, by Sinkhorn's scaling."""
    weight = weight * cards[..., None]
    for _ in range(_BALANCING_PASSES):
        weight /= weight.sum(1, keepdims=True) + 1e-9
        weight *= cards[..., None] / (weight @ unseen[..., None] + 1e-9)
    share: Array = weight / (weight.sum(1, keepdims=True) + 1e-9)
    return share


_ABOVE = np.tri(ROWS, k=-1, dtype=np.float32)


def can_beat(at_least: Array, equal_beats: Array, bigger_beats: Array) -> Array:
    with_jokers = at_least.copy()
    with_jokers[1:, ..., :-1] += (at_least[:-1] - at_least[1:])[..., :-1] * at_least[0, ..., -1:]
    none = np.log(1.0001 - with_jokers)
    none_above = (none.reshape(-1, ROWS) @ _ABOVE).reshape(none.shape)
    none_above[:-1] += none[1:].sum(-1, keepdims=True) * bigger_beats.T[..., None, None]
    chance: Array = 1 - np.exp(np.minimum(none_above + none * equal_beats[:, None, None], 0))
    return chance
