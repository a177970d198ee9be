"""Which language the person at this machine reads."""

import locale
import os
import re
import sys

from president.words.catalogue import ENGLISH, PSEUDO, codes


def preferred_language(setting: str = "") -> str:
    """The first that we have of `PRESIDENT_LANG`, the player's setting, and the system's."""
    return nearest_language(os.environ.get("PRESIDENT_LANG", ""), setting, *_system_languages())


def nearest_language(*wishes: str) -> str:
    """Each wish is written like `fr`, `fr-CA` or `fr_FR.UTF-8`."""
    wished = (re.split("[-_.@]", wish.strip().lower())[0] for wish in wishes)
    return next((code for code in wished if code in (*codes(), PSEUDO)), ENGLISH)


def _system_languages() -> list[str]:
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):  # As gettext reads them.
        if value := os.environ.get(name):
            return value.split(":")
    if sys.platform == "win32":
        from ctypes import windll

        return [locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []
