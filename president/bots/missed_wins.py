"""Endings of a player's own, in which they had a forced win and let it slip."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from president.bots.coach import rounds_of
from president.bots.endings import full_solver
from president.bots.reasons import best_free_place
from president.bots.work import OutOfWork
from president.engine.actions import Action
from president.engine.record import Record
from president.engine.view import View
from president.protocol.coaching import Puzzle

_FEWEST_IN_HAND = 3
_MOST_CARDS = 12  # In hand and unseen: as many as a person can think through.


def missed_wins(
    match: int, record: Record, player: int, rounds: Collection[int] | None = None
) -> Iterator[Puzzle]:
    """The first in each round of a stored match."""
    for choices, _ in rounds_of(record, player, rounds):
        for round, index, view, action in choices:
            if _is_small_ending(view) and _throws_win_away(view, action):
                yield Puzzle(view, view.unseen, best_free_place(view), round, index, match)
                break


def keeps_the_win(view: View, action: Action) -> bool:
    """A search that runs out gives the player the benefit of the doubt."""
    with suppress(OutOfWork):
        if solver := full_solver(view):
            return solver.wins(action)
    return True


def _is_small_ending(view: View) -> bool:
    is_own_turn = view.phase == "play" and view.turn == view.me
    is_small = sum(view.counts) <= _MOST_CARDS and len(view.hand + view.unseen) <= _MOST_CARDS
    return is_own_turn and len(view.hand) >= _FEWEST_IN_HAND and is_small


def _throws_win_away(view: View, action: Action) -> bool:
    with suppress(OutOfWork):
        if solver := full_solver(view):
            return not solver.wins(action) and any(map(solver.wins, view.legal))
    return False
