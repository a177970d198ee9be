"""Each person's first try at a day's deal, and at a puzzle. No later one counts."""

import sqlite3
from datetime import date, timedelta
from typing import NamedTuple

from president.bots.daily import RULES
from president.bots.puzzle_bank import PuzzleRating
from president.protocol.models import DailyTry, PuzzleRecord
from president.server.tables.trial import PuzzleTried


class FirstTry(NamedTuple):
    code: str  # Of its room.
    match: int | None  # None while it is played, or if it was left in its first round.


def begin_daily(db: sqlite3.Connection, profile: int, day: str, code: str) -> None:
    insert = "INSERT OR IGNORE INTO daily_tries (profile, date, code) VALUES (?, ?, ?)"
    db.execute(insert, (profile, day, code))


def end_daily(db: sqlite3.Connection, code: str, played: DailyTry, match: int) -> None:
    update = "UPDATE daily_tries SET match = ?, is_whole = ? WHERE date = ? AND code = ?"
    db.execute(update, (match, len(played.places) == RULES.rounds, played.date, code))


def first_daily(db: sqlite3.Connection, profile: int, day: str) -> FirstTry | None:
    query = "SELECT code, match FROM daily_tries WHERE profile = ? AND date = ?"
    return next(map(FirstTry._make, db.execute(query, (profile, day))), None)


def daily_streak(db: sqlite3.Connection, profile: int, today: date) -> int:
    """Days running on which all the rounds were played. Today can still be."""
    query = "SELECT date FROM daily_tries WHERE profile = ? AND is_whole"
    days = {day for (day,) in db.execute(query, (profile,))}
    last, streak = today - timedelta(days=today.isoformat() not in days), 0
    while (last - timedelta(days=streak)).isoformat() in days:
        streak += 1
    return streak


def add_puzzle(db: sqlite3.Connection, tried: PuzzleTried, profile: int) -> None:
    insert = (
        "INSERT OR IGNORE INTO puzzle_tries (profile, deal, difficulty, solved) VALUES (?, ?, ?, ?)"
    )
    db.execute(insert, (profile, *tried.puzzle, tried.solved))


def puzzles_of(db: sqlite3.Connection, profile: int) -> tuple[PuzzleRating, dict[str, bool]]:
    """The rating follows from the tries, so it survives a merge. With it, which were solved."""
    query = "SELECT deal, difficulty, solved FROM puzzle_tries WHERE profile = ? ORDER BY id"
    rating, tried = PuzzleRating(), {}
    for deal, difficulty, solved in db.execute(query, (profile,)):
        rating, tried[deal] = rating.after(difficulty, solved), bool(solved)
    return rating, tried


def puzzle_record(db: sqlite3.Connection, profile: int) -> PuzzleRecord:
    rating, tried = puzzles_of(db, profile)
    solved = sum(tried.values())
    return PuzzleRecord(round(rating.rating), rating.is_provisional, len(tried), solved)


def merge_tries(db: sqlite3.Connection, old: int, new: int) -> None:
    """Where both have tried the same, the earlier stands."""
    for table, what in ("daily_tries", "date"), ("puzzle_tries", "deal"):
        both = f"FROM {table} WHERE profile IN (:old, :new)"
        ids = {"old": old, "new": new}
        db.execute(f"DELETE {both} AND id NOT IN (SELECT min(id) {both} GROUP BY {what})", ids)
        db.execute(f"UPDATE {table} SET profile = :new WHERE profile = :old", ids)
