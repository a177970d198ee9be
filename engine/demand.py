"""The one validator of plays. The list of legal moves is whatever it accepts."""

from functools import lru_cache

from president.engine.cards import Cards, Rank, counted
from president.engine.errors import Illegal
from president.engine.events import Conditions
from president.engine.hand import Hand, by_suit
from president.engine.house import HOUSE_RULES
from president.engine.house.base import HouseRule
from president.engine.moves import PASS, Move, as_runs, as_set, runs_from, sets_from
from president.engine.options import Rules

_JOKERS = Rank.JOKER  # Looking a member up on its enum is slow.
_NO_LIMIT = 99
_MOST_DEMANDS = 1024


class Referee:
    """The house rules in force under one rule set, sorted by hook so that idle hooks are free."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.in_force = [
            rule() for rule in HOUSE_RULES if getattr(rules, rule.option) not in (False, "off")
        ]
        self.trumping = self._using("trumps")
        self.forbidding = self._using("forbids")
        self.interrupting = self._using("interrupts")
        self.clearing = self._using("clears")
        self.after_play = self._using("after_play")
        self.after_pass = self._using("after_pass")
        self.skipping = self._using("skips")
        self._demands: dict[tuple[Rank | None, int, bool, Conditions], Demand] = {}

    def _using(self, hook: str) -> list[HouseRule]:
        idle = getattr(HouseRule, hook)
        return [rule for rule in self.in_force if getattr(type(rule), hook) is not idle]

    def demand(self, pile: Move, conditions: Conditions) -> "Demand":
        """What the next play must satisfy. An empty pile is `PASS`."""
        key = pile.rank, len(pile.cards), pile.run, conditions
        try:
            return self._demands[key]
        except KeyError:
            if len(self._demands) >= _MOST_DEMANDS:
                self._demands.clear()
            demand = self._demands[key] = Demand(self, *key)
            return demand


@lru_cache(maxsize=32)
def referee_for(rules: Rules) -> Referee:
    return Referee(rules)


class Demand:
    """What a play must satisfy, given the top of the pile and the conditions."""

    def __init__(
        self, referee: Referee, rank: Rank | None, count: int, run: bool, conditions: Conditions
    ) -> None:
        self.rules = referee.rules
        self.rank = rank
        self.count = count  # 0 for a lead.
        self.run = run
        self.conditions = conditions
        self.largest = self.rules.max_set or _NO_LIMIT
        self._referee = referee
        self._reversed = conditions.reversed
        self._takes_runs = self.rules.runs and (run or not count)
        self._pass = (PASS,) if count else ()
        # The accepted sets for each holding of one rank, so that each is judged only once.
        self._sets: dict[Cards, tuple[Move, ...]] = {}

    def objection(self, move: Move, hand: Hand) -> Illegal | None:
        """Why the player on turn may not make this move with cards of this hand, if anything."""
        if move == PASS:
            return None if self.count else Illegal("must-lead", "You lead, so you cannot pass.")
        if not move.cards:
            return Illegal("wrong-count", "A play needs at least one card.")
        if move.rank is None:
            run = ", or a run in one suit" if self.rules.runs else ""
            return Illegal("mixed-ranks", f"A play is cards of one rank{run}.")
        if len(move.cards) > self.largest:
            return Illegal("wrong-count", f"Play at most {counted(self.largest)}.")
        for rule in self._referee.trumping:
            if rule.trumps(self, move):
                return None
        if self.rank is not None and (fault := self._fails_to_follow(move, move.rank, self.rank)):
            return fault
        opening = self.conditions.opening
        if opening and opening not in move.cards:
            return Illegal("must-play-3c", "The first play must include the 3 of clubs.")
        for rule in self._referee.forbidding:
            if fault := rule.forbids(self, move, hand.get(move.rank, ())):
                return fault
        return None

    def _fails_to_follow(self, move: Move, rank: Rank, pile: Rank) -> Illegal | None:
        shape = f"a run of {self.count}" if self.run else counted(self.count)
        if move.run != self.run:
            return Illegal("wrong-kind", f"Play {shape}{'' if self.run else ' of one rank'}.")
        house = [] if self.run else self._referee.in_force
        if len(move.cards) != self.count and not any(r.allows_count(self, move) for r in house):
            return Illegal("wrong-count", f"Play {shape}, not {len(move.cards)}.")
        margin = self.conditions.strength(rank) - self.conditions.strength(pile)
        equal_will_do = self.rules.beat == "equal"
        if margin > 0 or (margin == 0 and equal_will_do):
            return None
        if any(rule.outranks(self, move) for rule in house):
            return None
        return Illegal("too-low", f"Too low: you need {self.needed}.")

    @property
    def needed(self) -> str:
        """What follows the pile, such as "2 cards above 7"."""
        if self.rank is None:
            return "any play"
        if (self.rank, self.count) == (_JOKERS, 1) and self.rules.spade_three:
            return "the 3 of spades" + (" or a joker" if self.rules.beat == "equal" else "")
        shape = f"a run of {self.count} starting" if self.run else counted(self.count)
        side = "below" if self._reversed and self.rank != _JOKERS else "above"
        side = f"at or {side}" if self.rules.beat == "equal" else side
        return f"{shape} {'at' if self.conditions.match_only else side} {self.rank.spoken}"

    def read(self, cards: Cards, run: bool = False) -> Move:
        """The move that these cards make. `run` decides where jokers could make either kind."""
        move = as_set(cards)
        if self.rules.runs and (run or self.run or move.rank is None):
            readings = as_runs(cards)
            if len(readings) > 1:
                readings = [it for it in readings if not self.objection(it, {})] or readings[:1]
            if len(readings) > 1:
                choices = " or ".join(map(str, readings))
                raise Illegal("which-run", f"Say what the joker stands for: {choices}.")
            if readings:
                return readings[0]
        return move

    def legal(self, hand: Hand) -> tuple[Move, ...]:
        """The moves open to the player on turn: weakest first, and a pass last."""
        known = self._sets
        moves: tuple[Move, ...] = ()
        holdings = self._holdings(hand) if _JOKERS in hand or self._reversed else hand.values()
        for holding in holdings:
            try:
                moves += known[holding]
            except KeyError:
                moves += self._judge_sets(holding, hand)
        if self._takes_runs:
            jokers = len(hand.get(_JOKERS, ()))
            if runs := sum((_accepted_runs(self, suit, jokers) for suit in by_suit(hand)), ()):
                moves = tuple(sorted(moves + runs, key=self._weakness))
        return moves + self._pass

    def interrupts(self, move: Move) -> bool:
        """Whether the move, if it is legal at all, may be played out of turn."""
        return any(rule.interrupts(self, move) for rule in self._referee.interrupting)

    def _holdings(self, hand: Hand) -> list[Cards]:
        """Each rank's cards with the jokers that could join them, weakest first."""
        jokers = hand.get(_JOKERS, ())
        holdings = [cards + jokers for rank, cards in hand.items() if rank is not _JOKERS]
        if self._reversed:
            holdings.reverse()
        return [*holdings, jokers] if jokers else holdings

    def _judge_sets(self, holding: Cards, hand: Hand) -> tuple[Move, ...]:
        candidates = sets_from(holding, self.rules.suits_matter)
        accepted = tuple(move for move in candidates if not self.objection(move, hand))
        self._sets[holding] = accepted
        return accepted

    def _weakness(self, move: Move) -> tuple[int, bool, int]:
        """By the weakest real card, since a joker is no cheaper for standing in for a low one."""
        weakest = _weakest(move.cards, self.conditions)
        return weakest, move.run, len(move.cards)


@lru_cache(maxsize=8192)
def _weakest(cards: Cards, conditions: Conditions) -> int:
    return min(conditions.strength(card.rank) for card in cards)


@lru_cache(maxsize=2048)
def _accepted_runs(demand: Demand, suit: Cards, jokers: int) -> tuple[Move, ...]:
    runs = runs_from(suit, jokers, demand.largest)
    fitting = (run for run in runs if demand.count in (0, len(run.cards)))
    return tuple(run for run in fitting if not demand.objection(run, {}))
