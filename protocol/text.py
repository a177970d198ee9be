"""Users' text, made safe to show in a terminal, a page or a log."""

import re
import unicodedata
from functools import lru_cache

from president.engine.errors import Mistake
from president.words import N_, _, phrase

LONGEST_NAME = 20
LONGEST_CHAT = 200

# Of a table's code: no vowels, so that it spells no word, and nothing that looks like a digit.
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 4
LONGEST_CODE = 20
# A standing table's code is any word but these, which name the page's own screens.
PAGE_WORDS = (
    "admin",
    "daily",
    "history",
    "leaderboard",
    "learn",
    "night",
    "nights",
    "person",
    "profile",
    "puzzles",
    "replay",
    "screen",
    "season",
    "solo",
)
FORMER_PLAYER = N_("Former player")

REACTIONS = (
    N_("Well played!"),
    N_("Ouch!"),
    N_("Ha!"),
    N_("Long live the President!"),
    N_("Oops."),
    N_("Good game."),
)

# Controls, lone surrogates, and what reorders or hides its neighbours. Other format characters
# spell words in many scripts, and tag characters spell flags such as Scotland's.
_UNSAFE = re.compile(
    r"(?P<flag>\U0001f3f4[\U000e0030-\U000e007a]{2,7}\U000e007f)"
    r"|[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u206f\ufff9-\ufffb"
    r"\U000e0000-\U000e007f]"
)
# Blanks that Unicode files as letters, symbols or marks: fillers and variation selectors.
_BLANK = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\U000e0100-\U000e01ef]"
)
_ASCII_ALIKE = str.maketrans("IL|O`", "1110'")


def harmless(text: str) -> str:
    """One line of plain text."""
    return _UNSAFE.sub(lambda found: found["flag"] or "\ufffd", " ".join(text.split()))


def _inked(text: str) -> str:
    """Without the characters that draw nothing."""
    shown = (char for char in _BLANK.sub("", text) if unicodedata.category(char) != "Cf")
    return " ".join("".join(shown).split())


@lru_cache(maxsize=4096)
def _prototype(char: str) -> str:
    """The same one of each family that Unicode lists as confusable."""
    from confusable_homoglyphs.confusables import confusables_data  # Large, and seldom needed.

    def alike(text: str) -> list[str]:
        return [it["c"] for it in confusables_data.get(text, ())]

    family = {char, *alike(char), *(far for near in alike(char) for far in alike(near))}
    return min(it for it in family if len(it) == 1)


def skeleton(name: str) -> str:
    """A key, equal for names that differ only in case, in blanks, or in lookalike letters."""
    capitals = unicodedata.normalize("NFKD", _inked(name)).upper()
    return "".join(it if it.isascii() else _prototype(it) for it in capitals).translate(
        _ASCII_ALIKE
    )


class BadName(Mistake):
    code = "bad-name"


def checked_name(typed: str) -> str:
    name = harmless(typed)
    visible = any(unicodedata.category(char)[0] in "LNPS" for char in _inked(name))
    if len(name) > LONGEST_NAME or not visible:
        raise BadName(_("A name has 1 to {most} characters.", most=LONGEST_NAME))
    return name


class BadLine(Mistake):
    code = "bad-chat"


def checked_line(typed: str) -> str:
    text = harmless(typed)
    if not 0 < len(text) <= LONGEST_CHAT:
        raise BadLine(phrase("refused.bad-chat", most=LONGEST_CHAT))
    return text


def is_code(word: str) -> bool:
    """Whether a standing table can go by it."""
    return word.isalnum() and 1 < len(word) <= LONGEST_CODE and word.lower() not in PAGE_WORDS
