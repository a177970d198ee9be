"""Rules about what may be led or played on a pile."""

from functools import lru_cache

from msgspec import structs

from president.engine.cards import PACK, Cards, Rank, Suit
from president.engine.errors import Illegal
from president.engine.events import Conditions
from president.engine.house.base import UNTOLD, Answer, HouseRule, Outcome, Pile, Wording, answer_of
from president.engine.moves import Move, naturals
from president.engine.options import Rules
from president.words import Phrase, phrase
from president.words.names import need_name, rank_name, ranks_name, set_name, suit_name


class LeadWholeRank(HouseRule):
    option = "lead_whole_rank"

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._largest = rules.max_set or len(rules.deck)

    def binds(self, pile: Pile) -> bool:
        return not pile.count

    def forbids(self, pile: Pile, move: Move, held: Cards) -> Illegal | None:
        if move.run or move.rank == Rank.JOKER:
            return None
        owed = min(len(held), self._largest)
        if len(naturals(move, self.wild)) < owed:
            return Illegal("whole-rank", phrase("whole-rank", set=set_name(held[0].rank, owed)))
        return None


class BiggerSets(HouseRule):
    option = "bigger_sets"

    def outranks(self, pile: Pile, rank: Rank, count: int) -> bool:
        return count > pile.count

    allows_count = outranks

    def also_allows(self, pile: Pile) -> Answer | None:
        weakest = pile.conditions.pack.power_rank(not pile.conditions.reversed)
        return Answer(phrase("need.bigger"), weakest, pile.count + 1)


class JokerBeatsAll(HouseRule):
    option = "joker_beats_all"

    def allows_count(self, pile: Pile, rank: Rank, count: int) -> bool:
        return (rank, count) == (Rank.JOKER, 1)

    def also_allows(self, pile: Pile) -> Answer | None:
        return answer_of(Rank.JOKER, 1)

    def binds(self, pile: Pile) -> bool:
        return pile.is_lone_joker

    def forbids(self, pile: Pile, move: Move, held: Cards) -> Illegal | None:
        if move.rank != Rank.JOKER:
            return Illegal("too-low", phrase("joker-beats-all"))
        return None


class TransparentRank(HouseRule):
    option = "transparent_rank"
    wording = UNTOLD

    def trump_rank(self, pile: Pile) -> Rank | None:
        return self.rank

    def trumps(self, pile: Pile, move: Move) -> bool:
        return move.rank == self.rank and len(move.cards) == pile.count and not move.run

    def also_allows(self, pile: Pile) -> Answer | None:
        return answer_of(self.rank, pile.count) if self.rank else None

    def after_play(self, outcome: Outcome) -> None:
        pile = outcome.pile
        on_its_own_rank = pile.rank == self.rank and not pile.run
        outcome.transparent = self.trumps(pile, outcome.move) and not on_its_own_rank


class RunAbove(HouseRule):
    option = "run_above"

    def binds(self, pile: Pile) -> bool:
        return pile.run

    def forbids(self, pile: Pile, move: Move, held: Cards) -> Illegal | None:
        step = pile.conditions.pack.step
        if pile.rank and move.rank and abs(step(move.rank) - step(pile.rank)) < pile.count:
            return Illegal("too-low", phrase("runs-overlap", need=self._clear_of(pile, pile.rank)))
        return None

    def needs(self, pile: Pile, usual: Phrase) -> Phrase:
        if not (pile.run and pile.rank):
            return usual
        ranks = pile.conditions.pack.span(pile.rank, pile.count)
        is_top = ranks[0 if pile.conditions.reversed else -1] is Rank.JOKER
        return phrase("need.nothing") if is_top else self._clear_of(pile, pile.rank)

    def _clear_of(self, pile: Pile, lowest: Rank) -> Phrase:
        if pile.conditions.reversed:
            return phrase("need.run.all-below", count=pile.count, rank=rank_name(lowest))
        highest = pile.conditions.pack.span(lowest, pile.count)[-1]
        return phrase("need.run.all-above", count=pile.count, rank=rank_name(highest))


class JokerTopsRuns(HouseRule):
    option = "joker_tops_runs"

    def run_places(self, pile: Pile, usual: tuple[Rank, ...]) -> tuple[Rank, ...]:
        return (Rank.JOKER, *usual) if pile.conditions.reversed else (*usual, Rank.JOKER)


class MatchOrPass(HouseRule):
    option = "match_or_pass"
    wording = Wording(changed="changed.match")

    def binds(self, pile: Pile) -> bool:
        return pile.conditions.match_only

    def forbids(self, pile: Pile, move: Move, held: Cards) -> Illegal | None:
        if pile.rank and move.rank != pile.rank:
            return Illegal("must-match", phrase("must-match", ranks=ranks_name(pile.rank)))
        return None

    def needs(self, pile: Pile, usual: Phrase) -> Phrase:
        if not (pile.conditions.match_only and pile.rank):
            return usual
        return need_name(pile.count, pile.run, "at", pile.rank)

    def after_play(self, outcome: Outcome) -> None:
        matched = outcome.matched and not outcome.clears
        outcome.change(self.option if matched else "", match_only=matched)

    def after_pass(self, conditions: Conditions) -> Conditions:
        return structs.replace(conditions, match_only=False)


class SuitLock(HouseRule):
    option = "suit_lock"
    wording = Wording(changed="changed.lock", suited=PACK)

    def binds(self, pile: Pile) -> bool:
        return bool(pile.conditions.lock)

    def forbids(self, pile: Pile, move: Move, held: Cards) -> Illegal | None:
        lock = pile.conditions.lock
        spare = max(0, len(move.cards) - len(lock))
        refusal = _off_lock(lock, _suits(move, self.wild), spare)
        return Illegal("suit-locked", refusal) if refusal else None

    def narrows(self, pile: Pile, need: Phrase) -> Phrase:
        suits = map(suit_name, dict.fromkeys(pile.conditions.lock))
        return phrase("in-suits", cards=need, suits=[*suits]) if self.binds(pile) else need

    def after_play(self, outcome: Outcome) -> None:
        if not outcome.under or outcome.conditions.lock or outcome.clears or outcome.transparent:
            return
        move, under = outcome.move, outcome.under[-1]
        suits = _suits(move, self.wild)
        if suits == _suits(under, self.wild) and len(move.cards) == len(suits) == len(under.cards):
            outcome.change(self.option, lock=suits)


@lru_cache(maxsize=4096)
def _suits(move: Move, wild: Rank | None) -> tuple[Suit, ...]:
    return tuple(sorted([card.suit for card in naturals(move, wild) if card.suit is not None]))


@lru_cache(maxsize=4096)
def _off_lock(lock: tuple[Suit, ...], suits: tuple[Suit, ...], spare: int) -> Phrase | None:
    """The refusal, if more than `spare` of these suits are outside the lock."""
    strays = sum(max(0, suits.count(suit) - lock.count(suit)) for suit in set(suits))
    names = map(suit_name, dict.fromkeys(lock))
    return phrase("suit-locked", suits=[*names]) if strays > spare else None
