"""Each language's translations, read straight from its `.po` file, so that nothing is compiled.

A message goes by its English. A short word that could be misread takes a context, as in
"verb|Play", and the context of a phrase's sentence is its key.

Babel is imported only where it is used, because a start in English should not wait for it.
"""

import gettext
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "languages"
ENGLISH, PSEUDO = "en", "pseudo"
PLACEHOLDER = re.compile(r"\{(\w+)(?::(or|capital))?\}")

_CONTEXT = re.compile(r"([\w ,.-]+)\|(?=\S)")
_WIDE = {letter: letter + 0xFEE0 for letter in b"aeiouAEIOU"}
_ODD = str.maketrans(
    "bcdfghjklmnpqrstvwxyzBCDFGHJKLMNPQRSTVWXYZ", "ƀçðƒĝĥĵķļɱñƥɋŕšţṽŵẋýžƁÇÐƑĜĤĴĶĻṀÑƤɊŔŠŢṼŴẊÝŽ"
)


def context_and_text(message: str) -> tuple[str | None, str]:
    found = _CONTEXT.match(message)
    return (found[1], message[found.end() :]) if found else (None, message)


def in_context(context: str | None, text: str) -> str:
    return f"{context}|{text}" if context else text


@dataclass(frozen=True)
class Catalogue:
    """With no translations, it is English."""

    locale: str = "en_GB"
    plural: Callable[[int], int] = lambda count: int(count != 1)
    translations: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def forms(self, one: str, many: str | None = None) -> tuple[str, ...]:
        """The sentence, or one for each of the language's plurals."""
        if one in self.translations:
            return self.translations[one]
        return tuple(context_and_text(it)[1] for it in (one, many) if it is not None)

    def sentence(self, one: str, many: str | None = None, count: int = 1) -> str:
        forms = self.forms(one, many)
        return forms[min(self.plural(count), len(forms) - 1)]


class _Pseudo(Catalogue):
    """English with no English letter left, and a third wider, through double-width vowels."""

    def forms(self, one: str, many: str | None = None) -> tuple[str, ...]:
        return tuple(
            re.sub(r"\{.*?\}|(\w+)", _disguised, form) for form in super().forms(one, many)
        )


def _disguised(found: re.Match[str]) -> str:
    return found[1].translate(_WIDE | _ODD) if found[1] else found[0]


@cache
def codes() -> tuple[str, ...]:
    return ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po"))


def languages() -> dict[str, str]:
    """Each language's own name for itself, by its code."""
    from babel import Locale

    return {code: str(Locale.parse(code).display_name).title() for code in codes()}


@cache
def catalogue(code: str) -> Catalogue:
    if code == ENGLISH:
        return Catalogue()
    if code == PSEUDO:
        return _Pseudo("el")  # Greek, so that lists and dates are not English either.
    from babel.messages.pofile import read_po

    with (FOLDER / f"{code}.po").open("rb") as file:
        messages = read_po(file)
    translations = {}
    for it in messages:
        text = it.id if isinstance(it.id, str) else it.id[0]
        forms = (it.string,) if isinstance(it.string, str) else tuple(it.string or [""])
        if text and all(forms) and not it.fuzzy:
            translations[in_context(it.context, text)] = forms
    return Catalogue(code, gettext.c2py(messages.plural_expr), translations)
