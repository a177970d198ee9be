"""The moves of a huge hand that are worth weighing. Wild cards can give one hand 65,000."""

from collections import defaultdict
from itertools import chain, islice, zip_longest

from president.engine.cards import JOKER, Rank
from president.engine.moves import Move
from president.engine.view import View

# More than there are shapes of play, so that none is left out.
LONGEST = 400


def shortlist(view: View) -> tuple[Move, ...]:
    """Every legal move, or else some of each shape: those that spend the fewest stand-ins."""
    if len(view.legal) <= LONGEST:
        return view.legal
    by_shape: defaultdict[tuple[Rank | None, int, bool], list[Move]] = defaultdict(list)
    for move in view.legal:
        by_shape[move.rank, len(move.cards), move.run].append(move)
    stand_ins = bytes(card for card in view.hand if card is JOKER or card.rank is view.rules.wild)
    for moves in by_shape.values():
        moves.sort(key=lambda move: -len(bytes(move.cards).translate(None, stand_ins)))
    in_turn = filter(None, chain.from_iterable(zip_longest(*by_shape.values())))
    return (*filter({*islice(in_turn, LONGEST)}.__contains__, view.legal),)
