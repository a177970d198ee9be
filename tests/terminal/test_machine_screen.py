"""The terminal client, when its server goes, its window has a twin, or its system is Windows."""

import signal
import sys

import pytest

from tests.processes import run, serving
from tests.terminal.party import PRIVATELY, guest, hosting
from tests.terminal.screen import CTRL_C, ENTER, ESCAPE, terminal

CTRL_D = "\x04"
# As Windows' loop does when it closes a socket that the server has reset.
RAISING_ON_CLOSE = """
import asyncio
from tests.seeded import main
from president.client.channel import Channel

def shut_down():
    raise ConnectionResetError(10054, "An existing connection was forcibly closed")

close = Channel.close
Channel.close = lambda self: (close(self), asyncio.get_running_loop().call_soon(shut_down))
main()
"""


def test_a_stopped_server_is_said_to_be_so_and_a_reset_is_got_over(tmp_path):
    command = [sys.executable, "-c", RAISING_ON_CLOSE]
    with (
        serving(tmp_path / "data") as server,
        terminal("join", server.address, command=command) as ann,
    ):
        ann.choose("Open a table")
        ann.choose("Start the match")
        ann.wait_for(r"▸ Your.* \d+s")
        server.terminate()
        ann.wait_for("The server was stopped; your match is saved")
        ann.wait_until_gone(r" \d+s\b")
        server.wait()
        with serving(tmp_path / "data", port=server.port):
            ann.wait_for("▸ Your")
        ann.wait_for("Reconnecting")
        assert "was stopped" not in ann.text, "This one was killed, and said nothing."


@pytest.mark.parametrize("signals", [True, False], ids=["Ctrl-C on Windows", "Ctrl-D"])
def test_the_end_of_a_consoles_input_asks_the_host_once(signals):
    with hosting("--plain") as ann, guest(ann, "Bo"):
        ann.wait_for("PLAYERS: 2")
        ann.type(CTRL_D)
        if signals:
            ann.process.send_signal(signal.SIGINT)
        ann.wait_for("the server for 1 other player")
        ann.type("1\n", "/still here\n")
        ann.until(lambda: b"<Ann> still here" in ann.output)
        assert ann.output.count(b"the server for 1 other player") == 1


def test_a_second_window_asks_who_is_playing():
    with hosting() as first:
        with terminal("join", first.address) as second:
            second.wait_for("Ann is already playing")
            second.choose("Play as a guest")
            second.wait_for("Your name")
            second.type("Cousin", ENTER)
            first.wait_for("Cousin sat down")
            second.type(CTRL_C)
            assert second.exit_status() == 0
        with terminal("join", first.address) as second:
            second.choose("Carry on here")
            second.wait_for(r"(?s)PLAYERS: 1 .*Ann +you, host")


def test_the_host_owns_the_server_and_is_offered_a_standing_table(tmp_path):
    config = tmp_path / "server.toml"
    config.write_text('[[table]]\ncode = "FRIDAY"')
    with terminal("host", *PRIVATELY, "--config", config) as ann:
        ann.choose("Open FRIDAY again")
        ann.wait_for(r"(?s)Table FRIDAY: waiting room.*/#FRIDAY.*you, host, owner")
        ann.type(ESCAPE)
        ann.wait_for("Leave the table")
        ann.type("y")
        ann.wait_for("FRIDAY  Standing table")
        assert run("admin", "say", "Pizza is here").returncode == 0
        ann.wait_for("Pizza is here")
