"""A data folder, which only one program may change at a time."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from president.engine.errors import Mistake

KEY_FILE = "self-signed.pem"
SSH_KEY_FILE = "ssh-host-key"


class FolderInUse(Mistake):
    pass


@contextmanager
def holding(folder: Path, patience: float = 0) -> Iterator[None]:
    """Makes the folder if need be. Waits `patience` seconds for another holder to let go."""
    lock = FileLock(folder / "server.lock", timeout=patience, thread_local=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise FolderInUse(
            f"Another server is using {folder}; quit it, or choose another folder with --data."
        ) from None
    except OSError as error:
        raise Mistake(
            f"Cannot use {folder} ({error.strerror}); choose another folder with --data."
        ) from None
    try:
        yield
    finally:
        lock.release()


def write_key(path: Path, key: bytes) -> None:
    """Privately, in one step, and onto the disk before any client can pin it."""
    draft = path.with_suffix(".new")
    draft.touch(mode=0o600)
    with draft.open("wb") as file:
        file.write(key)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
