"""What the network sees. Ranks run from the weakest in the order in force."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from president.bots.beliefs import LARGEST_SET, ORDERS, RANKS, Array, Beliefs, beliefs
from president.bots.effects import Effects
from president.bots.position import (
    CANDIDATE_FIELDS,
    RIVAL_FIELDS,
    RIVAL_SLOTS,
    TABLE_FIELDS,
    Position,
)
from president.engine.cards import JOKER, Card, Cards
from president.engine.options import Rules

_POSITION = np.dtype(
    [
        *((name, np.int32) for name in TABLE_FIELDS),
        ("unplayed", np.int32, RANKS),
        ("slots", [(name, np.int32) for name in RIVAL_FIELDS], RIVAL_SLOTS + 1),
    ]
)
_CANDIDATE = np.dtype(
    [
        *((name, np.int16) for name in CANDIDATE_FIELDS),
        ("by_rank", np.int16, RANKS),
        ("by_suit", np.int16, 4),
    ]
)
# fmt: off
_SWITCHES = (
    "pass_locks", "lead_whole_rank", "runs", "bigger_sets", "suit_lock", "equal_skips",
    "match_or_pass", "completion_clears", "jump_in", "quad_clears", "revolution", "spade_three",
    "five_skips", "seven_gives", "eight_cuts", "nine_reverses", "ten_discards", "jack_back",
    "foul_finish", "downfall",
)
# fmt: on
_EQUAL, _RUNS = len(_SWITCHES), _SWITCHES.index("runs")
_STRENGTH = np.linspace(-1, 1, RANKS, dtype=np.float32)
_ONES = np.ones(RANKS, np.float32)
_POWER = RANKS - 2


class Features(NamedTuple):
    situations: Array  # A row for each position.
    candidates: Array  # A row for each candidate, position after position.
    owners: Array  # The position of each candidate.


def features_of(positions: Sequence[Position]) -> Features:
    numbers = np.fromiter(chain.from_iterable([it.numbers for it in positions]), np.int32)
    table = numbers.view(_POSITION)
    rows = np.frombuffer(b"".join([it.rows for it in positions]), _CANDIDATE)
    owners = np.repeat(np.arange(len(positions)), [len(it.candidates) for it in positions])
    rules = np.array([_rule_features(it.rules) for it in positions])
    flipped = table["reversed"]

    cards = card_counts([it.hand for it in positions])
    hand = by_strength(cards.sum(2), flipped)
    unseen = by_strength(table["unplayed"], flipped) - hand
    bigger_beats = np.array([_bigger_beats(it.rules) for it in positions])
    believed = beliefs(table["slots"], unseen, flipped, rules[:, _EQUAL], bigger_beats)
    # By position, size and rank: the chance that no rival can beat a set.
    holds = (1 - believed.can_beat[:, :, :RIVAL_SLOTS]).prod(2).transpose(1, 0, 2)

    spent = by_strength(rows["by_rank"], flipped[owners])
    left = hand[owners] - spent
    suits = (cards[:, :-1] > 0).transpose(0, 2, 1) @ (1 << np.arange(RANKS - 1))
    suits_left = suits[owners] & ~rows["by_suit"]
    situations = _columns(
        rules,
        *_table_features(table),
        *_rival_features(table["slots"][:, :RIVAL_SLOTS], believed),
        *_hand_features(hand, holds, np.arange(len(hand))),
        *(unseen / 4, unseen > 0, holds[:, 0], holds[:, 1]),
    )
    candidates = _columns(
        *_play_features(rows, table, owners, believed, spent, left),
        *_hand_features(left, holds, owners, rows["revolts"]),
        _in_runs(suits_left) * rules[owners, _RUNS] / 4,
        suits_left[:, Card.S3.suit] & 1,
    )
    return Features(situations, candidates, owners)


def card_counts(hands: Sequence[Cards]) -> Array:
    """By hand, rank and suit."""
    size = RANKS * 4
    cards = np.frombuffer(b"".join(map(bytes, hands)), np.uint8) - Card.C3.value
    starts = np.repeat(np.arange(len(hands)) * size, list(map(len, hands)))
    return np.bincount(starts + cards, minlength=len(hands) * size).reshape(-1, RANKS, 4)


def by_strength(by_rank: Array, flipped: Array) -> Array:
    return np.where(flipped[:, None], by_rank[:, ORDERS[1]], by_rank).astype(np.float32)


def _columns(*parts: Array) -> Array:
    return np.concatenate([it.reshape(len(it), -1) for it in parts], axis=1, dtype=np.float32)


def _one_hot(values: Array, count: int) -> Array:
    hot: Array = values[..., None] == np.arange(count, dtype=values.dtype)
    return hot


def _strength_of(rank: Array, flipped: Array) -> Array:
    return np.where(rank < 0, -1, ORDERS[flipped, rank])


@lru_cache(maxsize=1024)
def _rule_features(rules: Rules) -> Array:
    values = [
        *(getattr(rules, name) for name in _SWITCHES),
        rules.beat == "equal",
        *(rules.two_clears == kind for kind in ("same-count", "single", "one-fewer")),
        *(rules.max_set == size for size in (1, 2, 3)),
        *(rules.scoring == kind for kind in ("titles", "presidencies")),
        rules.later_lead == "scum",
        rules.decks - 1,
        JOKER in rules.deck,
        bool(rules.winning_streak),
    ]
    return np.array(values, np.float32)


def _bigger_beats(rules: Rules) -> list[bool]:
    return [rules.bigger_sets and not 0 < rules.max_set <= size for size in range(1, LARGEST_SET)]


def _table_features(table: Array) -> list[Array]:
    # fmt: off
    flags = (
        "revolution", "jack_back", "locked", "match_only", "jumping", "giving", "handing_on",
        "discarding", "pile_run", "owns_pile", "was_president", "first_taken",
    )
    # fmt: on
    return [
        *(table[name] for name in flags),
        _one_hot(_strength_of(table["pile_rank"], table["reversed"]), RANKS),
        _one_hot(np.minimum(table["pile_size"], LARGEST_SET), LARGEST_SET + 1),
        _one_hot(table["rivals"] - 1, RIVAL_SLOTS),
        _one_hot(table["rounds_left"], 3),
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
        _one_hot(cards - 1, 5),
        cards / 10,
        slots["passed"],
        slots["owns_pile"],
        slots["was_president"],
        slots["tax"] / 2,
        np.tanh(slots["score"] / 4),
        doubt * 2,
        doubt.sum(1) * 2 / present.sum(1),
        _one_hot(np.where(present, cards, 99).min(1) - 1, 6),
        believed.expected[:, :RIVAL_SLOTS],
    ]


def _hand_features(
    hand: Array, holds: Array, owners: Array, revolts: Array | None = None
) -> list[Array]:
    """A hand's cards, and how many turns and winners they come to."""
    held = hand > 0
    size = np.clip(hand, 1, LARGEST_SET).astype(np.intp) - 1
    wins = holds[owners[:, None], size, np.arange(RANKS)] * held
    single_wins = holds[owners, 0] * hand
    losers = (held & (wins < 0.9)) @ _ONES
    if revolts is not None:
        hand = by_strength(hand, revolts)
        held = hand > 0
    cards, sets = hand @ _ONES, held @ _ONES
    return [
        *(held, hand > 1, hand > 2, hand > 3),
        *(_one_hot(cards, 4), _one_hot(sets, 4), _one_hot(losers, 3)),
        *(cards / 8, sets / 5, losers / 5),
        (held & (wins < 0.3)) @ _ONES / 4,
        (hand == 1) @ _ONES / 4,
        wins @ _ONES / 2,
        single_wins @ _ONES / 2,
        wins.max(1),
        held @ _STRENGTH / 2,
        hand @ _STRENGTH / (cards + 0.01),
        _STRENGTH[held.argmax(1)],
        cards == hand[:, _POWER] + hand[:, -1],
    ]


def _play_features(
    rows: Array, table: Array, owners: Array, believed: Beliefs, spent: Array, left: Array
) -> list[Array]:
    size, flipped = rows["size"], table["reversed"]
    rank = _strength_of(rows["rank"], flipped[owners])
    pile = _strength_of(table["pile_rank"], flipped)[owners]
    plays = size > 0
    # After a pass, it is the pile that the others have to beat.
    top_rank = np.where(plays, rank, pile)
    top_size = np.clip(np.where(plays, size, table["pile_size"][owners]), 1, LARGEST_SET)
    beaten = believed.can_beat[top_size - 1, owners, :RIVAL_SLOTS, top_rank]
    beaten *= ((top_rank >= 0) & (rows["clears"] == 0))[:, None]
    still_in = 1 - table["slots"]["passed"][owners, :RIVAL_SLOTS]
    equal = plays & (rank == pile)
    return [
        *(rows[name] for name in ("run", *Effects._fields)),
        _one_hot(rank, RANKS),
        _one_hot(np.minimum(size, LARGEST_SET), LARGEST_SET + 1),
        size / 3,
        _STRENGTH[rank] * plays,
        (rank - pile) * plays / 6,
        equal,
        equal & (size + table["matching"][owners] == 3),
        equal & (size + table["matching"][owners] >= 4),
        (rows["suits"] > 0) & (rows["suits"] == table["pile_suits"][owners]),
        spent[:, -1],
        ((spent > 0) & (left > 0)) @ _ONES,
        beaten,
        (1 - beaten).prod(1) * plays,
        (1 - beaten * still_in).prod(1) * plays,
        (table["slots"]["cards"][owners, :RIVAL_SLOTS] == top_size[:, None]) * beaten,
    ]


def _in_runs(suits: Array) -> Array:
    """The number of cards that lie in some run of three."""
    starts = suits & suits >> 1 & suits >> 2
    cards: Array = np.bitwise_count(starts | starts << 1 | starts << 2).sum(1)
    return cards
