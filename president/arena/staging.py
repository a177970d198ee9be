"""A temporary place in which archives are unpacked, and each student's files are put together."""

import os
import shutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cached_property
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from president.arena.archives import MEGABYTE, is_archive, unpack
from president.arena.exports import Upload
from president.engine.errors import Mistake
from president.runners.source import contents

_LARGEST_CLASS = 1000 * MEGABYTE
_LARGEST_SUBMISSION = 100 * MEGABYTE


class Student(NamedTuple):
    name: str
    folder: Path
    error: str | None  # Why some of their files are missing from it.


class Staging(ExitStack):
    """Its files last until it is closed."""

    def __init__(self) -> None:
        super().__init__()
        self._numbers = count(1)
        self._room = _LARGEST_CLASS  # For the students' own archives.
        self._names: dict[Path, str] = {}

    @cached_property
    def _root(self) -> Path:
        folder = TemporaryDirectory(prefix="president-class-", ignore_cleanup_errors=True)
        return Path(self.enter_context(folder))

    def unpacked(self, archive: Path) -> Path:
        folder = self._new_folder(archive.name)
        unpack(archive, folder, _LARGEST_CLASS)
        return folder

    def gathered(self, uploads: list[Upload]) -> Iterator[Student]:
        by_name: defaultdict[str, list[Upload]] = defaultdict(list)
        for upload in uploads:
            by_name[upload.name].append(upload)
        for name in sorted(by_name, key=str.casefold):
            folder, error = self._new_folder(name), None
            try:
                self._gather(by_name[name], folder)
            except Mistake as mistake:
                error = str(mistake)
            except OSError:
                error = "Its files cannot be put together in one folder."
            yield Student(name, folder, error)

    def readable(self, text: str) -> str:
        """With what the user knows each temporary folder as."""
        for folder, name in self._names.items():
            text = text.replace(os.fspath(folder), name)
        return text

    def _new_folder(self, name: str) -> Path:
        """Numbered, since a name could be a path."""
        folder = self._root / f"{next(self._numbers):06}"
        folder.mkdir()
        self._names[folder] = name
        return folder

    def _gather(self, uploads: list[Upload], folder: Path) -> None:
        for upload in uploads:
            if upload.path.is_dir():
                shutil.copytree(upload.path, folder, ignore=_links, dirs_exist_ok=True)
            else:
                shutil.copy(upload.path, folder / Path(upload.file).name)
        files = contents(folder)
        for archive in filter(is_archive, files):
            self._room -= unpack(archive, folder, min(self._room, _LARGEST_SUBMISSION))
            if len(files) == 1:  # Then it is no bot's data.
                archive.unlink()


def _links(folder: str, names: list[str]) -> list[str]:
    """An archive could be unpacked through one."""
    return [name for name in names if Path(folder, name).is_symlink()]
