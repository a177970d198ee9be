"""The pack: which ranks are dealt, and their order. Nothing else assumes either.

A card keeps its number in every pack, so numbers say nothing of strength.
"""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache

from msgspec import Struct

from president.engine.cards import JOKER, PACK, Card, Cards, Rank
from president.engine.option import RANK_WORDS


class Pack(Struct, frozen=True, dict=True, cache_hash=True):
    """The `ranks` in play, from low to high and without the joker. A run follows this order."""

    ranks: tuple[Rank, ...]

    def deck(self, decks: int, jokers: int) -> Cards:
        """Every card in play, where `jokers` is the number in each deck."""
        return (self._suited + (JOKER,) * jokers) * decks

    def power_rank(self, reversed: bool = False) -> Rank:
        return self.ranks[0 if reversed else -1]

    def weakest_first(self, cards: Iterable[Card], reversed: bool = False) -> Cards:
        return tuple(sorted(cards, key=self._card_strengths[reversed]))

    def step(self, rank: Rank) -> int:
        """How far up the order a run from this rank starts. From a joker, it is below them all."""
        return -1 if rank is Rank.JOKER else self.ranks.index(rank)

    def span(self, rank: Rank, count: int) -> tuple[Rank, ...]:
        """The ranks of a run from this one. Beyond either end, there is only the joker."""
        return (Rank.JOKER, *self.ranks, Rank.JOKER)[self.step(rank) + 1 :][:count]

    @cached_property
    def strengths(self) -> list[list[int]]:
        """By whether ranks are reversed, then by rank: 16 for a joker, 0 for a rank left out."""
        tables = [[0] * (Rank.JOKER + 1) for _ in range(2)]
        for table, ranks in zip(tables, (self.ranks[::-1], self.ranks), strict=True):
            for below, rank in enumerate((Rank.JOKER, *ranks)):
                table[rank] = Rank.JOKER - below
        return tables

    @cached_property
    def _card_strengths(self) -> list[Callable[[Card], int]]:
        """Suits break ties."""
        tables = ({it: 4 * table[it.rank] + it % 4 for it in Card} for table in self.strengths)
        return [table.__getitem__ for table in tables]

    @cached_property
    def _suited(self) -> Cards:
        return tuple(card for card in PACK if card.rank in self.ranks)


FULL_PACK = Pack(tuple(rank for rank in Rank if rank is not Rank.JOKER))


@lru_cache(maxsize=64)
def pack_without(left_out: tuple[str, ...], aces_high: bool) -> Pack:
    order = (Rank.TWO, *FULL_PACK.ranks[:-1]) if aces_high else FULL_PACK.ranks
    pack = Pack(tuple(rank for rank in order if rank not in map(RANK_WORDS.get, left_out)))
    return FULL_PACK if pack == FULL_PACK else pack  # Only the very default stays off the wire.
