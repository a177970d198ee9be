"""The command line's answers, right and wrong."""

import json
import socket

import pytest

from president.folders import config_folder, write_privately
from tests.engine.test_records import ACTIONS, RECORD, one_round
from tests.processes import run

QUIET = ["--listen", "127.0.0.1", "--port", "0", "--no-announce"]


def test_a_rule_set_is_saved_listed_loaded_and_shared(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes('preset = "parlor"\r\neight_cuts = true\r\n'.encode("utf-8-sig"))
    assert run("rules", path, "--save", "Friday Night").returncode == 0
    assert "Friday Night" in run("rules", "--list").stdout
    book = run("rules", "FRIDAY night").stdout
    assert "Friday Night" in book and "8s clear the pile" in book and "Tactics" in book
    path.write_text(run("rules", "friday night", "--toml").stdout)
    assert run("rules", path).stdout == book.replace("Friday Night", "mine")
    assert "--replace" in run("rules", "chaos", "--save", "friday night").stderr
    assert run("rules", "friday night").stdout == book
    run("rules", "chaos", "--save", "friday night", "--replace")
    title, replaced = run("rules", "friday night").stdout.split("\n", 1)
    assert title == "President: friday night"
    assert replaced == run("rules", "chaos").stdout.split("\n", 1)[1]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('bot_speed = "Fast "', ""),
        ('bot_speed = "fasst"', "did you mean fast?"),
        ('bot_sped = "fast"', "did you mean bot_speed?"),
        ("name = 7", "put it in quotes"),
    ],
)
def test_the_settings_file_takes_any_case_and_names_a_mistake(line, words):
    path = config_folder() / "settings.toml"
    write_privately(path, line)
    result = run("stats")
    assert result.returncode == (2 if words else 0)
    assert words in result.stderr and (str(path) in result.stderr) == bool(words)


def test_the_referee_exits_with_one_for_an_illegal_action(tmp_path):
    path = tmp_path / "match.json"
    for actions, status in [(ACTIONS, 0), (ACTIONS[1:], 1)]:
        path.write_text(json.dumps(RECORD | {"rounds": one_round(actions=actions)}))
        result = run("replay", path, "--json")
        assert (result.returncode, bool(json.loads(result.stdout)["error"])) == (status, status)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["rules", "parlour"], "did you mean parlor?"),
        (["rules", "missing.toml"], "Cannot read missing.toml"),
        (["rules", "typo.toml"], "did you mean revolution?"),
        (["rules", "typo"], "did you mean typo.toml?"),
        (["rules", "x" * 300], "xxx"),
        (["rules", "--save", "../up"], "letters"),
        (["replay", "typo.toml", "--json"], "not a match record"),
        (["replay", ".", "--json"], "Cannot read"),
        (["bot", "casaul"], "did you mean casual?"),
        (["bot", "casual", "--rules", "arcade", "--players", "5"], "max_players"),
        (["bot", "casual", "--rounds", "0"], "last_round_call"),
        (["bot", "casual", "--password", "x" * 201], "--password"),
        (["bot", "casual", "--table", "\x1b"], "--table"),
        (["bot", "casual", "--table", "BCDF", "--rounds", "3"], "for a new table"),
        (["bot", "casual", "--count", "0"], "--count"),
        (["bot", "casual", "--server", "127.0.0.1:port"], "not an address"),
        (["serve", *QUIET, "--config", "typo.toml"], "no setting 'revolutoin'"),
        (["serve", *QUIET, "--port", "70000"], "port"),
        (["serve", *QUIET, "--listen", "not an address"], "--listen"),
        (["serve", *QUIET, "--data", "typo.toml"], "typo.toml"),
        (["backup", "copy.db"], "no database"),
        (["frobnicate"], "frobnicate"),
    ],
    ids=lambda value: " ".join(value)[:40] if isinstance(value, list) else "",
)
def test_a_mistake_gets_one_line_and_status_two(tmp_path, arguments, words):
    (tmp_path / "typo.toml").write_text("revolutoin = true\n")
    result = run(*arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert words in result.stderr


def test_a_server_that_is_not_there_gets_advice():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = run("bot", "casual", "--server", f"127.0.0.1:{unused.getsockname()[1]}")
    assert result.returncode == 2 and "firewall" in result.stderr
