"""Plays after which the player parts with more cards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from president.engine.cards import Rank
from president.engine.events import Owes
from president.engine.house.base import HouseRule

if TYPE_CHECKING:
    from president.engine.moves import Move
    from president.engine.round import Round


class SevenGives(HouseRule):
    option = "seven_gives"

    def after_play(self, round: Round, player: int, move: Move) -> None:
        if sevens := move.ranks.count(Rank.SEVEN):
            round.duties.append(Owes(player, "hand-on", sevens, round.others[player][0]))


class TenDiscards(HouseRule):
    option = "ten_discards"

    def after_play(self, round: Round, player: int, move: Move) -> None:
        if tens := move.ranks.count(Rank.TEN):
            round.duties.append(Owes(player, "discard", tens))
