"""When to look for a forced win, and with how much work."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from president.bots.solver import Solver
from president.bots.work import OutOfWork, Work
from president.engine.actions import Action
from president.engine.view import View

# Cards in all hands together, and the steps of work that they are worth.
_SMALL, SMALL_WORK = 14, 1_000_000
_DUEL, _DUEL_WORK = 20, 300_000
_LONGEST_STRAIGHT_HAND, _STRAIGHT_WORK = 10, 40_000


def full_solver(view: View, allowance: Work | None = None) -> Solver | None:
    """One that allows for every answer, if the ending is small enough to try."""
    cards, is_duel = sum(view.counts), sum(map(bool, view.counts)) == 2
    if _in_play(view) and cards <= (_DUEL if is_duel else _SMALL):
        return Solver(view, Work(SMALL_WORK if cards <= _SMALL else _DUEL_WORK, allowance))
    return None


def straight_solver(view: View) -> Solver | None:
    """One for plays that nobody can follow, which is quick however many cards the rivals hold."""
    short = len(view.hand) <= _LONGEST_STRAIGHT_HAND
    return Solver(view, Work(_STRAIGHT_WORK), straight=True) if short and _in_play(view) else None


def forced_win(
    view: View, preferred: Sequence[Action] = (), allowance: Work | None = None
) -> Action | None:
    """An action that is proved to take the best free place: the first such of `preferred`."""
    with suppress(OutOfWork):
        if solver := full_solver(view, allowance):
            return _first_win(solver, preferred)
    with suppress(OutOfWork):
        if solver := straight_solver(view):
            return _first_win(solver, preferred)
    return None


def _first_win(solver: Solver, preferred: Sequence[Action]) -> Action | None:
    actions = dict.fromkeys(chain(preferred, solver.options()))
    return next(filter(solver.wins, actions), None)


def _in_play(view: View) -> bool:
    return view.phase in ("play", "duty")
