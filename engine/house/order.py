"""Plays that change the order of ranks, or of turns."""

from __future__ import annotations

from typing import TYPE_CHECKING

from president.engine.cards import Rank
from president.engine.house.base import HouseRule
from president.engine.house.clearing import FULL_SET

if TYPE_CHECKING:
    from president.engine.moves import Move
    from president.engine.round import Round


class Revolution(HouseRule):
    option = "revolution"

    def after_play(self, round: Round, player: int, move: Move) -> None:
        if len(move.cards) >= FULL_SET and not move.run:
            round.change(self.option, revolution=not round.conditions.revolution)


class JackBack(HouseRule):
    option = "jack_back"

    def after_play(self, round: Round, player: int, move: Move) -> None:
        if Rank.JACK in move.ranks:
            round.change(self.option, jack_back=not round.conditions.jack_back)


class NineReverses(HouseRule):
    option = "nine_reverses"

    def after_play(self, round: Round, player: int, move: Move) -> None:
        if Rank.NINE in move.ranks:
            round.change(self.option, backwards=not round.conditions.backwards)


class EqualSkips(HouseRule):
    option = "equal_skips"

    def skips(self, round: Round, move: Move) -> int:
        return int(round.matched)


class FiveSkips(HouseRule):
    option = "five_skips"

    def skips(self, round: Round, move: Move) -> int:
        return move.ranks.count(Rank.FIVE)
