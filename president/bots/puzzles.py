"""Positions to win from: the solver has a forced win, and the obvious move throws it away."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from random import Random

from president.bots.coach import rounds_of
from president.bots.endings import full_solver, straight_solver
from president.bots.reasons import best_free_place
from president.bots.sharp import SharpBot
from president.bots.simple import CasualBot
from president.bots.work import OutOfWork
from president.engine.actions import Action
from president.engine.match import Match
from president.engine.record import Record, record_of
from president.engine.rules import STANDARD, changed
from president.engine.view import View
from president.protocol.coaching import Puzzle

_FEWEST_IN_HAND = 3
_MOST_CARDS = 12  # In hand and unseen: as many as a person can think through.
_ONE_ROUND = changed(STANDARD, {"rounds": 1})
_NAMES = "North", "East", "South", "West"


def fresh_puzzle(random: Random) -> Puzzle:
    """From a round of `standard` that bots play for the purpose."""
    while True:
        match, sharp = Match(_ONE_ROUND, _NAMES), SharpBot(random)
        match.deal(match.shuffled(random))
        while not match.ending:
            view = match.view(player := match.decisions[0].player)
            if _is_a_puzzle(view, CasualBot(random).decide(view)) and _takes_thought(view):
                return _puzzle(view, 0, len(match.log[0].actions), None, record_of(match).to_json())
            match.apply(player, sharp.decide(view))


def missed_wins(
    match: int, record: Record, player: int, rounds: Collection[int] | None = None
) -> Iterator[Puzzle]:
    """The first forced win that the player let slip in each round of a stored match."""
    for choices, _ in rounds_of(record, player, rounds):
        for choice in choices:
            if _is_a_puzzle(choice.view, choice.action):
                yield _puzzle(choice.view, choice.round, choice.at, match, "")
                break


def _is_a_puzzle(view: View, obvious: Action) -> bool:
    if len(view.hand) < _FEWEST_IN_HAND or view.phase != "play" or view.turn != view.me:
        return False
    if len(view.legal) == 1 or sum(view.counts) > _MOST_CARDS:
        return False
    with suppress(OutOfWork):
        if len(view.hand + view.unseen) <= _MOST_CARDS and (solver := full_solver(view)):
            return not solver.wins(obvious) and any(map(solver.wins, view.legal))
    return False


def _takes_thought(view: View) -> bool:
    """It is not enough to cash the cards that nobody can beat."""
    with suppress(OutOfWork):
        solver = straight_solver(view)
        return not (solver and any(map(solver.wins, view.legal)))
    return True


def _puzzle(view: View, round: int, index: int, match: int | None, record: str) -> Puzzle:
    return Puzzle(view, view.unseen, best_free_place(view), round, index, match, record)
