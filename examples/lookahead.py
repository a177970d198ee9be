"""A bot that guesses the hidden cards, and tries each move by playing the round out."""

import random

from president import LEVELS, Match, Move, View, guess_hands, imagine

GUESSES = 12
MOST_MOVES = 6

# `random` is seeded before this file runs, so an arena's results can be repeated.
dice = random.Random(random.random())
stand_in = LEVELS["casual"](dice)


def play(view: View) -> Move:
    moves = list(dict.fromkeys([stand_in.decide(view), *view.legal[:MOST_MOVES], view.legal[-1]]))
    if len(moves) == 1:
        return moves[0]
    # Each move meets the same guesses, so that luck cancels.
    guesses = [guess_hands(view, dice) for _ in range(GUESSES)]
    return min(moves, key=lambda move: sum(place_after(move, view, hands) for hands in guesses))


def place_after(move: Move, view: View, hands) -> int:
    match = imagine(view, hands)
    match.apply(view.me, move)
    return play_on(match, view.me)


def play_on(match: Match, me: int) -> int:
    """Lets the stand-in play every seat until this one is out. 0 is first place."""
    while me not in match.round.places:
        player = match.decisions[0].player
        match.apply(player, stand_in.decide(match.view(player)))
    return match.round.places.index(me)
