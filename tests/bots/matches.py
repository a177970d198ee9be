"""Matches for the tests of bots."""

from copy import copy
from random import Random

from president import LEVELS, Match, rules_from
from president.bots.driver import play_out, questions
from president.engine.cards import PACK, parse_cards, without
from president.engine.hand import hand_of
from president.engine.moves import PASS, as_set


def played(rules, makers, seed=0):
    """A finished match. A maker is a level's name, or makes a bot."""
    random = Random(seed)
    match = Match(rules, [f"P{n}" for n in range(len(makers))])
    play_out(match, [LEVELS.get(maker, maker)(random) for maker in makers], random)
    return match


def views(match, random, level="random"):
    """Plays the match, and yields the view behind each decision before it is made."""
    asking, bot, answer = questions(match, random), LEVELS.get(level, level)(random), None
    while True:
        try:
            view = match.view(asking.send(answer).player)
        except StopIteration:
            return
        yield view
        answer = bot.decide(view)


def ending(mine, theirs, pile=""):
    """Player 0 is on turn against player 1, now that player 2 has played every other card."""
    mine, theirs, pile = map(parse_cards, (mine, theirs, pile))
    rest = without(PACK, mine + theirs + pile)
    match = Match(rules_from({"first_lead": "dealer-left"}), ["Ann", "Bo", "Cy"], dealer=1)
    match.deal([mine, theirs + pile, rest])
    *sets, last = sorted(hand_of(rest).values(), reverse=bool(pile))
    for cards in (*sets, *((card,) for card in last)):
        while match.round.turn != 2:
            match.apply(match.round.turn, PASS)
        match.apply(2, as_set(cards))
    for player, cards in ((0, ()), (1, pile)):
        match.apply(player, as_set(cards))
    return match


def after(match, player, action):
    """A copy of the match, one action on."""
    match = copy(match)
    match.round, match.log = copy(match.round), [match.log[-1]._replace(actors=[], actions=[])]
    for name, value in vars(match.round).items():
        if isinstance(value, list | set):
            setattr(match.round, name, copy(value))
    match.round.hands = [dict(hand) for hand in match.round.hands]
    match.apply(player, action)
    return match
