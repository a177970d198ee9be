"""The season, past nights and an owner's screen, in a pseudo-terminal."""

import json

import pytest

from benchmarks.club import fill
from tests.processes import serving
from tests.terminal.party import guest, hosting
from tests.terminal.screen import ENTER, terminal


@pytest.fixture
def folder(tmp_path):
    fill(tmp_path / "data", weeks=12, people=14, each_night=12, seasons=2)
    return tmp_path / "data"


def test_anyone_reads_the_season_a_night_and_a_person(folder):
    with serving(folder) as server, terminal("join", server.address, "--name", "Zed") as zed:
        zed.choose("Season and past nights")
        zed.wait_for(r"(?s)This season · FRIDAY.* 1  \w+ +█{12} .*Leading: .*6 nights.*▂.*█")
        print(zed.text)
        assert "Owner" not in zed.text
        zed.choose("Ann  ")
        zed.wait_for(r"(?s)AGAINST EACH RIVAL.*\d+ – \d+ – \d+.*RATING OVER TIME")
        print(zed.text)
        zed.escape("AGAINST EACH RIVAL")
        zed.type("s")
        zed.choose("Season 1")
        zed.wait_for("Champion: ")
        zed.type("n")
        zed.wait_for("(?s)Past nights.*12 players")
        print(zed.text)
        zed.choose("· FRIDAY")
        zed.wait_for("(?s)MATCHES.*won by")
        print(zed.text)


def test_a_host_is_an_owner_who_keeps_the_table_and_runs_the_club(folder):
    with hosting("--data", folder, "--name", "Olga") as olga, guest(olga, "Zed") as zed:
        olga.choose("Keep this table")
        olga.wait_for("Stop keeping this table")
        olga.type("%")
        olga.wait_for("o Owner")
        olga.type("o")
        olga.wait_for(rf"Zed +{olga.code} +127.0.0.1")
        print(olga.text)
        olga.type("s")
        olga.wait_for("Everyone on this server reads it")
        olga.type("Pizza", ENTER)
        zed.wait_for("From an owner of this server: Pizza")
        olga.choose("Zed  ")
        olga.choose("Rename")
        olga.wait_for("Also in finished matches")
        olga.type("ekiah", ENTER)
        zed.wait_for("Zedekiah +you")
        olga.choose("Close a season")
        olga.wait_for("remembered by")
        olga.type("Winter", ENTER)
        olga.wait_for("Winter is closed, and its champion")
        olga.choose("Zedekiah  ")
        olga.choose("Ban")
        assert zed.exit_status() == 2 and b"An owner has banned you" in zed.output


def test_anyone_downloads_and_deletes_their_profile(server, tmp_path):
    with terminal("join", server.address, "--name", "Zed") as zed:
        zed.choose("Profile and replays")
        zed.choose("Download the profile")
        zed.wait_for("The name of a new file")
        zed.type("\x15", str(tmp_path / "zed.json"), ENTER)
        zed.wait_for("Wrote")
        assert json.loads((tmp_path / "zed.json").read_text())["name"] == "Zed"
        zed.choose("Delete the profile")
        zed.wait_for("Former player")
        zed.type("y")
        assert zed.exit_status() == 2 and b"has been deleted" in zed.output
