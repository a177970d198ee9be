"""Who is in a class's folder."""

import re
from pathlib import Path

from president.folders import read_at_most
from president.runners.source import (
    ENTRY_NAMES,
    MAX_SOURCE_BYTES,
    contents,
    defines_play,
    how_to_enter,
    is_python,
)

_IMPORT = re.compile(rb"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([^#\r\n]+))", re.MULTILINE)


def submissions_in(folder: Path, alone: bool) -> list[Path]:
    """Each student's folder or file, even if it is no good. Empty for one student's own folder.

    A folder that is named `alone` must be a class, even if one student called a file `bot.py`.
    """
    paths = contents(folder)
    if not alone and any(path.name.lower() in ENTRY_NAMES for path in paths):
        return []
    found = submissions_among(paths)
    bots = [path for path in found if not is_python(path) or defines_play(path)]
    return found if alone or len(bots) > 1 else []


def submissions_among(paths: list[Path]) -> list[Path]:
    imported = {name for file in filter(is_python, paths) for name in _imports(file)}
    return [path for path in paths if _is_submission(path, imported)]


def _is_submission(path: Path, imported: set[str]) -> bool:
    if path.is_dir():
        return path.name not in imported
    if is_python(path):
        return path.stem not in imported or defines_play(path)
    return bool(how_to_enter(path))


def _imports(file: Path) -> set[str]:
    """By pattern, since a file with a syntax error has helpers too."""
    lines = _IMPORT.findall(read_at_most(file, MAX_SOURCE_BYTES))
    words = b" ".join(part for line in lines for part in line).decode(errors="replace")
    return set(re.findall(r"\w+", words)) - {file.stem}
