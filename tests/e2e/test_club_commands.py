"""`president admin` and `president results`, on a running server and on a stopped one."""

import csv
import io
import json

import pytest

from president.protocol import requests
from tests.processes import run, serving
from tests.server.test_club import WEEK, arrive, open_club, pass_time, play_a_match


@pytest.fixture
def folder(tmp_path):
    """With two nights in it."""
    (folder := tmp_path / "data").mkdir()
    rig, people = open_club(folder), ("=1+1", "Łukasz, Jr", "Cy")
    for _ in range(2):
        play_a_match(rig, people := arrive(rig, *people))
        people[0].send(requests.EndNight())
        pass_time(rig, WEEK)
    rig.server.stop()
    return folder


def results(folder, *flags):
    return run("results", "--data", folder, *flags, encoding="utf-8").stdout


def test_results_have_a_row_for_each_person_in_each_night_and_names_stay_text(folder):
    rows = list(csv.DictReader(io.StringIO(results(folder, "--csv").lstrip("\ufeff"))))
    assert sorted(it["name"] for it in rows) == sorted(["'=1+1", "Łukasz, Jr", "Cy"] * 2)
    later = json.loads(results(folder, "--json", "--since", "2027-01-02"))
    assert {(it["date"], it["table"], it["rounds"]) for it in later} == {
        ("2027-01-08", "FRIDAY", 2)
    }
    assert sum(it["score"] for it in later) == 3 and "#2 2027-01-08 FRIDAY  Cy" in results(folder)


def test_admin_takes_effect_at_once_whether_the_server_is_stopped_or_running(folder):
    assert (
        run("admin", "rename", "cy", "Cyril", "--data", folder).stdout
        == "Cy is now called Cyril.\n"
    )
    with serving(folder) as server:
        admin = "admin", "--data", folder
        assert run(*admin, "who").stdout == "Nobody is connected.\n"
        asked = run(*admin, "delete", "Cyril")
        assert asked.returncode == 2 and "add --yes" in asked.stderr
        assert run(*admin, "delete", "Cyril", "--yes").returncode == 0
        assert "its champion" in run(*admin, "season", "Winter", encoding="utf-8").stdout
        rows = json.loads(results(folder, "--json"))
    assert {it["season"] for it in rows} == {"Winter"}
    assert [it["name"] for it in rows].count("Former player") == 2
    assert "The profile of Cyril is deleted." in server.log.read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["admin", "ban", "Zed"], "Nobody here is called"),
        (["admin", "say", "x" * 9000], "at most 8192 bytes"),
        (["results", "--since", "01/02/2027"], "like 2027-01-31"),
    ],
    ids=["name", "length", "date"],
)
def test_a_mistake_gets_one_sentence(folder, words, message):
    result = run(*words, "--data", folder, encoding="utf-8")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1) and message in result.stderr


def test_a_folder_with_no_server_is_left_alone(tmp_path):
    assert run("admin", "who", "--data", tmp_path / "typo").returncode == 2
    assert not (tmp_path / "typo").exists()
