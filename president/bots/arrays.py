"""Small tools for the network's features. Ranks run from the weakest in the order in force."""

from collections.abc import Sequence

import numpy as np

from president.bots.beliefs import ORDERS, Array
from president.bots.layout import ROWS

STRENGTH = np.linspace(-1, 1, ROWS, dtype=np.float32)
ONES = np.ones(ROWS, np.float32)


def card_counts(hands: Sequence[bytes]) -> Array:
    """From their cells; by hand, row and suit."""
    size = ROWS * 4
    cells = np.frombuffer(b"".join(hands), np.uint8)
    starts = np.repeat(np.arange(len(hands)) * size, list(map(len, hands)))
    return np.bincount(starts + cells, minlength=len(hands) * size).reshape(-1, ROWS, 4)


def by_strength(by_row: Array, order: Array) -> Array:
    ordered: Array = by_row[np.arange(len(order))[:, None], ORDERS[order]]
    return ordered.astype(np.float32)


def strength_of(row: Array, order: Array) -> Array:
    return np.where(row < 0, -1, ORDERS[order, row])


def columns(*parts: Array) -> Array:
    return np.concatenate([it.reshape(len(it), -1) for it in parts], axis=1, dtype=np.float32)


def one_hot(values: Array, count: int) -> Array:
    hot: Array = values[..., None] == np.arange(count, dtype=values.dtype)
    return hot
