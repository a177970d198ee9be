"""The game's things, as phrases. client/web/names.js is its twin.

None has "the" or changes with its sentence, so each belongs where a label could stand: alone,
after a colon, or as a verb's plain object. Ranks, suits, cards and titles are the engine's numbers.
"""

from collections.abc import Iterable, Sequence
from typing import Protocol

from president.words.phrase import Arg, Phrase, phrase
from president.words.sentences.names import NUMBERS, RANKS, SUITS, TITLES

_LOWEST_RANK, _JOKER = 3, 16


class _Move(Protocol):
    @property
    def cards(self) -> Sequence[int]: ...
    @property
    def rank(self) -> int | None: ...
    @property
    def run(self) -> bool: ...


def rank_name(rank: int) -> Phrase:
    """Such as "7" or "queen"."""
    return phrase(f"rank.{RANKS[rank - _LOWEST_RANK]}")


def ranks_name(rank: int) -> Phrase:
    """Such as "7s" or "queens"."""
    return phrase(f"ranks.{RANKS[rank - _LOWEST_RANK]}")


def suit_name(suit: int) -> Phrase:
    return phrase(f"suit.{SUITS[suit]}")


def card_name(card: int) -> Phrase:
    """Such as "queen of hearts"."""
    rank, suit = divmod(card, 4)
    if rank == _JOKER:
        return rank_name(rank)
    return phrase("card", rank=rank_name(rank), suit=suit_name(suit))


def card_names(cards: Iterable[int]) -> Arg:
    return [card_name(card) for card in cards]


def card_count(count: int) -> Phrase:
    """Such as "2 cards"."""
    return phrase("card-count", count=count)


def set_name(rank: int, count: int) -> Phrase:
    """Such as "a queen" or "two 7s"."""
    number = phrase(f"number.{count}") if count <= len(NUMBERS) else count
    return phrase(f"set.{RANKS[rank - _LOWEST_RANK]}", count=count, number=number)


def move_name(move: _Move) -> Phrase:
    """Such as "two 7s", or "a run from 5 to 7", which also tells what any joker stands for."""
    if not move.cards:
        return phrase("move.pass")
    rank = move.cards[0] // 4 if move.rank is None else move.rank
    if move.run:
        return phrase("move.run", low=rank_name(rank), high=rank_name(rank + len(move.cards) - 1))
    return set_name(rank, len(move.cards))


def title_name(title: int) -> Phrase:
    return phrase(f"title.{TITLES[title]}")


def ordinal(place: int) -> Phrase:
    """A place at a table, where 0 is "1st"."""
    return phrase(f"place.{place + 1}") if place < 3 else phrase("place.later", number=place + 1)
