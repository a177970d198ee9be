"""Past nights as rows, for a terminal, a spreadsheet or a program."""

import csv
import io
from pathlib import Path
from typing import NamedTuple

import msgspec

from president.client.terminal.kit.text import columns, unstyled
from president.protocol.text import FORMER_PLAYER
from president.server.store.club_pages import ClubPages
from president.server.store.reading import reading
from president.spreadsheets import not_a_formula


class Row(NamedTuple):
    night: int
    date: str
    table: str
    season: str
    struck: bool
    rank: int
    person: int
    name: str
    score: float
    rounds: int
    crowns: int
    wins: int


def read(folder: Path, since: str) -> list[Row]:
    with reading(folder) as db:
        return [
            Row(
                night.id,
                night.date,
                night.table,
                season,
                night.struck,
                it.rank,
                it.person,
                it.name or FORMER_PLAYER,
                round(it.score, 3),
                it.rounds,
                it.crowns,
                it.wins,
            )
            for night, season, lines in ClubPages(db).results(since)
            for it in lines
        ]


def as_csv(rows: list[Row]) -> str:
    cells = ([not_a_formula(it) if isinstance(it, str) else it for it in row] for row in rows)
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows([Row._fields, *cells])
    return text.getvalue()


def as_json(rows: list[Row]) -> str:
    return msgspec.json.encode([row._asdict() for row in rows]).decode()


def as_text(rows: list[Row]) -> str:
    def cells(it: Row) -> list[str]:
        night = f"#{it.night} {it.date} {it.table}".strip() + " (struck)" * it.struck
        figures = it.rank, f"{it.score:.1f}", it.rounds, it.crowns, it.wins
        return [night, it.name, *map(str, figures)]

    heads = ["Night", "Name", "Place", "Score", "Rounds", "Crowns", "Wins"]
    lines = columns([heads, *map(cells, rows)], left=2)
    return "\n".join(map(unstyled, lines)) if rows else "No night has been played."
