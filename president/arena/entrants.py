"""From what the user named to the bots that play."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from president.bots import LEVELS
from president.client.bots.loader import open_bot
from president.engine.errors import Mistake
from president.protocol.text import harmless


class Entrant(NamedTuple):
    name: str
    source: str


def is_folder(source: str) -> bool:
    return bool(source) and source.lower() not in LEVELS and Path(source).is_dir()


def entrants_from(sources: Iterable[str], left_out: Callable[[Mistake], None]) -> list[Entrant]:
    """Checks that each bot loads. In a folder, one that does not goes to `left_out`."""
    entrants: dict[str, Entrant] = {}
    for source in _loadable(sources, left_out):
        stem = harmless(Path(source).stem)
        names = (stem if copy == 1 else f"{stem} {copy}" for copy in count(1))
        name = next(name for name in names if name not in entrants)
        entrants[name] = Entrant(name, source)
    return list(entrants.values())


def _loadable(sources: Iterable[str], left_out: Callable[[Mistake], None]) -> Iterator[str]:
    for source in sources:
        if not is_folder(source):
            yield _checked(source)
            continue
        files = [it for it in sorted(Path(source).glob("*.[pP][yY]")) if it.name[0] not in "._"]
        if not files:
            raise Mistake(f"There are no bots in {source}; put their .py files straight in it.")
        for file in files:
            try:
                yield _checked(str(file))
            except Mistake as mistake:
                left_out(mistake)


def _checked(source: str) -> str:
    with open_bot(source, move_time=1, strict=True, on_fault=print):
        return source
