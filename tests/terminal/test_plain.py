"""The line-by-line mode, and the commands that only print."""

import json
import re
import shlex
import subprocess
import sys
from urllib.parse import parse_qs
from urllib.request import urlopen

import pytest

from president.client.preferences import Preferences
from tests.processes import run, running
from tests.terminal.player import play_plainly
from tests.terminal.screen import stacked, terminal


def test_a_whole_match_is_played_through_pipes():
    said = []
    with running("play", "--rules", "tycoon", "--rounds", 1, stdin=subprocess.PIPE) as game:
        for line in game.stdout:
            said.append(line)
            if moves := re.match("You can type: ([^,\n]+)", line):
                print(moves[1], file=game.stdin, flush=True)
            elif line.startswith("The match is over"):
                print("quit", file=game.stdin, flush=True)
        assert game.wait() == 0
    text = "".join(said)
    assert "Your hand: " in text and "won the match" in text
    assert text.isascii() and "\x1b" not in text


def test_lines_written_ahead_wait_for_their_turn_and_a_bad_one_costs_nothing():
    command = [*stacked("3C 7H 7S KD", "4C 5D", "4D 6D"), "play", "--players", "3"]
    lines = "k\nxyz\nhelp\n3\nunseen\nk\n"
    done = subprocess.run(command, input=lines, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    expected = "must include the 3 of clubs.*not a move.*hint.*You played 3 of clubs.*K: 3"
    expected += ".*You played king of diamonds"
    assert re.search(expected, done.stdout, re.DOTALL)


def test_the_menus_are_numbered_lists():
    done = run("--no-discovery", input="?2\ns\nn\nZoe\nback\no\n1\nback\nquit\n")
    assert done.returncode == 0
    expected = (
        r"2\. Play.*You against 3 bots. Level: Sharp.*Name: Zoe.*Theme: felt.*Theme: midnight"
    )
    assert re.search(expected, done.stdout, re.DOTALL)
    assert run("stats").stdout.startswith("Zoe\n")


def test_a_listing_shows_every_hand_and_hostile_names_harmlessly(tmp_path):
    round = {"hands": ["3C 9H", "5S", "4C KD"], "actions": [[0, "play", "3C"], [1, "pass"]]}
    record = tmp_path / "match.json"
    record.write_text(
        json.dumps({"players": ["Ann", "\x1b[2J\nBo", "Cy"], "dealer": 2, "rounds": [round]})
    )
    done = run("replay", record)
    assert done.returncode == 0 and "\x1b" not in done.stdout
    assert "Cy was dealt 4 of clubs, king of diamonds\n" in done.stdout
    assert "[2J Bo passed.\n" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["play", "--rules", "parlour"], "did you mean parlor?"),
        (["play", "--level", "export"], "did you mean expert?"),
        (["play", "--players", "2"], "at least 3 players"),
        (["play", "--name", "x" * 30], "1 to 20 characters"),
        (["join", "http://127.0.0.1:7453/"], "is a page for a browser"),
        (["join", "--no-discovery", "--tls"], "give its HOST"),
    ],
)
def test_a_mistake_is_one_sentence(arguments, said):
    done = run(*arguments, input="")
    assert done.returncode == 2 and said in done.stderr and done.stderr.count("\n") == 1


def test_a_wrong_table_code_is_a_mistake(server):
    done = run("join", server.address, "--table", "ZZZZ", input="")
    assert done.returncode == 2 and "There is no table “ZZZZ”" in done.stderr


def test_play_web_opens_the_loopback_page_with_a_link_code_and_the_settings(monkeypatch):
    browser = [sys.executable, "-c", "import sys; print('opened', sys.argv[1])", "%s"]
    monkeypatch.setenv("BROWSER", shlex.join(browser))
    with running("play", "--web", "--rules", "french", "--players", 5, "--level", "casual") as game:
        opened = next(line for line in game.stdout if line.startswith("opened"))
        page, wishes = opened.split()[1].split("#solo&")
        assert page.startswith("http://127.0.0.1:") and urlopen(page).status == 200
    settings = json.loads(parse_qs(wishes)["settings"][0])
    assert (settings["rules"], settings["seats"]) == ({"preset": "french"}, 5)
    assert settings["level"] == "casual"
    assert settings["solo"] and parse_qs(wishes)["code"]


def test_a_level_can_be_asked_for_and_is_not_remembered():
    quiet = "--listen", "127.0.0.1", "--port", 0, "--no-announce"
    assert "Bot level: Expert" in run("host", *quiet, "--level", "Expert", input="").stdout
    assert Preferences.load().level == "sharp"


def test_the_plain_player_can_give_two_cards_back():
    """In a real deal it is seldom President."""
    deal = stacked("3C 2S", "4C 5D 6C", "4D 5H 6S")
    with terminal("play", "--plain", "--players", 3, "--rounds", 2, command=deal) as screen:
        said = play_plainly(screen)
    assert "Choose 2 cards to give" in said
