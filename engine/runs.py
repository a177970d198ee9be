"""Runs: reading some cards as one, and counting and listing those of a hand.

A joker or wild card fills each gap, and may also take the place of a card that is held. So a hand
with several can hold tens of thousands, which are stamped out from patterns, not built one by one.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations
from math import comb
from operator import itemgetter
from typing import NamedTuple

from president.engine.cards import JOKER, Card, Cards, Rank, Suit
from president.engine.memo import LastingMemo, Memo
from president.engine.moves import Move, counting_up, stand_in_choices, stands_in

SHORTEST_RUN = 3
MOST_STAND_INS = 4  # In a run. With more, a hand could hold too many runs to list.

# Where a run could lie in one suit: its start, its length and a bit for each card held, packed.
Stretch = int
# Where some runs come in a list of moves, and the runs. See `Line.order`.
Batch = tuple[int, Sequence[Move]]
# The lengths that a run may have, and unless it may lie anywhere, the places at which it may start.
Shapes = tuple[range, Sequence[int] | None]
# How many wild cards, and how many jokers, one run could use.
_Kinds = tuple[int, int]
# What picks one run's cards from a pool.
_Pattern = Callable[[Cards], Cards]
_Fill = Callable[..., list[Batch]]
_Filled = Memo[Stretch, list[Batch]]

_PLACES = len(Rank)
_ONE_SUIT = (1 << _PLACES) - 1
_LENGTHS = _PLACES + 1
# A pool holds the wild cards that may be used, a joker, and then a suit from the run's start.
_JOKER_AT = MOST_STAND_INS
_MOST_JOKERS_KEPT = 2


class _Lie(NamedTuple):
    """Where a run lies, whatever fills it. `span` is as its `Move` has it."""

    start: int
    length: int
    low: Rank
    span: tuple[Rank, ...]
    joker_place: int | None
    order: list[int]  # By the place in it of the weakest real card.


class Line:
    """The ranks along which runs lie. A joker's rank at one end is a place for a joker alone."""

    def __init__(self, places: tuple[Rank, ...], reversed: bool) -> None:
        self.places, self._reversed = places, reversed
        self._at = {rank: at for at, rank in enumerate(places)}
        # Moves are listed by their weakest real card, since a stand-in is no cheaper for being a
        # low one: first its sets, at this number, and then its runs, at this plus their length.
        weakest_first = [it for it in places[:: -1 if reversed else 1] if it is not Rank.JOKER]
        self.order = {rank: at * _LENGTHS for at, rank in enumerate([*weakest_first, Rank.JOKER])}
        self._suits = [
            tuple(JOKER if rank is Rank.JOKER else Card(4 * rank + suit) for rank in places)
            for suit in Suit
        ]
        self._bits = LastingMemo(self._bits_of).__getitem__
        self._everywhere = LastingMemo(self._every_stretch, lambda found: len(found) // 32)
        self._known = Memo(self._by_suit)
        self._lies = LastingMemo(self._lie)

    def readings(self, cards: Cards, wild: Rank | None = None) -> list[Move]:
        """Each run that the cards can be. If they are a run in the order given, that one alone."""
        real = [card for card in cards if not stands_in(card, wild)]
        stand_ins = sorted(card for card in cards if stands_in(card, wild))
        if len(cards) < SHORTEST_RUN or len(stand_ins) > MOST_STAND_INS:
            return []
        if len({card.suit for card in real}) != 1 or len(set(real)) < len(real):
            return []
        at = {self._at[card.rank]: card for card in real}
        starts: Sequence[int] = range(
            max(0, max(at) - len(cards) + 1), min(min(at), len(self.places) - len(cards)) + 1
        )
        if JOKER not in cards:
            starts = [it for it in starts if self._joker_place(it, len(cards)) is None]
        as_given = [it for it in starts if all(cards[p - it] is card for p, card in at.items())]
        return [self._run(start, at, stand_ins) for start in as_given or starts]

    def batches(self, groups: Iterable[Cards], stand_ins: Cards, shapes: Shapes) -> list[Batch]:
        """The runs of a hand's groups, from any start or only some."""
        bits = sum(map(self._bits, groups))
        found: list[Batch] = []
        wild_bits, spare, fill, kept = self._known[stand_ins]
        for suit, stretches in self._stretches(bits - wild_bits, spare, shapes):
            if kept:
                filled = kept[suit]
                for stretch in stretches:
                    found += filled[stretch]
            else:
                found += fill(suit, *stretches)
        return found

    def count(self, groups: Iterable[Cards], stand_ins: Cards, shapes: Shapes) -> int:
        """How many runs `batches` would hold, or slightly more."""
        bits = sum(map(self._bits, groups)) - self._bits(stand_ins)
        spare, ways = min(len(stand_ins), MOST_STAND_INS), _WAYS[_kinds_of(stand_ins)]
        return sum(sum(map(ways, found)) for _, found in self._stretches(bits, spare, shapes))

    def every_run(self, cards: Cards, longest: int, wild: Rank | None = None) -> list[Move]:
        """The runs in any cards, whether or not they could be played."""
        stand_ins = tuple(sorted(card for card in cards if stands_in(card, wild)))
        batches = self.batches([cards], stand_ins, (range(SHORTEST_RUN, longest + 1), None))

        def order(run: Move) -> tuple[int, int, Cards]:
            real = next(card for card in run.cards if not stands_in(card, wild))
            return real % len(Suit), self._at[run.ranks[0]], run.cards

        return sorted((run for _, runs in batches for run in runs), key=order)

    def _run(self, start: int, real: dict[int, Card], stand_ins: list[Card]) -> Move:
        length = len(real) + len(stand_ins)
        spare = iter(stand_ins[::-1] if self.places[start] is Rank.JOKER else stand_ins)
        cards = tuple([real.get(at) or next(spare) for at in range(start, start + length)])
        return Move(cards, self.places[start], True, self._lies[start * _LENGTHS + length].span)

    def _lie(self, packed: int) -> _Lie:
        start, length = divmod(packed, _LENGTHS)
        places = self.places[start : start + length]
        span = () if places == counting_up(places[0], length) else places
        order = [self.order[rank] + length for rank in places]
        return _Lie(start, length, places[0], span, self._joker_place(start, length), order)

    def _joker_place(self, start: int, length: int) -> int | None:
        at = self._at.get(Rank.JOKER, -1) - start
        return at if 0 <= at < length else None

    def _bits_of(self, cards: Cards) -> int:
        """A bit for each different card but the joker, suit after suit."""
        real = {card for card in cards if card is not JOKER}
        return sum(1 << (card % len(Suit) * _PLACES + self._at[card.rank]) for card in real)

    def _stretches(
        self, bits: int, spare: int, shapes: Shapes
    ) -> Iterator[tuple[int, Sequence[Stretch]]]:
        """For each suit of which enough is held."""
        lengths, starts = shapes
        fewest = lengths.start - spare
        for suit in range(4):
            held = bits >> suit * _PLACES & _ONE_SUIT
            if held.bit_count() < fewest:
                continue
            if starts is None:
                yield suit, self._everywhere[held, spare, lengths.stop]
            else:
                yield suit, _fitting(held, spare, lengths.start, starts)

    def _every_stretch(self, key: tuple[int, int, int]) -> Sequence[Stretch]:
        (held, spare, stop), found, places = key, array("I"), len(self.places)
        for length in range(SHORTEST_RUN, min(stop, places + 1)):
            if not (more := _fitting(held, spare, length, range(places - length + 1))):
                break
            found.extend(more)
        return found

    def _by_suit(self, stand_ins: Cards) -> tuple[int, int, _Fill, list[_Filled]]:
        """The stand-ins' bits, how many a run may use, and what fills stretches with them."""
        kinds = wilds, jokers = _kinds_of(stand_ins)
        fill = partial(self._fill, stand_ins[:wilds] + (JOKER,) * (_JOKER_AT + 1 - wilds), kinds)
        # Other runs are seldom asked for again, and keeping them only feeds the garbage collector.
        suits = () if wilds or jokers > _MOST_JOKERS_KEPT else Suit
        kept: list[_Filled] = [Memo(partial(fill, suit), _size) for suit in suits]
        return self._bits(stand_ins), min(len(stand_ins), MOST_STAND_INS), fill, kept

    def _fill(self, spare: Cards, kinds: _Kinds, suit: int, *stretches: Stretch) -> list[Batch]:
        batches: list[Batch] = []
        cards, lies, reversed = self._suits[suit], self._lies, self._reversed
        for stretch in stretches:
            start, length, low, span, joker_place, order = lies[stretch >> _PLACES]
            pool = spare + cards[start:]
            shape = length, kinds, joker_place, reversed, stretch & _ONE_SUIT
            for weakest, picks in _PATTERNS[shape]:
                runs = []
                for pick in picks:  # There are too few for a comprehension to pay.
                    runs.append(Move(pick(pool), low, True, span))
                batches.append((order[weakest], runs))
        return batches


LINES = LastingMemo[tuple[tuple[Rank, ...], bool], Line](lambda key: Line(*key))


def _size(batches: list[Batch]) -> int:
    return sum([1 + len(runs) for _, runs in batches])


def _kinds_of(stand_ins: Cards) -> _Kinds:
    jokers = stand_ins.count(JOKER)
    return min(len(stand_ins) - jokers, MOST_STAND_INS), min(jokers, MOST_STAND_INS)


def _fitting(held: int, spare: int, length: int, starts: Iterable[int]) -> list[Stretch]:
    """Where the ranks `held` in one suit leave no more gaps than there are `spare` stand-ins."""
    found, window, fewest = [], (1 << length) - 1, max(1, length - spare)
    for start in starts:
        bits = held >> start & window
        if bits.bit_count() >= fewest:
            found.append((start * _LENGTHS + length << _PLACES) + bits)
    return found


def _ways(kinds: _Kinds) -> Callable[[Stretch], int]:
    """What counts the runs that fill a stretch."""
    mixes = [len(stand_in_choices(*kinds, count)) for count in range(MOST_STAND_INS + 1)]
    table = [
        [
            sum(comb(held, length - used) * ways for used, ways in enumerate(mixes[:length]))
            for held in range(length + 1)
        ]
        for length in range(_LENGTHS)
    ]
    return lambda it: table[(it >> _PLACES) % _LENGTHS][(it & _ONE_SUIT).bit_count()]


_WAYS = Memo(_ways, lambda _: _LENGTHS)


def _patterns(key: tuple[int, _Kinds, int | None, bool, int]) -> list[tuple[int, list[_Pattern]]]:
    """The runs that the cards `held` of a stretch allow, by the place of the weakest real one."""
    length, kinds, joker_place, reversed, held = key
    places = [at for at in range(length) if held >> at & 1]
    sizes = range(max(1, length - min(sum(kinds), MOST_STAND_INS)), len(places) + 1)
    picks = [(*pick, length) for size in sizes for pick in combinations(places, size)]
    found: dict[int, list[_Pattern]] = {}
    for pick in sorted(picks):  # A later stand-in comes first.
        used = length + 1 - len(pick)
        for wilds in stand_in_choices(*kinds, used):
            if joker_place is None or wilds < used:
                pattern = _pattern(bytes(pick), wilds, joker_place == 0)
                found.setdefault(pick[-2 if reversed else 0], []).append(pattern)
    return [*found.items()]


@cache  # There are only some thousands of ways to leave up to four gaps.
def _pattern(pick: bytes, wilds: int, joker_first: bool) -> _Pattern:
    """`pick` is the places that hold their own cards, and then the length."""
    *real, length = pick
    layout = [*range(wilds), *[_JOKER_AT] * (length - len(real) - wilds)][
        :: -1 if joker_first else 1
    ]
    for at in real:
        layout.insert(at, _JOKER_AT + 1 + at)
    return itemgetter(*layout)


_PATTERNS = LastingMemo(_patterns, lambda found: sum([1 + len(it) // 16 for _, it in found]))
