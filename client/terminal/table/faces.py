"""Moved to `terminal.faces`."""

from president.client.terminal.faces import SUIT_SIGNS, rank_sign, written, written_move

__all__ = ["SUIT_SIGNS", "rank_sign", "written", "written_move"]
