"""What a play does to the trick, and how likely it is to be beaten."""

from typing import NamedTuple

import numpy as np

from president.bots import suits
from president.bots.arrays import ONES, STRENGTH, columns, one_hot, strength_of
from president.bots.beliefs import LARGEST_SET, Array, Beliefs
from president.bots.effects import Effects
from president.bots.layout import ROWS
from president.bots.position import RIVAL_SLOTS


class Top(NamedTuple):
    """By candidate, what the others then have to beat. After a pass, that is the pile."""

    rank: Array
    size: Array
    run: Array
    lock: Array


def top_of(rows: Array, table: Array, owners: Array) -> Top:
    plays = rows["size"] > 0
    locks = (rows["suits"] == table["pile_suits"][owners]) * rows["suits"]
    return Top(
        strength_of(
            np.where(plays, rows["rank"], table["pile_rank"][owners]), table["order"][owners]
        ),
        np.where(plays, rows["size"], table["pile_size"][owners]),
        np.where(plays, rows["run"], table["pile_run"][owners]) > 0,
        np.where(table["lock"][owners], table["lock"][owners], locks),
    )


def chances_beaten(
    top: Top,
    table: Array,
    owners: Array,
    believed: Beliefs,
    suits_unseen: Array,
    unseen: Array,
    run_above: Array,
) -> Array:
    """By candidate and rival, the chance that they can follow."""
    size = np.clip(top.size, 1, LARGEST_SET)
    beaten: Array = believed.can_beat[size - 1, owners, :RIVAL_SLOTS, top.rank]
    to_beat = top.rank + top.run * run_above[owners] * (top.size - 1)
    for runs, at in enumerate(map(np.flatnonzero, ((top.lock > 0) & ~top.run, top.run))):
        if len(at):
            facts = suits_unseen[at], unseen[owners[at], -1], top.lock[at], to_beat[at]
            ways = (
                suits.ways_over_run(*facts, top.size[at]) if runs else suits.ways_over_lock(*facts)
            )
            cards, size = table["slots"]["cards"][owners[at], :RIVAL_SLOTS], top.size[at, None]
            share = cards / unseen[owners[at]].sum(1, keepdims=True)
            chance = (1 - (1 - share**size) ** ways[:, None]) * (cards >= size)
            beaten[at] = chance if runs else np.minimum(chance, beaten[at])
    return beaten


def play_features(
    rows: Array, table: Array, owners: Array, top: Top, beaten: Array, spent: Array, left: Array
) -> list[Array]:
    size, order = rows["size"], table["order"]
    rank = strength_of(rows["rank"], order[owners])
    pile = strength_of(table["pile_rank"], order)[owners]
    plays, top_size = size > 0, np.clip(top.size, 1, LARGEST_SET)
    still_in = 1 - table["slots"]["passed"][owners, :RIVAL_SLOTS]
    equal = plays & (rank == pile)
    return [
        *(rows[name] for name in ("run", *Effects._fields)),
        one_hot(rank, ROWS),
        one_hot(np.minimum(size, LARGEST_SET), LARGEST_SET + 1),
        size / 3,
        STRENGTH[rank] * plays,
        (rank - pile) * plays / 6,
        equal,
        equal & (size + table["matching"][owners] == 3),
        equal & (size + table["matching"][owners] >= 4),
        (rows["suits"] > 0) & (rows["suits"] == table["pile_suits"][owners]),
        spent[:, -1],
        ((spent > 0) & (left > 0)) @ ONES,
        beaten,
        (1 - beaten).prod(1) * plays,
        (1 - beaten * still_in).prod(1) * plays,
        (table["slots"]["cards"][owners, :RIVAL_SLOTS] == top_size[:, None]) * beaten,
    ]


def lock_features(top: Top, rows: Array, left: Array, unseen: Array, locks: Array) -> list[Array]:
    """Who has the best cards in the suits of the play, in case the trick is locked to them."""
    wanted = np.where(top.lock, top.lock, rows["suits"])
    mine, theirs = (suits.above_in(it, wanted, top.rank) for it in (left, unseen))
    matters = (locks * (wanted > 0) * ~top.run)[:, None]
    facts = matters * columns(np.bitwise_count(theirs) / 4, theirs == 0, mine > 0, mine > theirs)
    best_in_suit = (left > unseen).sum(1) * locks / 2
    return [facts, facts * (top.lock > 0)[:, None], best_in_suit, (left > 0).sum(1) * locks / 4]
