"""Shared tables, each player in a pseudo-terminal."""

import asyncio
import re
import signal
from contextlib import contextmanager

from president.client.address import parse_address
from president.client.connection import Connection
from president.client.identity import Identity
from president.protocol import replies, requests
from tests.processes import COMMAND, running, serving
from tests.terminal.player import MATCH_OVER, play_until
from tests.terminal.screen import CTRL_C, ENTER, ESCAPE, stacked, terminal

PRIVATELY = "--listen", "127.0.0.1", "--port", 0, "--no-announce"
DEAL = stacked("3C 4H 9S KD", "5C 5D 8D QS", "6C 7C TH AS")


def invited(host):
    host.code, host.address = host.wait_for(r"(?s)Table code (\w+).*president join (\S+)").groups()
    return host


@contextmanager
def hosting(*flags, command=COMMAND):
    with terminal("host", *PRIVATELY, *flags, command=command) as host:
        yield invited(host)


@contextmanager
def guest(host, name, *flags):
    with terminal("join", host.address, "--name", name, *flags) as joined:
        joined.wait_for(f"[Tt]able {host.code}")
        yield joined


def menu(terminal, label):
    terminal.type(ESCAPE)
    terminal.choose(label)


def test_two_people_and_a_bot_play_a_match_at_a_server_and_then_a_rematch(server):
    with terminal("join", server.address) as ann:
        ann.choose("Open a table")
        invited(ann)
        ann.choose("Rules…")
        ann.type("\x1b[F", "\x1b[A" * 5, ENTER, "1", ENTER)
        ann.wait_for("Rounds +◂ 1")
        ann.escape("Rules: standard")
        flags = "casual", "--server", server.address, "--table", ann.code
        with guest(ann, "Bo") as bo, running("bot", *flags):
            ann.wait_for("PLAYERS: 3 OF 8")
            bo.wait_for("Waiting for Ann to start")
            ann.choose("Start the match")
            play_until(MATCH_OVER, ann, bo)
            for person in (ann, bo):
                person.wait_for(r"won the match!(.|\n)*Total(.|\n)*\[Enter: Rematch\]")
            bo.type(ENTER)
            bo.wait_for("Waiting for Ann")
            ann.type("x")
            bo.wait_for("Round 1 is dealt|▸ Your|played")


def test_a_mistyped_play_is_not_chat_and_chat_can_be_muted():
    with hosting(command=DEAL) as ann, guest(ann, "Bo") as bo:
        ann.type("s")
        ann.wait_for("Your lead")
        ann.type("7 hello", ENTER)
        ann.wait_for("is not a move")
        ann.type("/well met", ENTER)
        bo.wait_for("<Ann> well met")
        assert "hello" not in bo.text
        menu(bo, "Mute someone")
        bo.choose("Mute Ann")
        bo.escape("Mute Ann")
        ann.type("\x1b[Be1", "3", ENTER)
        bo.wait_for("Ann played 3♣")
        assert "<Ann> Well played!" in ann.wait_for(".*Well played.*")[0] and "<Ann>" not in bo.text


def test_hostile_text_is_harmless_and_wide_names_keep_the_columns():
    names = "<b>\x1b[2J\n\u202eEve", "大富豪" * 6, "W" * 20, "e\u0301e\u0301👩\u200d🚀"

    async def visit(host):
        connections = [Connection(lambda: parse_address(host.address), Identity(n)) for n in names]
        for connection in connections:
            await connection.open()
            await connection.request(requests.Join(host.code), replies.Joined)
        await asyncio.to_thread(host.wait_for, "PLAYERS: 5")
        host.type("s")
        await asyncio.to_thread(host.wait_for, "SEATS")
        connections[0].send(requests.Say("<b>hi</b>\x1b]0;owned\x07\n\u202e"))
        await asyncio.to_thread(host.wait_for, "hi</b>")
        for connection in connections:
            await connection.close()

    with hosting() as ann:
        asyncio.run(visit(ann))
        assert "<b>�[2J" in ann.text and "\u202e".encode() not in ann.output
        assert "owned" not in ann.screen.title
        score_column = ann.find("SCORE")[0] + len("SCOR")
        scores = [ann.screen.buffer[y][score_column].data for y in range(2, 12, 2)]
        assert scores == ["0"] * 5


def test_one_who_rejoins_sees_the_screen_that_they_left():
    def table(terminal):
        return re.sub(r"\d+s\b", "", "\n".join(terminal.lines[5:])).split()

    with hosting("--players", 3, command=DEAL) as ann:
        with guest(ann, "Bo") as bo:
            ann.type("s")
            ann.wait_for("Your lead")
            ann.type("3", ENTER)
            bo.wait_for("Your turn")
            before = table(bo)
        ann.wait_for("offline")
        with guest(ann, "Bo") as bo:
            bo.until(lambda: table(bo) == before)


def test_a_latecomer_watches_without_hands_and_then_takes_a_bots_seat():
    with hosting("--players", 3, command=DEAL) as ann:
        ann.type("s")
        ann.wait_for("Your lead")
        with guest(ann, "Cy") as cy:
            cy.wait_for("Watching. You get a bot's seat between rounds")
            assert not re.search("▐[3-9TJQKA2]", cy.text)
            ann.wait_for("1 watching")
            play_until("Round 2 of", ann)
            cy.wait_for("Cy you(.|\n)*▐")


def test_the_host_pauses_and_a_player_hands_the_seat_to_a_bot_and_takes_it_back():
    with hosting("--players", 3, command=DEAL) as ann, guest(ann, "Bo") as bo:
        ann.type("s")
        ann.wait_for("Your lead")
        menu(ann, "Pause the match")
        bo.wait_for("The host has paused")
        menu(bo, "Hand your seat to a bot")
        ann.wait_for("Bo away")
        ann.choose("[Enter: Resume]")
        bo.choose("[Enter: Take my seat back]")
        ann.wait_until_gone("Bo away")


def test_a_password_removal_and_the_next_host(server):
    with terminal("join", server.address) as ann:
        ann.choose("Quick join")
        invited(ann)
        ann.choose("Password…")
        ann.type("sesame", ENTER)
        ann.wait_for("Password… +set")
        with terminal("join", server.address, "--name", "Bo") as bo:
            bo.wait_for("This table needs a password")
            bo.type("wrong", ENTER)
            bo.wait_for("not this table's password")
            bo.type("sesame", ENTER)
            with guest(ann, "Cy", "--password", "sesame") as cy:
                ann.choose("Cy  ")
                ann.choose("Remove from the table")
                cy.wait_for("The host removed you")
            ann.type(ESCAPE)
            ann.choose("y  Leave")
            bo.choose("Start the match")
            bo.wait_for("Round 1 of 5")


def test_the_host_is_asked_before_quitting_and_can_leave_the_server_running():
    with hosting(command=DEAL) as ann, guest(ann, "Bo") as bo:
        ann.type(CTRL_C)
        ann.wait_for("the server for 1 other player")
        ann.choose("leave the server running")
        ann.wait_for("still running for the others")
        bo.choose("Start the match")
        bo.wait_for("Round 1 of 5")
        ann.process.send_signal(signal.SIGINT)
        assert ann.exit_status() == 0
        bo.wait_for("Reconnecting")
        bo.type("\x11")
        bo.choose("Leave, and keep my seat")
        bo.wait_for("Tables on")


def test_a_selection_survives_the_servers_restart(tmp_path):
    folder = tmp_path / "data"
    with serving(folder) as server, terminal("join", server.address) as ann:
        ann.choose("Open a table")
        ann.choose("Start the match")
        play_until("▸ Your (lead|turn:)", ann)
        ann.type("\t")
        chosen = ann.wait_for(r"✓ Play( \S+)+")[0]
        server.kill()
        ann.wait_for("Reconnecting")
        with serving(folder, port=server.port):
            ann.wait_until_gone("Reconnecting")
            ann.wait_for(rf"{chosen}.*\[Enter: Play\]")


def test_the_home_screen_opens_its_server_to_guests_after_solo_play():
    with terminal(*PRIVATELY) as ann:
        ann.wait_for("5 rounds")
        ann.type("lp")
        ann.wait_for("Round 1 of 10")
        ann.type("\x11")
        ann.choose("Abandon the match")
        ann.choose("Host a game")
        invited(ann)
        assert re.search(rf"http://127.0.0.1:\d+/#{ann.code}(.|\n)*█", ann.text)
        with guest(ann, "Bo"):
            ann.wait_for("Bo sat down")
        ann.type("?")
        ann.wait_for(r"firewall must let in TCP \d+ and \d+")


def test_a_device_is_linked_and_unlinked(server, tmp_path):
    other = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path / "other"))
    with terminal("join", server.address) as ann, terminal("join", server.address, **other) as new:
        for device in (ann, new):
            device.choose("Profile and replays")
            device.choose("Devices")
        ann.choose("Get a code")
        code = ann.wait_for(r"Link code ─.*\n.*│ (\S+)")[1]
        new.choose("Type a code")
        new.type(code, ENTER)
        new.wait_for("now plays as Ann")
        ann.type(ENTER)
        ann.choose("unlink")
        ann.type("y")
        assert new.exit_status() == 2
        assert b"This device was unlinked" in new.output


def test_rules_are_edited_in_any_order_saved_by_name_and_played():
    with terminal() as ann:
        ann.choose("Bots and rules")
        ann.choose("Rules…")
        ann.type("\x1b[6~" * 2)
        ann.choose("Equal play skips")
        ann.wait_for('equal_skips needs beat = "equal"')
        ann.choose("To follow")
        ann.wait_for(r"Rules: standard \+2")
        ann.type("\x1b[H")
        ann.choose("Save by name")
        ann.type("party", ENTER)
        ann.wait_for("party is a preset")
        ann.type(" night", ENTER)
        ann.wait_for("Saved as party night")
    with terminal("play", "--rules", "party night") as ann:
        ann.wait_for("▸ Your")
        ann.type("r")
        ann.wait_for("At this table(.|\n)*skips the next player")
