"""A server's folder as one file: its database, with its keys inside."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import mkdtemp

from president.engine.errors import Mistake
from president.server.folder import KEY_FILE, SSH_KEY_FILE, holding, write_key
from president.server.store.database import (
    FILE_NAME,
    explaining,
    is_ours,
    is_sound,
    version_of,
    visiting,
)

_KEY_TABLES = {KEY_FILE: "server_key", SSH_KEY_FILE: "ssh_host_key"}


def back_up(folder: Path, target: Path) -> None:
    """Safe while a server runs."""
    with visiting(folder) as db, explaining(target):
        if target.exists():
            raise Mistake(f"{target} exists; name a new file for the backup.")
        try:
            _copy(db, target)
            with closing(sqlite3.connect(target)) as backup, backup:
                for name, table in _KEY_TABLES.items():
                    backup.execute(f"DROP TABLE IF EXISTS {table}")
                    if (key := folder / name).exists():
                        backup.execute(f"CREATE TABLE {table} (pem BLOB NOT NULL)")
                        backup.execute(f"INSERT INTO {table} VALUES (?)", (key.read_bytes(),))
        except BaseException:
            target.unlink(missing_ok=True)
            raise


def restore(source: Path, folder: Path) -> Path | None:
    """Whatever it replaces is moved into a folder of its own, which it returns."""
    if not source.is_file():
        raise Mistake(f"There is no file {source}; name one that `president backup` made.")
    with holding(folder), explaining(folder):
        draft = folder / "restoring.db"
        draft.unlink(missing_ok=True)
        keys = _unpack(source, draft)
        # A crash leaves a log beside the database, which would be applied to any file of its name.
        names = [FILE_NAME + ending for ending in ("", "-wal", "-shm")] + [*keys]
        aside = _move_aside([folder / name for name in names if (folder / name).exists()])
        for name, key in keys.items():
            write_key(folder / name, key)
        draft.replace(folder / FILE_NAME)
    return aside


def _copy(db: sqlite3.Connection, target: Path) -> None:
    target.touch(mode=0o600)
    with closing(sqlite3.connect(target)) as copy:
        db.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # So that it is one file.


def _unpack(source: Path, draft: Path) -> dict[str, bytes]:
    """Copies a sound backup's database, and returns its keys by the names of their files."""
    try:
        with closing(sqlite3.connect(source)) as backup:
            if not (is_ours(backup) and is_sound(backup)):
                raise sqlite3.DatabaseError
            version_of(backup, source)
            _copy(backup, draft)
    except sqlite3.DatabaseError:
        raise Mistake(f"{source} is not a whole backup of a server; choose another.") from None
    keys = {}
    with closing(sqlite3.connect(draft)) as db, db:
        for name, table in _KEY_TABLES.items():
            db.execute(f"CREATE TABLE IF NOT EXISTS {table} (pem)")
            if row := db.execute(f"SELECT pem FROM {table}").fetchone():
                keys[name] = bytes(row[0])
            db.execute(f"DROP TABLE {table}")
    return keys


def _move_aside(paths: list[Path]) -> Path | None:
    if not paths:
        return None
    aside = Path(mkdtemp(prefix=time.strftime("replaced-%Y-%m-%d-"), dir=paths[0].parent))
    for path in paths:
        path.replace(aside / path.name)
    return aside
