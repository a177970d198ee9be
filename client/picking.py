"""Which cards a tap chooses. It knows no rules: it only compares cards with the legal moves.

web/table/selection.js is its twin. A choice lists its cards oldest first.
"""

from collections import Counter
from collections.abc import Iterable

from msgspec import structs

from president.engine.cards import Card, Cards, Rank, Suit, without
from president.engine.moves import Move
from president.engine.pack import Pack
from president.engine.view import View

_SUITS_BY_COLOUR = Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS, None


def arranged(cards: Cards, pack: Pack, by_suit: bool = False, reversed: bool = False) -> Cards:
    """A hand as it is shown: weakest first, or so within each suit, where runs lie together.

    Red and black suits take turns, and jokers come last. Its twin is in web/cards.js.
    """
    by_rank = pack.weakest_first(cards, reversed)
    return tuple(sorted(by_rank, key=lambda it: by_suit and _SUITS_BY_COLOUR.index(it.suit)))


def stands_in(view: View, card: Card, move: Move) -> bool:
    """Whether a joker or a wild card is there in the place of another."""
    return card.rank in (Rank.JOKER, view.rules.wild) and (move.run or move.rank is not card.rank)


class Picker:
    def __init__(self, view: View) -> None:
        self._view = view
        self._plays = [move for move in view.legal if move.cards]
        decision = view.decision
        self.owed = decision.count if decision and not decision.options else 0

    def is_bright(self, card: Card) -> bool:
        """With no move to make, the whole hand is."""
        return not self._view.legal or any(self._holds(it, (card,)) for it in self._plays)

    def readings(self, cards: Cards) -> tuple[Move, ...]:
        """The legal plays of just these cards. A joker in a run can make several."""
        exact = (it for it in self._plays if len(it.cards) == len(cards) and self._holds(it, cards))
        return tuple(self._made_of(move, cards) for move in exact)

    def adding(self, chosen: Cards, card: Card) -> Cards:
        """The choice after a tap on a card outside it, with the newest that can go with it."""
        if self.owed:
            return (*chosen, card)[-self.owed :]
        if not self._holding((card,)):
            # Ahead of one's turn, or on the way to a misplay, there is no legal move to go by.
            return (*chosen, card) if self._look_alike((*chosen, card)) else (card,)
        kept: Cards = (card,)
        for other in reversed(chosen):
            if self._holding((other, *kept)):
                kept = (other, *kept)
        return self._missing_from(kept) + kept

    def removing(self, chosen: Cards, card: Card) -> Cards:
        """The choice after a tap on a card in it. What was chosen together is let go together."""
        rest = without(chosen, [card])
        was_needed = self.readings(chosen) and not self.readings(rest)
        return () if was_needed and not self._view.rules.suits_matter else rest

    def _kind(self, card: Card, move: Move) -> int:
        """Any card of a rank will do for another, unless its suit matters in that move."""
        view = self._view
        suit_matters = view.rules.suits_matter and not stands_in(view, card, move)
        return card if suit_matters or card is view.conditions.opening else -card.rank

    def _kinds(self, cards: Cards, move: Move) -> Counter[int]:
        return Counter(self._kind(card, move) for card in cards)

    def _holds(self, move: Move, cards: Cards) -> bool:
        """Ranks are a quick first sieve, since a hand can have thousands of plays."""
        ranks = {card.rank for card in move.cards}
        has_ranks = all(card.rank in ranks for card in cards)
        return has_ranks and self._kinds(cards, move) <= self._kinds(move.cards, move)

    def _holding(self, cards: Cards) -> list[Move]:
        return [move for move in self._plays if self._holds(move, cards)]

    def _taken(self, kinds: Iterable[int], move: Move, cards: Cards) -> Cards:
        """One of the cards for each kind, the lowest first."""
        left, taken = sorted(cards), []
        for kind in kinds:
            taken.append(left.pop([self._kind(card, move) for card in left].index(kind)))
        return tuple(taken)

    def _made_of(self, move: Move, cards: Cards) -> Move:
        taken = self._taken((self._kind(card, move) for card in move.cards), move, cards)
        return structs.replace(move, cards=taken if move.run else tuple(sorted(taken)))

    def _missing_from(self, cards: Cards) -> Cards:
        """What the smallest set needs. A run is left to the player, who will tap each card."""
        plays = self._holding(cards)
        fewest = min(len(move.cards) for move in plays)
        smallest = [move for move in plays if len(move.cards) == fewest]
        best = min(smallest, key=lambda move: sum(it.rank is not move.rank for it in move.cards))
        if any(move.run or move.rank is not best.rank for move in smallest):
            return ()
        lacking = self._kinds(best.cards, best) - self._kinds(cards, best)
        return tuple(sorted(self._taken(lacking.elements(), best, without(self._view.hand, cards))))

    def _look_alike(self, cards: Cards) -> bool:
        view = self._view
        naturals = [card for card in cards if card.rank not in (Rank.JOKER, view.rules.wild)]
        may_run = view.rules.runs and (not view.decision or bool(view.pile and view.pile.run))
        return len({it.rank for it in naturals}) <= 1 or (
            may_run and len({it.suit for it in naturals}) == 1
        )
