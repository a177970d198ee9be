"""Moves, and the ways in which some cards can be read as one.

`stand_ins` are jokers and wild cards, in order. Their suits do not count, so each number of them
is tried once, with the lowest.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from msgspec import Struct

from president.engine.cards import JOKER, Card, Cards, Rank, spell
from president.engine.memo import LastingMemo

_RANKS = tuple(Rank)


class Move(Struct, frozen=True, array_like=True, cache_hash=True, gc=False):
    """A play, or with no cards a pass. A run has its cards in order, and the rank of the first.

    A run whose ranks do not simply count up from there lists them in `span`.
    """

    cards: Cards = ()
    rank: Rank | None = None
    run: bool = False
    span: tuple[Rank, ...] = ()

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
        """The rank of each card, with a joker or wild card as the card that it stands for."""
        if self.rank is None:
            return tuple(card.rank for card in self.cards)
        count = len(self.cards)
        return self.span or (counting_up(self.rank, count) if self.run else (self.rank,) * count)


PASS = Move()
# A record can hold a play of no cards, which is an error and not a pass.
EMPTY_PLAY = Move(run=True)


def counting_up(rank: Rank, count: int) -> tuple[Rank, ...]:
    return _RANKS[rank - _RANKS[0] :][:count]


@lru_cache(maxsize=4096)
def as_set(cards: Cards, wild: Rank | None = None) -> Move:
    """The cards as a set. It has no rank if theirs are mixed."""
    if not cards:
        return PASS
    cards = tuple(sorted(cards))
    ranks = {card.rank for card in cards if not stands_in(card, wild)} or {cards[0].rank}
    return Move(cards, ranks.pop() if len(ranks) == 1 else None)


@lru_cache(maxsize=4096)
def naturals(move: Move, wild: Rank | None) -> Cards:
    """The cards of a play that are themselves: neither jokers, nor wild cards that stand in."""
    if move.rank is wild and not move.run:
        wild = None
    return tuple([card for card in move.cards if card is not JOKER and card.rank is not wild])


def stands_in(card: Card, wild: Rank | None) -> bool:
    return card is JOKER or card.rank is wild


def sets_of(
    sizes: Iterable[int], cards: Cards, stand_ins: Cards, every_suit: bool
) -> tuple[Move, ...]:
    """The sets of these sizes in one rank's cards, each size with the fewest stand-ins first."""
    picks, helpers, rank = PICKS[cards, every_suit], HELPERS[stand_ins], cards[0].rank
    held, choices = len(cards), len(helpers)
    sets = [
        Move(pick + some if not some or some[0] > pick[-1] else tuple(sorted(pick + some)), rank)
        for size in sizes
        if size < held + choices
        for used in range(size - held if size > held else 0, size if size < choices else choices)
        for some in helpers[used]
        for pick in picks[size - used]
    ]
    return tuple(sets)


def _picks(key: tuple[Cards, bool]) -> list[tuple[Cards, ...]]:
    cards, every_suit = key
    sizes = range(len(cards) + 1)
    return [
        (*dict.fromkeys(combinations(cards, it)),) if every_suit else (cards[:it],) for it in sizes
    ]


def _helpers(stand_ins: Cards) -> list[list[Cards]]:
    jokers = stand_ins.count(JOKER)
    return [
        [
            stand_ins[:wilds] + (JOKER,) * (count - wilds)
            for wilds in stand_in_choices(len(stand_ins) - jokers, jokers, count)
        ]
        for count in range(len(stand_ins) + 1)
    ]


# The ways to take each number of one rank's cards, and of some stand-ins.
PICKS = LastingMemo(_picks, lambda picks: sum(map(len, picks)) // 2)
HELPERS = LastingMemo(_helpers, lambda helpers: sum(map(len, helpers)) // 2)


def stand_in_choices(wilds: int, jokers: int, count: int) -> range:
    """How many of so many stand-ins can be wild cards. The ways that spare jokers come first."""
    return range(min(count, wilds), max(0, count - jokers) - 1, -1)
