"""Moves as people type them: `77`, `7 7`, `10`, `t`, `7h 7s`, `567h`, `queen`, `two 7s`, `p`."""

import re
from collections import Counter

from president.engine.cards import RANK_LETTERS, SUIT_LETTERS, Card, Cards, Rank, Suit
from president.engine.errors import Illegal, Mistake, quoted
from president.engine.moves import PASS, Move, as_set
from president.engine.view import View
from president.engine.vocabulary import folded, from_english, from_own_language
from president.words import phrase, say
from president.words.names import card_name, rank_name

_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤★☆", "CDHSCDHS**")
_CARD = re.compile(f"([{RANK_LETTERS}])([{SUIT_LETTERS}]?)")
_SEPARATORS = re.compile(r"[\s,、+\-\ufeff\ufe0f]")

_Wanted = list[tuple[Rank, Suit | None]]


def typed_move(text: str, view: View) -> Move:
    """The move that the text means in this hand, legal or not: `view.judge` says which.

    Suits that were left out are filled in so as to make a legal move, if any does.
    """
    if folded(text) in ("p", "pass", folded(say(phrase("do.pass")))):
        return PASS
    wanted = _wanted(text)
    as_run = "-" in folded(text)
    fitting = [move for move in view.legal if _fits(move.cards, wanted)]
    if view.rules.runs and not fitting:
        runs = view.demand.line.every_run(view.hand, len(wanted), view.rules.wild)
        fitting = [move for move in runs if _fits(move.cards, wanted)]
    best = min(fitting, key=lambda it: it.run != as_run, default=None)
    # The cards stay in the order that was typed, which says where a joker stands in a run.
    cards = _pick(wanted, best.cards if best else view.hand)
    return view.judge(Move(cards, as_set(cards).rank, as_run))[0]


def typed_cards(text: str, hand: Cards) -> Cards:
    """The cards of the hand that the text names, in the lowest suits where it names none."""
    return _pick(_wanted(text), hand)


def typed_rank(text: str) -> Rank:
    wanted = _wanted(text)
    if len(wanted) > 1:
        raise Mistake(phrase("typed.one-rank"))
    return wanted[0][0]


def _wanted(text: str) -> _Wanted:
    # The French for ace is "as", but in capitals that is the ace of spades, as moves are listed.
    own = from_own_language(folded(text))
    letters = (text.isupper() and _letters(text)) or _letters(own) or _letters(from_english(own))
    if not letters:
        raise Mistake(phrase("typed.no-move", text=quoted(text)))
    return [
        (Rank(RANK_LETTERS.index(rank) + 3), Suit(SUIT_LETTERS.index(suit)) if suit else None)
        for rank, suit in _CARD.findall(letters)
    ]


def _letters(text: str) -> str:
    """Empty unless the whole text is cards."""
    letters = _SEPARATORS.sub("", text.upper().replace("10", "T").translate(_SIGNS))
    return "" if _CARD.sub("", letters) else letters


def _fits(cards: Cards, wanted: _Wanted) -> bool:
    if len(cards) != len(wanted):
        return False
    named = Counter(pair for pair in wanted if pair[1] is not None)
    same_ranks = sorted(card.rank for card in cards) == sorted(rank for rank, _ in wanted)
    return same_ranks and named <= Counter((card.rank, card.suit) for card in cards)


def _pick(wanted: _Wanted, hand: Cards) -> Cards:
    left = list(hand)
    picked: dict[int, Card] = {}
    # Named suits choose first, so that "7 7c" does not spend the club on the first 7.
    for at, (rank, suit) in sorted(enumerate(wanted), key=lambda item: item[1][1] is None):
        card = next((it for it in left if it.rank is rank and suit in (None, it.suit)), None)
        if card is None:
            name = rank_name(rank) if suit is None else card_name(4 * rank + suit)
            is_spent = any(it.rank is rank and suit in (None, it.suit) for it in hand)
            key = "typed.no-other" if is_spent else "typed.not-held"
            raise Illegal("not-in-hand", phrase(key, card=name))
        left.remove(card)
        picked[at] = card
    return tuple(picked[at] for at in range(len(wanted)))
