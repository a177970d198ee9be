"""Who is dealt in, where they sit, who deals and who leads, as people come and go."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from random import Random

from president.engine.cards import Card, Cards
from president.engine.errors import Mistake
from president.engine.events import RoundEnded
from president.engine.options import Rules

# By player, with None for one who is not dealt in.
Hands = Sequence[Cards | None]

OPENING_CARDS = {
    "holds-3c": Card.C3,
    "plays-3c": Card.C3,
    "holds-3d": Card.D3,
    "holds-qh": Card.HQ,
}


def returning(results: Sequence[RoundEnded], dealt_in: Collection[int]) -> tuple[int, ...]:
    """The last round's order among those dealt in again. Empty if play is as in round 1."""
    order = tuple(filter(dealt_in.__contains__, results[-1].finish)) if results else ()
    return order if len(order) > 1 else ()


def defending(results: Sequence[RoundEnded], dealt_in: Collection[int]) -> int | None:
    """The President, if there is a title to defend. Nobody inherits it from one who has gone."""
    order = returning(results, dealt_in)
    return order[0] if order and order[0] == results[-1].finish[0] else None


def seated(rules: Rules, before: tuple[int, ...], dealt_in: Collection[int]) -> tuple[int, ...]:
    """Fixed seats are in the roster's order. Where seats are earned, newcomers take the last."""
    if rules.seating == "fixed":
        return tuple(sorted(dealt_in))
    kept = [player for player in before if player in dealt_in]
    return (*kept, *sorted(player for player in dealt_in if player not in kept))


def from_left_of(dealer: int, seating: tuple[int, ...]) -> tuple[int, ...]:
    """The order of dealing. If the dealer is not at the table, the last seat deals."""
    at = seating.index(dealer) + 1 if dealer in seating else 0
    return seating[at:] + seating[:at]


def shuffled_hands(deck: Cards, order: tuple[int, ...], random: Random) -> dict[int, Cards]:
    # Sorting by random keys is a fair shuffle, and several times quicker than Random.shuffle.
    keys = memoryview(random.randbytes(8 * len(deck))).cast("Q").tolist()
    cards = [deck[at] for at in sorted(range(len(deck)), key=keys.__getitem__)]
    return {player: tuple(cards[at :: len(order)]) for at, player in enumerate(order)}


@lru_cache(maxsize=32)
def _in_order(deck: Cards) -> list[int]:
    return sorted(bytes(deck))


def check_hands(deck: Cards, hands: Hands, owed: dict[int, int]) -> None:
    for player, hand in enumerate(hands):
        if hand is not None and len(hand) < owed.get(player, 1):
            raise Mistake(f"Hand {player} is empty, or smaller than the tax that it must pay.")
    dealt = sum(filter(None, hands), ())
    if sorted(bytes(dealt)) != _in_order(deck):  # The usual deal needs no counting.
        for card in Counter(dealt) - Counter(deck):
            raise Mistake(f"{card} is dealt more often than the deck holds it.")
