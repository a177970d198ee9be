"""An option's value, checked, from what a user wrote."""

import unicodedata

from president.engine.cards import Rank
from president.engine.errors import Mistake, quoted, suggestion
from president.engine.option import RANK_WORDS, Option, Value
from president.engine.options import OPTIONS
from president.words import Phrase, phrase

TITLES = 5
LONGEST_TITLE = 16
FEWEST_RANKS = 2

_JOINERS = dict.fromkeys([0x200C, 0x200D])  # Unprintable, but part of Persian and of emoji.
_RANKS = {
    spelling: rank
    for word, rank in RANK_WORDS.items()
    for spelling in (word.lower(), str(rank).lower(), rank.name.lower(), f"{rank.spoken}s")
}
_FROM_TWO_UP = sorted(RANK_WORDS.items(), key=lambda it: it[1] is not Rank.TWO)


def plain(word: object) -> str:
    return str(word).strip().lower()


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def is_a_name(text: str, longest: int) -> bool:
    """Whether tidy text is short, can be seen, and holds nothing that a terminal would obey."""
    visible = any(unicodedata.category(it)[0] in "LNS" for it in text)
    return visible and len(text) <= longest and text.translate(_JOINERS).isprintable()


def checked(name: str, value: object) -> Value:
    if name not in OPTIONS:
        fix = suggestion(name, ["preset", *OPTIONS])
        raise Mistake(phrase("option.unknown", name=quoted(name), fix=fix))
    read = read_value(OPTIONS[name], value)
    if isinstance(read, Phrase):
        raise Mistake(phrase("option.bad-value", name=name, value=quoted(value), fix=read))
    return read


def read_value(option: Option, value: object) -> Value | Phrase:
    """The value as a rule set holds it, or else how to write one."""
    listed = tuple(value) if isinstance(value, list | tuple) else ()
    limits = {"low": option.low, "high": option.high}

    def in_range(number: object) -> bool:
        return type(number) is int and option.low <= number <= option.high

    match option.form:
        case "switch":
            return value if isinstance(value, bool) else phrase("write.switch")
        case "number" if isinstance(value, int) and in_range(value):
            return value
        case "number":
            return phrase("write.number", **limits)
        case "numbers" if len(listed) == TITLES and all(map(in_range, listed)):
            return listed
        case "numbers":
            return phrase("write.numbers", count=TITLES, **limits)
        case "rank":
            return _rank(option, value)
        case "ranks":
            return _ranks(value)
        case "titles" if not isinstance(value, str):
            return _titles(listed)
    word = plain(value).replace("_", "-")
    return word if word in option.choices else suggestion(word, option.choices)


def _rank(option: Option, value: object) -> Value | Phrase:
    if value is False or plain(value) == "off":
        return False
    rank = option.usual_rank if value is True else _RANKS.get(plain(value))
    return option.value_for(rank) if rank else phrase("write.rank")


def _ranks(value: object) -> Value | Phrase:
    ranks = {_RANKS.get(plain(it)) for it in value} if isinstance(value, list | tuple) else {None}
    if None in ranks or len(ranks) > len(RANK_WORDS) - FEWEST_RANKS:
        return phrase("write.ranks")
    return tuple(word for word, rank in _FROM_TWO_UP if rank in ranks)


def _titles(written: tuple[object, ...]) -> Value | Phrase:
    names = tuple(tidy(name) if isinstance(name, str) else "" for name in written)
    different = len({name.casefold() for name in names}) == len(names) == TITLES
    if different and all(is_a_name(name, LONGEST_TITLE) for name in names):
        return names
    return phrase("write.titles", count=LONGEST_TITLE)
