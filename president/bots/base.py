"""What every bot has in common."""

from random import Random
from typing import ClassVar

from president.engine.actions import Action
from president.engine.moves import Move
from president.engine.view import View

# Seconds that a user's bot may think, unless it is told otherwise.
MOVE_TIME = 2.0


class Bot:
    """One seat's player for one match."""

    # With up to so many legal moves, it decides within 5 ms. None if it never promises to.
    quick_up_to: ClassVar[int | None] = None

    def __init__(self, random: Random) -> None:
        self.random = random

    def is_quick(self, view: View) -> bool:
        return self.quick_up_to is not None and len(view.legal) <= self.quick_up_to

    def decide(self, view: View) -> Action:
        """Answers `view.decision`. Passing on a jump-in lets it go, and is not to be applied."""
        decision = view.decision
        return self.play(view) if decision and decision.legal else self.choose(view)

    def play(self, view: View) -> Move:
        """A turn, or a chance to jump in."""
        raise NotImplementedError

    def choose(self, view: View) -> Action:
        """Any other decision."""
        return view.timeout_action()
