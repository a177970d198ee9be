"""Finds the messages that are marked in the source."""

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from babel.messages.extract import extract_from_file

_KEYWORDS = {"_": (1,), "N_": (1,), "pieces": (1,), "ngettext": (1, 2)}
_METHODS = {".py": "python", ".js": "javascript"}


def page_messages() -> Iterator[tuple[str, str | None]]:
    for path in sorted(Path(str(files("president.client.web"))).rglob("*.js")):
        yield from marked_in(path)


def marked_in(path: Path) -> Iterator[tuple[str, str | None]]:
    """Each message, with its plural if it has one."""
    options = {"jsx": False, "parse_template_string": True}
    for _, message, _, _ in extract_from_file(_METHODS[path.suffix], path, _KEYWORDS, (), options):
        yield (message, None) if isinstance(message, str) else (message[0], message[1])
