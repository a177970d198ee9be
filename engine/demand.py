"""The legal moves on a pile: whatever the validator accepts, found quickly."""

from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from itertools import chain
from operator import itemgetter

from president.engine.cards import JOKER, Cards, Rank
from president.engine.events import Conditions
from president.engine.hand import Hand
from president.engine.house import InForce
from president.engine.house.base import Pile
from president.engine.memo import LastingMemo, Memo, Unkept
from president.engine.moves import PASS, PICKS, Move, sets_of, stand_in_choices
from president.engine.options import Rules
from president.engine.runs import SHORTEST_RUN, Shapes
from president.engine.validator import Validator

COSTLY = 1000  # Listing more moves than this, and then sending them, takes milliseconds.

_SetsIn = Memo[Cards, tuple[Move, ...]]  # By the cards that are held of one rank.

_JOKERS = Rank.JOKER  # Looking a member up on its enum is slow.
_FIRST = itemgetter(0)
_LONGEST_RUN = len(Rank)
_SIZE_OF_A_DEMAND = 15


class Referee(InForce):
    """Has the demand of each pile under one rule set."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._demands: Memo[tuple[Rank | None, int, bool, Conditions], Demand] = LastingMemo(
            lambda pile: Demand(self, Pile(*pile)), lambda _: _SIZE_OF_A_DEMAND
        )
        self.calm = Conditions(pack=rules.pack)  # As a round begins.

    @property
    def lead(self) -> "Demand":
        """Of an empty pile, with nothing in force."""
        return self.demand(PASS, self.calm)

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
        self._sets = Memo(self._sets_by_rank, len)
        few_holdings = self._most_decks == 1 and not house.wild
        ranks = pile.conditions.pack.ranks
        in_order = not self._reversed and ranks == tuple(sorted(ranks))  # As a hand keeps them.
        self._is_plain = few_holdings and in_order and not self._takes_runs
        self._plain_sets = Memo(self._sets_of_one_rank).__getitem__
        self._jumps = Memo(self._interrupting)

    def legal(self, hand: Hand) -> tuple[Move, ...]:
        """The moves open to the player on turn: weakest first, and a pass last."""
        if self._is_plain and _JOKERS not in hand:  # Most turns of most games, so kept short.
            return sum(map(self._plain_sets, hand.values()), ()) + self._pass
        wild = self._house.wild
        stand_ins = hand.get(_JOKERS, ())
        if wild in hand:
            stand_ins = hand[wild] + stand_ins
        by_rank = self._sets[stand_ins]
        moves: list[Move] = []
        batches = self._takes_runs and self.line.batches(hand.values(), stand_ins, self._run_shapes)
        if not batches:
            for rank, sets in by_rank.items():
                if rank in hand:
                    moves += sets[hand[rank]]
            return (*moves, *self._pass)
        if self._is_choosy:
            batches = [(at, self._allowed(some, {})) for at, some in batches]
        order = self.line.order
        for rank, held in hand.items():
            if rank in by_rank:
                batches.append((order[rank], by_rank[rank][held]))
        batches.sort(key=_FIRST)
        for _, some in batches:
            moves += some
        return (*moves, *self._pass)

    def most_moves(self, hand: Hand) -> int:
        """At least as many as `legal` would look at, without making any of them."""
        wild, suits_matter = self._house.wild, self.rules.suits_matter
        stand_ins = sum([hand[it] for it in (wild, _JOKERS) if it in hand], ())
        jokers = stand_ins.count(JOKER)
        wilds, most = len(stand_ins) - jokers, len(self._pass)
        for rank, sizes in self._set_sizes.items():
            if rank in hand:
                helpers = 0 if rank in (wild, _JOKERS) else wilds, 0 if rank is _JOKERS else jokers
                most += _SET_COUNTS[sizes, hand[rank], *helpers, suits_matter]
        if self._takes_runs:
            most += self.line.count(hand.values(), stand_ins, self._run_shapes)
        return most

    def is_costly(self, hand: Hand) -> bool:
        """Whether listing the hand's moves would hold up other work."""
        has_stand_ins = _JOKERS in hand or self._house.wild in hand  # Or it has some hundreds.
        return has_stand_ins and self.most_moves(hand) > COSTLY

    def could_take(self, count: int) -> bool:
        """False if no legal play has so many cards."""
        return count in self._counts

    @cached_property
    def _counts(self) -> set[int]:
        runs = [self.count] if self.count else range(_LONGEST_RUN + 1)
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
        most = self._most_decks * ((8 if self._house.wild else 4) + self.rules.jokers)
        sizes = range(1, min(self.largest, most) + 1)
        trumps = [rank for rank, _ in self._trumping]
        usual = [self.count] if self.count and not self._house.counting else sizes
        return {
            rank: tuple(
                size
                for size in (sizes if rank in trumps else usual)
                if rank in trumps or not self._fails_to_follow(rank, size, run=False)
            )
            for rank in sorted((*self.conditions.pack.ranks, _JOKERS), key=self.conditions.strength)
        }

    def _sets_by_rank(self, stand_ins: Cards) -> dict[Rank, _SetsIn]:
        by_rank = {}
        for rank, sizes in self._set_sizes.items():
            if not sizes:
                continue
            helpers = tuple([it for it in stand_ins if rank not in (it.rank, _JOKERS)])
            is_wild = bool(helpers) and helpers[0] is not JOKER
            sets = (_WILD_SETS_IN if is_wild else _SETS_IN)[sizes, helpers, self.rules.suits_matter]
            if self._is_choosy or any(rank is trump for trump, _ in self._trumping):
                accepted = partial(self._accepted, sets)
                sets = Unkept(accepted) if is_wild else Memo(accepted, _references)
            by_rank[rank] = sets
        return by_rank

    def _accepted(self, sets: _SetsIn, held: Cards) -> tuple[Move, ...]:
        return self._allowed(sets[held], {held[0].rank: held})

    def _allowed(self, moves: Sequence[Move], hand: Hand) -> tuple[Move, ...]:
        return tuple([move for move in moves if not self.objection(move, hand)])

    @cached_property
    def _run_shapes(self) -> Shapes:
        """The lengths that a run may have, and on a pile the places from which it would follow."""
        if not self.count:
            return range(SHORTEST_RUN, self.largest + 1), None
        lows = enumerate(self.line.places[: 1 - self.count])
        starts = [at for at, low in lows if not self._fails_to_follow(low, self.count, run=True)]
        return range(self.count, self.count + 1), starts


def _references(moves: tuple[Move, ...]) -> int:
    """The size of a list of moves that are themselves counted elsewhere."""
    return len(moves) // 16


def _wild_sets_in(key: tuple[tuple[int, ...], Cards, bool]) -> _SetsIn:
    """To keep these would cost the garbage collector more than it saves."""
    sizes, stand_ins, every_suit = key
    return Unkept(lambda held: sets_of(sizes, held, stand_ins, every_suit))


def _sets_in(key: tuple[tuple[int, ...], Cards, bool]) -> _SetsIn:
    """Without wild cards there are few sets, so every table shares each."""
    sizes, jokers, every_suit = key

    def sets(held: Cards) -> tuple[Move, ...]:
        return tuple([_SHARED[move] for move in sets_of(sizes, held, jokers, every_suit)])

    return LastingMemo(sets, _references)


def _set_count(key: tuple[tuple[int, ...], Cards, int, int, bool]) -> int:
    sizes, held, wilds, jokers, every_suit = key
    picks = [*map(len, PICKS[held, every_suit][1:])]
    return sum(
        ways * len(stand_in_choices(wilds, jokers, size - real))
        for size in sizes
        for real, ways in enumerate(picks[:size], start=1)
    )


_SHARED = LastingMemo[Move, Move](lambda move: move)
_SETS_IN, _WILD_SETS_IN = LastingMemo(_sets_in), Memo(_wild_sets_in)
_SET_COUNTS = Memo(_set_count)
