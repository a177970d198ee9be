"""What suits add to the network's view: runs, and locks.

A suit is a mask of its ranks, with the weakest in the order in force as the lowest bit.
"""

import numpy as np

from president.bots.beliefs import ORDERS, Array
from president.bots.layout import ROWS

_SUITED = ROWS - 1
_BITS = 1 << np.arange(_SUITED)
_RANKS_OF = (np.arange(1 << _SUITED)[:, None] & _BITS > 0).astype(np.int8)
_TURNED = np.stack([_RANKS_OF @ _BITS[order[:_SUITED]] for order in ORDERS]).astype(np.int16)
_EACH_SUIT = 1 << np.arange(4)


def suits_of(cards: Array, order: Array) -> Array:
    """From counts by hand, rank and suit."""
    return in_order((cards[:, :_SUITED] > 0).transpose(0, 2, 1) @ _BITS, order)


def in_order(by_row: Array, order: Array) -> Array:
    suits: Array = _TURNED[order[:, None].astype(np.intp), by_row]
    return suits


def in_runs(suits: Array) -> Array:
    """Only the cards that lie in some run of three."""
    starts = suits & suits >> 1 & suits >> 2
    cards: Array = starts | starts << 1 | starts << 2
    return cards


def count_runs(suits: Array) -> Array:
    """Given only the cards that lie in runs."""
    runs: Array = np.bitwise_count(suits & ~(suits << 1)).sum(1)
    return runs


def by_rank(suits: Array) -> Array:
    counts = np.zeros((len(suits), ROWS), np.float32)
    counts[:, :_SUITED] = _RANKS_OF[suits].sum(1, dtype=np.int8)
    return counts


def lacking_one(suits: Array, ranks: Array) -> Array:
    """Whether a joker would make a run of two cards of these ranks, given as flags."""
    suits = suits & (ranks[:, :_SUITED] @ _BITS)[:, None]
    found: Array = (suits & (suits >> 1 | suits >> 2)).any(1)
    return found


def above_in(suits: Array, wanted: Array, rank: Array) -> Array:
    """The stronger ranks that are there in all of the wanted suits."""
    ranks: Array = np.bitwise_and.reduce(np.where(wanted[:, None] & _EACH_SUIT, suits, -1), axis=1)
    return ranks & (1 << _SUITED) - 1 & -2 << rank.clip(0)


def ways_over_lock(unseen: Array, jokers: Array, lock: Array, rank: Array) -> Array:
    """How many sets of unseen cards fit the lock and beat the rank."""
    missing = (1 - _RANKS_OF[unseen]) * (lock[:, None] & _EACH_SUIT > 0)[..., None]
    stronger = np.arange(_SUITED) > rank[:, None]
    ways = _ways(missing.sum(1), jokers[:, None]) * stronger
    single: Array = np.bitwise_count(above_in(unseen, lock, rank)) + jokers * (rank < _SUITED)
    return np.where(np.bitwise_count(lock) == 1, single, ways.sum(1))


def ways_over_run(unseen: Array, jokers: Array, lock: Array, rank: Array, size: Array) -> Array:
    """How many runs of unseen cards beat this one. With a lock, only those in its suit."""
    starts = np.arange(_SUITED)
    windows = ((1 << size) - 1)[:, None] << starts
    missing = np.bitwise_count(windows[:, None] & ~unseen[..., None])
    fitting = (starts > rank[:, None]) & (starts + size[:, None] <= _SUITED)
    suited = (lock[:, None] == 0) | (lock[:, None] & _EACH_SUIT > 0)
    ways = _ways(missing, jokers[:, None, None]) * fitting[:, None] * suited[..., None]
    total: Array = ways.sum((1, 2))
    return total


def _ways(missing: Array, jokers: Array) -> Array:
    # The ways with a joker all need the same card, so each adds less than one.
    return np.where(missing == 0, 1, (missing == 1) * jokers * 0.6)
