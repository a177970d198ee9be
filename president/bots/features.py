"""What the network sees. A new feature goes last, so that older weights can be trained on."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from president.bots import suits
from president.bots.arrays import by_strength, card_counts, columns, one_hot, strength_of
from president.bots.beliefs import LARGEST_SET, Array, Beliefs, beliefs
from president.bots.hand_features import hand_features, plan_features, special_features
from president.bots.layout import ROWS
from president.bots.play_features import chances_beaten, lock_features, play_features, top_of
from president.bots.position import (
    CANDIDATE_FIELDS,
    RIVAL_FIELDS,
    RIVAL_SLOTS,
    TABLE_FIELDS,
    Position,
)
from president.bots.reading import Reader, corrected
from president.bots.rule_features import (
    EQUAL,
    LOCKS,
    RUNS,
    SPADE_THREE,
    bigger_sets_beat,
    clearing_sets,
    rare_rule_features,
    rule_features,
    special_ranks,
)
from president.engine.cards import Suit

_POSITION = np.dtype(
    [
        *((name, np.int32) for name in TABLE_FIELDS),
        ("slots", [(name, np.int32) for name in RIVAL_FIELDS], RIVAL_SLOTS + 1),
    ]
)
_CANDIDATE = np.dtype(
    [
        *((name, np.int16) for name in CANDIDATE_FIELDS),
        ("by_rank", np.int16, ROWS),
        ("by_suit", np.int16, 4),
    ]
)


class Features(NamedTuple):
    situations: Array  # A row for each position.
    candidates: Array  # A row for each candidate, position after position.
    owners: Array  # The position of each candidate.


def features_of(positions: Sequence[Position], reader: Reader | None = None) -> Features:
    numbers = np.fromiter(chain.from_iterable([it.numbers for it in positions]), np.int32)
    table = numbers.view(_POSITION)
    rows = np.frombuffer(b"".join([it.rows for it in positions]), _CANDIDATE)
    owners = np.repeat(np.arange(len(positions)), [len(it.candidates) for it in positions])
    rules = np.array([*map(rule_features, [it.rules for it in positions], table["decks"].tolist())])
    order = table["order"]

    cards = card_counts([it.hand for it in positions])
    hand = by_strength(cards.sum(2), order)
    unplayed = np.frombuffer(b"".join([it.unplayed for it in positions]), np.uint8)
    unseen_cards = unplayed.reshape(cards.shape) - cards
    unseen = by_strength(unseen_cards.sum(2), order)
    bigger_beats = np.array([bigger_sets_beat(it.rules) for it in positions])
    believed = beliefs(table["slots"], unseen, order, rules[:, EQUAL], bigger_beats)
    if reader:
        believed = corrected(believed, reader, table, unseen)
    expected = believed.at_least[:, :, :RIVAL_SLOTS].sum(0)
    # By position, size and rank: the chance that no rival can beat a set.
    holds = (1 - believed.can_beat[:, :, :RIVAL_SLOTS]).prod(2).transpose(1, 0, 2)
    each, threes = np.arange(len(hand)), table["row_of_threes"]
    spade_three = rules[:, SPADE_THREE] * (unseen_cards[each, threes, Suit.SPADES] > 0)
    holds[:, 0, -1] *= 1 - spade_three
    clearing = [clearing_sets(it.rules, it.reversed) for it in positions]
    holds = np.maximum(holds, clearing)

    spent = by_strength(rows["by_rank"], order[owners])
    left = hand[owners] - spent
    suits_spent = suits.in_order(rows["by_suit"], order[owners])
    suits_held = suits.suits_of(cards, order)
    suits_left = suits_held[owners] & ~suits_spent
    suits_unseen = suits.suits_of(unseen_cards, order)[owners]
    with_runs = rules[:, RUNS, None] > 0
    in_runs = suits.in_runs(suits_left) * with_runs[owners]
    top = top_of(rows, table, owners)
    run_above = np.array([it.rules.run_above for it in positions])
    beaten = chances_beaten(top, table, owners, believed, suits_unseen, unseen, run_above)
    beaten *= ((top.rank >= 0) & (rows["clears"] == 0))[:, None]
    stands = (1 - beaten * (1 - table["slots"]["passed"][owners, :RIVAL_SLOTS])).prod(1)
    stands *= (rows["size"] > 0) * (1 - spade_three[owners] * (top.rank == ROWS - 1))
    special = np.array([special_ranks(it.rules, it.reversed) for it in positions])

    against = _held_by_rivals(table, unseen, expected)
    situations = columns(
        rules,
        *_table_features(table),
        *_rival_features(table["slots"][:, :RIVAL_SLOTS], believed),
        expected,
        *hand_features(hand, holds, each),
        *(against / 4, np.minimum(against, 1), holds[:, 0], holds[:, 1]),
        spade_three,
        *plan_features(hand, holds, each, suits.in_runs(suits_held) * with_runs),
        np.array([rare_rule_features(it.rules) for it in positions]),
        *(special_features(it, special) for it in (hand, against / 2)),
    )
    plan = plan_features(left, holds, owners, in_runs)
    holds_spade_three = cards[owners, threes[owners], Suit.SPADES] > 0
    candidates = columns(
        *play_features(rows, table, owners, top, beaten, spent, left),
        *hand_features(left, holds, owners, rows["revolts"] * table["reversed_order"][owners]),
        np.bitwise_count(in_runs).sum(1) / 4,
        holds_spade_three & ~rows["by_suit"][:, Suit.SPADES] >> threes[owners] & 1,
        *plan,
        *(stands, stands * plan[-1], stands * plan[-1] > 0.97),
        suits.lacking_one(suits_left & ~in_runs, left == 1) * left[:, -1] * rules[owners, RUNS],
        *lock_features(top, rows, suits_left, suits_unseen, rules[owners, LOCKS]),
        *(special_features(it, special[owners]) for it in (left, spent)),
    )
    return Features(situations, candidates, owners)


def _held_by_rivals(table: Array, unseen: Array, expected: Array) -> Array:
    """By rank. The network takes unseen cards to be in play, so those set aside are taken off."""
    discounted = (table["aside"] > 0) & (table["rivals"] <= RIVAL_SLOTS)
    return np.where(discounted[:, None], expected.sum(1), unseen)


def _table_features(table: Array) -> list[Array]:
    # fmt: off
    flags = (
        "revolution", "jack_back", "lock", "match_only", "jumping", "giving", "handing_on",
        "discarding", "pile_run", "owns_pile", "was_president", "first_taken",
    )
    # fmt: on
    return [
        *(table[name] > 0 for name in flags),
        one_hot(strength_of(table["pile_rank"], table["order"]), ROWS),
        one_hot(np.minimum(table["pile_size"], LARGEST_SET), LARGEST_SET + 1),
        one_hot(table["rivals"] - 1, RIVAL_SLOTS),
        one_hot(table["rounds_left"], 3),
        table["rounds_left"] / 4,
        table["matching"] / 4,
        table["players"] / 4 - 1,
        table["rivals"] / 4,
        table["tax"] / 2,
        np.tanh(table["score"] / 4),
        np.tanh(table["streak"] / 2),
    ]


def _rival_features(slots: Array, believed: Beliefs) -> list[Array]:
    cards = slots["cards"]
    present = cards > 0
    doubt = believed.doubt[:, :RIVAL_SLOTS] * present
    return [
        present,
        one_hot(cards - 1, 5),
        cards / 10,
        slots["passed"],
        slots["owns_pile"],
        slots["was_president"],
        slots["tax"] / 2,
        np.tanh(slots["score"] / 4),
        doubt * 2,
        doubt.sum(1) * 2 / present.sum(1),
        one_hot(np.where(present, cards, 99).min(1) - 1, 6),
    ]
