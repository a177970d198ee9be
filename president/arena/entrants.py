"""From what the user named to the bots that play."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from president.arena.logs import output_for
from president.arena.submissions import submissions_in
from president.engine.errors import Mistake
from president.protocol.text import harmless
from president.runners.loader import Unloadable, checked
from president.runners.source import Source, folder_source, is_folder, source_of


class Entrant(NamedTuple):
    source: Source
    error: str | None = None  # Why it cannot play.
    warnings: Sequence[str] = ()

    @property
    def name(self) -> str:
        return self.source.name


def entrants_from(bots: Sequence[str]) -> tuple[list[Entrant], bool]:
    """Each with a name of its own, and whether any came from a class's folder."""
    entrants, has_class = [], False
    for given in bots:
        if is_folder(given) and (submissions := submissions_in(Path(given), len(bots) == 1)):
            entrants += [_submitted(path) for path in submissions]
            has_class = True
        elif is_folder(given):
            entrants.append(_submitted(Path(given)))
        else:
            entrants.append(Entrant(source_of(given)))
    named = [
        entrant._replace(source=entrant.source._replace(name=name))
        for entrant, name in zip(entrants, _names([it.source for it in entrants]), strict=True)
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


def _submitted(path: Path) -> Entrant:
    try:
        return Entrant(folder_source(path) if path.is_dir() else source_of(str(path)))
    except Mistake as mistake:
        name = path.absolute().name if path.is_dir() else path.stem
        return Entrant(Source(name, str(path)), harmless(str(mistake)))


def _names(sources: list[Source]) -> Iterator[str]:
    """Files of one name go by their folders, and any others that are alike are numbered."""
    folders: defaultdict[str, set[Path | None]] = defaultdict(set)
    for source in sources:
        if source.file:
            folders[source.name].add(source.folder)
    taken = set()
    for source in sources:
        by_folder = source.file and len(folders[source.name]) > 1
        stem = harmless(source.folder.name if by_folder and source.folder else source.name)
        names = (stem if copy == 1 else f"{stem} {copy}" for copy in count(1))
        # Regardless of case, since a name is also a log's.
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        yield name
