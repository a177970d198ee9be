"""What a guest who comes by ssh can do."""

import re
import subprocess

from tests.processes import run
from tests.ssh.guests import Door, needs_ssh, serving_ssh
from tests.terminal.party import DEAL, PRIVATELY
from tests.terminal.player import MATCH_OVER, play_until, prefer
from tests.terminal.screen import CTRL_C, ENTER, RIGHT, terminal

pytestmark = needs_ssh


def test_a_guest_types_the_invitation_and_plays_a_match_with_the_host_and_a_bot(tmp_path):
    prefer()
    with terminal("host", *PRIVATELY, "--ssh", "--rounds", 1, command=DEAL) as ann:
        port, code = ann.wait_for(r"ssh -p (\d+) (\w+)@127.0.0.1").groups()
        shown = ann.wait_for(r"(?s)▀▀▀.*ssh (SHA256:\S+)…")[1]
        door = Door(port, tmp_path)
        with door.guest(code, key="bo") as bo:
            bo.wait_for("Your name")
            known = ["ssh-keygen", "-lf", tmp_path / "known_hosts"]
            assert shown in subprocess.check_output(known, text=True)
            bo.type("Bo", ENTER)
            ann.wait_for("Bo sat down")
            bo.resize(130, 40)
            bo.until(lambda: "Leave" in bo.lines[39])
            ann.choose("Start the match")
            play_until(MATCH_OVER, ann, bo)
            bo.wait_for("won the match|You won")

            ann.type(CTRL_C)
            ann.choose("Stop the server")
            bo.until(lambda: ann.read() or bo.process.poll() is not None)  # Neither may stall.
            assert ann.exit_status() == 0
            bo.read()
            assert bo.output.rindex(b"\x1b[?1049l") < bo.output.rindex(b"The server was stopped")


def test_each_guest_has_their_own_language_and_their_key_keeps_their_settings(tmp_path):
    with (
        serving_ssh(tmp_path / "data") as server,
        server.door.guest("anna", key="anna") as anna,
        server.door.guest("bo", key="bo", LANG="de_DE.UTF-8") as bo,
    ):
        anna.choose("Home screen")
        bo.wait_for("Tisch")
        anna.wait_for("Anna")
        anna.choose("Settings")
        anna.choose("Language")
        while not re.search("Langue|Idioma", anna.text):
            before = anna.text
            anna.type(RIGHT)
            anna.until(lambda before=before: anna.text != before)
        chosen = anna.wait_for("Langue|Idioma")[0]
        bo.type("p")
        bo.wait_for("Ihr Profil")
        anna.type(CTRL_C)
        assert anna.exit_status() == 0
        assert run("backup", tmp_path / "copy.db", "--data", tmp_path / "data").returncode == 0
        first_key = server.fingerprint

    assert run("restore", tmp_path / "copy.db", "--data", tmp_path / "moved").returncode == 0
    with serving_ssh(tmp_path / "moved") as server:
        assert server.fingerprint == first_key
        back = server.door.run("someone", key="anna", lines="h\no\n").stdout
        assert "Anna" in back and chosen in back and "Someone" not in back
        # Anyone may know her public key, and offer it without being able to sign.
        (public := tmp_path / "stolen.pub").write_text((tmp_path / "anna.key.pub").read_text())
        public.chmod(0o600)
        thief = server.door.run("eve", "-v", "-i", str(public), lines="p\n")
        assert "Server accepts key" in thief.stderr
        assert "Eve" in thief.stdout and "Anna" not in thief.stdout


def test_a_guest_with_no_key_is_dropped_like_any_other_and_has_a_way_back(tmp_path):
    with serving_ssh(tmp_path / "data") as server, server.door.guest("ann", key="ann") as ann:
        ann.choose("Open a table")
        code = ann.wait_for(r"ssh -p \d+ (\w+)@127.0.0.1")[1]
        with server.door.guest(code.lower()) as bo:
            bo.wait_for("Your name")
            bo.type("Bo", ENTER)
            ticket = bo.wait_for(r"(guest-\w+)@127.0.0.1")[1]
            ann.wait_for("Bo sat down")
        ann.wait_for("Bo +(offline|away)")
        with server.door.guest(ticket) as bo:
            bo.wait_for(f"(?s)YOUR SEAT IS KEPT.*{ticket}@")
            bo.choose("Ann's table")
            bo.wait_for(r"(?s)PLAYERS: 2 .*Bo +you")
            bo.type(CTRL_C)
            assert bo.exit_status() == 0 and f"{ticket}@" in bo.text


def test_with_no_terminal_it_is_line_by_line_and_a_key_can_be_linked(tmp_path):
    with serving_ssh(tmp_path / "data") as server:
        door = server.door
        asked = door.run("anna", key="laptop", lines="?1\np\nd\nc\n")
        assert asked.returncode == 0 and asked.stdout.isascii() and "\x1b" not in asked.stdout
        assert re.search(r"(?s)Tables on .*Sit down at any open table.*ssh, since", asked.stdout)
        code = re.search(r"1\. (\w{4}-\w{4})", asked.stdout)[1]
        linked = door.run("other", key="desk", lines=f"p\nd\nt\n{code}\n")
        assert "Anna" in linked.stdout
        assert "Tisch" in door.run("anna", "-oSetEnv=PRESIDENT_LANG=de", key="laptop").stdout
        lost = door.run("ZZZZ", key="laptop").stdout
        assert re.search("(?s)There is no table.*ZZZZ.*Quick join", lost)


def test_a_standing_tables_code_is_not_taken_for_a_name_and_a_ban_holds(tmp_path):
    with serving_ssh(tmp_path / "data", config='[[table]]\ncode = "Café5"') as server:
        door, admin = server.door, ("--yes", "--data", tmp_path / "data")
        came = door.run("café5", "-b", "127.0.0.7", key="bo", lines="Bo\n").stdout
        assert re.search(r"(?s)Your name.*waiting room.*Bo: you", came)
        with door.guest("café5", "-b", "127.0.0.7", key="bo") as bo:
            bo.wait_for("waiting room")
            assert "127.0.0.7" in run("admin", "who", *admin[1:]).stdout
            assert run("admin", "ban", "Bo", *admin).returncode == 0
            assert bo.exit_status() == 2
        assert door.run("other", key="bo").returncode == 2
