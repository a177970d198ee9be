"""The game's things, as phrases. client/web/names.js is its twin.

None has "the" or changes with its sentence, so each belongs where a label could stand: alone,
after a colon, or as a verb's plain object. Ranks, suits, cards and titles are the engine's numbers.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, Protocol

from president.words.phrase import Arg, Phrase, phrase
from president.words.sentences.names import NUMBERS, RANKS, SENTENCES, SUITS, TITLES

Side = Literal["above", "below", "at-or-above", "at-or-below", "at"]

_LOWEST_RANK, _JOKER = 3, 16


class _Move(Protocol):
    @property
    def cards(self) -> Sequence[int]: ...
    @property
    def rank(self) -> int | None: ...
    @property
    def run(self) -> bool: ...
    @property
    def ranks(self) -> Sequence[int]: ...


def rank_name(rank: int) -> Phrase:
    """Such as "7" or "queen"."""
    return phrase(f"rank.{RANKS[rank - _LOWEST_RANK]}")


def ranks_name(rank: int) -> Phrase:
    """Such as "7s" or "queens"."""
    return phrase(f"ranks.{RANKS[rank - _LOWEST_RANK]}")


def suit_name(suit: int) -> Phrase:
    return phrase(f"suit.{SUITS[suit]}")


def card_name(card: int, rank_as: Phrase | None = None) -> Phrase:
    """Such as "queen of hearts". `rank_as` is another name for its rank."""
    rank, suit = divmod(card, 4)
    if rank == _JOKER:
        return rank_name(rank)
    return phrase("card", rank=rank_as or rank_name(rank), suit=suit_name(suit))


def card_names(cards: Iterable[int]) -> Arg:
    return [card_name(card) for card in cards]


def card_count(count: int) -> Phrase:
    """Such as "2 cards"."""
    return phrase("card-count", count=count)


def set_name(rank: int, count: int) -> Phrase:
    """Such as "a queen" or "two 7s"."""
    return phrase(f"set.{RANKS[rank - _LOWEST_RANK]}", count=count, number=_spelled(count))


def shape_name(count: int) -> Phrase:
    """A set of any rank, such as "a pair"."""
    return phrase(f"shape.{count}") if count <= 2 else phrase("shape.set", number=_spelled(count))


def need_name(count: int, run: bool, side: Side, rank: int) -> Phrase:
    """What would follow a pile, such as "a pair above 3"."""
    if run:
        return phrase(f"need.run.{side}", length=count, rank=rank_name(rank))
    if side == "at":
        return set_name(rank, count)
    return phrase(f"need.{side}", shape=shape_name(count), rank=rank_name(rank))


def move_name(move: _Move) -> Phrase:
    """Such as "two 7s", or "a run from 5 to 7", which also tells what any joker stands for."""
    if not move.cards:
        return phrase("move.pass")
    rank = move.cards[0] // 4 if move.rank is None else move.rank
    if move.run:
        return phrase("move.run", low=rank_name(rank), high=rank_name(move.ranks[-1]))
    return set_name(rank, len(move.cards))


def title_name(title: int) -> Phrase:
    return phrase(f"title.{TITLES[title]}")


def ordinal(place: int) -> Phrase:
    """A place at a table, where 0 is "1st"."""
    return phrase(f"place.{place + 1}") if place < 3 else phrase("place.later", number=place + 1)


def level_name(level: str) -> Phrase:
    """A bot's level. One that only a newer server has goes by its code."""
    key = f"level.{level}"
    return phrase(key) if key in SENTENCES else verbatim(level)


def verbatim(text: str) -> Phrase:
    """What a person wrote, where a phrase could stand."""
    return phrase("verbatim", text=text)


def number_name(number: int) -> Phrase:
    """From "one" to "ten"."""
    return phrase(f"number.{number}")


def _spelled(count: int) -> Arg:
    return number_name(count) if count <= len(NUMBERS) else count
