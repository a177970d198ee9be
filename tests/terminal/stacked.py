"""`president`, with a stacked deck: `python -m tests.terminal.stacked HANDS ARGUMENTS...`.

HANDS has | between the hands. Every round deals them again, in order, to those who are in it.
"""

import sys

from president.engine.cards import parse_cards
from president.engine.match import Match
from tests.seeded import main

if __name__ == "__main__":
    hands = tuple(map(parse_cards, sys.argv.pop(1).split("|")))

    def stacked(match, random, players=None):
        dealt = dict(zip(sorted(players or match.seating), hands, strict=False))
        return tuple(map(dealt.get, range(len(match.players))))

    Match.shuffled = stacked
    main()
