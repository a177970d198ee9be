"""Where a user's files live."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs

from president.engine.errors import Mistake
from president.engine.toml import MAX_TOML_BYTES, read_toml


def config_folder() -> Path:
    return platformdirs.user_config_path("president", appauthor=False)


def data_folder() -> Path:
    return platformdirs.user_data_path("president", appauthor=False)


def own_server_folder() -> Path:
    return data_folder() / "server"


def file_name(text: str) -> str:
    """For text that a user or a server chose."""
    return hashlib.sha256(text.casefold().encode()).hexdigest()[:20]


def read_at_most(path: Path, limit: int) -> bytes:
    """Reads one byte past `limit`, so that the reader can refuse a huge file without loading it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Mistake(f"Cannot read {path}: {error.strerror}.") from None


def names_a_file(path: Path) -> bool:
    """As against a bare word, which may be a mistyped name."""
    return bool(path.suffix) or len(path.parts) > 1 or path.is_file()


def completions(word: Path, suffix: str) -> list[str]:
    """The file that a bare word may have been meant for, if there is one."""
    name = f"{word}{suffix}"
    return [name] if Path(name).is_file() else []


@contextmanager
def toml_file(path: Path) -> Iterator[dict[str, Any]]:
    """Gives its contents, and puts its name to any mistake that is found in them."""
    data = read_at_most(path, MAX_TOML_BYTES)
    try:
        yield read_toml(data)
    except Mistake as mistake:
        raise Mistake(f"{path}: {mistake}") from None


def write_privately(path: Path, text: str) -> None:
    """Replaces a file in one step, and leaves it readable by its owner alone."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=path.parent)
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)  # Or a power cut could leave an empty file where a secret was.
        Path(draft).replace(path)
    except OSError as error:
        raise Mistake(f"Cannot write {path}: {error.strerror}.") from None
