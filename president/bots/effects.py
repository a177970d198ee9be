"""What a play sets off, found by trying it on the house rules themselves."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from president.engine.demand import referee_for
from president.engine.moves import PASS, Move
from president.engine.options import Rules


class Effects(NamedTuple):
    clears: bool = False
    fouls: bool = False  # If it is the player's last.
    revolts: bool = False
    jack_back: bool = False
    turns: bool = False
    skips: int = 0
    sheds: int = 0  # Cards then given on or discarded.


@lru_cache(maxsize=8192)
def effects_of(move: Move, rules: Rules, reversed: bool) -> Effects:
    """The effects that the play has on any pile."""
    if not move.cards:
        return Effects()
    referee = referee_for(rules)
    conditions = structs.replace(referee.calm, revolution=reversed)
    outcome = referee.demand(PASS, conditions).outcome(move, (), conditions)
    return Effects(
        bool(outcome.clears),
        bool(outcome.fouls),
        outcome.conditions.revolution != reversed,
        outcome.conditions.jack_back,
        outcome.conditions.backwards,
        len(outcome.skips),
        sum(count for _, count in outcome.duties),
    )
