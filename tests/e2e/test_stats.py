"""`president stats` reads a server's folder, and leaves it as it was."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from president.folders import own_server_folder
from tests.processes import run, serving

SAMPLES = Path(__file__).parents[1] / "server" / "samples"


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_with_no_database_it_makes_none(tmp_path):
    usual, named = run("stats"), run("stats", "--data", tmp_path / "typo")
    assert usual.returncode == 0 and "Nobody has finished" in usual.stdout
    assert named.returncode == 2 and "--data" in named.stderr and "--data" in usual.stderr
    assert not own_server_folder().exists() and not (tmp_path / "typo").exists()


def test_it_shows_a_server_with_its_own_folder_running_or_not(tmp_path):
    folder, config = tmp_path / "data", tmp_path / "server.toml"
    config.write_text(f"data = '{folder}'")
    with serving(folder) as server:
        assert "Rating" not in run("stats", "--data", folder).stdout
        run("join", server.address, "--name", "Ann", input="quit\n")
        running = run("stats", "--config", config).stdout
        assert re.match(r"Ann\nRating", running)
    run("stats", "--data", folder)  # SQLite tidies up after the server, which was killed.
    before = everything_in(folder)
    assert run("stats", "--data", folder).stdout == running
    assert everything_in(folder) == before and not own_server_folder().exists()


def test_it_reads_the_first_releases_database_without_upgrading_it(tmp_path):
    (folder := tmp_path / "data").mkdir()
    with closing(sqlite3.connect(folder / "president.db")) as db:
        db.executescript((SAMPLES / "v1.sql").read_text(encoding="utf-8"))
    before = everything_in(folder)
    assert re.search(r"Leaderboard\n.*\n1 +\w", run("stats", "--data", folder).stdout)
    assert everything_in(folder) == before
