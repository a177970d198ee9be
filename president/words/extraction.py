"""Finds the messages that are marked in the source."""

import re
from ast import literal_eval
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from babel.messages.extract import extract_from_file

from president.words.catalogue import is_for_page
from president.words.sentences import SENTENCES
from president.words.speech import english_forms

_KEYWORDS = {"_": (1,), "N_": (1,), "pieces": (1,), "ngettext": (1, 2)}
_PACKAGES = ("engine", "protocol", "server", "bots", "client", "cli")
_STRING = r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_CALL = re.compile(rf"\b(?:(?:_|N_|pieces)\(\s*{_STRING}|ngettext\(\s*{_STRING},\s*{_STRING})")


class Marked(NamedTuple):
    one: str
    many: str | None
    source: str


def sources() -> Iterator[tuple[str, Path]]:
    """Each file that may speak, by its name within the package."""
    for package in _PACKAGES:
        root = Path(str(files(f"president.{package}")))
        for path in sorted([*root.rglob("*.py"), *root.rglob("*.js")]):
            yield f"{package}/{path.relative_to(root).as_posix()}", path


def all_messages() -> Iterator[Marked]:
    yield from (Marked(*english_forms(key), "words/sentences") for key in SENTENCES)
    for name, path in sources():
        yield from _marked_in(name, path)


def page_messages() -> Iterator[Marked]:
    for name, path in sources():
        if is_for_page(name):
            yield from _marked_in(name, path)


def _marked_in(name: str, path: Path) -> Iterator[Marked]:
    if path.suffix == ".py":
        for _line, message, *_rest in extract_from_file("python", path, _KEYWORDS):
            one, many = (message, None) if isinstance(message, str) else message
            yield Marked(one, many, name)
        return
    # Babel's own reader of JavaScript misses a call that is among another's arguments.
    for alone, one, many in _CALL.findall(path.read_text("utf-8")):
        yield Marked(literal_eval(alone or one), literal_eval(many) if many else None, name)
