"""Moves, and the ways in which some cards can be read as one.

`stand_ins` are jokers and wild cards, in order. Their suits do not count, so each number of them
is tried once, with the lowest.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations

from msgspec import Struct

from president.engine.cards import JOKER, PACK, Card, Cards, Rank, Suit, spell
from president.engine.memo import Memo

SHORTEST_RUN = 3
MOST_STAND_INS = 4  # In a run. With more, a hand could hold too many runs to list.

# Where a run could lie in one suit: its start, its length and a bit for each card held, packed.
Stretch = int

_RANKS = tuple(Rank)
_IN_A_SUIT = Rank.JOKER - Rank.THREE
_LENGTHS = _IN_A_SUIT + 1
ONE_SUIT = (1 << _IN_A_SUIT) - 1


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
        """The rank of each card, with a joker or wild card as the card that it stands for."""
        if self.rank is None:
            return tuple(card.rank for card in self.cards)
        count = len(self.cards)
        return _RANKS[self.rank - 3 :][:count] if self.run else (self.rank,) * count


PASS = Move()
# A record can hold a play of no cards, which is an error and not a pass.
EMPTY_PLAY = Move(run=True)


@lru_cache(maxsize=16384)
def as_set(cards: Cards, wild: Rank | None = None) -> Move:
    """The cards as a set. It has no rank if theirs are mixed."""
    if not cards:
        return PASS
    cards = tuple(sorted(cards))
    ranks = {card.rank for card in cards if not _stands_in(card, wild)} or {cards[0].rank}
    return Move(cards, ranks.pop() if len(ranks) == 1 else None)


def as_run(low: int, real: Sequence[Card], stand_ins: Sequence[Card]) -> Move:
    """The run from a rank up, with the stand-ins in its gaps."""
    cards = list(stand_ins)
    for card in real:
        cards.insert(card.rank - low, card)
    return Move(tuple(cards), _RANKS[low - 3], run=True)


def as_runs(cards: Cards, wild: Rank | None = None) -> list[Move]:
    """Each run that the cards can be. If they are a run in the order given, that one alone."""
    real = sorted(card for card in cards if not _stands_in(card, wild))
    stand_ins = sorted(card for card in cards if _stands_in(card, wild))
    if len(cards) < SHORTEST_RUN or len(stand_ins) > MOST_STAND_INS:
        return []
    if len({card.suit for card in real}) != 1 or len(set(real)) < len(real):
        return []
    lowest_start = max(Rank.THREE, real[-1].rank - len(cards) + 1)
    starts = range(lowest_start, min(real[0].rank, Rank.JOKER - len(cards)) + 1)
    as_given = [low for low in starts if all(cards[card.rank - low] is card for card in real)]
    return [as_run(low, real, stand_ins) for low in as_given or starts]


@lru_cache(maxsize=16384)
def naturals(move: Move, wild: Rank | None) -> Cards:
    """The cards of a play that are themselves: neither jokers, nor wild cards that stand in."""
    if move.rank is wild and not move.run:
        wild = None
    return tuple([card for card in move.cards if card is not JOKER and card.rank is not wild])


def _stands_in(card: Card, wild: Rank | None) -> bool:
    return card is JOKER or card.rank is wild


def sets_of(size: int, cards: Cards, stand_ins: Cards, every_suit: bool) -> tuple[Move, ...]:
    """The sets of one size in one rank's cards, with the fewest stand-ins first."""
    sets = []
    for real in range(min(size, len(cards)), 0, -1):
        picks = dict.fromkeys(combinations(cards, real)) if every_suit else [cards[:real]]
        for helpers in _choices(stand_ins, size - real):
            sets += [_set_of(pick, helpers) for pick in picks]
    return tuple(sets)


@lru_cache(maxsize=16384)
def _set_of(real: Cards, stand_ins: Cards) -> Move:
    return Move(tuple(sorted(real + stand_ins)), real[0].rank)


def _card_bits(cards: Cards) -> int:
    """A bit for each different card but the joker, suit after suit."""
    real = {card for card in cards if card is not JOKER}
    return sum(1 << (card % 4 * _IN_A_SUIT + card.rank - Rank.THREE) for card in real)


card_bits = Memo(_card_bits).__getitem__


def stretches(held: int, spare: int, length: int, starts: Iterable[int]) -> Sequence[Stretch]:
    """Where the ranks `held` in one suit leave no more gaps than there are `spare` stand-ins."""
    found, window, fewest = [], (1 << length) - 1, max(1, length - spare)
    for start in starts:
        bits = held >> start & window
        if bits.bit_count() >= fewest:
            found.append((start * _LENGTHS + length << _IN_A_SUIT) + bits)
    return found


@lru_cache(maxsize=32768)
def every_stretch(held: int, spare: int, longest: int) -> Sequence[Stretch]:
    found = array("I")
    for length in range(SHORTEST_RUN, min(longest, _IN_A_SUIT) + 1):
        if not (more := stretches(held, spare, length, range(_IN_A_SUIT - length + 1))):
            break
        found.extend(more)
    return found


@lru_cache(maxsize=64)
def runs_by_suit(stand_ins: Cards) -> list[tuple[int, Memo[Stretch, tuple[Move, ...]]]]:
    """For each suit, where its `card_bits` start, and the runs that fill each stretch."""
    return [(suit * _IN_A_SUIT, Memo(partial(_filling, suit, stand_ins))) for suit in Suit]


def _filling(suit: Suit, stand_ins: Cards, stretch: Stretch) -> tuple[Move, ...]:
    """A stand-in fills each gap, and may also take the place of a card that is held."""
    start, length = divmod(stretch >> _IN_A_SUIT, _LENGTHS)
    picks = _real_cards(length, stretch & ONE_SUIT, min(len(stand_ins), MOST_STAND_INS))
    return tuple(
        [
            _run_of(suit, start, real, helpers)
            for real in picks
            for helpers in _choices(stand_ins, length - len(real))
        ]
    )


@lru_cache(maxsize=8192)
def _real_cards(length: int, bits: int, spare: int) -> list[tuple[int, ...]]:
    """Which places of a run can hold their own cards. Those with a stand-in later come first."""
    held = [at for at in range(length) if bits >> at & 1]
    sizes = range(max(1, length - spare), len(held) + 1)
    picks = [pick for size in sizes for pick in combinations(held, size)]
    return sorted(picks, key=lambda pick: (*pick, length))


@lru_cache(maxsize=32768)
def _run_of(suit: Suit, start: int, real: tuple[int, ...], stand_ins: Cards) -> Move:
    return as_run(start + 3, [PACK[4 * (start + at) + suit] for at in real], stand_ins)


def sets_from(cards: Cards, every_suit: bool) -> Iterator[Move]:
    """The sets in one rank's cards and, after them, some stand-ins. The smallest come first."""
    own = tuple(card for card in cards if card.rank is cards[0].rank)
    for size in range(1, len(cards) + 1):
        yield from sets_of(size, own, cards[len(own) :], every_suit)


def every_run(cards: Cards, longest: int, wild: Rank | None = None) -> Iterator[Move]:
    """The runs in any cards, whether or not they could be played."""
    stand_ins = tuple(sorted(card for card in cards if _stands_in(card, wild)))
    bits = _card_bits(tuple(card for card in cards if card.rank is not wild))
    for shift, known in runs_by_suit(stand_ins):
        found = every_stretch(bits >> shift & ONE_SUIT, len(stand_ins), longest)
        runs = [run for stretch in found for run in known[stretch]]
        yield from sorted(runs, key=lambda run: (run.rank, run.cards))


@lru_cache(maxsize=1024)
def _choices(stand_ins: Cards, count: int) -> list[Cards]:
    """The ways to take so many stand-ins, sparing jokers first."""
    jokers = stand_ins.count(JOKER)
    wilds = stand_ins[: len(stand_ins) - jokers]
    most = min(count, len(wilds))
    return [
        wilds[:taken] + (JOKER,) * (count - taken)
        for taken in range(most, max(0, count - jokers) - 1, -1)
    ]
