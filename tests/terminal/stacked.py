"""`president`, with a stacked deck: `python -m tests.terminal.stacked HANDS ARGUMENTS...`.

HANDS is each player's cards, with | between them. Every round deals them again.
"""

import sys

from president.cli import main
from president.engine.cards import parse_cards
from president.engine.match import Match

if __name__ == "__main__":
    hands = tuple(map(parse_cards, sys.argv.pop(1).split("|")))
    Match.shuffled = lambda match, random: hands
    main()
