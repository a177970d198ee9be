"""Small tools for the network's features. Ranks run from the weakest in the order in force."""

from collections.abc import Sequence

import numpy as np

from president.bots.beliefs import ORDERS, RANKS, Array
from president.engine.cards import Card, Cards

STRENGTH = np.linspace(-1, 1, RANKS, dtype=np.float32)
ONES = np.ones(RANKS, np.float32)


def card_counts(hands: Sequence[Cards]) -> Array:
    """By hand, rank and suit."""
    size = RANKS * 4
    cards = np.frombuffer(b"".join(map(bytes, hands)), np.uint8) - Card.C3.value
    starts = np.repeat(np.arange(len(hands)) * size, list(map(len, hands)))
    return np.bincount(starts + cards, minlength=len(hands) * size).reshape(-1, RANKS, 4)


def by_strength(by_rank: Array, flipped: Array) -> Array:
    return np.where(flipped[:, None], by_rank[:, ORDERS[1]], by_rank).astype(np.float32)


def strength_of(rank: Array, flipped: Array) -> Array:
    return np.where(rank < 0, -1, ORDERS[flipped, rank])


def columns(*parts: Array) -> Array:
    return np.concatenate([it.reshape(len(it), -1) for it in parts], axis=1, dtype=np.float32)


def one_hot(values: Array, count: int) -> Array:
    hot: Array = values[..., None] == np.arange(count, dtype=values.dtype)
    return hot
