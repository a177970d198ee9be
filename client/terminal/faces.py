"""Cards, drawn large or written small."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.text import Line, joined
from president.engine.cards import Card, Rank, Suit
from president.engine.moves import Move
from president.presentation.skins import DEFAULT_SKIN, SKINS

Mark = Literal["", "picked", "received"]

SUIT_SIGNS = "♣♦♥♠"
_COURT = {Rank.JACK: "♞", Rank.QUEEN: "♛", Rank.KING: "♚"}
# For the largest cards, since it is the rank that has to be read across the table.
_LETTERING = (
    "▀▀▀▀▄|█   █|█▀▀▀▀|▄▀▀▀ |▀▀▀▀█|▄▀▀▀▄|▄▀▀▀▄|▄█ ▄▀▀▄|  ▀▀█|▄▀▀▀▄|█  ▄▀|▄▀▀▀▄|▄▀▀▀▄|▄▄▄█▄▄▄",
    " ▀▀▀▄|█▄▄▄█|▀▀▀▀▄|█▀▀▀▄|   █ |▄▀▀▀▄|▀▄▄▄█| █ █  █|    █|█ ▄ █|█▄█  |█▄▄▄█|  ▄▄▀| ▀███▀ ",
    "▄▄▄▄▀|    █|▄▄▄▄▀|▀▄▄▄▀|  █  |▀▄▄▄▀| ▄▄▄▀| █ ▀▄▄▀|▀▄▄▄▀|▀▄▄▀▄|█  ▀▄|█   █|▄█▄▄▄| █▀ ▀█ ",
)
_GREAT_RANKS = dict(
    zip(Rank, zip(*(row.split("|") for row in _LETTERING), strict=True), strict=True)
)

# A frame's top row, sides and bottom row. Without colour, its line has to say what a card is.
_SOLID = "▗▄▖▐▌▝▀▘"
_LINES = {"": "╭─╮││╰─╯", "dim": " ┄ ┆┆ ┄ ", "picked": "┏━┓┃┃┗━┛", "received": "╔═╗║║╚═╝"}
_ASCII = {"": "+-+||+-+", "dim": " . :: . ", "picked": "########", "received": "*=*!!*=*"}


class Size(NamedTuple):
    width: int
    height: int


USUAL, LARGE, HUGE = Size(7, 5), Size(9, 7), Size(11, 9)
SLIVER = 3  # The least of a card that shows its rank.


def rank_sign(rank: Rank) -> str:
    return {Rank.TEN: "10", Rank.JOKER: "★"}.get(rank, str(rank))


def card_sign(card: Card) -> str:
    return rank_sign(card.rank) + ("" if card.suit is None else SUIT_SIGNS[card.suit])


def _is_red(card: Card) -> bool:
    return card.suit in (Suit.DIAMONDS, Suit.HEARTS, None)


def written(cards: Iterable[Card]) -> Line:
    """For running text."""
    return joined([("warm-suit" if _is_red(it) else "strong", card_sign(it))] for it in cards)


def written_move(move: Move) -> Line:
    """A run says where it starts and ends if a joker leaves that in doubt."""
    if move.run and Card.JOKER in move.cards:
        span = f" ({rank_sign(move.ranks[0])} to {rank_sign(move.ranks[-1])})"
        return [*written(move.cards), ("", span)]
    return written(move.cards)


def chip(card: Card, bright: bool = True, mark: Mark = "") -> Line:
    """A card in one row, for where there is no room for its face."""
    paper = f"card-{mark}" if mark else "card" if bright else "card-dim"
    return [(f"{paper} {'red' if _is_red(card) else 'black'}", card_sign(card))]


def chips(cards: Iterable[Card]) -> Line:
    return joined(map(chip, cards))


def _frame(area: Area, kind: str) -> str:
    theme = area.canvas.theme
    return _ASCII[kind] if theme.ascii else _LINES[kind] if theme.colourless else _SOLID


def _draw_framed(area: Area, rows: list[str], frame: str, edge: str, paper: str) -> None:
    """As much of the card's left side as the area is wide."""
    span, shown = len(rows[0]), area.width
    area.put(0, 0, (frame[0] + frame[1] * span + frame[2])[:shown], edge)
    for y, row in enumerate(rows, start=1):
        right = frame[4] if shown > span + 1 else ""
        area.put(0, y, [(edge, frame[3]), (paper, row[: shown - 1]), (edge, right)])
    area.put(0, len(rows) + 1, (frame[5] + frame[6] * span + frame[7])[:shown], edge)


def _face_rows(card: Card, size: Size, ascii: bool) -> list[str]:
    span, rank = size.width - 2, rank_sign(card.rank)
    suit = "" if card.suit is None else SUIT_SIGNS[card.suit]
    emblem = _COURT.get(card.rank, suit) or "JOKER"
    if size is USUAL:
        return [rank.ljust(span), (suit or emblem).ljust(span), rank.rjust(span)]
    middle: tuple[str, ...] = (emblem,)
    if size is HUGE:
        middle = ("", emblem, "") if ascii else _GREAT_RANKS[card.rank]
    return [
        rank.ljust(span),
        suit.ljust(span),
        *(row.center(span) for row in middle),
        suit.rjust(span),
        rank.rjust(span),
    ]


def draw_face(area: Area, card: Card, size: Size, bright: bool = True, mark: Mark = "") -> None:
    rows = _face_rows(card, size, area.canvas.theme.ascii)
    if area.width < size.width - 1:
        rows[2:] = [" " * len(row) for row in rows[2:]]  # Half of a rank would read as another.
    kind = mark or ("" if bright else "dim")
    paper = chip(card, bright or mark == "picked")[0][0]
    _draw_framed(area, rows, _frame(area, kind), f"edge-{kind}" if kind else "edge", paper)


def _known(skin: str) -> str:
    return skin if skin in SKINS else DEFAULT_SKIN


def draw_back(area: Area, skin: str, size: Size) -> None:
    skin = _known(skin)
    weave = SKINS[skin].weave * size.width
    rows = [weave[y % 2 :][: size.width - 2] for y in range(size.height - 2)]
    _draw_framed(area, rows, _frame(area, ""), f"edge-{skin}", f"back-{skin}")


def backs(count: int, skin: str) -> Line:
    """A hand seen edge on."""
    return [(f"edge-{_known(skin)}", "▮" * count)]
