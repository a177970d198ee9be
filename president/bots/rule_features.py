"""A rule set, as the network sees it."""

from functools import lru_cache

import numpy as np

from president.bots.beliefs import LARGEST_SET, ORDERS, Array
from president.bots.effects import effects_of
from president.bots.layout import ROWS, layout_of
from president.engine.cards import JOKER, Card
from president.engine.moves import Move
from president.engine.options import Rules

# fmt: off
_SWITCHES = (
    "pass_locks", "lead_whole_rank", "runs", "bigger_sets", "suit_lock", "equal_skips",
    "match_or_pass", "completion_clears", "jump_in", "quad_clears", "revolution", "spade_three",
    "five_skips", "seven_gives", "eight_cuts", "nine_reverses", "ten_discards", "jack_back",
    "foul_finish", "downfall",
)
_RARE_SWITCHES = ("joker_beats_all", "play_on_own", "run_cuts", "run_revolution", "run_above")
_SPECIAL_RANKS = (
    "wild_rank", "transparent_rank", "five_skips", "seven_gives", "ten_discards", "jack_back",
)
# fmt: on
# Columns of `rule_features`.
EQUAL = len(_SWITCHES)
RUNS, LOCKS, SPADE_THREE = map(_SWITCHES.index, ("runs", "suit_lock", "spade_three"))


@lru_cache(maxsize=256)
def rule_features(rules: Rules, decks: int) -> Array:
    values = [
        *(bool(getattr(rules, name)) for name in _SWITCHES),
        rules.beat == "equal",
        *(rules.two_clears == kind for kind in ("same-count", "single", "one-fewer")),
        *(rules.max_set == size for size in (1, 2, 3)),
        *(rules.scoring == kind for kind in ("titles", "presidencies")),
        rules.later_lead == "scum",
        decks - 1,
        JOKER in rules.deck,
        bool(rules.winning_streak),
    ]
    return np.array(values, np.float32)


@lru_cache(maxsize=256)
def rare_rule_features(rules: Rules) -> list[bool]:
    return [getattr(rules, name) for name in _RARE_SWITCHES]


@lru_cache(maxsize=256)
def special_ranks(rules: Rules, reversed: bool) -> Array:
    """For each option that can sit on any rank, where it does."""
    ranks = layout_of(rules.pack).ranks
    flags = [[rank is rules.rank_of(name) for rank in ranks] for name in _SPECIAL_RANKS]
    return _by_strength(flags, rules, reversed)


def bigger_sets_beat(rules: Rules) -> list[bool]:
    return [rules.bigger_sets and not 0 < rules.max_set <= size for size in range(1, LARGEST_SET)]


@lru_cache(maxsize=256)
def clearing_sets(rules: Rules, reversed: bool) -> Array:
    """By size and rank, whether a set clears the pile."""
    sets = [
        [Move((Card(4 * rank),) * size, rank) for rank in layout_of(rules.pack).ranks]
        for size in range(1, LARGEST_SET + 1)
    ]
    clears = [[effects_of(it, rules, reversed).clears for it in row] for row in sets]
    return _by_strength(clears, rules, reversed)


def _by_strength(flags: list[list[bool]], rules: Rules, reversed: bool) -> Array:
    """From lists by the ranks of the pack."""
    by_row = np.array([[False] * (ROWS - len(it)) + it for it in flags], np.float32)
    ordered: Array = by_row[:, ORDERS[layout_of(rules.pack).order[reversed]]]
    return ordered
