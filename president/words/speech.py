"""Turns phrases and marked sentences into text. client/web/speech.js is its twin.

A placeholder is `{name}`. `{name:or}` joins a list with "or", and `{name:capital}` starts a
sentence with a word that has no capital of its own.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from president.words.catalogue import ENGLISH, PLACEHOLDER, Catalogue, catalogue, in_context
from president.words.choice import nearest_language
from president.words.phrase import Arg, Phrase
from president.words.sentences import SENTENCES

_Thing = TypeVar("_Thing")


@dataclass
class _Reader:
    language: str


_USER = _Reader(ENGLISH)
_reader = ContextVar("reader", default=_USER)


def speak(code: str) -> None:
    """Changes the language of the `speaking` block that this is in, or else the program's."""
    _reader.get().language = nearest_language(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Sets the language for one block, and for the tasks that are started in it."""
    before = _reader.set(_Reader(nearest_language(code)))
    try:
        yield
    finally:
        _reader.reset(before)


def language() -> str:
    return _reader.get().language


def _(sentence: str, /, **args: Arg) -> str:
    """A screen's own sentence, with `{name}` placeholders."""
    return _filled(_catalogue().sentence(sentence), args)


def ngettext(one: str, many: str, count: int, /, **args: Arg) -> str:
    return _filled(_catalogue().sentence(one, many, count), {"count": count, **args})


def N_(sentence: str) -> str:
    """Marks a sentence for the catalogue where it is written, to be given to `_` later."""
    return sentence


def say(phrase: Phrase | None, otherwise: str | None = None) -> str:
    """In the reader's language. `otherwise` stands in for what another version may have sent."""
    try:
        return _filled(_sentence_of(phrase), phrase.args) if phrase else otherwise or ""
    except KeyError:
        if otherwise is None:
            raise
        return otherwise


def english(phrase: Phrase) -> str:
    """For logs, and for the `message` that bot authors read."""
    with speaking(ENGLISH):
        return say(phrase)


def pieces(sentence: str | Phrase, /, **things: _Thing) -> list[str | _Thing]:
    """A sentence in pieces, with `things` such as styled text standing as they are."""
    if isinstance(sentence, Phrase):
        return _pieces(_sentence_of(sentence), sentence.args, things)
    return _pieces(_catalogue().sentence(sentence), {}, things)


def listed(items: Iterable[Arg], alternatives: bool = False) -> str:
    """Joined with "and", or as `alternatives` with "or"."""
    from babel.lists import format_list

    texts = [_text(it) for it in items]
    return format_list(texts, "or" if alternatives else "standard", _catalogue().locale)


def in_a_row(*sentences: str) -> str:
    """Without the empty ones. A wide full stop brings its own space."""
    return " ".join(filter(None, sentences)).replace("。 ", "。")


def capitalised(text: str) -> str:
    """For a name such as "two 7s" where it stands alone."""
    return text[:1].upper() + text[1:]


def when(seconds: float) -> str:
    """The local date and time, from seconds since 1970."""
    from babel.dates import format_date, format_time

    moment, locale = datetime.fromtimestamp(seconds), _catalogue().locale
    return f"{format_date(moment, 'medium', locale)} {format_time(moment, 'short', locale=locale)}"


def english_forms(key: str) -> tuple[str, str | None]:
    """A phrase's message in the catalogue, and its plural if it has one."""
    sentence = SENTENCES[key]
    one, many = (sentence, None) if isinstance(sentence, str) else sentence
    return in_context(key, one), many


def _catalogue() -> Catalogue:
    return catalogue(language())


def _sentence_of(phrase: Phrase) -> str:
    count = phrase.args.get("count")
    return _catalogue().sentence(*english_forms(phrase.key), count if isinstance(count, int) else 1)


def _filled(sentence: str, args: Mapping[str, Arg]) -> str:
    return "".join(_pieces(sentence, args, {}))


def _pieces(
    sentence: str, args: Mapping[str, Arg], things: Mapping[str, _Thing]
) -> list[str | _Thing]:
    first, *rest = PLACEHOLDER.split(sentence)
    found: list[str | _Thing] = [first]
    for name, style, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        found += things[name] if name in things else _text(args[name], style), after
    return [it for it in found if it != ""]


def _text(value: Arg, style: str | None = None) -> str:
    if isinstance(value, list):
        text = listed(value, style == "or")
    else:
        text = say(value) if isinstance(value, Phrase) else str(value)
    return capitalised(text) if style == "capital" else text
