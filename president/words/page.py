"""The files from which the web page takes its words: one for each language."""

from collections.abc import Callable
from functools import partial

import msgspec

from president.words.catalogue import ENGLISH, PSEUDO, catalogue, codes, languages
from president.words.choice import nearest_language
from president.words.extraction import page_messages
from president.words.sentences import SENTENCES
from president.words.speech import english_forms


def language_files() -> dict[str, Callable[[], bytes]]:
    """What makes each file, by its path in the page's folder."""
    plain = (code.partition("_")[0] for code in codes())  # All that too-old.js can ask for.
    made = {
        f"/languages/{code}.json": partial(_words, nearest_language(code))
        for code in (*codes(), *plain, PSEUDO)
    }
    return {"/languages.js": _list_of_languages, **made}


def _list_of_languages() -> bytes:
    return b"export const LANGUAGES = %b;" % msgspec.json.encode(languages())


def _words(code: str) -> bytes:
    """Every phrase, and of the screens' own sentences only those of the page."""
    book = catalogue(code)
    marked = () if code == ENGLISH else page_messages()  # The page's source is its English.
    return msgspec.json.encode(
        {
            "locale": book.locale.replace("_", "-"),
            # The page may not run a formula, and every language's plurals repeat by the hundred.
            "plurals": "".join(str(book.plural(count)) for count in range(200)),
            "phrases": {key: book.forms(*english_forms(key)) for key in SENTENCES},
            "sentences": {it.one: book.forms(it.one, it.many) for it in marked},
        }
    )
