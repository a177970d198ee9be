"""When to look for a forced win, and for how long. Work is counted in moves, not by the clock."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from president.bots.solver import OutOfWork, Solver
from president.engine.actions import Action
from president.engine.view import View

# By the most cards that all hands hold between them. The first limit is only a safety net.
_WORK = {14: 200_000, 20: 3000}
_STRAIGHT_WORK = 200
_LONGEST_STRAIGHT_HAND = 10


def full_solver(view: View) -> Solver | None:
    """One that allows for every answer, if the ending is small enough to try."""
    limits = [work for cards, work in _WORK.items() if sum(view.counts) <= cards]
    return Solver(view, limits[0]) if limits and _in_play(view) else None


def straight_solver(view: View) -> Solver | None:
    """One for plays that nobody can follow, which is quick however many cards the rivals hold."""
    short = len(view.hand) <= _LONGEST_STRAIGHT_HAND
    return Solver(view, _STRAIGHT_WORK, straight=True) if short and _in_play(view) else None


def forced_win(view: View, preferred: Sequence[Action] = ()) -> Action | None:
    """An action that is proved to take the best free place: the first such of `preferred`."""
    for solver in _solvers(view):
        with suppress(OutOfWork):
            return next(filter(solver.wins, chain(preferred, solver.options())), None)
    return None


def is_proved(view: View, action: Action) -> bool:
    """Whether the action is proved to take the best free place."""
    for solver in _solvers(view):
        with suppress(OutOfWork):
            return solver.wins(action)
    return False


def _solvers(view: View) -> Iterator[Solver]:
    return filter(None, (make(view) for make in (full_solver, straight_solver)))


def _in_play(view: View) -> bool:
    return view.phase in ("play", "duty")
