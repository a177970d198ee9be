"""Bots against each other, with no network. `docs/bots.md` explains it."""

from president.arena.report import Report
from president.arena.run import run_arena
from president.arena.standings import Estimate, Standing

__all__ = ["Estimate", "Report", "Standing", "run_arena"]
