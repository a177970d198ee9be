"""Which language the person at this machine reads."""

import locale
import os
import re
import sys
from collections.abc import Mapping

from president.words.catalogue import ENGLISH, PSEUDO, codes

LOCALE_NAMES = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"  # As gettext reads them.


def preferred_language(setting: str = "") -> str:
    """The first that we have of `PRESIDENT_LANG`, the player's setting, and the system's."""
    return nearest_language(os.environ.get("PRESIDENT_LANG", ""), setting, *_system_languages())


def nearest_language(*wishes: str) -> str:
    """Each wish is written like `fr`, `fr-CA` or `fr_FR.UTF-8`."""
    return next(filter(None, map(_nearest, wishes)), ENGLISH)


def _nearest(wish: str) -> str | None:
    """The wished region's, else the plain language, else another region's. speech.js agrees."""
    wished = _subtags(wish)

    def distance(code: str) -> tuple[int, int]:
        subtags = _subtags(code)
        return sum(it not in wished for it in subtags), -len(subtags)

    akin = [code for code in (*codes(), PSEUDO) if _subtags(code)[0] == wished[0]]
    return min(akin, key=distance, default=None)


def _subtags(code: str) -> list[str]:
    return re.split("[-_.@]", code.strip().lower())


def locale_languages(environment: Mapping[str, str]) -> list[str]:
    return next((it.split(":") for it in map(environment.get, LOCALE_NAMES) if it), [])


def _system_languages() -> list[str]:
    if named := locale_languages(os.environ):
        return named
    if sys.platform == "win32":
        from ctypes import windll

        return [locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []
