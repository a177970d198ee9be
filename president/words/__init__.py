"""Everything that is said to people. Logic gives a `Phrase`, and only a screen makes it text."""

from president.words.catalogue import languages
from president.words.choice import preferred_language
from president.words.phrase import Arg, Phrase, phrase
from president.words.speech import (
    N_,
    _,
    capitalised,
    english,
    in_a_row,
    language,
    listed,
    ngettext,
    pieces,
    say,
    speak,
    speaking,
    when,
)

__all__ = [
    "N_",
    "Arg",
    "Phrase",
    "_",
    "capitalised",
    "english",
    "in_a_row",
    "language",
    "languages",
    "listed",
    "ngettext",
    "phrase",
    "pieces",
    "preferred_language",
    "say",
    "speak",
    "speaking",
    "when",
]
