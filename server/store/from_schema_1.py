"""Turns schema 1's tables in play into rooms. It needs no engine, so no match can defeat it."""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from typing import Any

from msgspec.msgpack import decode, encode


def convert_tables(db: sqlite3.Connection) -> None:
    saved_after = dict(db.execute("SELECT code, saved_after FROM tables"))
    later: dict[str, list[Any]] = defaultdict(list)
    for row, steps in db.execute("SELECT id, steps FROM journal ORDER BY id"):
        for code, step in decode(steps):
            if row > saved_after.get(code, row):
                later[code].append(step)
    tables = [(c, state, later[c]) for c, state in db.execute("SELECT code, state FROM tables")]
    for code, state, steps in db.execute("SELECT code, state, steps FROM unreadable_tables"):
        while code in saved_after:  # It was given to another table meanwhile.
            code += code[-1]
        saved_after[code] = 0
        tables.append((code, state, decode(steps)))
    for code, state, steps in tables:
        left_over: bytes | None = encode(steps)
        with suppress(ValueError, LookupError, TypeError):  # What cannot be read is kept as it is.
            state, left_over = encode(_room(decode(state), steps)), None
        db.execute("INSERT INTO rooms VALUES (?, 'open', 0, ?, ?)", (code, left_over, state))
    for statement in "DELETE FROM journal", "DROP TABLE tables", "DROP TABLE unreadable_tables":
        db.execute(statement)


def _room(table: dict[str, Any], steps: list[Any]) -> dict[str, Any]:
    members = [
        {key: seat[key] for key in ("id", "name", "profile", "level", "away") if key in seat}
        | {"kind": "bot" if seat.get("level") else "program" if seat.get("bot") else "person"}
        for seat in table["seats"]
    ]

    def add(name: str, place: str, profile: int | None = None) -> int:
        table["last_member_id"] += 1
        id = table["last_member_id"]
        members.append(
            {"id": id, "name": name, "kind": "person", "place": place, "profile": profile}
        )
        return int(id)

    for profile in table["barred"]:
        add("?", "removed", profile)
    games = []
    if game := table["game"]:
        seats = {seat["player"]: seat for seat in table["seats"] if "player" in seat}
        names = game["record"]["players"]
        ids = [seats[p]["id"] if p in seats else add(name, "gone") for p, name in enumerate(names)]
        games.append(_game(game, steps, seats) | {"players": ids})
    kept = {key: table[key] for key in ("settings", "password_digest", "held", "matches_begun")}
    return kept | {
        "members": members,
        "games": games,
        "host_id": table["chosen_host"],
        "last_id": table["last_member_id"],
        "opened_by_program": table["opened_by_bot"],
    }


def _game(game: dict[str, Any], steps: list[Any], seats: dict[int, Any]) -> dict[str, Any]:
    rounds = game["record"]["rounds"]
    for step in steps:
        if isinstance(step[0], str):
            rounds.append({"hands": step, "actions": []})
        else:
            rounds[-1]["actions"].append(step)
    # Who made each choice was not kept, so the rounds so far are those of whoever began and stayed.
    owners = [
        player
        for player, (profile, _) in enumerate(game["entrants"])
        if profile and seats.get(player, {}).get("profile") == profile
    ]
    ownership = {"earlier": [owners] * (len(rounds) - 1), "made": dict.fromkeys(owners, 1)}
    notes = {"ownership": ownership, "stored_as": game["stored_as"]}
    return {"record": game["record"], "banks": game["banks"], "notes": notes}
