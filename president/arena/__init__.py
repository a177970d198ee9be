"""Bots against each other, with no network. `docs/arena.md` explains it."""

from president.arena.page import page_of
from president.arena.report import Report
from president.arena.run import run_arena
from president.arena.standings import Estimate, Standing

__all__ = ["Estimate", "Report", "Standing", "page_of", "run_arena"]
