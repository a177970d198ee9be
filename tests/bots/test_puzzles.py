from copy import deepcopy
from itertools import islice
from random import Random

import pytest

from president.bots.open_hands import Defence, Race
from president.bots.puzzle_bank import (
    PuzzleRating,
    as_puzzle,
    bank,
    found_at_random,
    puzzle_for,
)
from president.engine.cards import spell
from president.engine.record import replay

PUZZLES = [*bank().values()]
SMALL = [it for it in PUZZLES if sum(map(len, it.hands)) <= 12]


def goes_out_first(match):
    """By trying everything on the real match, with none of the solver's short cuts."""
    if (first := match.round.places[0]) is not None:
        return first == 0
    turn = match.round.turn
    wins = (goes_out_first(after(match, move)) for move in match.view(turn).legal)
    return any(wins) if turn == 0 else all(wins)


def after(match, move):
    shared = match.rules, match.round.referee, match.round.demand
    copy = deepcopy(match, {id(it): it for it in shared})
    copy.apply(copy.round.turn, move)
    return copy


@pytest.mark.parametrize("puzzle", Random(0).sample(SMALL, 3), ids=lambda it: it.deal)
def test_one_lead_wins_and_it_is_neither_the_lowest_nor_the_highest(puzzle):
    match, view = replay(puzzle.record), puzzle.view
    (winner,) = [it for it in view.legal if goes_out_first(after(match, it))]
    assert view.hand[0].rank < winner.rank < view.hand[-1].rank


def test_the_bank_is_what_its_command_makes():
    assert all(it in PUZZLES for it in islice(found_at_random(Random(0)), 2))
    assert all(as_puzzle(it.deal) == it for it in Random(1).sample(PUZZLES, 10))


@pytest.mark.parametrize("seed", range(6))
def test_the_defence_stops_every_wrong_lead_and_not_the_right_one(seed):
    random = Random(seed)
    puzzle = random.choice(PUZZLES)
    defence = Defence(puzzle.hands)
    for lead in puzzle.view.legal:
        match, is_right = replay(puzzle.record), Race(puzzle.view, puzzle.hands).wins(lead)
        match.apply(0, lead)
        while match.round.places[0] is None:
            view = match.view(turn := match.round.turn)
            move = max(view.legal, key=Race(view, puzzle.hands).wins) if turn == 0 else None
            match.apply(turn, move or defence.decide(view))
        assert (match.round.places[0] == 0) == is_right, spell(lead.cards)


def test_puzzles_follow_the_rating_and_do_not_repeat():
    def run(solves):
        rating, tried, random = PuzzleRating(), [], Random(0)
        for _ in range(40):
            puzzle = puzzle_for(rating.rating, tried, random)
            rating = rating.after(puzzle.difficulty, solves(puzzle))
            tried.append(puzzle.deal)
        assert len(set(tried)) == 40 and not rating.is_provisional
        return rating.rating

    assert run(lambda it: False) < 700 and run(lambda it: True) > 1500
    assert abs(run(lambda it: it.difficulty < 1200) - 1200) < 100
    assert puzzle_for(900, bank(), Random(0)) in PUZZLES
