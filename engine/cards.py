"""Cards. Each is a small integer, so sorting groups them by rank. A `Pack` knows their order."""

from collections.abc import Iterable
from enum import IntEnum

from president.engine.errors import Mistake, quoted

RANK_LETTERS = "3456789TJQKA2*"
SUIT_LETTERS = "CDHS"


class Rank(IntEnum):
    THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN = 3, 4, 5, 6, 7, 8, 9, 10
    JACK, QUEEN, KING, ACE, TWO, JOKER = 11, 12, 13, 14, 15, 16

    def __str__(self) -> str:
        return RANK_LETTERS[self - 3]

    @property
    def spoken(self) -> str:
        """As a sentence has it: "7", "10", "queen"."""
        if self is Rank.TWO:
            return "2"
        return str(self.value) if self <= Rank.TEN else self.name.lower()


class Suit(IntEnum):
    CLUBS, DIAMONDS, HEARTS, SPADES = 0, 1, 2, 3

    def __str__(self) -> str:
        return SUIT_LETTERS[self]


class Card(IntEnum):
    """Four times the rank, plus the suit."""

    C3, D3, H3, S3 = 12, 13, 14, 15
    C4, D4, H4, S4 = 16, 17, 18, 19
    C5, D5, H5, S5 = 20, 21, 22, 23
    C6, D6, H6, S6 = 24, 25, 26, 27
    C7, D7, H7, S7 = 28, 29, 30, 31
    C8, D8, H8, S8 = 32, 33, 34, 35
    C9, D9, H9, S9 = 36, 37, 38, 39
    CT, DT, HT, ST = 40, 41, 42, 43
    CJ, DJ, HJ, SJ = 44, 45, 46, 47
    CQ, DQ, HQ, SQ = 48, 49, 50, 51
    CK, DK, HK, SK = 52, 53, 54, 55
    CA, DA, HA, SA = 56, 57, 58, 59
    C2, D2, H2, S2 = 60, 61, 62, 63
    JOKER = 64

    def __init__(self, number: int) -> None:
        self.rank: Rank = Rank(number // 4)
        self.suit: Suit | None = None if self.rank is Rank.JOKER else Suit(number % 4)

    def __str__(self) -> str:
        return "*" if self.suit is None else f"{self.rank!s}{self.suit!s}"

    def __repr__(self) -> str:
        return str(self)


Cards = tuple[Card, ...]

JOKER = Card.JOKER
PACK: Cards = tuple(card for card in Card if card is not JOKER)
_NAMES = {card: str(card) for card in Card}
_BY_NAME = {name: card for card, name in _NAMES.items()}


def parse_cards(text: str) -> Cards:
    """Reads cards as records write them, such as "3C TH *"."""
    try:
        return tuple(_BY_NAME[word] for word in text.upper().replace("10", "T").split())
    except KeyError as unknown:
        raise Mistake(
            f"{quoted(unknown.args[0])} is not a card; write cards like 3C, TH or * for a joker."
        ) from None


def spell(cards: Iterable[Card]) -> str:
    return " ".join([_NAMES[card] for card in cards])


def without(cards: Iterable[Card], removed: Iterable[Card]) -> Cards:
    """Takes out one copy for each card in `removed`. Raises ValueError if there is none."""
    kept = list(cards)
    for card in removed:
        kept.remove(card)
    return tuple(kept)


def counted(count: int, noun: str = "card") -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")
