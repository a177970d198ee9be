"""The SQLite file: opening it safely, and saying what is wrong with it."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from president.engine.errors import Mistake
from president.server.store import schema

FILE_NAME = "president.db"
_SMALLEST_PAGE = 512
_APPLICATION_ID = int.from_bytes(b"PRES")


def damaged(path: Path) -> str:
    return (
        f"{path} is damaged; restore a backup with `president restore FILE`, or move it aside to "
        "start afresh."
    )


def is_lock(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


def locked(path: Path) -> str:
    return f"Another program has locked {path}; close that program, or end its transaction."


def explain(error: sqlite3.Error | OSError, path: Path) -> str:
    """A storage failure as one sentence with the fix."""
    name = getattr(error, "sqlite_errorname", "")
    if is_lock(error):
        return locked(path)
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return damaged(path)
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return f"Cannot write {path} ({error}); free some disk space and start again."
    return f"Cannot use {path} ({error}); check its permissions and the disk."


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise Mistake(explain(error, path)) from None


def open_database(path: Path) -> sqlite3.Connection:
    """Creates or migrates the database, which is left in autocommit."""
    with explaining(path):
        if not path.exists():
            _create(path)
        # Several threads use it, one at a time.
        db = _connect(path, timeout=1, isolation_level=None, check_same_thread=False)
        try:
            version = version_of(db, path)
            if not is_sound(db):  # Better found now than in the middle of an evening.
                raise Mistake(damaged(path))
            _migrate(db, version)
        except BaseException:
            db.close()
            raise
    return db


def _create(path: Path) -> None:
    """It is never there without its mark, so that a file with none is known to be damaged."""
    draft = path.with_suffix(".new")
    for left_over in draft, *(path.with_name(path.name + it) for it in ("-wal", "-shm")):
        left_over.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    with closing(sqlite3.connect(draft)) as db:
        db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
    draft.replace(path)


def _connect(path: Path, **options: Any) -> sqlite3.Connection:
    if path.stat().st_size < _SMALLEST_PAGE:  # SQLite would start afresh, and delete the log.
        raise Mistake(damaged(path))
    db: sqlite3.Connection = sqlite3.connect(path, **options)
    db.execute("PRAGMA temp_store = MEMORY")  # There may be no temporary folder to write to.
    return db


@contextmanager
def visiting(folder: Path) -> Iterator[sqlite3.Connection]:
    """An existing database, which a server may be using."""
    path = folder / FILE_NAME
    if not path.is_file():
        raise Mistake(f"There is no database in {folder}; name the server's folder with --data.")
    with explaining(path), closing(_connect(path)) as db, db:
        version_of(db, path)
        yield db


def version_of(db: sqlite3.Connection, path: Path) -> int:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if not is_ours(db):
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise Mistake(damaged(path))
        raise Mistake(f"{path} is another program's database; choose another folder with --data.")
    if version > len(schema.MIGRATIONS):
        raise Mistake(f"{path} was written by a newer President; upgrade this one to open it.")
    return int(version)


def is_ours(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA application_id").fetchone() == (_APPLICATION_ID,))


def is_sound(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))


def _migrate(db: sqlite3.Connection, version: int) -> None:
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA fullfsync = ON")  # On macOS, a plain sync stops at the drive's cache.
    db.execute("PRAGMA foreign_keys = ON")
    for number, script in enumerate(schema.MIGRATIONS[version:], start=version + 1):
        db.executescript(f"BEGIN; {script} PRAGMA user_version = {number};")
        try:
            if convert := schema.CONVERSIONS.get(number):
                convert(db)
        except (ValueError, TypeError):
            raise sqlite3.DatabaseError("its tables in play cannot be read") from None
        db.execute("COMMIT")
    if not db.execute("SELECT 1 FROM server").fetchone():
        db.execute("INSERT INTO server (id) VALUES (?)", (secrets.token_hex(8),))
