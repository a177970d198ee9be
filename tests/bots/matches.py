"""Matches for the tests of bots."""

from random import Random

from president import LEVELS, Match
from president.bots.driver import play_out, questions


def played(rules, makers, seed=0):
    """A finished match. A maker is a level's name, or makes a bot."""
    random = Random(seed)
    match = Match(rules, [f"P{n}" for n in range(len(makers))])
    play_out(match, [LEVELS.get(maker, maker)(random) for maker in makers], random)
    return match


def views(match, random, level="random"):
    """Plays the match, and yields the view behind each decision before it is made."""
    asking, bot, answer = questions(match, random), LEVELS[level](random), None
    while True:
        try:
            view = match.view(asking.send(answer).player)
        except StopIteration:
            return
        yield view
        answer = bot.decide(view)
