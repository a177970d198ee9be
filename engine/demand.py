"""The legal moves on a pile: whatever the validator accepts, found quickly."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache, partial
from itertools import chain

from president.engine.cards import Cards, Rank
from president.engine.events import Conditions
from president.engine.hand import Hand
from president.engine.house import InForce
from president.engine.house.base import Pile
from president.engine.memo import Memo
from president.engine.moves import (
    MOST_STAND_INS,
    ONE_SUIT,
    PASS,
    Move,
    card_bits,
    every_stretch,
    naturals,
    runs_by_suit,
    sets_of,
    stretches,
)
from president.engine.options import Rules
from president.engine.validator import NO_LIMIT, Validator

_SetsIn = Memo[Cards, tuple[Move, ...]]  # By the cards that are held of one rank.

_JOKERS = Rank.JOKER  # Looking a member up on its enum is slow.


class Referee(InForce):
    """Has the demand of each pile under one rule set."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._demands: Memo[tuple[Rank | None, int, bool, Conditions], Demand] = Memo(
            lambda pile: Demand(self, Pile(*pile))
        )

    def demand(self, pile: Move, conditions: Conditions) -> "Demand":
        """What the next play must satisfy. An empty pile is `PASS`."""
        return self._demands[pile.rank, len(pile.cards), pile.run, conditions]


@lru_cache(maxsize=32)
def referee_for(rules: Rules) -> Referee:
    return Referee(rules)


class Demand(Validator):
    """What a play must satisfy, and which plays of a hand do."""

    def __init__(self, house: InForce, pile: Pile) -> None:
        super().__init__(house, pile)
        self._takes_runs = self.rules.runs and (pile.run or not pile.count)
        self._pass = (PASS,) if pile.count else ()
        # Unless one of these looks at the cards, all plays of one shape share a verdict.
        self._is_choosy = bool(self._forbidding or pile.conditions.opening)
        self._sets = Memo(self._sets_by_rank)
        few_holdings = self.rules.decks == 1 and not house.wild
        self._is_plain = few_holdings and not (self._reversed or self._takes_runs)
        self._plain_sets = Memo(self._sets_of_one_rank).__getitem__
        self._jumps = Memo(self._interrupting)
        self._weakness = _weaknesses(self._reversed, house.wild)

    def legal(self, hand: Hand) -> tuple[Move, ...]:
        """The moves open to the player on turn: weakest first, and a pass last."""
        if self._is_plain and _JOKERS not in hand:  # Most turns of most games, so kept short.
            return sum(map(self._plain_sets, hand.values()), ()) + self._pass
        wild = self._house.wild
        stand_ins = hand.get(_JOKERS, ())
        if wild in hand:
            stand_ins = hand[wild] + stand_ins
        moves: list[Move] = []
        for rank, sets in self._sets[stand_ins].items():
            if rank in hand:
                moves += sets[hand[rank]]
        if self._takes_runs and (runs := self._legal_runs(hand, stand_ins)):
            moves += runs
            moves.sort(key=self._weakness)
        return (*moves, *self._pass)

    def could_take(self, count: int) -> bool:
        """False if no legal play has so many cards."""
        return count in self._counts

    @cached_property
    def _counts(self) -> set[int]:
        runs = [self.count] if self.count else range(len(Rank))
        return {*chain(*self._set_sizes.values()), *(runs if self._takes_runs else ())}

    def jumps(self, hand: Hand) -> tuple[Move, ...]:
        """The moves open to a player who is not on turn. They are all of the pile's rank."""
        return self._jumps[hand[self.rank]] if self.rank in hand else ()

    def _interrupting(self, held: Cards) -> tuple[Move, ...]:
        return tuple(filter(self.interrupts, self._sets_of_one_rank(held)))

    def _sets_of_one_rank(self, held: Cards) -> tuple[Move, ...]:
        sets = self._sets[()].get(held[0].rank)
        return () if sets is None else sets[held]

    @cached_property
    def _set_sizes(self) -> dict[Rank, tuple[int, ...]]:
        """The shapes of set that are worth judging, from the weakest rank up."""
        most = self.rules.decks * ((8 if self._house.wild else 4) + self.rules.jokers)
        sizes = range(1, min(self.largest, most) + 1)
        trumps = [rank for rank, _ in self._trumping]
        return {
            rank: tuple(
                size
                for size in sizes
                if rank in trumps or not self._fails_to_follow(rank, size, run=False)
            )
            for rank in sorted(Rank, key=self.conditions.strength)
        }

    def _sets_by_rank(self, stand_ins: Cards) -> dict[Rank, _SetsIn]:
        by_rank = {}
        for rank, sizes in self._set_sizes.items():
            if not sizes:
                continue
            helpers = tuple([it for it in stand_ins if rank not in (it.rank, _JOKERS)])
            sets = _sets_in(sizes, helpers, self.rules.suits_matter)
            is_choosy = self._is_choosy or any(rank is trump for trump, _ in self._trumping)
            by_rank[rank] = Memo(partial(self._accepted, sets)) if is_choosy else sets
        return by_rank

    def _accepted(self, sets: _SetsIn, held: Cards) -> tuple[Move, ...]:
        hand = {held[0].rank: held}
        return tuple([move for move in sets[held] if not self.objection(move, hand)])

    @cached_property
    def _run_starts(self) -> list[int]:
        """The ranks from which a run would follow the pile's, counting a 3 as 0."""
        lows = (rank for rank in Rank if rank + self.count <= _JOKERS)
        return [low - 3 for low in lows if not self._fails_to_follow(low, self.count, run=True)]

    def _legal_runs(self, hand: Hand, stand_ins: Cards) -> list[Move]:
        bits = sum(map(card_bits, hand.values())) - card_bits(stand_ins)
        spare = min(len(stand_ins), MOST_STAND_INS)
        runs: list[Move] = []
        for shift, known in runs_by_suit(stand_ins):
            held = bits >> shift & ONE_SUIT
            if self.count:
                found = stretches(held, spare, self.count, self._run_starts)
            else:
                found = every_stretch(held, spare, self.largest)
            for stretch in found:
                runs += known[stretch]
        return [run for run in runs if not self.objection(run, {})] if self._is_choosy else runs


@lru_cache(maxsize=256)
def _sets_in(sizes: tuple[int, ...], stand_ins: Cards, every_suit: bool) -> _SetsIn:
    def sets(held: Cards) -> tuple[Move, ...]:
        possible = (size for size in sizes if size <= len(held) + len(stand_ins))
        return sum([sets_of(size, held, stand_ins, every_suit) for size in possible], ())

    return Memo(sets)


@cache
def _weaknesses(reversed: bool, wild: Rank | None) -> Callable[[Move], int]:
    """A key for sorting, by the weakest real card: a stand-in is no cheaper for being a low one."""
    strength = Conditions(revolution=reversed).strength

    def weakness(move: Move) -> int:
        weakest = min([strength(card.rank) for card in naturals(move, wild) or move.cards])
        return (2 * weakest + move.run) * NO_LIMIT + len(move.cards)

    return Memo(weakness).__getitem__
