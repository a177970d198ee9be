"""The daily deal: the same cards on every machine, whoever wins each round."""

from functools import lru_cache
from hashlib import sha256
from random import Random

from president.bots.expert import ExpertBot
from president.engine.cards import Cards
from president.engine.match import Match
from president.engine.rules import STANDARD, changed
from president.protocol.models import DailyTry

RULES = changed(STANDARD, {"rounds": 3})
LEVEL, PLAYERS, SEAT = "expert", 4, 0


def _lot(*of: object) -> bytes:
    """Python's own shuffle may change from one version to the next."""
    return sha256(" ".join(map(str, ("president daily", *of))).encode()).digest()


def dealer_on(date: str) -> int:
    return _lot(date)[0] % PLAYERS


def hands_on(date: str, round: int) -> tuple[Cards, ...]:
    """By player; rounds count from 0. The best and the worst would leave too little to play for."""
    cards = sorted(RULES.deck, key=lambda card: _lot(date, round, int(card)))
    hands = [tuple(cards[player::PLAYERS]) for player in range(PLAYERS)]
    _worst, *middling, _best = sorted(hands, key=lambda hand: sum(card.rank for card in hand))
    own = min(map(hands.index, middling))
    return *hands[own:], *hands[:own]


def try_in(match: Match, date: str, counts: bool = False) -> DailyTry:
    places = tuple(result.finish.index(SEAT) for result in match.results)
    return DailyTry(date, places, match.results[-1].totals[SEAT], counts)


@lru_cache(maxsize=8)
def experts_try(date: str) -> DailyTry:
    match = Match(RULES, [LEVEL] * PLAYERS, dealer_on(date))
    bots = [ExpertBot(Random(0)) for _ in range(PLAYERS)]
    while not match.ending:
        if match.needs_deal:
            match.deal(hands_on(date, match.round_number))
        player = match.decisions[0].player
        match.apply(player, bots[player].decide(match.view(player)))
    return try_in(match, date)
