"""What a play sets off, found by trying it on the house rules themselves."""

from functools import lru_cache
from typing import NamedTuple

from president.engine.demand import referee_for
from president.engine.events import Conditions
from president.engine.moves import Move
from president.engine.options import Rules
from president.engine.round import Round


class Effects(NamedTuple):
    clears: bool = False
    fouls: bool = False  # If it is the player's last.
    revolts: bool = False
    jack_back: bool = False
    turns: bool = False
    skips: int = 0
    sheds: int = 0  # Cards then given on or discarded.


@lru_cache(maxsize=16384)
def effects_of(move: Move, rules: Rules, reversed: bool) -> Effects:
    """The effects that the play has on any pile."""
    if not move.cards:
        return Effects()
    referee = referee_for(rules)
    trial = Round(referee, (0, 1), [move.cards] * 2, None)
    trial.conditions, trial.trick = Conditions(revolution=reversed), [move]
    clears = not move.run and any(rule.clears(trial, move) for rule in referee.clearing)
    fouls = any(rule.fouls(trial, move) for rule in referee.in_force)
    for rule in referee.after_play:
        rule.after_play(trial, 0, move)
    return Effects(
        clears,
        fouls,
        trial.conditions.revolution != reversed,
        trial.conditions.jack_back,
        trial.conditions.backwards,
        sum(rule.skips(trial, move) for rule in referee.skipping),
        sum(duty.count for duty in trial.duties),
    )
