"""Who is dealt in, where they sit, who deals and who leads, as people come and go."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from random import Random

from president.engine.cards import JOKER, Card, Cards, spell, without
from president.engine.errors import Mistake
from president.engine.events import RoundEnded
from president.engine.options import Rules
from president.engine.pack import FULL_PACK

# By player, with None for one who is not dealt in.
Hands = Sequence[Cards | None]

OPENING_CARDS = {
    "holds-3c": Card.C3,
    "plays-3c": Card.C3,
    "holds-3d": Card.D3,
    "holds-qh": Card.HQ,
    "holds-7d": Card.D7,
}


def this_set(rules: Rules, results: Sequence[RoundEnded]) -> Sequence[RoundEnded]:
    """The results that bear on the next round: none, if it starts a set."""
    return (
        results[len(results) - len(results) % rules.set_rounds :] if rules.set_rounds else results
    )


def returning(
    rules: Rules, results: Sequence[RoundEnded], dealt_in: Collection[int]
) -> tuple[int, ...]:
    """The last round's order among those dealt in again. Empty if play is as in round 1."""
    results = this_set(rules, results)
    order = tuple(filter(dealt_in.__contains__, results[-1].finish)) if results else ()
    return order if len(order) > 1 else ()


def title_holders(
    rules: Rules, results: Sequence[RoundEnded], dealt_in: Collection[int]
) -> tuple[int | None, int | None]:
    """The President and the Scum. Nobody inherits a title from one who has gone."""
    if not (order := returning(rules, results, dealt_in)):
        return None, None
    first, *_, last = results[-1].finish
    return first if first in order else None, last if last in order else None


def first_leader(
    rules: Rules, order: tuple[int, ...], seating: tuple[int, ...], hands: Sequence[Cards]
) -> int:
    """`order` is that of dealing, and `hands` are by player."""
    if rules.first_lead in ("dealer-left", "first-seat"):
        return (order if rules.first_lead == "dealer-left" else seating)[0]
    card, dealt = OPENING_CARDS.get(rules.first_lead), sum(hands, ())
    if card not in dealt:
        if card and rules.pack == FULL_PACK and not rules.aside_for(len(order)):
            return order[0]  # Only a made-up position can lack it, and records rely on this.
        card = rules.pack.weakest_first(dealt)[0]
    return next(player for player in order if card in hands[player])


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


def shuffled_hands(
    rules: Rules, order: tuple[int, ...], staying: Cards, random: Random
) -> dict[int, Cards]:
    """`staying` are the cards that are already set aside, if any are."""
    deck = rules.deck_for(len(order))
    if count := rules.aside_for(len(order)):
        deck = without(
            deck, staying or random.sample([it for it in deck if it is not JOKER], count)
        )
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


def checked_aside(deck: Cards, hands: Hands, count: int, stated: Cards, staying: Cards) -> Cards:
    """The `count` cards that are set aside. A made-up position need not say which they are."""
    if not (count or stated):
        return ()
    rest = Counter(deck) - Counter(sum(filter(None, hands), ()))
    aside = tuple(sorted(stated or staying or (rest.elements() if rest.total() == count else ())))
    del rest[JOKER]
    is_free = Counter(aside) <= rest
    if staying and (aside != staying or not is_free):
        raise Mistake(f"{spell(staying)} must stay set aside until the set ends.")
    if rest.total() < count or len(aside) not in (0, count) or not is_free:
        raise Mistake(f"These rules set {count} cards aside: no jokers, and none that is dealt.")
    return aside
