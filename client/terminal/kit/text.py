"""Styled text, measured in terminal columns. Whatever is shown goes through `safe`."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from wcwidth import wcwidth

from president.engine.errors import Mistake
from president.protocol.text import harmless
from president.words import say

Span = tuple[str, str]  # The names of a theme's inks, and the text to write in them.
Line = list[Span]
Text = str | Line

# One column for one column, so that a layout holds either way.
TO_ASCII = str.maketrans(
    "♣♦♥♠★♛♚♞▸◂▲▼←→↑↓·…×✓✗●○─│╭╮╰╯━█▀▄▮░▒▓◆◇✦›–—’“”«»",
    'cdhs*^$&><^v<>^v-~x+x*o-|++++=###|.:%#o+>--\'""<>',
)
# Terminals disagree about the width of what these two join or restyle.
_WITHOUT_JOINERS = {0x200D: None, 0xFE0F: None}


def safe(text: str) -> str:
    """`harmless`, but keeping the spaces that line text up."""
    if not text.isprintable():
        text = " ".join(map(harmless, text.split(" ")))
    return text.translate(_WITHOUT_JOINERS)


def whole_characters(text: str) -> str:
    """Joins the halves of UTF-16, and replaces one that has no other."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def spans(text: Text, ink: str = "") -> Line:
    if isinstance(text, str):
        return [(ink, text)]
    return [(f"{ink} {own}", words) for own, words in text] if ink else text


def styled(pieces: Iterable[Text]) -> Line:
    """One line, of what `words.pieces` gives."""
    return [span for piece in pieces for span in spans(piece)]


def explained(mistake: Mistake) -> str:
    return say(mistake.phrase, str(mistake))


def unstyled(text: Text) -> str:
    return "".join(words for _, words in spans(text))


@lru_cache(maxsize=4096)
def _columns(text: str) -> int:
    return sum(map(wcwidth, safe(text)))


def width(text: Text) -> int:
    return sum(_columns(words) for _, words in spans(text))


def _fitting(text: str, room: int) -> int:
    """How many characters fit."""
    for at, char in enumerate(text):
        room -= _columns(char)
        if room < 0:
            return at
    return len(text)


def shortened(name: str, room: int) -> str:
    """Cut in the middle, since names that start alike, as "Guest 12" does, differ at the end."""
    if _columns(name) <= room:
        return name
    end = name[len(name) - _fitting(name[::-1], (room - 1) // 2) :]
    return name[: _fitting(name, room - 1 - _columns(end))] + "…" * (room > 0) + end


def clip(text: Text, room: int) -> Line:
    """At most `room` columns, ending in an ellipsis if any were cut."""
    if width(text) <= room:
        return spans(text)
    kept: Line = []
    for ink, words in spans(text) if room > 0 else ():
        if _columns(words) >= room:
            return [*kept, (ink, words[: _fitting(words, room - 1)] + "…")]
        kept.append((ink, words))
        room -= _columns(words)
    return kept


def pad(text: Text, room: int, ink: str = "") -> Line:
    """Exactly `room` columns."""
    line = clip(spans(text, ink), room)
    return [*line, ("", " " * (room - width(line)))]


def joined(parts: Iterable[Text], separator: Text = " ") -> Line:
    line: Line = []
    for part in parts:
        if part:
            line += spans(separator) + spans(part) if line else spans(part)
    return line


def wrap(text: Text, room: int, indent: int = 0) -> list[Line]:
    """Breaks at spaces where it can. Lines after the first are indented."""
    if width(text) <= room or room < indent + 2:
        return [spans(text)]
    lines: list[Line] = [[]]
    left = room
    for ink, words in spans(text):
        for word in re.findall(" +|[^ ]+", words):
            while _columns(word) > left and not word.isspace():
                cut = _fitting(word, left) if _columns(word) > room - indent else 0
                lines[-1].append((ink, word[:cut]))
                lines.append([("", " " * indent)])
                word, left = word[cut:], room - indent
            word = word[: max(left, 0)] if word.isspace() else word
            lines[-1].append((ink, word))
            left -= _columns(word)
    return lines


def wrap_all(texts: Iterable[Text], room: int, indent: int = 0) -> list[Line]:
    return [line for text in texts for line in wrap(text, room, indent)]


def flowed(parts: Iterable[Text], room: int) -> list[Line]:
    """Side by side, in as many lines as it takes. Only a part wider than the room is broken."""
    lines: list[Line] = []
    for part in parts:
        if lines and width(longer := joined([lines[-1], part], "  ")) <= room:
            lines[-1] = longer
        else:
            lines += wrap(part, room)
    return lines


def columns(rows: Sequence[Sequence[Text]], left: int = 1, room: float = math.inf) -> list[Line]:
    """A table. The first `left` columns are aligned left, and the rest right.

    The last of those on the left gives way to keep it within `room`.
    """
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    if (excess := sum(widths) + 2 * (len(widths) - 1) - room) > 0:
        widths[left - 1] = max(1, widths[left - 1] - int(excess))

    def cell(at: int, text: Text) -> Line:
        gap = ("", " " * (widths[at] - width(text)))
        return pad(text, widths[at]) if at < left else [gap, *spans(text)]

    return [joined((cell(*it) for it in enumerate(row)), "  ") for row in rows]
