"""The actions that some cards allow, listed at a price."""

from collections.abc import Iterable
from itertools import combinations
from math import comb

from msgspec import structs

from president.bots.work import TO_CONSIDER, TO_LIST, TO_SUPPOSE, Work
from president.engine.cards import Cards, Rank
from president.engine.demand import Demand, referee_for
from president.engine.hand import Hand, hand_of
from president.engine.moves import PASS, Move


class Lister:
    """What it remembers has been paid for, so the budget bounds its memory too."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._listed: dict[tuple[Demand, Cards], tuple[Move, ...]] = {}

    def moves(self, demand: Demand, cards: Cards) -> tuple[Move, ...]:
        """The legal moves of a hand."""
        if (moves := self._listed.get((demand, cards))) is None:
            hand = hand_of(cards)
            self._work.spend(TO_LIST * (len(cards) + demand.most_moves(hand)))
            moves, wild = demand.legal(hand), demand.rules.wild
            if wild and len(hand.get(wild, ())) > 1 and demand.rules.suits_matter:
                moves = self._with_every_wild_card(moves, demand, hand, wild)
            self._listed[demand, cards] = moves
        return moves

    def moves_from(self, demand: Demand, cards: Cards, count: int) -> list[Move]:
        """The moves that some `count` of the cards allow."""
        if demand.rules.lead_whole_rank and not demand.count:
            # The holder may not have the rest of the rank; `ruled_out` then says so.
            lenient = referee_for(structs.replace(demand.rules, lead_whole_rank=False))
            demand = lenient.demand(PASS, demand.conditions)
        moves = self.moves(demand, cards)
        self._work.spend(TO_CONSIDER * len(moves))
        return [move for move in moves if len(move.cards) <= count]

    def picks(self, cards: Cards, count: int) -> Iterable[Cards]:
        self._work.spend(TO_LIST * comb(len(cards), count))
        return combinations(cards, count)

    def _with_every_wild_card(
        self, moves: tuple[Move, ...], demand: Demand, hand: Hand, wild: Rank
    ) -> tuple[Move, ...]:
        """The engine lists only those of the lowest suits."""
        variants = []
        for move in moves:
            places = [at for at, card in enumerate(move.cards) if card.rank is wild]
            self._work.spend(TO_SUPPOSE * comb(len(hand[wild]), len(places)))
            for picked in combinations(hand[wild], len(places)):
                swaps = dict(zip(places, picked, strict=True))
                cards = tuple(swaps.get(at, card) for at, card in enumerate(move.cards))
                variants.append(structs.replace(move, cards=cards))
        return tuple(it for it in dict.fromkeys(variants) if not demand.objection(it, hand))
