"""Users' text, made safe to show in a terminal, a page or a log."""

import unicodedata

from president.engine.errors import Mistake

LONGEST_NAME = 20
LONGEST_CHAT = 200

# Of a table's code: no vowels, so that it spells no word, and nothing that looks like a digit.
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 4

REACTIONS = ("Well played!", "Ouch!", "Ha!", "Long live the President!", "Oops.", "Good game.")

# Controls, format characters such as right-to-left overrides, and lone surrogates.
_UNSAFE = {"Cc", "Cf", "Cs"}
_JOINER = "\u200d"  # Holds emoji together, and spells words in some scripts.


def harmless(text: str) -> str:
    """One line of plain text."""
    line = " ".join(text.split())
    if line.isprintable():
        return line
    return "".join(
        "\ufffd" if unicodedata.category(char) in _UNSAFE and char != _JOINER else char
        for char in line
    )


class BadName(Mistake):
    code = "bad-name"


def checked_name(typed: str) -> str:
    name = harmless(typed)
    if len(name) > LONGEST_NAME or not name.strip(_JOINER):
        raise BadName(f"A name has 1 to {LONGEST_NAME} characters.")
    return name
