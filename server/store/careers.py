"""A profile's counts, which follow from the matches credited to it.

`profiles.stats` is always its `opening` balance, then each appearance that has `deeds`, in order.
The balance has what releases up to 0.2.0 stored, and the matches of a program, which are not kept.
"""

import sqlite3
from functools import reduce

import msgspec

from president.protocol.models import Stats, Verdict
from president.server.store.ratings import pooled_stats
from president.server.tables.credit import Credit, Deeds, as_one

_decode_stats = msgspec.json.Decoder(Stats).decode
_decode_verdict = msgspec.json.Decoder(Verdict).decode
_decode_deeds = msgspec.json.Decoder(Deeds).decode


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def stats_from(stored: str | None) -> Stats:
    return _decode_stats(stored or "{}")


def add_credit(db: sqlite3.Connection, profile: int, match: int, credit: Credit) -> None:
    stats = credit.stats
    if not credit.is_person:
        _write(db, profile, "opening", pooled_stats(_read(db, profile, "opening"), stats))
    elif _appear(db, profile, match, credit.verdict, credit.deeds):
        _recount(db, profile)
        return
    _write(db, profile, "stats", pooled_stats(_read(db, profile, "stats"), stats))


def merge_careers(db: sqlite3.Connection, old: int, new: int) -> None:
    def last_of_balance(profile: int) -> int:
        query = "SELECT max(match) FROM appearances WHERE profile = ? AND deeds IS NULL"
        return db.execute(query, (profile,)).fetchone()[0] or 0

    balances = (_read(db, it, "opening") for it in sorted((old, new), key=last_of_balance))
    _write(db, new, "opening", pooled_stats(*balances))
    db.execute("UPDATE OR IGNORE appearances SET profile = ? WHERE profile = ?", (new, old))
    shared = "SELECT match, verdict, deeds FROM appearances WHERE profile = ? AND deeds NOT NULL"
    for match, verdict, deeds in db.execute(shared, (old,)).fetchall():
        _appear(db, new, match, _decode_verdict(verdict), _decode_deeds(deeds))
    db.execute("DELETE FROM appearances WHERE profile = ?", (old,))
    _recount(db, new)


def _appear(
    db: sqlite3.Connection, profile: int, match: int, verdict: Verdict, deeds: Deeds
) -> bool:
    """Returns whether the profile already had a seat in that match."""
    query = "SELECT verdict, deeds FROM appearances WHERE profile = ? AND match = ?"
    if earlier := db.execute(query, (profile, match)).fetchone():
        first = _decode_verdict(earlier[0]), _decode_deeds(earlier[1])
        verdict, deeds = as_one(first, (verdict, deeds))
    db.execute(
        "INSERT INTO appearances VALUES (:id, :match, :player, :verdict, :deeds,"
        " (SELECT rating FROM profiles WHERE id = :id), NULL) ON CONFLICT (profile, match)"
        " DO UPDATE SET player = :player, verdict = :verdict, deeds = :deeds, accuracy = NULL",
        {"id": profile, "match": match, "player": verdict.player}
        | {"verdict": as_json(verdict), "deeds": as_json(deeds)},
    )
    return bool(earlier)


def _recount(db: sqlite3.Connection, profile: int) -> None:
    query = "SELECT verdict, deeds FROM appearances WHERE profile = ? AND deeds NOT NULL"
    rows = db.execute(f"{query} ORDER BY match", (profile,))
    matches = (_decode_deeds(it).stats(_decode_verdict(verdict).outcome) for verdict, it in rows)
    _write(db, profile, "stats", reduce(pooled_stats, matches, _read(db, profile, "opening")))


def _read(db: sqlite3.Connection, profile: int, column: str) -> Stats:
    row = db.execute(f"SELECT {column} FROM profiles WHERE id = ?", (profile,)).fetchone()
    return stats_from(row and row[0])


def _write(db: sqlite3.Connection, profile: int, column: str, stats: Stats) -> None:
    """A profile with nothing in it has null, by which it can be found and forgotten."""
    stored = None if stats == Stats() else as_json(stats)
    db.execute(f"UPDATE profiles SET {column} = ? WHERE id = ?", (stored, profile))
