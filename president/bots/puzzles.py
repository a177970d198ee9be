"""Positions to win from: the solver has a forced win, and the obvious move throws it away."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from random import Random

from president.bots.coach import Decided, rounds_of
from president.bots.driver import play_out
from president.bots.endings import full_solver, straight_solver
from president.bots.reasons import best_free_place
from president.bots.sharp import SharpBot
from president.bots.simple import CasualBot
from president.bots.work import OutOfWork
from president.engine.actions import Action
from president.engine.match import Match
from president.engine.record import Record, record_of
from president.engine.rules import STANDARD, USUAL_PLAYERS, changed
from president.engine.view import View
from president.protocol.coaching import Puzzle

_FEWEST_IN_HAND = 3
_MOST_CARDS = 12  # In hand and unseen: as many as a person can think through.
_ONE_ROUND = changed(STANDARD, {"rounds": 1})
_NAMES = "North", "East", "South", "West"


def fresh_puzzle(random: Random) -> Puzzle:
    """From a round of `standard` that bots play for the purpose."""
    while True:
        match = Match(_ONE_ROUND, _NAMES)
        play_out(match, [SharpBot(random) for _ in range(USUAL_PLAYERS)], random)
        record = record_of(match)
        for player in match.results[0].finish:
            for choices, _ in rounds_of(record, player):
                for choice in choices:
                    view = choice.view
                    if _is_a_puzzle(view, CasualBot(random).decide(view)) and _takes_thought(view):
                        del record.rounds[0].actions[choice.at :]
                        return _puzzle(choice, None, record.to_json())


def missed_wins(
    match: int, record: Record, player: int, rounds: Collection[int] | None = None
) -> Iterator[Puzzle]:
    """The first forced win that the player let slip in each round of a stored match."""
    for choices, _ in rounds_of(record, player, rounds):
        for choice in choices:
            if _is_a_puzzle(choice.view, choice.action):
                yield _puzzle(choice, match, "")
                break


def _is_a_puzzle(view: View, obvious: Action) -> bool:
    if len(view.hand) < _FEWEST_IN_HAND or view.phase != "play" or view.turn != view.me:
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


def _puzzle(choice: Decided, match: int | None, record: str) -> Puzzle:
    round, index, view, _ = choice
    return Puzzle(view, view.unseen, best_free_place(view), round, index, match, record)
