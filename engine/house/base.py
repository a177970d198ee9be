"""The points at which a house rule can act."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from president.engine.cards import Cards
    from president.engine.demand import Demand
    from president.engine.errors import Illegal
    from president.engine.moves import Move
    from president.engine.round import Round


class HouseRule:
    """A rule overrides the hooks that it needs, and is in force when its option is on.

    The hooks that take a `Demand` have their answers remembered, so they must use nothing else.
    Those that take a `Round` find the new play on top of `round.trick`.
    """

    option: ClassVar[str]

    def trumps(self, demand: Demand, move: Move) -> bool:
        """Whether the move is legal whatever any other rule says."""
        return False

    def interrupts(self, demand: Demand, move: Move) -> bool:
        """Whether the move may be played out of turn."""
        return False

    def allows_count(self, demand: Demand, move: Move) -> bool:
        """Whether a set may follow with a number of cards that is not the pile's."""
        return False

    def outranks(self, demand: Demand, move: Move) -> bool:
        """Whether a set beats the pile whatever its rank."""
        return False

    def forbids(self, demand: Demand, move: Move, held: Cards) -> Illegal | None:
        """A further objection to a move. `held` is the hand's cards of its rank."""
        return None

    def clears(self, round: Round, move: Move) -> bool:
        """Whether a set clears the pile. Conditions are still as they were before it."""
        return False

    def fouls(self, round: Round, move: Move) -> bool:
        """Whether going out on this move takes the lowest free place."""
        return False

    def after_play(self, round: Round, player: int, move: Move) -> None:
        """Changes the conditions, or sets the player a duty."""

    def after_pass(self, round: Round) -> None:
        """Changes the conditions."""

    def skips(self, round: Round, move: Move) -> int:
        """How many players the move drops from the line."""
        return 0

    def after_first_place(self, round: Round, player: int) -> None:
        """Acts when the round's first place is taken."""
