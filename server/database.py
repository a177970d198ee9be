"""The SQLite file: opening it safely, its schema, and backups."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from president.engine.errors import Mistake

FILE_NAME = "president.db"
_APPLICATION_ID = int.from_bytes(b"PRES")

# Step N takes the schema from version N to N + 1. A released step never changes.
MIGRATIONS = (
    """
    CREATE TABLE server (id TEXT NOT NULL);
    CREATE TABLE profiles (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, bot INTEGER NOT NULL,
        seen REAL NOT NULL, skin TEXT, stats TEXT, mu REAL, sigma REAL, rating INTEGER);
    CREATE INDEX profiles_by_rating ON profiles (rating) WHERE rating IS NOT NULL;
    CREATE INDEX profiles_unused ON profiles (seen) WHERE stats IS NULL;
    CREATE TABLE devices (
        id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT NOT NULL UNIQUE,
        profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
        label TEXT NOT NULL, linked REAL NOT NULL);
    CREATE INDEX devices_by_profile ON devices (profile);
    CREATE TABLE link_codes (
        profile INTEGER PRIMARY KEY REFERENCES profiles ON DELETE CASCADE,
        digest TEXT NOT NULL UNIQUE, expires REAL NOT NULL);
    CREATE TABLE rule_sets (
        profile INTEGER NOT NULL REFERENCES profiles, name TEXT NOT NULL, rules TEXT NOT NULL,
        PRIMARY KEY (profile, name));
    CREATE TABLE matches (id INTEGER PRIMARY KEY, summary TEXT NOT NULL, record BLOB NOT NULL);
    CREATE TABLE appearances (
        profile INTEGER NOT NULL, match INTEGER NOT NULL, player INTEGER NOT NULL,
        PRIMARY KEY (profile, match)) WITHOUT ROWID;
    CREATE TABLE tables (code TEXT PRIMARY KEY, saved_after INTEGER NOT NULL, state BLOB NOT NULL);
    CREATE TABLE journal (id INTEGER PRIMARY KEY, steps BLOB NOT NULL);
    CREATE TABLE unreadable_tables (code TEXT NOT NULL, state BLOB NOT NULL, steps BLOB NOT NULL);
    """,
)


def damaged(path: Path) -> str:
    return f"{path} is damaged; restore a backup, or move it aside to start afresh."


def explain(error: sqlite3.Error | OSError, path: Path) -> str:
    """A storage failure as one sentence with the fix."""
    name = getattr(error, "sqlite_errorname", "")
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


def open_database(folder: Path) -> sqlite3.Connection:
    """Creates or migrates the database. The caller holds the folder's lock."""
    path = folder / FILE_NAME
    with explaining(path):
        if not path.exists():
            path.touch(mode=0o600)
        # Only the reactor uses it, but in a client's process that is not the thread that opens it.
        db = sqlite3.connect(path, isolation_level="IMMEDIATE", check_same_thread=False)
        try:
            _prepare(db, _version(db, path))
        except BaseException:
            db.close()
            raise
    return db


@contextmanager
def visiting(folder: Path) -> Iterator[sqlite3.Connection]:
    """An existing database, which a server may be using."""
    path = folder / FILE_NAME
    if not path.is_file():
        raise Mistake(f"There is no database in {folder}; name the server's folder with --data.")
    with explaining(path), closing(sqlite3.connect(path)) as db, db:
        _version(db, path)
        yield db


def back_up(folder: Path, target: Path) -> None:
    with visiting(folder) as db, explaining(target):
        if target.exists():
            raise Mistake(f"{target} exists; name a new file for the backup.")
        target.touch(mode=0o600)
        try:
            db.execute("VACUUM INTO ?", (str(target),))
        except sqlite3.Error:
            target.unlink()
            raise


def _version(db: sqlite3.Connection, path: Path) -> int:
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if application != _APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Mistake(f"{path} is another program's database; choose another folder with --data.")
    if version > len(MIGRATIONS):
        raise Mistake(f"{path} was written by a newer President; upgrade this one to open it.")
    return int(version)


def _prepare(db: sqlite3.Connection, version: int) -> None:
    db.execute("PRAGMA journal_mode = WAL")
    # A commit survives the death of the process. Only a power cut can cost the last few.
    db.execute("PRAGMA synchronous = NORMAL")
    db.execute("PRAGMA foreign_keys = ON")
    for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
        stamps = f"PRAGMA user_version = {number}; PRAGMA application_id = {_APPLICATION_ID};"
        db.executescript(f"BEGIN; {script} {stamps} COMMIT;")
    if not db.execute("SELECT 1 FROM server").fetchone():
        with db:
            db.execute("INSERT INTO server VALUES (?)", (secrets.token_hex(8),))
