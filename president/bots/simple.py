"""The two fixed yardsticks."""

import sys

from president.bots.base import Bot
from president.engine.actions import Action
from president.engine.cards import JOKER, Rank
from president.engine.moves import PASS, Move
from president.engine.view import View

_FEW_CARDS = 5


class RandomBot(Bot):
    quick_up_to = sys.maxsize

    def play(self, view: View) -> Move:
        return self.random.choice(view.legal)

    def choose(self, view: View) -> Action:
        decision = view.decision
        assert decision
        if decision.options:
            return decision.with_option(self.random.choice(decision.options))
        return decision.with_cards(tuple(self.random.sample(view.hand, decision.count)))


class CasualBot(Bot):
    """Sheds its lowest cards, keeps sets whole, and saves its best for the end.

    Other bots are measured against it, so what it plays must never change.
    """

    quick_up_to = 1000

    def play(self, view: View) -> Move:
        legal, hand = view.legal, view.hand
        if len(legal) == 1:
            return legal[0]
        if view.rules.jokers or view.rules.runs:
            legal = tuple(filter(_is_plain, legal))
        if view.pile is None:
            lead = legal[0]
            for move in legal:
                if move.rank is not lead.rank:
                    break
                if len(move.cards) > len(lead.cards):
                    lead = move
            return lead
        if view.turn != view.me:
            return legal[0]

        power = view.conditions.power_rank
        split = None
        for move in legal:
            rank = move.rank
            if rank is None or rank is power or rank is Rank.JOKER:
                return split or (move if len(hand) <= _FEW_CARDS else PASS)
            held = 0
            for card in hand:
                held += card.rank is rank
            if held == len(move.cards):
                return move
            split = split or move
        return PASS


def _is_plain(move: Move) -> bool:
    """A pass, or a set with jokers only if they are alone."""
    return not move.run and (JOKER not in move.cards or move.rank is Rank.JOKER)
