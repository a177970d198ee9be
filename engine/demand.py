"""The one validator of plays. The list of legal moves is whatever it accepts."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import chain

from president.engine.cards import Cards, Rank
from president.engine.errors import Illegal
from president.engine.events import Conditions
from president.engine.hand import Hand
from president.engine.house import HOUSE_RULES
from president.engine.house.base import HouseRule, Outcome, Pile
from president.engine.memo import Memo
from president.engine.moves import (
    MOST_STAND_INS,
    ONE_SUIT,
    PASS,
    Move,
    as_runs,
    as_set,
    card_bits,
    every_stretch,
    naturals,
    runs_by_suit,
    sets_of,
    stretches,
)
from president.engine.options import Rules
from president.words import Phrase, phrase
from president.words.names import Side, move_name, need_name, set_name, shape_name

_SetsIn = Memo[Cards, tuple[Move, ...]]  # By the cards that are held of one rank.

_JOKERS = Rank.JOKER  # Looking a member up on its enum is slow.
_SIDES: list[list[Side]] = [["above", "at-or-above"], ["below", "at-or-below"]]
_NO_LIMIT = 99


class Referee:
    """The house rules in force under one rule set, sorted by hook so that idle hooks are free."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.wild = rules.wild
        self.is_plain = rules.decks == 1 and not self.wild  # So there are few holdings of a rank.
        self.largest_set = rules.decks * ((8 if self.wild else 4) + rules.jokers)
        self.in_force = [
            rule(rules) for rule in HOUSE_RULES if getattr(rules, rule.option) not in (False, "off")
        ]
        self.trumping = self._using("trumps")
        self.counting = self._using("allows_count")
        self.outranking = self._using("outranks")
        self.forbidding = self._using("forbids")
        self.interrupting = self._using("interrupts")
        self.after_play = self._using("after_play")
        self.after_pass = self._using("after_pass")
        self.toppling = self._using("topples_president")
        self._demands: Memo[tuple[Rank | None, int, bool, Conditions], Demand] = Memo(
            lambda pile: Demand(self, Pile(*pile))
        )

    def _using(self, hook: str) -> list[HouseRule]:
        idle = getattr(HouseRule, hook)
        return [rule for rule in self.in_force if getattr(type(rule), hook) is not idle]

    def demand(self, pile: Move, conditions: Conditions) -> "Demand":
        """What the next play must satisfy. An empty pile is `PASS`."""
        return self._demands[pile.rank, len(pile.cards), pile.run, conditions]


@lru_cache(maxsize=32)
def referee_for(rules: Rules) -> Referee:
    return Referee(rules)


class Demand:
    """What a play must satisfy, given the top of the pile and the conditions."""

    def __init__(self, referee: Referee, pile: Pile) -> None:
        self.rules = referee.rules
        self.pile = pile
        self.rank, self.count, self.run = pile.rank, pile.count, pile.run
        self.conditions = pile.conditions
        self.largest = self.rules.max_set or _NO_LIMIT
        self._referee = referee
        self._reversed = pile.conditions.reversed
        self._takes_runs = self.rules.runs and (pile.run or not pile.count)
        self._pass = (PASS,) if pile.count else ()
        self._trumping = [(it, rule) for rule in referee.trumping if (it := rule.trump_rank(pile))]
        self._forbidding = [rule for rule in referee.forbidding if rule.binds(pile)]
        # Unless one of these looks at the cards, all plays of one shape share a verdict.
        self._is_choosy = bool(self._forbidding or pile.conditions.opening)
        self._sets = Memo(self._sets_by_rank)
        self._is_plain = referee.is_plain and not (self._reversed or self._takes_runs)
        self._plain_sets = Memo(self._sets_of_one_rank).__getitem__
        self._jumps = Memo(self._interrupting)
        self._weakness = _weaknesses(self._reversed, referee.wild)

    def objection(self, move: Move, hand: Hand) -> Illegal | None:
        """Why the player on turn may not make this move with cards of this hand, if anything."""
        cards, rank = move.cards, move.rank
        if not cards:
            if move != PASS:
                return Illegal("wrong-count", phrase("no-cards"))
            return None if self.count else Illegal("must-lead", phrase("must-lead"))
        if rank is None:
            return Illegal("mixed-ranks", phrase("no-run" if self.rules.runs else "no-set"))
        if len(cards) > self.largest:
            return Illegal("wrong-count", phrase("too-many-cards", count=self.largest))
        for trump_rank, rule in self._trumping:
            if rank is trump_rank and not move.run and rule.trumps(self.pile, move):
                return None
        if self.count and (code := self._fails_to_follow(rank, len(cards), move.run)):
            return Illegal(code, self._why_not(code))
        opening = self.conditions.opening
        if opening and opening not in cards:
            return Illegal("must-play-3c", phrase("must-play-3c"))
        for rule in self._forbidding:
            if fault := rule.forbids(self.pile, move, hand.get(rank, ())):
                return fault
        return None

    def _fails_to_follow(self, rank: Rank, count: int, run: bool) -> str:
        """The code by which any play of this shape fails, unless it is a trump."""
        pile, referee = self.pile, self._referee
        if pile.rank is None:
            return ""
        if run != pile.run:
            return "wrong-kind"
        if count != pile.count and (
            run or not any(rule.allows_count(pile, rank, count) for rule in referee.counting)
        ):
            return "wrong-count"
        margin = self.conditions.strength(rank) - self.conditions.strength(pile.rank)
        if margin > 0 or (margin == 0 and self.rules.beat == "equal"):
            return ""
        outranks = any(rule.outranks(pile, rank, count) for rule in referee.outranking)
        return "" if outranks else "too-low"

    def _why_not(self, code: str) -> Phrase:
        if code != "too-low":
            key = "follow-run" if self.run else "follow-set"
            return phrase(key, count=self.count, shape=shape_name(self.count))
        if self.need.key == "need.nothing":
            return phrase("unbeatable")
        reversed = self._reversed and self.rank is not _JOKERS
        return phrase("too-high" if reversed else "too-low", need=self.need)

    @cached_property
    def need(self) -> Phrase:
        """What follows the pile, such as "a pair above 7". Its twin is in protocol/view.js."""
        equal = self.rules.beat == "equal"
        if self.rank is None:
            need = phrase("need.anything")
        elif self.rank is _JOKERS:
            need = set_name(_JOKERS, self.count) if equal else phrase("need.nothing")
        else:
            need = need_name(self.count, self.run, _SIDES[self._reversed][equal], self.rank)
        for rule in self._referee.in_force:
            need = rule.needs(self.pile, need)
        return need

    def read(self, cards: Cards, run: bool = False) -> Move:
        """The move that these cards make. `run` decides where stand-ins could make either kind."""
        wild = self._referee.wild
        move = as_set(cards, wild)
        if self.rules.runs and (run or self.run or move.rank is None):
            if not run and move.rank and self.run and not self.objection(move, {}):
                return move  # A set that trumps a run.
            readings = as_runs(cards, wild)
            if len(readings) > 1:
                readings = [it for it in readings if not self.objection(it, {})] or readings[:1]
            if len(readings) > 1:
                raise Illegal("which-run", phrase("which-run", runs=[*map(move_name, readings)]))
            if readings:
                return readings[0]
        return move

    def interrupts(self, move: Move) -> bool:
        """Whether the move, if it is legal at all, may be played out of turn."""
        return any(rule.interrupts(self.pile, move) for rule in self._referee.interrupting)

    def outcome(
        self, move: Move, under: Sequence[Move], conditions: Conditions, is_last: bool = True
    ) -> Outcome:
        """What a legal play sets off. `under` is the trick so far, without transparent plays.

        Only a player's last play can be a foul, so by default it is judged as if it were that.
        """
        outcome = Outcome(move, self.pile, under, conditions, is_last)
        for rule in self._referee.after_play:
            rule.after_play(outcome)
        return outcome

    def legal(self, hand: Hand) -> tuple[Move, ...]:
        """The moves open to the player on turn: weakest first, and a pass last."""
        if self._is_plain and _JOKERS not in hand:  # Most turns of most games, so kept short.
            return sum(map(self._plain_sets, hand.values()), ()) + self._pass
        wild = self._referee.wild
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
        sizes = range(1, min(self.largest, self._referee.largest_set) + 1)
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
        return (2 * weakest + move.run) * _NO_LIMIT + len(move.cards)

    return Memo(weakness).__getitem__
