"""How a server that others can reach takes a folder from a solo game's, which then joins it."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from president.client.address import Unreachable, published
from president.engine.errors import Mistake
from president.server.config import Config
from president.server.folder import holding
from president.server.hosting import Hosting

_PATIENCE_SECONDS = 10


def _claim(folder: Path, patience: float) -> FileLock:
    """A lock and not a note, so that it cannot outlive whoever made the claim."""
    return FileLock(folder / "wanted.lock", timeout=patience)


def is_wanted(folder: Path) -> bool:
    try:
        if folder.exists():  # Or the lock would make it, and open to everyone.
            with _claim(folder, 0):
                pass
    except OSError as error:  # Any other trouble is for whoever opens the folder to explain.
        return isinstance(error, Timeout)
    return False


def take_over(config: Config, folder: Path, **options: Any) -> Hosting:
    """`options` are for `Hosting`. Raises `FolderInUse` if the holder does not make way."""
    try:
        before = published(folder)
    except Unreachable:
        before = None
    if not (before and before.makes_way):
        return Hosting(config, folder, **options)
    with _claim(folder, _PATIENCE_SECONDS):
        with holding(folder, _PATIENCE_SECONDS):
            pass
        hosting = Hosting(config, folder, **options)
    if before.web_port:  # A browser may be playing there.
        with suppress(Mistake):
            hosting.open_page(Config(listen=before.listen, web_port=before.web_port))
    return hosting
