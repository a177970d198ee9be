"""The race to go out first under `standard`, with every hand on the table.

The engine says what can be played. Nothing else happens before someone is out, so a position can
be far lighter than the `Solver`'s, and ten times as quick to search.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from statistics import fmean
from typing import NamedTuple

from president.bots.base import Bot
from president.engine.actions import Action
from president.engine.cards import Cards, without
from president.engine.demand import Demand, referee_for
from president.engine.events import Played
from president.engine.hand import hand_of
from president.engine.moves import Move
from president.engine.rules import STANDARD
from president.engine.view import View

RUNNER = 0  # The player who is to go out first.

_REFEREE = referee_for(STANDARD)

# The hands, who is on turn, what they must beat, and who played that.
_Position = tuple[tuple[Cards, ...], int, Demand, int]


class _Option(NamedTuple):
    move: Move
    left: Cards
    demand: Demand


def hands_now(view: View, dealt: Sequence[Cards]) -> tuple[Cards, ...]:
    plays = [it for it in view.history if isinstance(it, Played)]
    return tuple(
        without(hand, (card for it in plays if it.player == player for card in it.move.cards))
        for player, hand in enumerate(dealt)
    )


@lru_cache(maxsize=2048)
def _options(hand: Cards, demand: Demand) -> tuple[_Option, ...]:
    """Weakest first, with any pass last."""
    return tuple(
        _Option(move, without(hand, move.cards), _REFEREE.demand(move, _REFEREE.calm))
        for move in demand.legal(hand_of(hand))
    )


def _after(position: _Position, option: _Option) -> _Position:
    hands, turn, demand, owner = position
    following = (turn + 1) % len(hands)
    if option.move.cards:
        return (*hands[:turn], option.left, *hands[turn + 1 :]), following, option.demand, turn
    return hands, following, _REFEREE.lead if following == owner else demand, owner


def _can_cash(hands: tuple[Cards, ...], demand: Demand) -> bool:
    """Whether the runner can go out by plays that nobody can follow."""
    own, *rivals = hands
    return any(
        not it.left
        or (
            not any(_options(hand, it.demand)[0].move.cards for hand in rivals)
            and _can_cash((it.left, *rivals), _REFEREE.lead)
        )
        for it in _options(own, demand)
        if it.move.cards
    )


class Race:
    """From any seat's view of a round in which nobody is out. `lazy` rivals play their lowest."""

    def __init__(self, view: View, dealt: Sequence[Cards], lazy: bool = False) -> None:
        assert view.turn is not None
        owner = view.trick[-1].player if view.trick else view.turn
        self._start = hands_now(view, dealt), view.turn, view.demand, owner
        self._lazy = lazy
        self._solved: dict[_Position, bool] = {}
        self._guessed: dict[_Position, float] = {}

    @property
    def positions_seen(self) -> int:
        return len(self._solved)

    def wins(self, move: Action) -> bool:
        """Whether the runner can still go out first after the player on turn has made it."""
        return self._wins(self._making(move))

    def chance(self, move: Move | None = None) -> float:
        """That a guesser never lets the win slip, while the rivals play their lowest.

        Half the time a guesser makes the obvious move, and otherwise any. Once the rest is a
        series of plays that nobody can follow, they see it. It is 0 if there is no win.
        """
        return self._chance(self._start if move is None else self._making(move))

    def _making(self, move: Action) -> _Position:
        assert isinstance(move, Move)
        hands, turn, *_ = self._start
        left, demand = without(hands[turn], move.cards), _REFEREE.demand(move, _REFEREE.calm)
        return _after(self._start, _Option(move, left, demand))

    def _wins(self, position: _Position) -> bool:
        hands, turn, demand, _ = position
        if not all(hands):
            return not hands[RUNNER]
        if (wins := self._solved.get(position)) is None:
            options = _options(hands[turn], demand)
            if not all(it.left for it in options):
                wins = turn == RUNNER
            elif turn == RUNNER:
                wins = any(self._wins(_after(position, it)) for it in options)
            else:
                answers = options[:1] if self._lazy else options
                wins = all(self._wins(_after(position, it)) for it in answers)
            self._solved[position] = wins
        return wins

    def _chance(self, position: _Position) -> float:
        hands, turn, demand, _ = position
        if not (self._wins(position) and all(hands)):
            return self._wins(position)
        options = _options(hands[turn], demand)
        if turn != RUNNER:
            return self._chance(_after(position, options[0]))
        if _can_cash(hands, demand):
            return 1
        if position not in self._guessed:
            chances = [self._chance(_after(position, it)) for it in options]
            obvious = next((at for at, it in enumerate(options) if _breaks_no_set(it)), -1)
            self._guessed[position] = (chances[obvious] + fmean(chances)) / 2
        return self._guessed[position]


def _breaks_no_set(option: _Option) -> bool:
    return all(card.rank is not option.move.rank for card in option.left)


class Defence(Bot):
    """Stops the runner if that can be done, and otherwise leaves the most room to go wrong."""

    def __init__(self, dealt: Sequence[Cards]) -> None:
        super().__init__(Random(0))
        self._dealt = dealt

    def play(self, view: View) -> Move:
        race = Race(view, self._dealt)
        return min(view.legal, key=lambda it: (race.chance(it), -len(it.cards)))
