"""The one validator of plays. The list of legal moves is whatever it accepts."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache

from president.engine.cards import Cards, Rank, Suit
from president.engine.errors import Illegal
from president.engine.events import Conditions
from president.engine.hand import Hand
from president.engine.house import HOUSE_RULES
from president.engine.house.base import HouseRule, Outcome, Pile
from president.engine.moves import (
    LARGEST_PLAY,
    MOST_STAND_INS,
    PASS,
    SHORTEST_RUN,
    Move,
    Stretch,
    as_runs,
    as_set,
    by_suit,
    card_bits,
    naturals,
    runs_in,
    sets_of,
    stretches,
)
from president.engine.options import Rules
from president.words import Phrase, phrase
from president.words.names import Side, move_name, need_name, set_name, shape_name

_JOKERS = Rank.JOKER  # Looking a member up on its enum is slow.
_SIDES: list[list[Side]] = [["above", "at-or-above"], ["below", "at-or-below"]]
_NO_LIMIT = 99
_MOST_REMEMBERED = 60_000


class Referee:
    """The house rules in force under one rule set, sorted by hook so that idle hooks are free."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.wild = rules.wild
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
        self._demands: dict[tuple[Rank | None, int, bool, Conditions], Demand] = {}
        self._remembered = 0

    def _using(self, hook: str) -> list[HouseRule]:
        idle = getattr(HouseRule, hook)
        return [rule for rule in self.in_force if getattr(type(rule), hook) is not idle]

    def demand(self, pile: Move, conditions: Conditions) -> "Demand":
        """What the next play must satisfy. An empty pile is `PASS`."""
        key = pile.rank, len(pile.cards), pile.run, conditions
        try:
            return self._demands[key]
        except KeyError:
            self.count_remembered(10)
            demand = self._demands[key] = Demand(self, Pile(*key))
            return demand

    def count_remembered(self, verdicts: int) -> None:
        """Keeps memory bounded, by forgetting everything now and then."""
        self._remembered += verdicts
        if self._remembered > _MOST_REMEMBERED:
            self._demands, self._remembered = {}, 0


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
        self._is_simple = not (self._reversed or self._takes_runs or referee.wild)
        self._pass = (PASS,) if pile.count else ()
        self._trumping = [(rule.trump_rank(pile), rule) for rule in referee.trumping]
        # Verdicts, so that each shape, holding of one rank and stretch of a suit is judged once.
        self._set_sizes: dict[Rank, Sequence[int]] = {}
        self._sets: dict[Cards, tuple[Move, ...]] = {}
        self._runs: dict[tuple[Suit, Cards], dict[Stretch, tuple[Move, ...]]] = {}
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
        for rule in self._referee.forbidding:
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

    def outcome(self, move: Move, under: Sequence[Move], conditions: Conditions) -> Outcome:
        """What a legal play sets off. `under` is the trick so far, without transparent plays."""
        outcome = Outcome(move, self.pile, under, conditions)
        for rule in self._referee.after_play:
            rule.after_play(outcome)
        return outcome

    def legal(self, hand: Hand) -> tuple[Move, ...]:
        """The moves open to the player on turn: weakest first, and a pass last."""
        known = self._sets
        moves: tuple[Move, ...] = ()
        simple = self._is_simple and _JOKERS not in hand
        for holding in hand.values() if simple else self._holdings(hand):
            sets = known.get(holding)
            moves += self._judge_sets(holding, hand) if sets is None else sets
        if self._takes_runs and (runs := self._legal_runs(hand)):
            moves = tuple(sorted([*moves, *runs], key=self._weakness))
        return moves + self._pass

    def _holdings(self, hand: Hand) -> list[Cards]:
        """Each rank's cards, and after them the stand-ins that could join them, weakest first."""
        wild, jokers = self._referee.wild, hand.get(_JOKERS, ())
        stand_ins = hand[wild] + jokers if wild in hand else jokers
        holdings = [cards + (jokers if rank is wild else stand_ins) for rank, cards in hand.items()]
        if jokers:
            holdings.pop()
        if self._reversed:
            holdings.reverse()
        return [*holdings, jokers] if jokers else holdings

    def _judge_sets(self, holding: Cards, hand: Hand) -> tuple[Move, ...]:
        rank = holding[0].rank
        own = hand[rank]
        stand_ins, every_suit = holding[len(own) :], self.rules.suits_matter
        accepted = self._sets[holding] = tuple(
            move
            for size in self._sizes(rank)
            if size <= len(holding)
            for move in sets_of(size, own, stand_ins, every_suit)
            if not self.objection(move, hand)
        )
        self._referee.count_remembered(1)
        return accepted

    def _legal_runs(self, hand: Hand) -> list[Move]:
        wild = self._referee.wild
        wilds = hand.get(wild, ()) if wild else ()
        stand_ins = wilds + hand.get(_JOKERS, ())
        bits = sum(map(card_bits, hand.values())) - card_bits(wilds)
        spare = min(len(stand_ins), MOST_STAND_INS)
        shortest, longest = self.count or SHORTEST_RUN, self.count or self.largest
        runs: list[Move] = []
        for suit, held in by_suit(bits):
            if places := stretches(held, spare, shortest, longest):
                known = self._runs.setdefault((suit, stand_ins), {})
                for stretch in places:
                    found = known.get(stretch)
                    if found is None:
                        found = known[stretch] = self._judge_runs(suit, stretch, stand_ins)
                    runs += found
        return runs

    def _judge_runs(self, suit: Suit, stretch: Stretch, stand_ins: Cards) -> tuple[Move, ...]:
        self._referee.count_remembered(1)
        if self._fails_to_follow(Rank(stretch[0]), stretch[1], run=True):
            return ()
        runs = runs_in(suit, stretch, stand_ins)
        return tuple([run for run in runs if not self.objection(run, {})])

    def _sizes(self, rank: Rank) -> Sequence[int]:
        """The sizes in which sets of a rank are worth judging."""
        sizes = self._set_sizes.get(rank)
        if sizes is None:
            sizes = range(1, min(self.largest, LARGEST_PLAY) + 1)
            if all(rank is not trump_rank for trump_rank, _ in self._trumping):
                sizes = [size for size in sizes if not self._fails_to_follow(rank, size, run=False)]
            self._set_sizes[rank] = sizes
        return sizes


@cache
def _weaknesses(reversed: bool, wild: Rank | None) -> Callable[[Move], int]:
    """A key for sorting, by the weakest real card: a stand-in is no cheaper for being a low one."""
    strength = Conditions(revolution=reversed).strength

    @lru_cache(maxsize=16384)
    def weakness(move: Move) -> int:
        weakest = min([strength(card.rank) for card in naturals(move, wild) or move.cards])
        return (2 * weakest + move.run) * _NO_LIMIT + len(move.cards)

    return weakness
