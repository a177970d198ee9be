"""A server's folder as one file: its database, with its key inside."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import mkdtemp

from president.engine.errors import Mistake
from president.server.folder import KEY_FILE, holding
from president.server.store.database import (
    FILE_NAME,
    explaining,
    is_ours,
    is_sound,
    version_of,
    visiting,
)


def back_up(folder: Path, target: Path) -> None:
    """Safe while a server runs."""
    with visiting(folder) as db, explaining(target):
        if target.exists():
            raise Mistake(f"{target} exists; name a new file for the backup.")
        try:
            _copy(db, target)
            key = folder / KEY_FILE
            with closing(sqlite3.connect(target)) as backup, backup:
                backup.execute("DROP TABLE IF EXISTS server_key")
                if key.exists():
                    backup.execute("CREATE TABLE server_key (pem BLOB NOT NULL)")
                    backup.execute("INSERT INTO server_key VALUES (?)", (key.read_bytes(),))
        except BaseException:
            target.unlink(missing_ok=True)
            raise


def restore(source: Path, folder: Path) -> Path | None:
    """Whatever it replaces is moved into a folder of its own, which it returns."""
    if not source.is_file():
        raise Mistake(f"There is no file {source}; name one that `president backup` made.")
    with holding(folder), explaining(folder):
        draft, key_draft = folder / "restoring.db", folder / "restoring.pem"
        draft.unlink(missing_ok=True)
        key = _unpack(source, draft)
        # A crash leaves a log beside the database, which would be applied to any file of its name.
        names = [FILE_NAME + ending for ending in ("", "-wal", "-shm")] + [KEY_FILE] * bool(key)
        aside = _move_aside([folder / name for name in names if (folder / name).exists()])
        if key:
            key_draft.touch(mode=0o600)
            with key_draft.open("wb") as file:
                file.write(key)
                file.flush()
                os.fsync(file.fileno())
            key_draft.replace(folder / KEY_FILE)
        draft.replace(folder / FILE_NAME)
    return aside


def _copy(db: sqlite3.Connection, target: Path) -> None:
    target.touch(mode=0o600)
    with closing(sqlite3.connect(target)) as copy:
        db.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # So that it is one file.


def _unpack(source: Path, draft: Path) -> bytes | None:
    """Copies a sound backup's database, and returns its key if it has one."""
    try:
        with closing(sqlite3.connect(source)) as backup:
            if not (is_ours(backup) and is_sound(backup)):
                raise sqlite3.DatabaseError
            version_of(backup, source)
            _copy(backup, draft)
    except sqlite3.DatabaseError:
        raise Mistake(f"{source} is not a whole backup of a server; choose another.") from None
    with closing(sqlite3.connect(draft)) as db, db:
        db.execute("CREATE TABLE IF NOT EXISTS server_key (pem)")
        (key,) = db.execute("SELECT max(pem) FROM server_key").fetchone()
        db.execute("DROP TABLE server_key")
    return key and bytes(key)


def _move_aside(paths: list[Path]) -> Path | None:
    if not paths:
        return None
    aside = Path(mkdtemp(prefix=time.strftime("replaced-%Y-%m-%d-"), dir=paths[0].parent))
    for path in paths:
        path.replace(aside / path.name)
    return aside
