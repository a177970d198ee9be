"""A small network that corrects the beliefs, having learned what hands lie behind such play."""

from collections.abc import Callable

import numpy as np

from president.bots.arrays import columns, one_hot
from president.bots.beliefs import Array, Beliefs, marked
from president.bots.layout import ROWS
from president.bots.position import RANK_MASKS, RIVAL_SLOTS

SIZES = 3  # Larger sets are too rare to learn about.
# A rival's last clues are the chances to be corrected.
CHANCES = 2 * SIZES * ROWS
# From clues by position and rival: what to add to the log odds of each chance.
Reader = Callable[[Array], Array]


def corrected(believed: Beliefs, reader: Reader, table: Array, unseen: Array) -> Beliefs:
    clues = _clues(believed, table, unseen)
    chances = clues[..., -CHANCES:]
    odds = chances * np.exp(reader(clues).clip(-12, 12))
    read = (odds / (odds + (1 - chances))).reshape(len(table), RIVAL_SLOTS, 2, SIZES, ROWS)
    at_least, can_beat = believed.at_least.copy(), believed.can_beat.copy()
    rivals = np.s_[:SIZES, :, :RIVAL_SLOTS]
    at_least[rivals], can_beat[rivals] = read.transpose(2, 3, 0, 1, 4)
    return believed._replace(at_least=at_least, can_beat=can_beat)


def in_a_row(at_least: Array, can_beat: Array) -> Array:
    """The chances that are corrected, by position and rival."""
    both = np.concatenate([it[:SIZES, :, :RIVAL_SLOTS] for it in (at_least, can_beat)])
    return both.transpose(1, 2, 0, 3).reshape(-1, RIVAL_SLOTS, CHANCES)


def _clues(believed: Beliefs, table: Array, unseen: Array) -> Array:
    """All zero for an empty slot."""
    slots = table["slots"][:, :RIVAL_SLOTS]
    cards = slots["cards"]
    shared = columns(
        unseen / 2,
        unseen.sum(1) / 20,
        table["revolution"],
        table["giving"],
        table["rivals"] / 4,
        table["tax"] / 2,
    )
    masks = np.stack([slots[name] for name in RANK_MASKS], axis=2).reshape(len(table), -1)
    numbers = cards / 10, slots["passed"], slots["owns_pile"], believed.doubt[:, :RIVAL_SLOTS] * 2
    parts = (
        np.broadcast_to(shared[:, None], (*cards.shape, shared.shape[1])),
        marked(masks, table["order"]).reshape(*cards.shape, -1),
        one_hot(np.minimum(cards, 12) - 1, 12),
        one_hot(slots["tax"] + 2, 5),
        np.stack(numbers, axis=2),
        in_a_row(believed.at_least, believed.can_beat),
    )
    clues: Array = np.concatenate(parts, axis=2, dtype=np.float32)
    clues[cards == 0] = 0
    return clues
