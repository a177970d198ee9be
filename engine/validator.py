"""The one validator of plays, for the server, the clients and the bots."""

from collections.abc import Sequence
from functools import cached_property

from president.engine.cards import JOKER, Cards, Rank
from president.engine.errors import Illegal
from president.engine.events import Conditions
from president.engine.hand import Hand, check_held, hand_of
from president.engine.house import InForce
from president.engine.house.base import Answer, Outcome, Pile
from president.engine.moves import PASS, Move, as_set, sets_of
from president.engine.runs import LINES, Line
from president.words import Phrase, phrase
from president.words.names import Side, move_name, need_name, shape_name

NO_LIMIT = 99

_SIDES: list[list[Side]] = [["above", "at-or-above"], ["below", "at-or-below"]]
_MISPLAYS = {
    "out-of-turn",
    "mixed-ranks",
    "wrong-count",
    "wrong-kind",
    "too-low",
    "must-match",
    "suit-locked",
}


class Validator:
    """Judges a play against the top of the pile and the conditions."""

    def __init__(self, house: InForce, pile: Pile) -> None:
        self.rules = house.rules
        self.pile = pile
        self.rank, self.count, self.run = pile.rank, pile.count, pile.run
        self.conditions = pile.conditions
        self.largest = self.rules.max_set or NO_LIMIT
        self._house = house
        self._most_decks = self.rules.decks_for(self.rules.max_players)
        self._reversed = pile.conditions.reversed
        self._trumping = [(it, rule) for rule in house.trumping if (it := rule.trump_rank(pile))]
        self._forbidding = [rule for rule in house.forbidding if rule.binds(pile)]

    @cached_property
    def line(self) -> Line:
        """The ranks along which a run may lie."""
        places = self.conditions.pack.ranks
        for rule in self._house.all:
            places = rule.run_places(self.pile, places)
        return LINES[places, self._reversed]

    def judge(self, hand: Hand, move: Move, on_turn: bool) -> tuple[Move, Illegal | None]:
        """What a move's cards mean here, and any objection. It needs only what the seat knows."""
        try:
            check_held(hand, move.cards)
            if move.cards:
                move = self.read(move.cards, move.run)
        except Illegal as fault:
            return move, fault
        objection = self.objection(move, hand)
        if on_turn or (objection is None and self.interrupts(move)):
            return move, objection
        return move, Illegal("out-of-turn", phrase("not-your-turn"))

    def is_misplay(self, move: Move, fault: Illegal) -> bool:
        """Whether an illegal move is accepted at the price of a pass."""
        lenient = self.rules.misplay == "pass"
        return lenient and bool(self.count and move.cards) and fault.code in _MISPLAYS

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
        if self._trumping and self._is_trump(move):
            return None
        if self.count and (code := self._fails_to_follow(rank, len(cards), move.run)):
            return Illegal(code, self._why_not(code))
        opening = self.conditions.opening
        if opening and opening not in cards:
            return Illegal("must-play-3c", phrase("must-play-3c"))
        return self._forbidden(move, hand.get(rank, ()))

    def _is_trump(self, move: Move) -> bool:
        trumping = (rule for rank, rule in self._trumping if move.rank is rank and not move.run)
        return any(rule.trumps(self.pile, move) for rule in trumping)

    def _forbidden(self, move: Move, held: Cards) -> Illegal | None:
        for rule in self._forbidding:
            if fault := rule.forbids(self.pile, move, held):
                return fault
        return None

    def _fails_to_follow(self, rank: Rank, count: int, run: bool) -> str:
        """The code by which any play of this shape fails, unless it is a trump."""
        pile, house = self.pile, self._house
        if pile.rank is None:
            return ""
        if run != pile.run:
            return "wrong-kind"
        if count != pile.count and (
            run or not any(rule.allows_count(pile, rank, count) for rule in house.counting)
        ):
            return "wrong-count"
        if run:
            step = self.conditions.pack.step
            margin = (step(rank) - step(pile.rank)) * (-1 if self._reversed else 1)
        else:
            margin = self.conditions.strength(rank) - self.conditions.strength(pile.rank)
        if margin > 0 or (margin == 0 and self.rules.beat == "equal"):
            return ""
        outranks = any(rule.outranks(pile, rank, count) for rule in house.outranking)
        return "" if outranks else "too-low"

    def _why_not(self, code: str) -> Phrase:
        if code != "too-low":
            key = "follow-run" if self.run else "follow-set"
            return phrase(key, count=self.count, shape=shape_name(self.count))
        if self.need.key == "need.nothing":
            return phrase("unbeatable")
        reversed = self._reversed and self.rank is not Rank.JOKER
        return phrase("too-high" if reversed else "too-low", need=self.need)

    @cached_property
    def need(self) -> Phrase:
        """What follows the pile, such as "a pair above 7", with all else that house rules allow."""
        if self.rank is None:
            return phrase("need.anything")
        usual = self._usual_need(self.rank)
        needs = [] if usual.key == "need.nothing" else [self._narrowed(usual, self.rank)]
        for rule in self._house.all:
            if not (answer := rule.also_allows(self.pile)):
                continue
            is_trump = (answer.rank, rule) in self._trumping
            if self._is_news(answer, is_trump):
                needs.append(answer.told if is_trump else self._narrowed(answer.told, answer.rank))
        need, *others = needs or [usual]
        for other in others:
            need = phrase("need.either", one=need, other=other)
        return need

    def _usual_need(self, rank: Rank) -> Phrase:
        equal = self.rules.beat == "equal"
        if rank is not Rank.JOKER:
            need = need_name(self.count, self.run, _SIDES[self._reversed][equal], rank)
        elif self.run and not self._reversed:  # It was led from below the lowest rank.
            need = need_name(self.count, True, "at-or-above", self.conditions.pack.ranks[0])
        else:
            need = need_name(self.count, self.run, "at", rank) if equal else phrase("need.nothing")
        for rule in self._house.all:
            need = rule.needs(self.pile, need)
        return need

    def _narrowed(self, need: Phrase, rank: Rank) -> Phrase:
        for rule in self._house.all if rank is not Rank.JOKER else ():
            need = rule.narrows(self.pile, need)
        return need

    def _is_news(self, answer: Answer, is_trump: bool) -> bool:
        """Whether the deck has such a set that would follow, though not as the usual ones do."""
        jokers = (JOKER,) * self.rules.jokers * self._most_decks
        deck = hand_of(self.conditions.pack.deck(self._most_decks, self.rules.jokers))
        _, rank, size = answer
        follows = not self._fails_to_follow(rank, size, run=False)
        is_usual = follows and size == self.count
        if (
            rank not in deck
            or size > self.largest
            or (is_usual and not (is_trump and self._forbidding))
        ):
            return False
        sets = sets_of([size], deck[rank], () if rank is Rank.JOKER else jokers, every_suit=True)
        return any(self._is_trump(it) or (follows and not self._forbidden(it, ())) for it in sets)

    def read(self, cards: Cards, run: bool = False) -> Move:
        """The move that these cards make. `run` decides where stand-ins could make either kind."""
        wild = self._house.wild
        move = as_set(cards, wild)
        if self.rules.runs and (run or self.run or move.rank is None):
            if not run and move.rank and self.run and not self.objection(move, {}):
                return move  # A set that trumps a run.
            readings = self.line.readings(cards, wild)
            if len(readings) > 1:
                readings = [it for it in readings if not self.objection(it, {})] or readings[:1]
            if len(readings) > 1:
                raise Illegal("which-run", phrase("which-run", runs=[*map(move_name, readings)]))
            if readings:
                return readings[0]
        return move

    def interrupts(self, move: Move) -> bool:
        """Whether the move, if it is legal at all, may be played out of turn."""
        return any(rule.interrupts(self.pile, move) for rule in self._house.interrupting)

    def outcome(
        self, move: Move, under: Sequence[Move], conditions: Conditions, is_last: bool = True
    ) -> Outcome:
        """What a legal play sets off. `under` is the trick so far, without transparent plays.

        Only a player's last play can be a foul, so by default it is judged as if it were that.
        """
        outcome = Outcome(move, self.pile, under, conditions, is_last)
        for rule in self._house.after_play:
            rule.after_play(outcome)
        return outcome
