"""A bot that counts cards: it keeps its sets whole, and saves the plays that nothing can beat."""

from collections import Counter

from president import PASS, Move, View


def play(view: View) -> Move:
    held = Counter(card.rank for card in view.hand)
    plays = [move for move in view.legal if move != PASS]
    whole = [move for move in plays if len(move.cards) == held[move.rank]]
    threats = rivals(plays, view)
    winners = [move for move in plays if threats[move] == 0]

    # With two ranks left, a winner buys the lead for the other.
    if len(held) <= 2 and winners:
        return max(winners, key=lambda move: len(move.cards))
    if view.pile is None:
        return (whole or plays)[0]

    cheap = [move for move in whole if move not in winners]
    if cheap:
        return cheap[0]
    high = [move for move in plays if 0 < threats[move] <= 4]
    if high:
        return high[0]
    in_a_hurry = len(held) <= 5 or any(0 < count <= 3 for count in view.counts)
    return (winners or plays)[0] if plays and in_a_hurry else PASS


def rivals(plays: list[Move], view: View) -> dict[Move, int]:
    """For each play, how many sets that beat it could still be out there."""
    strength = view.conditions.strength
    unseen = Counter(strength(card.rank) for card in view.unseen)
    return {
        move: sum(unseen[it] // len(move.cards) for it in unseen if it > strength(move.rank))
        for move in plays
    }


def give(view: View, count: int):
    """Gives back low cards, but odd ones before any that are part of a set."""
    held = Counter(card.rank for card in view.hand)
    return sorted(view.hand, key=lambda card: card.rank + 4 * (held[card.rank] > 1))[:count]
