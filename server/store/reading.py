"""Looking into a server's database, whether or not it is running, and leaving no trace."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from president.protocol.models import MatchSummary, ProfileInfo, Ranking
from president.server.limits import Limits
from president.server.passwords import digest
from president.server.store.archive import Archive
from president.server.store.database import FILE_NAME, open_database, version_of, visiting
from president.server.store.profiles import Profiles
from president.server.store.schema import MIGRATIONS


class Overview(NamedTuple):
    profile: ProfileInfo | None = None
    rankings: tuple[Ranking, ...] = ()
    matches: tuple[MatchSummary, ...] = ()


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """An earlier release's database is upgraded in a copy, since that release may be using it."""
    with visiting(folder) as db:
        if version_of(db, folder / FILE_NAME) == len(MIGRATIONS):
            yield db
            return
        with TemporaryDirectory() as scratch:
            with closing(sqlite3.connect(path := Path(scratch, FILE_NAME))) as copy:
                db.backup(copy)
            with closing(open_database(path)) as upgraded:
                yield upgraded


def overview(db: sqlite3.Connection, secret: str) -> Overview:
    """The leaderboard, and the profile and latest matches of whoever has this secret."""
    profiles = Profiles(db, time.time, Limits())
    rankings = profiles.leaderboard(bots=False)
    query = "SELECT profile, id FROM devices WHERE digest = ?"
    if not (found := db.execute(query, (digest(secret),)).fetchone()):
        return Overview(rankings=rankings)
    history = Archive(db, profiles, Limits()).history(found[0], before=None, everyone=False)
    return Overview(profiles.info(*found), rankings, history.matches)


def server_id(db: sqlite3.Connection) -> str:
    return str(db.execute("SELECT id FROM server").fetchone()[0])
