"""Any pack as the network sees it: by strength, in the rows of the full one.

The power rank is always in the row under the joker's, and a short pack leaves the lowest empty.
A set of ranks is a mask, with a bit for each row.
"""

from functools import lru_cache

from president.engine.cards import Card, Cards, Rank
from president.engine.pack import Pack

ROWS = len(Rank)
JOKER_BIT = 1 << ROWS - 1


class Layout:
    def __init__(self, pack: Pack) -> None:
        self.ranks = (*pack.ranks, Rank.JOKER)
        empty = ROWS - len(self.ranks)
        self.row = {rank: row for row, rank in enumerate(self.ranks, start=empty)}
        self.bit = {rank: 1 << row for rank, row in self.row.items()}
        # By whether ranks are reversed: which of `beliefs.ORDERS` is in force.
        self.order = 0, 1 + empty
        # Likewise, and then by rank.
        self.stronger = self._stronger(pack, False), self._stronger(pack, True)
        cells = {it: 4 * self.row[it.rank] + (it.suit or 0) for it in Card if it.rank in self.row}
        self._cells = bytes.maketrans(bytes(cells), bytes(cells.values()))

    def cells(self, cards: Cards) -> bytes:
        """Each card as four times its row, plus its suit."""
        return bytes(cards).translate(self._cells)

    def _stronger(self, pack: Pack, reversed: bool) -> dict[Rank, int]:
        strength = pack.strengths[reversed]
        return {
            low: sum(bit for it, bit in self.bit.items() if strength[it] > strength[low])
            for low in self.ranks
        }


@lru_cache(maxsize=64)
def layout_of(pack: Pack) -> Layout:
    return Layout(pack)
