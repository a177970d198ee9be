"""One folder, and several programs that want a server on it."""

import re
import time
from urllib.request import urlopen

import pytest

from president.client.address import published
from president.folders import own_server_folder
from tests.processes import run, running
from tests.terminal.screen import CTRL_C, PATIENCE, terminal

QUIET = "--listen", "127.0.0.1", "--port", 0, "--no-announce"


def hears(player, *words, times=1):
    """For plain mode, whose output may end with a bell and not with a whole line."""
    deadline = time.monotonic() + PATIENCE
    while sum(player.output.count(it.encode()) for it in words) < times:
        assert time.monotonic() < deadline, player.text
        player.read(0.05)


def holder():
    """`solo`, `host`, or nothing while the folder changes hands."""
    try:
        return "solo" if published(own_server_folder()).makes_way else "host"
    except ValueError:
        return ""


@pytest.mark.parametrize("flags", [(), ("--password", "sesame", "--tls")], ids=["open", "guarded"])
def test_hosting_works_beside_a_solo_game_which_plays_on(flags):
    with terminal("play", "--name", "Ann", "--plain") as solo:
        solo.type(solo.wait_for(r"You can type: ([^,\n]+)")[1].strip(), "\n")
        hears(solo, "You played", "You passed")
        with terminal("host", *QUIET, *flags) as host:
            host.wait_for("waiting room")
            hears(solo, "Connected again")
            profiles = run("link-code", "Ann")
            assert profiles.returncode == 0, "There is one Ann, and not several."
            assert "Another server" in run("serve", *QUIET).stderr
            host.type(CTRL_C)
            assert host.exit_status() == 0
        hears(solo, "Connected again", times=2)
        assert holder() == "solo"


def test_a_solo_game_in_a_browser_keeps_its_page(monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    with running("play", "--web") as solo:
        page = re.search(r"http://[^#]+", solo.stdout.readline())[0]
        with terminal("host", *QUIET) as host:
            host.wait_for("waiting room")
            assert holder() == "host" and urlopen(f"{page}health").read() == b"ok\n"
            host.type(CTRL_C)
            host.until(lambda: holder() == "solo")
        assert urlopen(f"{page}health").read() == b"ok\n"


def test_a_game_in_a_browser_starts_beside_one_in_a_terminal_and_the_folder_is_private(monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    with terminal("play", "--plain") as solo:
        solo.wait_for("You can type")
        assert own_server_folder().stat().st_mode & 0o077 == 0
        with running("play", "--web") as browsing:
            assert "Your table is at" in browsing.stdout.readline()
            hears(solo, "Connected again")
