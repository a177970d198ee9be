"""Plays that clear the pile."""

from president.engine.cards import JOKER, Card, Rank
from president.engine.house.base import (
    FULL_SET,
    Answer,
    HouseRule,
    Outcome,
    Pile,
    Wording,
    answer_of,
)
from president.engine.moves import Move
from president.engine.options import Rules
from president.words import Phrase, phrase

THREE_OF_SPADES = (Card.S3,)


def _gathered(outcome: Outcome) -> int:
    """The cards in the unbroken sets of one rank that the play tops."""
    count = 0
    for move in (outcome.move, *reversed(outcome.under)):
        if move.run or move.rank != outcome.move.rank or outcome.transparent:
            break
        count += len(move.cards)
    return count


class TwoClears(HouseRule):
    option = "two_clears"
    wording = Wording(cleared=("lowest", "cleared.reversed", "cleared.rank"), banner="banner.rank")

    def allows_count(self, pile: Pile, rank: Rank, count: int) -> bool:
        return rank == pile.conditions.power_rank and count == self._fewer(pile)

    def also_allows(self, pile: Pile) -> Answer | None:
        fewer = self._fewer(pile)
        return answer_of(pile.conditions.power_rank, fewer) if fewer else None

    def _fewer(self, pile: Pile) -> int | None:
        return {"single": 1, "one-fewer": pile.count - 1}.get(self.setting)

    def after_play(self, outcome: Outcome) -> None:
        on_top = outcome.move.rank in (Rank.JOKER, outcome.pile.conditions.power_rank)
        if on_top and not (outcome.move.run or outcome.answerable):
            outcome.clear(self.option)


class QuadClears(HouseRule):
    option = "quad_clears"
    wording = Wording(cleared="cleared.four", banner="banner.four")

    def after_play(self, outcome: Outcome) -> None:
        if len(outcome.move.cards) >= FULL_SET and not outcome.move.run:
            outcome.clear(self.option)


class CompletionClears(HouseRule):
    option = "completion_clears"
    wording = Wording(cleared="cleared.completed", banner="banner.completed")

    def after_play(self, outcome: Outcome) -> None:
        if outcome.matched and _gathered(outcome) >= FULL_SET:
            outcome.clear(self.option)


class EightCuts(HouseRule):
    option = "eight_cuts"
    wording = Wording(cleared="cleared.rank", banner="banner.rank")

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._in_runs = rules.run_cuts

    def after_play(self, outcome: Outcome) -> None:
        move = outcome.move
        if (self._in_runs and self.rank in move.ranks) if move.run else move.rank == self.rank:
            outcome.cuts = True
            outcome.clear(self.option)


class SpadeThree(HouseRule):
    option = "spade_three"
    wording = Wording(
        cleared="cleared.spade-three", banner="banner.spade-three", suited=THREE_OF_SPADES
    )

    def trump_rank(self, pile: Pile) -> Rank | None:
        return Rank.THREE if pile.is_lone_joker else None

    def trumps(self, pile: Pile, move: Move) -> bool:
        return move.cards == THREE_OF_SPADES and pile.is_lone_joker

    def needs(self, pile: Pile, usual: Phrase) -> Phrase:
        if not pile.is_lone_joker:
            return usual
        return phrase("need.3s" if usual.key == "need.nothing" else "need.3s-or-joker")

    def after_play(self, outcome: Outcome) -> None:
        if outcome.move.cards == (JOKER,):
            outcome.answerable = True
        elif outcome.move.cards == THREE_OF_SPADES and outcome.pile.is_lone_joker:
            outcome.clear(self.option)


class UnbeatableClears(HouseRule):
    option = "unbeatable_clears"
    wording = Wording(cleared="cleared.unbeatable", banner="banner.unbeatable")

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._joker_is_top = rules.joker_tops_runs and rules.jokers

    def after_play(self, outcome: Outcome) -> None:
        move = outcome.move
        top = Rank.JOKER if self._joker_is_top else outcome.pile.conditions.power_rank
        if top in move.ranks if move.run else move.rank is Rank.JOKER and len(move.cards) > 1:
            outcome.clear(self.option)


class JumpIn(HouseRule):
    option = "jump_in"
    wording = CompletionClears.wording

    def interrupts(self, pile: Pile, move: Move) -> bool:
        return (
            0 < len(move.cards) == pile.conditions.to_complete
            and not move.run
            and all(card.rank == pile.rank for card in move.cards)
        )

    def trump_rank(self, pile: Pile) -> Rank | None:
        return pile.rank

    trumps = interrupts

    def also_allows(self, pile: Pile) -> Answer | None:
        missing = pile.conditions.to_complete
        return answer_of(pile.rank, missing) if pile.rank and missing else None

    def after_play(self, outcome: Outcome) -> None:
        move = outcome.move
        if self.interrupts(outcome.pile, move):
            outcome.clears = self.option  # Whatever else clears it, this is why it was played.
        closed = move.run or move.rank == Rank.JOKER or outcome.clears or outcome.transparent
        outcome.change("", to_complete=0 if closed else max(0, FULL_SET - _gathered(outcome)))
