"""Cards in words and in each language's letters, turned into the letters that records use.

The words are the catalogue's own, so whatever the game calls some cards can be typed back.
"""

import re
import unicodedata
from functools import cache

from president.engine.cards import PACK, RANK_LETTERS, Rank, Suit
from president.words import _, language, say, speaking
from president.words.names import (
    card_name,
    number_name,
    rank_name,
    ranks_name,
    set_name,
    suit_name,
)

_COURT = "jqka"
_LARGEST_SET = 8
_NUMBERED = {2: Rank.TWO} | {it.value: it for it in Rank if it <= Rank.TEN}


def folded(text: str) -> str:
    """Without the case, accents and widths in which keyboards differ."""
    plain = (it for it in unicodedata.normalize("NFKD", text) if not unicodedata.combining(it))
    return " ".join("".join(plain).lower().replace("’", "'").split())


def from_english(text: str) -> str:
    """`text` is folded, as is the result."""
    return _replaced(text, _english_words())


def from_own_language(text: str) -> str:
    """A letter after one of ours is a suit if it can be: to the French too, `7d` is a diamond."""
    theirs = folded(_("the letters for jack, queen, king and ace|J Q K A")).split()
    letters = {own: ours for own, ours in zip(theirs, _COURT, strict=False) if own not in _COURT}

    def translated(found: re.Match[str]) -> str:
        word = found[0]
        if set(word) - {*letters, *"10", *RANK_LETTERS.lower(), *"cdhs"}:
            return word
        return "".join(
            it if it in "cdhs" and before in f"0{RANK_LETTERS.lower()}" else letters.get(it, it)
            for before, it in zip(f" {word}", word, strict=False)
        )

    return _replaced(re.sub(r"[\w*]+", translated, text), _own_words(language()))


def _replaced(text: str, words: dict[str, str]) -> str:
    if not words:
        return text
    longest_first = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return re.sub(f"(?<![a-z0-9])({longest_first})(?![a-z0-9])", lambda it: words[it[0]], text)


@cache
def _own_words(code: str) -> dict[str, str]:
    words = {word: it for word, it in _named(code).items() if word not in _named("en")}
    return {word.replace(" ", "-"): it for word, it in words.items()} | words  # As in Pik-7.


@cache
def _english_words() -> dict[str, str]:
    words = {"and": "", "of": "", "deuce": "2"} | _named("en")
    with speaking("en"):
        counts = {say(number_name(number)): number for number in _NUMBERED}
        plurals = {say(ranks_name(rank)): str(rank).lower() for rank in Rank}
    plurals |= {f"{word}{'es' if word == 'six' else 's'}": words[word] for word in counts}
    plurals |= {f"{word[:-1]}'s": it for word, it in plurals.items() if word[0].isdigit()}
    counts |= {str(count): count for count in counts.values()}
    counts |= dict.fromkeys(("pair", "pair of", "a pair of"), 2)
    sets = {f"{word} {of}": it * n for word, n in counts.items() for of, it in plurals.items()}
    return words | sets


@cache
def _named(code: str) -> dict[str, str]:
    names = [(suit_name(suit), str(suit)) for suit in Suit]
    names += [(card_name(card), str(card)) for card in PACK]
    for number, rank in _NUMBERED.items():
        word = number_name(number)
        names.append((word, str(rank)))
        names += [(card_name(card, word), str(card)) for card in PACK if card.rank is rank]
    for rank in Rank:
        names += [(set_name(rank, n), str(rank) * n) for n in range(_LARGEST_SET, 0, -1)]
        names.append((rank_name(rank), str(rank)))
    with speaking(code):
        return {folded(say(name)): letters.lower() for name, letters in names}
