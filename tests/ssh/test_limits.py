"""What a guest who comes by ssh cannot do."""

import os
import re
import signal
import socket
import sys
import time
from pathlib import Path
from random import Random

import psutil
import pytest

from president.cli.local import private_config
from president.client.rule_files import save_rules
from president.client.ssh.terminal import LARGEST_WINDOW
from president.engine.rules import PRESETS
from president.folders import config_folder, write_privately
from president.server.config import Config
from tests.net.namespaces import inside, namespace
from tests.processes import COMMAND, run, serving
from tests.ssh.guests import gateway_of, needs_ssh, serving_ssh
from tests.terminal.player import prefer
from tests.terminal.screen import CTRL_C, CTRL_Q, DOWN, ENTER, PATIENCE, RIGHT

pytestmark = needs_ssh


@pytest.fixture
def watched(tmp_path):
    """The environment for a server whose gateway is watched."""
    path = os.pathsep.join([str(Path(__file__).with_name("watched")), *sys.path])
    notes = {"NOTES": str(tmp_path / "notes"), "PYTHONDONTWRITEBYTECODE": "1"}
    return os.environ | notes | {"PYTHONPATH": path}


def test_there_is_only_the_game(tmp_path):
    with (
        serving_ssh(tmp_path / "data") as server,
        socket.create_server(("127.0.0.1", 0)) as private,
    ):
        door, target = server.door, f"127.0.0.1:{private.getsockname()[1]}"
        ran = door.run("eve", asking=["touch", str(tmp_path / "made")])
        assert ran.returncode == 2 and "There is only the game here" in ran.stderr
        assert not (tmp_path / "made").exists()
        assert "subsystem request failed" in door.run("eve", "-s", asking=["sftp"]).stderr
        assert door.run("eve", "-s", asking=["other"]).returncode == 2
        assert "stdio forwarding failed" in door.run("eve", "-W", target).stderr
        for listening in ("127.0.0.1:0", tmp_path / "s"):
            back = door.run("eve", "-oExitOnForwardFailure=yes", "-R", f"{listening}:{target}")
            assert "remote port forwarding failed" in back.stderr
        with door.guest("eve", TERM="dumb") as eve:
            assert eve.exit_status() == 2 and "add -T" in eve.text
        private.setblocking(False)
        with pytest.raises(BlockingIOError):
            private.accept()
        assert [
            it.laddr for it in gateway_of(server).net_connections() if it.status == "LISTEN"
        ] == [("127.0.0.1", door.port)]


def test_passwords_and_limits_go_by_each_guests_own_address(tmp_path):
    config = (
        "password = 'hush'\n[limits]\nguess_burst = 2\nconnections_per_address = 1\nssh_guests = 3"
    )
    with serving_ssh(tmp_path / "data", config=config) as server:
        door = server.door
        guessed = door.run("eve", "-b", "127.0.0.2", lines="a\nb\nhush\n")
        assert guessed.returncode == 2 and "Too many" in guessed.stderr
        assert "Quick join" not in guessed.stdout
        with door.guest("ann", "-b", "127.0.0.3") as ann, door.guest("bo", "-b", "127.0.0.4") as bo:
            ann.wait_for("needs a password")
            ann.type("hush", ENTER)
            ann.wait_for("Quick join")
            bo.wait_for("needs a password")
            for address in ("127.0.0.3", "127.0.0.4"):
                second = door.run("cy", "-v", "-b", address).stderr
                assert "too many connections" in second and "Server host key" not in second
            with door.guest("cy", "-b", "127.0.0.5") as cy:
                cy.wait_for("needs a password")
                assert "server is full" in door.run("di", "-b", "127.0.0.6").stderr


def test_an_address_outside_private_networks_is_refused_before_the_key_exchange(tmp_path):
    with namespace("address add 11.0.0.1/32 dev lo") as alone:
        with serving_ssh(tmp_path / "data", program=[*inside(alone), *COMMAND]) as server:
            said = server.door.run("eve", "-v", "-b", "11.0.0.1", inside=inside(alone)).stderr
        assert "admits only its own network" in said and "Server host key" not in said


def test_a_guest_who_tries_every_screen_touches_nothing_of_the_hosts(tmp_path, watched):
    prefer(name="Hostess", last_server="192.168.9.9", lessons_done=3)
    save_rules("Hostess's rules", PRESETS["standard"])
    write_privately(config_folder() / "themes" / "Hostess.toml", "")
    match = "--count", 4, "--rounds", 1, "--matches", 1
    with (
        serving_ssh(tmp_path / "data", env=watched) as server,
        server.door.guest("eve", key="eve", size=(120, 40)) as eve,
    ):
        assert run("bot", "casual", "--server", server.address, *match).returncode == 0

        def look(label, sign):
            eve.choose(label)
            eve.wait_for(sign)
            assert not re.search("Hostess|file…|Export|Host a game|Join a game|192.168", eve.text)

        def peek(label, sign):
            look(label, sign)
            eve.escape(sign)

        eve.wait_for("Quick join")
        (tmp_path / "notes").write_text("")  # What Python does to start is not the guest's.
        look("Profile and replays", "Your profile on")
        peek("Devices", "share your profile")
        look("Match history", "Everyone's matches")
        look("Everyone's matches", "#1 ")
        look("#1 ", "Replay, all hands")
        eve.type("w", ENTER)
        for sign in ("Replay, all hands", "Everyone's matches", "Your profile on"):
            eve.escape(sign)
        look("Season and past nights", "Past nights")
        eve.escape("Past nights")
        look("Home screen", "Play with others")
        peek("Daily deal", "Play today's deal")
        look("Puzzles", "Only one lead")
        eve.type(CTRL_Q)
        peek("How to play", "Rules: standard")
        look("Settings", "Reduced motion")
        eve.type(RIGHT * 6)
        eve.escape("Reduced motion")
        look("Bots and rules", "Bot level")
        look("Rules…", "Save by name")
        look("Save by name", "Name this rule set")
        eve.type("Mine", ENTER)
        eve.wait_for("Saved as Mine")
        peek("Load a rule set", "Forget a saved set")
        for sign in ("Save by name", "Bot level"):
            eve.escape(sign)
        look("Learn to play", "Lesson 1")
        eve.type(CTRL_Q)

        random = Random(0)
        keys = [*"abcdefghijklmnoprstuvwxyz123/?", *[ENTER, DOWN, DOWN, RIGHT] * 4]
        for _ in range(40):
            eve.type(*random.choices(keys, k=5))
            eve.read(0.05)
        eve.type(CTRL_C, CTRL_C)
        assert eve.exit_status() == 0 and b"Hostess" not in eve.output

    deeds = [line.split(" ", 1) for line in (tmp_path / "notes").read_text().splitlines()]
    assert {deed for deed, _ in deeds} <= {"read", "os.listdir", "os.scandir"}
    assert any(path.endswith("midnight.toml") for _, path in deeds), "The watch works."
    assert not [path for _, path in deeds if str(tmp_path) in path]


def test_one_guests_flood_stall_or_fault_disturbs_no_other(tmp_path, watched):
    config = "[limits]\nsilence_seconds = 8"
    with (
        serving_ssh(tmp_path / "data", config=config, env=watched | {"FAULTY": "1"}) as server,
        server.door.guest("ann", key="ann") as ann,
    ):
        door = server.door
        ann.choose("Open a table")
        code = ann.wait_for(r"(\w+)@127.0.0.1")[1]
        with door.guest(code, key="bo") as bo:
            bo.wait_for("Your name")
            bo.type("Bo", ENTER)
            ann.wait_for("Bo sat down")
            bo.process.send_signal(signal.SIGSTOP)

            with door.guest("cy", size=(300, 90)) as cy:
                cy.choose("Join by code")
                cy.wait_for("Table code")
                assert "Cancel" in cy.lines[LARGEST_WINDOW.rows - 1]
                before = sum(gateway_of(server).cpu_times()[:2])
                for flood in (f"\x1b[200~{'x' * 300_000}\x1b[201~", "y" * 300_000):
                    for at in range(0, len(flood), 4000):
                        cy.type(flood[at : at + 4000])
                    cy.type("\x15end", flood[9])
                    cy.wait_for(f"› end{flood[9]}")
                assert sum(gateway_of(server).cpu_times()[:2]) - before < 3

            with door.guest("di") as di:
                di.choose("Profile and replays")
                di.choose("Match history")
                assert di.exit_status() == 1 and "Something went wrong" in di.text

            ann.wait_for("Bo +(offline|away)")
            ann.type("/still here", ENTER)
            ann.wait_for("<Ann> still here")
        assert "ZeroDivisionError" in server.log.read_text()
        server.log.write_text("")


def test_the_server_restarts_its_gateway_which_does_not_outlive_it(tmp_path):
    with serving_ssh(tmp_path / "data") as server:
        with server.door.guest("ann", key="ann") as ann:
            ann.choose("Open a table")
            ann.wait_for("waiting room")
            gateway_of(server).kill()
            ann.exit_status()
        assert "YOUR SEAT IS KEPT" in server.door.run("ann", key="ann").stdout
        gateway = gateway_of(server)
        server.kill()
        deadline = time.monotonic() + PATIENCE
        while is_alive(gateway):
            assert time.monotonic() < deadline
            time.sleep(0.05)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_with_its_ssh_port_taken_a_server_says_so_and_serves_the_rest(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags = "--ssh", "--ssh-port", taken.getsockname()[1]
        with serving(tmp_path / "data", *flags) as server:
            assert "--ssh-port" in server.log.read_text()
            assert run("health", "--data", tmp_path / "data").returncode == 0


@pytest.mark.parametrize(
    "beyond", [{"public": True}, {"tls": True}, {"certificate": "c"}, {"proxies": ("10.0.0.1",)}]
)
def test_beyond_a_lan_it_must_be_asked_for(beyond):
    assert Config().uses_ssh and Config().chosen_ssh_port == 7454
    assert not Config(**beyond).uses_ssh and Config(ssh=True, **beyond).uses_ssh
    assert not Config(ssh=False).uses_ssh and not private_config(Config(ssh=True)).uses_ssh
