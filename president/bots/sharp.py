"""A quick player for any rule set, which counts cards but does not look ahead."""

from collections import Counter

from president.bots.base import Bot
from president.bots.effects import effects_of
from president.bots.shortlist import shortlist
from president.engine.actions import Action, Sit
from president.engine.cards import Rank
from president.engine.hand import hand_of
from president.engine.moves import PASS, Move
from president.engine.view import View

# Worth is in turns: a set that must be got rid of is -1, and one that wins a lead up to +1.
_SURVIVES_A_RIVAL = 0.8
_STEP_UP = 0.12  # Of two sets that cannot win, the higher is easier to follow with.
_FOLLOWING = 0.65
_LEAD = 0.9
_LEAD_IN_DANGER = 2.2
_FEW_CARDS = 2
_DECISIVE = 10.0


class SharpBot(Bot):
    """Makes the move that leaves the best hand, and cashes its winners once they see it home."""

    quick_up_to = 40

    def play(self, view: View) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        return max(shortlist(view), key=_Appraisal(view).gain)

    def choose(self, view: View) -> Action:
        """Parts with low odd cards before it breaks up a set."""
        decision = view.decision
        assert decision
        if decision.options:
            return by_rule_of_thumb(view)
        hand, strength = hand_of(view.hand), view.conditions.strength
        spare = sorted(view.hand, key=lambda it: strength(it.rank) + 4 * (len(hand[it.rank]) > 1))
        return decision.with_cards(tuple(spare[: decision.count]))


def by_rule_of_thumb(view: View) -> Action:
    """For a forced move, a rank to ask for, or a seat."""
    if view.decision and view.decision.kind == "sit":
        # The Scum deals, so the seat just before is dealt last, and gets no odd card.
        return Sit(view.results[-1].finish[-1])
    return view.timeout_action()


class _Appraisal:
    def __init__(self, view: View) -> None:
        self._view = view
        self._held = {rank: len(cards) for rank, cards in hand_of(view.hand).items()}
        self._strength, self._power = view.conditions.strength, view.conditions.power_rank
        ranks = view.conditions.pack.ranks
        self._middle = self._strength(ranks[0]) / 2 + self._strength(ranks[-1]) / 2
        unseen = Counter([card.rank for card in view.unseen])
        self._unseen = [(self._strength(rank), count) for rank, count in unseen.items()]
        rivals = [count for player, count in enumerate(view.counts) if count and player != view.me]
        self._longest, self._shortest = max(rivals), min(rivals)
        self._holds = {rank: self._chance(rank, size) for rank, size in self._held.items()}

    def gain(self, move: Move) -> float:
        """How much better than a pass the move is."""
        view = self._view
        if move == PASS or move.rank is None:
            return 0.0
        effects = effects_of(move, view.rules, view.conditions.reversed)
        if len(move.cards) == len(view.hand):
            return -_DECISIVE if effects.fouls else 2 * _DECISIVE
        left = self._held.copy()
        for card in move.cards:
            left[card.rank] -= 1
        if view.rules.foul_finish and self._only_fouls(left):
            return -_DECISIVE / 2
        sure = effects.clears or view.turn != view.me
        wins = 1.0 if sure else self._chance(move.rank, len(move.cards))
        losers = sum(size > 0 and self._holds[rank] < 1 for rank, size in left.items())
        if wins == 1 and losers <= 1:
            return _DECISIVE + len(move.cards) - self._strength(move.rank) / 100
        gain = sum(
            self._worth(rank, size) - self._worth(rank, self._held[rank])
            for rank, size in left.items()
            if size != self._held[rank]
        )
        if view.pile:
            in_danger = self._shortest <= _FEW_CARDS
            return gain + _FOLLOWING + wins * (_LEAD_IN_DANGER if in_danger else _LEAD)
        return gain - (1 - wins) * (len(move.cards) == self._shortest)

    def _chance(self, rank: Rank, size: int) -> float:
        """Roughly, that a set takes the trick."""
        if size > self._longest or (rank is self._power and self._view.rules.two_clears != "off"):
            return 1.0
        strength = self._strength(rank) - (self._view.rules.beat == "equal")
        rivals = sum([count // size for above, count in self._unseen if above > strength])
        return float(_SURVIVES_A_RIVAL ** (rivals / size))

    def _worth(self, rank: Rank, size: int) -> float:
        if not size:
            return 0.0
        whole = 2 * self._chance(rank, size) - 1
        one_by_one = size * (2 * self._chance(rank, 1) - 1)
        return max(whole, one_by_one) + _STEP_UP * (self._strength(rank) - self._middle)

    def _only_fouls(self, left: dict[Rank, int]) -> bool:
        view = self._view
        singles = (Move((card,), card.rank) for card in view.hand if left[card.rank])
        return all(effects_of(it, view.rules, view.conditions.reversed).fouls for it in singles)
