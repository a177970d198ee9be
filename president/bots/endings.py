"""When to look for a forced win, and with how much work."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from president.bots.solver import Solver
from president.bots.work import OutOfWork, Work
from president.engine.actions import Action
from president.engine.view import View

# Cards in all hands together.
_SMALL, _DUEL, _LONGEST_STRAIGHT_HAND = 14, 20, 10
# With more unseen, a rival could hold nearly anything, and even small endings are often too hard.
_MOST_UNSEEN, _MOST_ASIDE = 32, 7
# A small ending seldom needs a tenth of its work. The other searches often use all of theirs.
SMALL_WORK, _DUEL_WORK, _WIDE_WORK, _STRAIGHT_WORK = 1_000_000, 350_000, 220_000, 40_000


def full_solver(view: View, allowance: Work | None = None) -> Solver | None:
    """One that allows for every answer, if the ending is small enough to try."""
    cards, many_aside = sum(view.counts), view.aside > _MOST_ASIDE
    is_duel = sum(map(bool, view.counts)) == 2 and not many_aside
    if not _in_play(view) or cards > (_DUEL if is_duel else _SMALL):
        return None
    if many_aside or len(view.unseen) > _MOST_UNSEEN:
        return Solver(view, Work(_WIDE_WORK, allowance))
    return Solver(view, Work(SMALL_WORK if cards <= _SMALL else _DUEL_WORK, allowance))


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
