"""When to look for a forced win, and for how long. Work is counted in moves, not by the clock."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from president.bots.solver import OutOfWork, Solver
from president.engine.actions import Action
from president.engine.view import View

# Cards in all hands together, and work. The work for a small ending is only a safety net.
_SMALL, _SMALL_WORK = 14, 200_000
_DUEL, _DUEL_WORK = 20, 3000
_LONGEST_STRAIGHT_HAND, _STRAIGHT_WORK = 10, 200


def full_solver(view: View) -> Solver | None:
    """One that allows for every answer, if the ending is small enough to try."""
    cards, is_duel = sum(view.counts), sum(map(bool, view.counts)) == 2
    if _in_play(view) and cards <= (_DUEL if is_duel else _SMALL):
        return Solver(view, _SMALL_WORK if cards <= _SMALL else _DUEL_WORK)
    return None


def straight_solver(view: View) -> Solver | None:
    """One for plays that nobody can follow, which is quick however many cards the rivals hold."""
    short = len(view.hand) <= _LONGEST_STRAIGHT_HAND
    return Solver(view, _STRAIGHT_WORK, straight=True) if short and _in_play(view) else None


def forced_win(view: View, preferred: Sequence[Action] = ()) -> Action | None:
    """An action that is proved to take the best free place: the first such of `preferred`."""
    for make in (full_solver, straight_solver):
        with suppress(OutOfWork):
            if solver := make(view):
                return next(filter(solver.wins, chain(preferred, solver.options())), None)
    return None


def _in_play(view: View) -> bool:
    return view.phase in ("play", "duty")
