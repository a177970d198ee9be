"""One folder, and several programs that want a server on it."""

import re
import signal
import subprocess
import sys
import time
from urllib.request import urlopen

import pytest
from filelock import FileLock

from president.client.address import published
from president.folders import own_server_folder
from tests.processes import run, running, serving
from tests.terminal.player import prefer
from tests.terminal.screen import CTRL_C, PATIENCE, stacked, terminal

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


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("when", ["in flight", "while the server is away"])
def test_no_move_from_a_pipe_is_lost_in_a_handover(tmp_path, when):
    """The game's server is `serve` at first, so that it can be held up with a move unread."""
    program, said = stacked("3C 7H KD", "4C 5D", "4D 6D"), ""

    def until(words):
        nonlocal said
        while words not in said:
            said += game.stdout.readline() or pytest.fail(said)

    own_server_folder().parent.mkdir(parents=True, exist_ok=True)
    prefer()
    with (
        serving(own_server_folder(), program=program) as server,
        running("play", "--players", 3, program=program, stdin=subprocess.PIPE) as game,
    ):
        until("You can type")
        if when == "in flight":
            server.send_signal(signal.SIGSTOP)
            print("3\nk", file=game.stdin, flush=True)
            time.sleep(0.3)
            server.kill()
        else:
            with FileLock(own_server_folder() / "wanted.lock"):
                server.terminate()
                until("The server was stopped")
                print("3\nk", file=game.stdin, flush=True)
                time.sleep(0.3)
        game.stdin.close()
        until("You played 3 of clubs")
        until("You played king of diamonds")
