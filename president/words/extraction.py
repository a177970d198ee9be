"""Finds the messages that are marked in the source."""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from president.words.sentences import SENTENCES
from president.words.speech import english_forms

_SENTENCES_TAKEN = {"_": 1, "N_": 1, "pieces": 1, "ngettext": 2}
_PACKAGES = ("engine", "protocol", "presentation", "server", "bots", "runners", "client", "cli")
# The page also shows the constants of the protocol, the lessons and the skins.
_ON_PAGE = ("client/web/", "protocol/", "presentation/lessons", "presentation/skins")
_STRING = r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_CALL = re.compile(rf"\b(?:(?:_|N_|pieces)\(\s*{_STRING}|ngettext\(\s*{_STRING},\s*{_STRING})")


class Marked(NamedTuple):
    one: str
    many: str | None
    source: str


def sources(packages: Iterable[str] = _PACKAGES) -> Iterator[tuple[str, Path]]:
    """Each file that may speak, by its name within the package."""
    for package in packages:
        root = Path(str(files(f"president.{package}")))
        for path in sorted([*root.rglob("*.py"), *root.rglob("*.js")]):
            yield f"{package}/{path.relative_to(root).as_posix()}", path


def all_messages() -> Iterator[Marked]:
    yield from (Marked(*english_forms(key), "words/sentences") for key in SENTENCES)
    for name, path in sources():
        yield from _marked_in(name, path)


@cache
def page_messages() -> tuple[Marked, ...]:
    """From the source, because a translator's tools may drop a `.po` file's `#:` comments."""
    found = sources(dict.fromkeys(it.partition("/")[0] for it in _ON_PAGE))
    return tuple(
        it for name, path in found if name.startswith(_ON_PAGE) for it in _marked_in(name, path)
    )


def _marked_in(name: str, path: Path) -> Iterator[Marked]:
    """Babel's own readers are not used, since they trip over calls among another's arguments."""
    source = path.read_text("utf-8")
    found = _in_python(source) if path.suffix == ".py" else _in_javascript(source)
    return (Marked(one, many[0] if many else None, name) for one, *many in found)


def _in_python(source: str) -> Iterator[list[str]]:
    if "president.words" not in source:  # Parsing is slow, and a page may be waiting.
        return
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda it: (it.lineno, it.col_offset)):
        wanted = _SENTENCES_TAKEN.get(getattr(call.func, "id", ""), 0)
        if texts := [str(it.value) for it in call.args[:wanted] if isinstance(it, ast.Constant)]:
            yield texts


def _in_javascript(source: str) -> Iterator[list[str]]:
    for literals in _CALL.findall(source):
        yield [ast.literal_eval(it) for it in literals if it]
