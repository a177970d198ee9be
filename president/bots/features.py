"""What the network sees. Ranks run from the weakest in the order in force."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from president.bots import suits
from president.bots.beliefs import LARGEST_SET, ORDERS, RANKS, Array, Beliefs, beliefs
from president.bots.effects import Effects, effects_of
from president.bots.position import (
    CANDIDATE_FIELDS,
    RIVAL_FIELDS,
    RIVAL_SLOTS,
    TABLE_FIELDS,
    Position,
)
from president.engine.cards import JOKER, Card, Cards, Rank
from president.engine.moves import Move
from president.engine.options import Rules

_POSITION = np.dtype(
    [
        *((name, np.int32) for name in TABLE_FIELDS),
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
_LATER_SWITCHES = ("joker_beats_all", "play_on_own", "run_cuts", "run_revolution", "run_above")
_SPECIAL_RANKS = (
    "wild_rank", "transparent_rank", "five_skips", "seven_gives", "ten_discards", "jack_back",
)
# fmt: on
_EQUAL = len(_SWITCHES)
_RUNS, _LOCKS, _SPADE_THREE = map(_SWITCHES.index, ("runs", "suit_lock", "spade_three"))
_STRENGTH = np.linspace(-1, 1, RANKS, dtype=np.float32)
_ONES = np.ones(RANKS, np.float32)
_POWER = RANKS - 2
_A_RUN_HOLDS = 0.85


class Features(NamedTuple):
    situations: Array  # A row for each position.
    candidates: Array  # A row for each candidate, position after position.
    owners: Array  # The position of each candidate.


class _Top(NamedTuple):
    """By candidate, what the others then have to beat. After a pass, that is the pile."""

    rank: Array
    size: Array
    run: Array
    lock: Array


def features_of(positions: Sequence[Position]) -> Features:
    numbers = np.fromiter(chain.from_iterable([it.numbers for it in positions]), np.int32)
    table = numbers.view(_POSITION)
    rows = np.frombuffer(b"".join([it.rows for it in positions]), _CANDIDATE)
    owners = np.repeat(np.arange(len(positions)), [len(it.candidates) for it in positions])
    rules = np.array([_rule_features(it.rules) for it in positions])
    flipped = table["reversed"]

    cards = card_counts([it.hand for it in positions])
    hand = by_strength(cards.sum(2), flipped)
    unplayed = np.frombuffer(b"".join([it.unplayed for it in positions]), np.uint8)
    unseen_cards = unplayed.reshape(cards.shape) - cards
    unseen = by_strength(unseen_cards.sum(2), flipped)
    bigger_beats = np.array([_bigger_beats(it.rules) for it in positions])
    believed = beliefs(table["slots"], unseen, flipped, rules[:, _EQUAL], bigger_beats)
    # By position, size and rank: the chance that no rival can beat a set.
    holds = (1 - believed.can_beat[:, :, :RIVAL_SLOTS]).prod(2).transpose(1, 0, 2)
    spade_three = rules[:, _SPADE_THREE] * (unseen_cards[:, 0, Card.S3.suit] > 0)
    holds[:, 0, -1] *= 1 - spade_three
    clearing = [_clearing(it.rules, bool(it.numbers[0])) for it in positions]
    holds = np.maximum(holds, clearing)

    spent = by_strength(rows["by_rank"], flipped[owners])
    left = hand[owners] - spent
    suits_spent = suits.in_order(rows["by_suit"], flipped[owners])
    suits_held = suits.suits_of(cards, flipped)
    suits_left = suits_held[owners] & ~suits_spent
    suits_unseen = suits.suits_of(unseen_cards, flipped)[owners]
    with_runs, each = rules[:, _RUNS, None] > 0, np.arange(len(hand))
    in_runs = suits.in_runs(suits_left) * with_runs[owners]
    top = _top_of(rows, table, owners)
    beaten = _beaten(top, table, owners, believed, suits_unseen, unseen)
    beaten *= ((top.rank >= 0) & (rows["clears"] == 0))[:, None]
    stands = (1 - beaten * (1 - table["slots"]["passed"][owners, :RIVAL_SLOTS])).prod(1)
    stands *= (rows["size"] > 0) * (1 - spade_three[owners] * (top.rank == RANKS - 1))
    special = np.array([_special_ranks(it.rules, bool(it.numbers[0])) for it in positions])
    situations = _columns(
        rules,
        *_table_features(table),
        *_rival_features(table["slots"][:, :RIVAL_SLOTS], believed),
        *_hand_features(hand, holds, each),
        *(unseen / 4, unseen > 0, holds[:, 0], holds[:, 1]),
        spade_three,
        *_plan_features(hand, holds, each, suits.in_runs(suits_held) * with_runs),
        np.array([_switches(it.rules, _LATER_SWITCHES) for it in positions]),
        *(_special(it, special) for it in (hand, unseen / 2)),
    )
    plan = _plan_features(left, holds, owners, in_runs)
    candidates = _columns(
        *_play_features(rows, table, owners, top, beaten, spent, left),
        *_hand_features(left, holds, owners, rows["revolts"]),
        np.bitwise_count(in_runs).sum(1) / 4,
        (cards[owners, 0, Card.S3.suit] > 0) & ~rows["by_suit"][:, Card.S3.suit] & 1,
        *plan,
        *(stands, stands * plan[-1], stands * plan[-1] > 0.97),
        suits.lacking_one(suits_left & ~in_runs, left == 1) * left[:, -1] * rules[owners, _RUNS],
        *_lock_features(top, rows, suits_left, suits_unseen, rules[owners, _LOCKS]),
        *(_special(it, special[owners]) for it in (left, spent)),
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
        *_switches(rules, _SWITCHES),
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


@lru_cache(maxsize=1024)
def _switches(rules: Rules, names: tuple[str, ...]) -> list[bool]:
    return [bool(getattr(rules, name)) for name in names]


@lru_cache(maxsize=1024)
def _special_ranks(rules: Rules, reversed: bool) -> Array:
    """For each option that can sit on any rank, where it does."""
    ranks = [[rank is rules.rank_of(name) for rank in Rank] for name in _SPECIAL_RANKS]
    return np.array(ranks, np.float32)[:, ORDERS[int(reversed)]]


def _special(cards: Array, special: Array) -> Array:
    counts: Array = np.einsum("nr,nor->no", cards, special) / 2
    return counts


def _bigger_beats(rules: Rules) -> list[bool]:
    return [rules.bigger_sets and not 0 < rules.max_set <= size for size in range(1, LARGEST_SET)]


@lru_cache(maxsize=1024)
def _clearing(rules: Rules, reversed: bool) -> Array:
    """By size and rank, whether a set clears the pile."""
    sets = [
        [Move((Card(4 * rank),) * size, rank) for rank in Rank]
        for size in range(1, LARGEST_SET + 1)
    ]
    clears = [[effects_of(it, rules, reversed).clears for it in row] for row in sets]
    return np.array(clears, np.float32)[:, ORDERS[int(reversed)]]


def _table_features(table: Array) -> list[Array]:
    # fmt: off
    flags = (
        "revolution", "jack_back", "lock", "match_only", "jumping", "giving", "handing_on",
        "discarding", "pile_run", "owns_pile", "was_president", "first_taken",
    )
    # fmt: on
    return [
        *(table[name] > 0 for name in flags),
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


def _plan_features(hand: Array, holds: Array, owners: Array, in_runs: Array) -> list[Array]:
    """A hand as its runs and the other sets. Last is the chance of playing them straight off."""
    rest = hand - suits.by_rank(in_runs)
    held, runs = rest > 0, suits.count_runs(in_runs)
    size = np.clip(rest, 1, LARGEST_SET).astype(np.intp) - 1
    wins = holds[owners[:, None], size, np.arange(RANKS)]
    rising = np.sort(np.where(held, wins, 1))
    falling = np.sort(wins * held)[:, :-4:-1]
    run_out = rising[:, 1:].prod(1) * _A_RUN_HOLDS**runs
    return [
        *(held, runs / 2, held @ _ONES / 5, (rest == 1) @ _ONES / 4),
        *((1 - rising) @ _ONES / 4, rising[:, :4], falling, run_out),
    ]


def _lock_features(top: _Top, rows: Array, left: Array, unseen: Array, locks: Array) -> list[Array]:
    """Who has the best cards in the suits of the play, in case the trick is locked to them."""
    wanted = np.where(top.lock, top.lock, rows["suits"])
    mine, theirs = (suits.above_in(it, wanted, top.rank) for it in (left, unseen))
    matters = (locks * (wanted > 0) * ~top.run)[:, None]
    facts = matters * _columns(np.bitwise_count(theirs) / 4, theirs == 0, mine > 0, mine > theirs)
    best_in_suit = (left > unseen).sum(1) * locks / 2
    return [facts, facts * (top.lock > 0)[:, None], best_in_suit, (left > 0).sum(1) * locks / 4]


def _top_of(rows: Array, table: Array, owners: Array) -> _Top:
    plays = rows["size"] > 0
    locks = (rows["suits"] == table["pile_suits"][owners]) * rows["suits"]
    return _Top(
        _strength_of(
            np.where(plays, rows["rank"], table["pile_rank"][owners]), table["reversed"][owners]
        ),
        np.where(plays, rows["size"], table["pile_size"][owners]),
        np.where(plays, rows["run"], table["pile_run"][owners]) > 0,
        np.where(table["lock"][owners], table["lock"][owners], locks),
    )


def _beaten(
    top: _Top, table: Array, owners: Array, believed: Beliefs, suits_unseen: Array, unseen: Array
) -> Array:
    """By candidate and rival, the chance that they can follow."""
    size = np.clip(top.size, 1, LARGEST_SET)
    beaten: Array = believed.can_beat[size - 1, owners, :RIVAL_SLOTS, top.rank]
    for runs, at in enumerate(map(np.flatnonzero, ((top.lock > 0) & ~top.run, top.run))):
        if len(at):
            facts = suits_unseen[at], unseen[owners[at], -1], top.lock[at], top.rank[at]
            ways = (
                suits.ways_over_run(*facts, top.size[at]) if runs else suits.ways_over_lock(*facts)
            )
            cards, size = table["slots"]["cards"][owners[at], :RIVAL_SLOTS], top.size[at, None]
            share = cards / unseen[owners[at]].sum(1, keepdims=True)
            chance = (1 - (1 - share**size) ** ways[:, None]) * (cards >= size)
            beaten[at] = chance if runs else np.minimum(chance, beaten[at])
    return beaten


def _play_features(
    rows: Array, table: Array, owners: Array, top: _Top, beaten: Array, spent: Array, left: Array
) -> list[Array]:
    size, flipped = rows["size"], table["reversed"]
    rank = _strength_of(rows["rank"], flipped[owners])
    pile = _strength_of(table["pile_rank"], flipped)[owners]
    plays, top_size = size > 0, np.clip(top.size, 1, LARGEST_SET)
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
