"""What lets a tournament go on after it was stopped."""

import hashlib
import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from president.arena.batch import Played
from president.arena.entrants import Entrant
from president.engine.errors import Mistake
from president.folders import read_at_most, write_privately
from president.protocol.text import harmless
from president.runners.source import MAX_SOURCE_BYTES

_FOLDER = ".tournament"  # Hidden, so that `DIR/*` is still just the records.
_START = "start.json"


class Start(msgspec.Struct):
    command: dict[str, Any]  # Whatever the caller needs to begin it again.
    entrants: dict[str, str] = {}  # A digest of each, in order.
    left_out: dict[str, str] = {}  # With why.


class Journal:
    """Each process adds its own matches as it plays them, so stopping loses none that ended."""

    def __init__(self, folder: Path, start: Start) -> None:
        self._folder, self.start = folder.absolute() / _FOLDER, start
        self.is_resumed = bool(start.entrants)
        self._is_open = self._folder / f"open-{os.getpid()}"
        self._count, self._counted_to = 0, dict[Path, int]()

    @staticmethod
    def is_in(folder: Path) -> bool:
        return (folder / _FOLDER / _START).exists()

    @classmethod
    def found_in(cls, folder: Path) -> "Journal":
        try:
            start = msgspec.json.decode((folder / _FOLDER / _START).read_bytes(), type=Start)
        except (OSError, msgspec.DecodeError):
            raise Mistake(
                harmless(f"There is no tournament in {folder}; name the folder given to --save.")
            ) from None
        return cls(folder, start)

    def as_at_the_start(self, entrants: list[Entrant]) -> list[Entrant]:
        """Refuses any change of bots, which would make two tournaments look like one."""
        then, now = self.start.entrants, {it.name: _digest(it) for it in entrants}
        if not self.is_resumed:
            self.start.entrants = now
        elif changed := [name for name in then | now if then.get(name) != now.get(name)]:
            raise Mistake(
                f"{changed[0]} has changed since the tournament began; put it back, or start anew."
            )
        left_out = self.start.left_out
        return [it._replace(error=left_out.get(it.name, it.error)) for it in entrants]

    def begin(self, entrants: list[Entrant]) -> None:
        """Once they have been loaded."""
        for it in entrants:
            if it.error and self.is_resumed and it.name not in self.start.left_out:
                raise Mistake(f"{it.name} played before, but no longer loads: {it.error}")
        self.start.left_out = {it.name: it.error for it in entrants if it.error}
        if not self.is_resumed:  # `rm DIR/*` leaves an old one.
            shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir(exist_ok=True)
        self._is_open.touch()

    def close(self) -> None:
        """Workers play on for a moment, and their bots may fail as their files are cleared away."""
        self._is_open.unlink(missing_ok=True)

    def keep(self) -> None:
        """From now on it can be resumed, and a bot could read the seed."""
        write_privately(self._folder / _START, msgspec.json.encode(self.start).decode())

    def add(self, played: Played, record_name: str) -> None:
        if not self._is_open.exists():
            return
        if played.record:  # By way of this folder, so that stopping leaves no half of one in sight.
            write_privately(draft := self._folder / record_name, played.record)
            draft.replace(self._folder.with_name(record_name))
        line = msgspec.json.encode(played._replace(record=""))
        with (self._folder / f"{os.getpid()}-{threading.get_ident()}.jsonl").open("ab") as file:
            file.write(b"\n" + line)

    def count(self) -> int:
        """About how many matches it holds. Cheap enough to ask often."""
        for path in self._folder.glob("*.jsonl"):
            with path.open("rb") as file:
                file.seek(self._counted_to.get(path, 0))
                self._count += file.read().count(b"\n")
                self._counted_to[path] = file.tell()
        return self._count

    def played(self) -> Iterator[Played]:
        """A line that was cut short is passed over, and so its match is played again."""
        seen, decode = set(), msgspec.json.Decoder(Played).decode
        for path in self._folder.glob("*.jsonl"):
            with path.open("rb") as lines:
                for line in lines:
                    with suppress(msgspec.DecodeError, UnicodeDecodeError):
                        if (played := decode(line)).number not in seen:
                            seen.add(played.number)
                            yield played


def _digest(entrant: Entrant) -> str:
    file, command = entrant.source.file, entrant.source.command
    text = read_at_most(file, MAX_SOURCE_BYTES) if file else command.encode(errors="replace")
    return hashlib.sha256(text).hexdigest()
