"""A server on Windows' own Python, and this machine's `ssh`. Give `--wine DIR`."""

import subprocess
from pathlib import Path

import psutil
import pytest

from tests.e2e.lines import play_by_lines
from tests.e2e.wine import Wine
from tests.processes import running
from tests.ssh.guests import Door, needs_ssh
from tests.terminal.screen import ENTER

pytestmark = needs_ssh


def test_guests_play_and_a_gateway_is_replaced(pytestconfig, tmp_path):
    if not (folder := pytestconfig.getoption("wine")):
        pytest.skip("needs --wine DIR")
    windows = Wine(Path(folder).absolute()).options()
    windows |= {"cwd": tmp_path, "stdin": subprocess.DEVNULL}

    def gateways():
        """Wine's processes are not each other's children."""
        everyone = psutil.process_iter(["cmdline", "cwd"])
        here = (it for it in everyone if it.info["cwd"] == str(tmp_path))
        return [it for it in here if "president.client.ssh" in (it.info["cmdline"] or ())]

    flags = "--listen", "127.0.0.1", "--port", 0, "--no-announce", "--no-web", "--data", "data"
    with running("serve", "--ssh", *flags, **windows) as server:
        port = next(it for it in server.stdout if "ssh at" in it).split(":")[1].strip()
        door = Door(port, tmp_path)
        plain = door.command("ann", "-T", key="ann")
        with running(program=plain, stdin=subprocess.PIPE) as ann:
            print("h\nl\nl\np", file=ann.stdin, flush=True)  # One round, against bots.
            assert "won the match" in play_by_lines(ann)
        (first,) = gateways()
        first.kill()
        assert "Ann" in door.run("someone", key="ann", lines="p\n").stdout
        with door.guest("bo") as bo:
            bo.choose("Open a table")
            bo.wait_for("waiting room")
            bo.type("/¡hola!", ENTER)
            bo.wait_for("<Bo> ¡hola!")
            server.kill()
            bo.exit_status()
            assert "The server was stopped" in bo.text
        assert "Traceback" not in server.stderr.read()
        assert not psutil.wait_procs(gateways(), 60)[1]
