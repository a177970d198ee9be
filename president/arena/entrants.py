"""From what the user named to the bots that play."""

import glob
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from president.arena.archives import is_archive
from president.arena.exports import uploads_in
from president.arena.logs import output_for
from president.arena.staging import Staging
from president.arena.submissions import submissions_among, submissions_in
from president.engine.errors import Mistake, quoted
from president.protocol.text import harmless
from president.runners.loader import Unloadable, checked
from president.runners.source import EXEC, Source, contents, folder_source, is_folder, source_of


class Entrant(NamedTuple):
    source: Source
    error: str | None = None  # Why it cannot play.
    warnings: Sequence[str] = ()

    @property
    def name(self) -> str:
        return self.source.name


def entrants_from(bots: Sequence[str], staging: Staging) -> tuple[list[Entrant], bool]:
    """Each with a name of its own, and whether any came from a class."""
    entrants, has_class = [], False
    bots = [match for given in bots for match in _expanded(given)]
    for given in bots:
        path = Path(given)
        if not (is_folder(given) or is_archive(path)):
            entrants.append(Entrant(source_of(given)))
            continue
        folder = path if path.is_dir() else _unwrapped(staging.unpacked(path))
        students = _class_in(folder, len(bots) == 1, staging)
        has_class = has_class or bool(students)
        entrants += students or [_submitted(folder, _name_of(path))]
    named = [
        Entrant(it.source._replace(name=name), it.error and harmless(staging.readable(it.error)))
        for it, name in zip(entrants, _names([it.source for it in entrants]), strict=True)
    ]
    return named, has_class


def loaded(entrant: Entrant, logs: Path | None) -> Entrant:
    """With what loading it once shows."""
    if entrant.error:
        return entrant
    try:
        source, warnings = checked(entrant.source, output_for(logs, entrant.name))
    except Unloadable as refusal:
        return entrant._replace(error=refusal.cause)
    return Entrant(source, None, warnings)


def _expanded(given: str) -> list[str]:
    """Windows' shells leave wildcards to the program."""
    if given.startswith(EXEC) or not {"*", "?"} & set(given) or os.path.lexists(given):
        return [given]
    pattern = os.path.expanduser(given).replace("[", "[[]")  # noqa: PTH111
    if matches := sorted(glob.glob(pattern)):  # noqa: PTH207  # Its patterns may be absolute.
        return matches
    raise Mistake(f"Nothing matches {quoted(given)}; check the folder and the spelling.")


def _unwrapped(folder: Path) -> Path:
    """An archive often holds one folder, which holds the rest."""
    while len(paths := contents(folder)) == 1 and paths[0].is_dir() and not paths[0].is_symlink():
        folder = paths[0]
    return folder


def _class_in(folder: Path, alone: bool, staging: Staging) -> list[Entrant]:
    """Empty for one student's own folder."""
    uploads, others = uploads_in(contents(_unwrapped(folder)))
    if not uploads:
        return [_submitted(path, _name_of(path)) for path in submissions_in(folder, alone)]
    students = [_submitted(it.folder, it.name, it.error) for it in staging.gathered(uploads)]
    return students + [_submitted(path, _name_of(path)) for path in submissions_among(others)]


def _name_of(path: Path) -> str:
    return path.absolute().name if path.is_dir() else path.stem


def _submitted(path: Path, name: str, trouble: str | None = None) -> Entrant:
    try:
        source = folder_source(path) if path.is_dir() else source_of(str(path))
    except Mistake as mistake:
        return Entrant(Source(name, str(path)), trouble or str(mistake))
    return Entrant(source._replace(name=name))


def _names(sources: list[Source]) -> Iterator[str]:
    """Files of one name go by their folders, and any others that are alike are numbered."""
    folders: defaultdict[str, set[Path | None]] = defaultdict(set)
    for source in sources:
        if source.file:
            folders[source.name].add(source.folder)
    taken = set()
    for source in sources:
        by_folder = len(folders[source.name]) > 1 and source.label != source.name
        stem = harmless(source.folder.name if by_folder and source.folder else source.name)
        names = (stem if copy == 1 else f"{stem} {copy}" for copy in count(1))
        # Regardless of case, since a name is also a log's.
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        yield name
