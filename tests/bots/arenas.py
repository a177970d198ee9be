"""Arenas in which no bot runs out of time because the machine is busy."""

from functools import partial

from president import arena, rules_from
from tests.processes import run

ONE_ROUND = rules_from({"rounds": 1})
UNHURRIED = "--move-time", "100"

run_arena = partial(arena.run_arena, move_time=100)
arena_command = partial(run, "arena", *UNHURRIED)
