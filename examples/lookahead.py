"""A bot that guesses the hidden cards near the end, and tries each move by playing on."""

import random

from president import LEVELS, Match, Move, View, guess_hands, imagine

GUESSES = 16
FEW_CARDS = 6

# `random` is seeded before this file runs, so an arena's results can be repeated.
dice = random.Random(random.random())
instinct = LEVELS["sharp"](dice)
stand_in = LEVELS["casual"](dice)


def play(view: View) -> Move:
    if len(view.legal) == 1 or len(view.hand) > FEW_CARDS:
        return instinct.decide(view)
    # Each move meets the same guesses, so that luck cancels. Instinct settles a tie.
    guesses = [guess_hands(view, dice) for _ in range(GUESSES)]
    moves = dict.fromkeys([instinct.decide(view), *view.legal])
    return min(moves, key=lambda move: sum(place_after(move, view, hands) for hands in guesses))


def give(view: View, count: int):
    return instinct.decide(view).cards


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
