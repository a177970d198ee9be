"""Names come through on a system whose own encoding lacks them, as Windows' does."""

import csv
import io
import os
import subprocess
import sys

import pytest

from president.cli.output import StatusLine
from tests.bots.classroom import FIRST
from tests.processes import COMMAND, run


@pytest.fixture
def students(tmp_path):
    (folder := tmp_path / "class").mkdir()
    for name in ("Łukasz", "ann", "bo"):
        (folder / f"{name}.py").write_text(FIRST)
    return folder


def test_every_command_writes_every_name(students, server, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    games, bot = tmp_path / "games", students / "Łukasz.py"
    table = "--server", server.address, "--count", 3, "--players", 3, "--rounds", 1, "--matches", 1
    for command in (
        ["arena", students, "--matches", 1, "--rounds", 1, "--save", games],
        ["replay", games / "match-1.json"],
        ["retry", bot, games / "match-1.json", "--decision", 1],
        ["bot", bot, *table],
    ):
        assert "Łukasz" in run(*command).stdout
    assert "Łukasz" in run("rules", "Łukasz.toml").stderr


@pytest.mark.parametrize(
    ("encoding", "to", "is_marked"),
    [("cp1252", "pipe", True), ("utf-8", "file", True), ("utf-8", "pipe", sys.platform == "win32")],
)
def test_a_csv_is_marked_for_excel_but_not_for_a_filter(
    students, tmp_path, encoding, to, is_marked
):
    command = [*COMMAND, "arena", students, "--matches", "1", "--rounds", "1", "--csv"]
    with (tmp_path / "marks.csv").open("w+b") as file:
        done = subprocess.run(
            [*command, "--report", tmp_path / "r.html"],
            stdout=file if to == "file" else subprocess.PIPE,
            env=os.environ | {"PYTHONIOENCODING": encoding},
            check=True,
        )
        file.seek(0)
        data = done.stdout or file.read()
    assert data.startswith(b"\xef\xbb\xbf") == is_marked
    rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    assert [row[0] for row in rows] == ["name", "ann", "bo", "Łukasz"]
    assert "Łukasz" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_the_progress_line_is_rewritten_without_escape_codes(monkeypatch):
    class Console(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stderr", console := Console())
    status = StatusLine()
    status.show("Played 9")
    status.show("Played 10")
    status.say("Oops")
    assert console.getvalue() == "\rPlayed 9\rPlayed 10\r         \rOops\n"
