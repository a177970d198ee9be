"""Moves, and the ways in which some cards can be read as one."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from msgspec import Struct

from president.engine.cards import JOKER, Card, Cards, Rank, Suit, spell

SHORTEST_RUN = 3
_RANKS = tuple(Rank)


class Move(Struct, frozen=True, array_like=True, cache_hash=True, gc=False):
    """A play, or with no cards a pass. A run has its cards in order, and the rank of the first."""

    cards: Cards = ()
    rank: Rank | None = None
    run: bool = False

    def __str__(self) -> str:
        if self.run:
            return "-".join(map(str, self.cards))
        return "".join(str(card.rank) for card in self.cards) or "pass"

    def __repr__(self) -> str:
        return f"<Move {self.spelled}>"

    @property
    def spelled(self) -> str:
        """As it is typed when suits matter."""
        return spell(self.cards) if self.cards and not self.run else str(self)

    def name(self, suits_matter: bool) -> str:
        """The shortest way to type it that is exact."""
        return self.spelled if suits_matter else str(self)

    @property
    def ranks(self) -> tuple[Rank, ...]:
        """The rank of each card, with a joker as the card that it stands for."""
        if self.rank is None:
            return tuple(card.rank for card in self.cards)
        count = len(self.cards)
        return _RANKS[self.rank - 3 :][:count] if self.run else (self.rank,) * count


PASS = Move()
# A record can hold a play of no cards, which is an error and not a pass.
EMPTY_PLAY = Move(run=True)


@lru_cache(maxsize=16384)
def as_set(cards: Cards) -> Move:
    """The cards as a set. It has no rank if theirs are mixed."""
    if not cards:
        return PASS
    cards = tuple(sorted(cards))
    ranks = {card.rank for card in cards if card is not JOKER}
    return Move(cards, cards[0].rank if len(ranks) <= 1 else None)


def as_runs(cards: Cards) -> list[Move]:
    """Each run that the cards can be. If they are a run in the order given, that one alone."""
    naturals = sorted(card for card in cards if card is not JOKER)
    if len(cards) < SHORTEST_RUN or not naturals or len({card.suit for card in naturals}) > 1:
        return []
    by_rank = {int(card.rank): card for card in naturals}
    if len(by_rank) < len(naturals):
        return []
    lowest_start = max(Rank.THREE, naturals[-1].rank - len(cards) + 1)
    highest_start = min(naturals[0].rank, Rank.JOKER - len(cards))
    runs = [
        Move(tuple(by_rank.get(low + at, JOKER) for at in range(len(cards))), Rank(low), run=True)
        for low in range(lowest_start, highest_start + 1)
    ]
    return [run for run in runs if run.cards == cards] or runs


def sets_from(cards: Cards, every_suit: bool) -> Iterator[Move]:
    """The sets in one rank's cards and some jokers: smallest first, then with fewest jokers."""
    naturals = tuple(card for card in cards if card is not JOKER)
    jokers = len(cards) - len(naturals)
    if not naturals:
        yield from (as_set(cards[:size]) for size in range(1, jokers + 1))
        return
    for size in range(1, len(cards) + 1):
        for wild in range(max(0, size - len(naturals)), min(jokers, size - 1) + 1):
            real = size - wild
            picks = dict.fromkeys(combinations(naturals, real)) if every_suit else [naturals[:real]]
            yield from (as_set(pick + (JOKER,) * wild) for pick in picks)


@lru_cache(maxsize=1024)
def runs_from(cards: Cards, jokers: int, longest: int) -> list[Move]:
    """The runs in one suit's cards and some jokers."""
    by_rank: dict[int, Card] = {card.rank: card for card in cards}
    highest, runs = Rank.TWO, []

    def extend(low: int, run: Cards, spare: int) -> None:
        if len(run) >= SHORTEST_RUN and jokers - spare < len(run):
            runs.append(Move(run, _RANKS[low - 3], run=True))
        rank = low + len(run)
        if len(run) < longest and rank <= highest:
            if rank in by_rank:
                extend(low, (*run, by_rank[rank]), spare)
            if spare:
                extend(low, (*run, JOKER), spare - 1)

    for low in range(Rank.THREE, Rank.ACE):
        extend(low, (), jokers)
    return runs


def every_run(cards: Cards, longest: int) -> Iterator[Move]:
    """The runs in any cards, whether or not they could be played."""
    for suit in Suit:
        in_suit = tuple(card for card in cards if card.suit is suit)
        yield from runs_from(in_suit, cards.count(JOKER), longest)
