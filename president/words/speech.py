"""Turns phrases and marked sentences into text."""

from collections.abc import Mapping

from president.words.phrase import Arg, Phrase
from president.words.sentences import SENTENCES


def _(sentence: str, /, **args: Arg) -> str:
    """A screen's own sentence, with `{name}` placeholders."""
    return _filled(sentence, args)


def ngettext(one: str, many: str, count: int, /, **args: Arg) -> str:
    return _filled(one if count == 1 else many, {"count": count, **args})


def N_(sentence: str) -> str:
    """Marks a sentence for the catalogue where it is written, to be given to `_` later."""
    return sentence


def english(phrase: Phrase) -> str:
    """For logs, and for the `message` that bot authors read."""
    sentence = SENTENCES[phrase.key]
    if not isinstance(sentence, str):
        sentence = sentence[phrase.args["count"] != 1]
    return _filled(sentence, phrase.args)


def say(phrase: Phrase) -> str:
    """In the reader's language."""
    return english(phrase)


def _filled(sentence: str, args: Mapping[str, Arg]) -> str:
    return sentence.format_map({name: _text(value) for name, value in args.items()})


def _text(value: Arg) -> str:
    if isinstance(value, Phrase):
        return english(value)
    if isinstance(value, list):
        *most, last = map(_text, value or [""])
        return f"{', '.join(most)} and {last}" if most else last
    return str(value)
