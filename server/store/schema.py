"""The database's tables, as the steps that make them."""

import sqlite3
from collections.abc import Callable

from president.server.store.from_schema_1 import convert_tables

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
    """
    ALTER TABLE server ADD COLUMN syncs INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE devices ADD COLUMN names_known TEXT NOT NULL DEFAULT '[]';
    UPDATE devices SET names_known = (SELECT json_array(name) FROM profiles WHERE id = profile);
    CREATE TABLE merged_profiles (old INTEGER PRIMARY KEY, new INTEGER NOT NULL);
    DROP INDEX profiles_by_rating;
    CREATE INDEX profiles_by_rating ON profiles (bot, rating) WHERE rating IS NOT NULL;
    CREATE INDEX bots_by_last_visit ON profiles (seen) WHERE bot;
    ALTER TABLE appearances ADD COLUMN verdict TEXT;
    CREATE TABLE bot_matches (match INTEGER PRIMARY KEY, bytes INTEGER NOT NULL);
    CREATE TABLE rooms (
        code TEXT PRIMARY KEY, status TEXT NOT NULL, saved_after INTEGER NOT NULL,
        steps BLOB, state BLOB NOT NULL);
    CREATE INDEX rooms_by_status ON rooms (status, code);
    CREATE TABLE shelved_seats (
        profile INTEGER NOT NULL, code TEXT NOT NULL, summary TEXT NOT NULL,
        UNIQUE (code, profile));
    CREATE INDEX shelved_seats_by_profile ON shelved_seats (profile);
    """,
    """
    ALTER TABLE devices ADD COLUMN settings TEXT NOT NULL DEFAULT '';
    ALTER TABLE appearances ADD COLUMN deeds TEXT;
    ALTER TABLE profiles ADD COLUMN opening TEXT;
    UPDATE profiles SET opening = stats;
    CREATE INDEX players_by_name ON profiles (name COLLATE NOCASE) WHERE stats IS NOT NULL;
    ALTER TABLE server ADD COLUMN needs_scrubbing INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE devices ADD COLUMN is_owner INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE profiles ADD COLUMN is_banned INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE appearances ADD COLUMN rating INTEGER;
    CREATE TABLE banned_devices (digest TEXT PRIMARY KEY, profile INTEGER NOT NULL);
    CREATE TABLE seats (
        profile INTEGER NOT NULL, match INTEGER NOT NULL, player INTEGER NOT NULL,
        PRIMARY KEY (profile, match, player)) WITHOUT ROWID;
    INSERT INTO seats SELECT profile, match, player FROM appearances;
    CREATE TABLE seasons (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, club TEXT NOT NULL,
        champions TEXT NOT NULL DEFAULT '[]');
    CREATE TABLE nights (
        id INTEGER PRIMARY KEY, code TEXT NOT NULL, began REAL NOT NULL, date TEXT NOT NULL,
        club TEXT NOT NULL, season INTEGER NOT NULL DEFAULT 0, is_on INTEGER NOT NULL,
        is_struck INTEGER NOT NULL DEFAULT 0, players INTEGER NOT NULL DEFAULT 0,
        people INTEGER NOT NULL DEFAULT 0, UNIQUE (code, began));
    CREATE INDEX nights_by_season ON nights (club, season);
    CREATE TABLE night_lines (
        night INTEGER NOT NULL, person INTEGER NOT NULL, name TEXT NOT NULL, rank INTEGER NOT NULL,
        score REAL NOT NULL, rounds INTEGER NOT NULL, crowns INTEGER NOT NULL,
        wins INTEGER NOT NULL, played BLOB NOT NULL, UNIQUE (person, night));
    CREATE INDEX lines_by_night ON night_lines (night, person, rank, score, crowns);
    CREATE TABLE night_matches (
        night INTEGER NOT NULL, match INTEGER NOT NULL, PRIMARY KEY (night, match)) WITHOUT ROWID;
    ALTER TABLE appearances ADD COLUMN accuracy INTEGER;
    CREATE TABLE daily_tries (
        id INTEGER PRIMARY KEY, profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
        date TEXT NOT NULL, code TEXT NOT NULL, match INTEGER, is_whole INTEGER NOT NULL DEFAULT 0,
        UNIQUE (profile, date));
    CREATE INDEX tries_by_date ON daily_tries (date);
    CREATE TABLE puzzle_tries (
        id INTEGER PRIMARY KEY, profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
        deal TEXT NOT NULL, difficulty INTEGER NOT NULL, solved INTEGER NOT NULL,
        UNIQUE (profile, deal));
    """,
)

# What SQL alone cannot do on reaching a version. It runs in that step's transaction.
CONVERSIONS: dict[int, Callable[[sqlite3.Connection], None]] = {2: convert_tables}
