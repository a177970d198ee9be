"""A hand, kept by rank, because nearly every question about it is about one rank."""

from collections.abc import Iterable

from president.engine.cards import Card, Cards, Rank, without
from president.engine.errors import Illegal
from president.engine.memo import LastingMemo, Memo
from president.words import phrase
from president.words.names import card_name

# Ranks ascend, each group is sorted, and no group is empty.
Hand = dict[Rank, Cards]

# A group with one more card. Every hand shares these, to save memory.
_GROUPS = LastingMemo[Cards, Memo[Card, Cards]](
    lambda group: LastingMemo(lambda card: (*group, card))
)


def hand_of(cards: Iterable[Card]) -> Hand:
    hand: Hand = {}
    for card in sorted(cards):
        rank = card.rank
        hand[rank] = _GROUPS[hand.get(rank, ())][card]
    return hand


def cards_in(hand: Hand) -> Cards:
    return sum(hand.values(), ())


def check_held(hand: Hand, cards: Cards) -> None:
    for card in cards:
        held = hand.get(card.rank, ()).count(card)
        if held < cards.count(card):
            key = "no-other-card" if held else "no-such-card"
            raise Illegal("not-in-hand", phrase(key, card=card_name(card)))


def remove(hand: Hand, cards: Cards) -> None:
    for card in cards:
        rank = card.rank
        group = hand[rank]
        if len(group) == 1:
            del hand[rank]
        else:
            hand[rank] = group[1:] if group[0] is card else without(group, (card,))
