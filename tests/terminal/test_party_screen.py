"""Shared tables, each player in a pseudo-terminal."""

import asyncio
import re
import signal
import sqlite3
from contextlib import closing

import pytest

from president.client.address import parse_address
from president.client.connection import Connection
from president.client.identity import Identity
from president.folders import own_server_folder
from president.protocol import replies, requests
from president.server.store.database import FILE_NAME
from tests.processes import running, serving
from tests.terminal.party import DEAL, PRIVATELY, guest, hosting, invited, menu
from tests.terminal.player import MATCH_OVER, play_until, prefer
from tests.terminal.screen import (
    CTRL_C,
    CTRL_Q,
    DOWN,
    ENTER,
    ESCAPE,
    RIGHT,
    stacked,
    terminal,
)


def test_two_people_and_a_bot_play_a_match_at_a_server_and_then_a_rematch(server):
    with terminal("join", server.address) as ann:
        ann.choose("Open a table")
        invited(ann)
        ann.choose("Rounds")
        ann.wait_for("Rounds +◂ 10 ")
        for rounds in 20, 1:
            ann.type(RIGHT)
            ann.wait_for(f"Rounds +◂ {rounds} ")
        flags = "casual", "--server", server.address, "--table", ann.code
        with guest(ann, "Bo") as bo, running("bot", *flags):
            ann.wait_for("PLAYERS: 3 OF 8")
            bo.wait_for("Waiting for Ann to start")
            ann.choose("Start the match")
            play_until(MATCH_OVER, ann, bo)
            for person in (ann, bo):
                person.wait_for(r"won the match!(.|\n)*Total(.|\n)*\[Enter: Rematch\]")
            bo.enter("Rematch")
            bo.wait_for("Waiting for Ann")
            ann.type("x")
            bo.wait_for("Round 1 is dealt|▸ Your|played")


def test_a_mistyped_play_is_not_chat_and_chat_can_be_muted():
    with hosting(command=DEAL) as ann, guest(ann, "Bo") as bo:
        ann.type("s")
        ann.wait_for("Your lead")
        ann.type("7 hello", ENTER)
        ann.wait_for("is not a move")
        ann.type("/well")
        ann.escape("› well")
        ann.type("/ met", ENTER)
        bo.wait_for("<Ann> well met")
        assert "hello" not in bo.text
        menu(bo, "Mute someone")
        bo.choose("Mute Ann")
        bo.escape("Mute Ann")
        ann.type(DOWN, "e1", "3", ENTER)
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


@pytest.mark.parametrize("moment", ["▸ Your turn", "Pick your seat", "Choose 2 cards"])
def test_one_who_rejoins_sees_the_screen_that_they_left(rule_file, moment):
    def table(terminal):
        """Without the clocks, and the rows that hold the log with its news of the drop."""
        return re.sub(r"\d+s\b", "", "\n".join(terminal.lines[4:])).split()

    prefer(reduced_motion=True, rules_met=["first_lead=holds-3c", "seating=president-picks"])
    rules = rule_file('seating = "president-picks"')
    deal = stacked("3C 4H 9S KD", "5C AD", "4C 4D 4S")
    with hosting("--players", 3, "--rules", rules, command=deal) as ann:
        with guest(ann, "Bo") as bo:
            ann.type("s")
            play_until(moment, bo, ann)
            bo.type("7")  # Any key ends a celebration, and this one shows when it has.
            bo.wait_for("› 7")
            bo.type(DOWN)
            bo.wait_until_gone("› 7")
            before = table(bo)
        with guest(ann, "Bo") as bo:
            bo.until(lambda: table(bo) == before)


def test_a_server_that_goes_silent_is_noticed_and_the_table_comes_back(server):
    with terminal("join", server.address) as ann:
        ann.choose("Quick join")
        invited(ann)
        server.send_signal(signal.SIGSTOP)
        ann.wait_for("Reconnecting")
        server.send_signal(signal.SIGCONT)
        ann.wait_until_gone("Reconnecting")
        ann.type("s")
        ann.wait_for(f"Round 1 of 5.*table {ann.code}")


def test_enter_pressed_twice_passes_once():
    deal = stacked("3C KD", "4C 4D", "AS AD")
    with hosting(command=deal) as ann, guest(ann, "Bo") as bo, guest(ann, "Cy") as cy:
        ann.type("s")
        ann.wait_for("Your lead")
        ann.type("3", ENTER)
        bo.wait_for("Your turn")
        bo.type("4", ENTER)
        cy.wait_for("Your turn")
        cy.type("a", ENTER)
        ann.wait_for(r"\[Enter: Pass\]")
        ann.type(ENTER, ENTER)
        ann.wait_for("Waiting for Bo")
        assert b"Too late" not in ann.output and b"not your turn" not in ann.output


def test_a_latecomer_watches_without_hands_and_then_takes_a_bots_seat():
    with hosting("--players", 3, command=DEAL) as ann:
        ann.type("s")
        ann.wait_for("Your lead")
        with guest(ann, "Cy") as cy:
            cy.wait_for("You are dealt in at the next round")
            assert not re.search("▐[3-9TJQKA2]", cy.text)
            ann.wait_for("1 waiting")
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
        menu(ann, "Players, rules")
        ann.wait_for("Bo {5,}away")
        ann.escape("Reserve bank")
        ann.choose("[Enter: Resume]")
        bo.choose("[Enter: Take my seat back]")
        ann.wait_until_gone("Bo away")


def test_a_table_is_joined_by_its_link_and_never_by_a_blank_code():
    with hosting() as ann, guest(ann, "Bo") as bo:
        bo.type(CTRL_Q, "y")
        bo.choose("Join by code")
        bo.type(" ", ENTER)
        bo.wait_for("Type the table's code")
        bo.type(f"http://127.0.0.1:7453/cards/#{ann.code.lower()}", ENTER)
        bo.wait_for("Waiting for Ann to start")


def test_a_password_removal_and_the_next_host(server):
    with terminal("join", server.address) as ann:
        ann.choose("Quick join")
        invited(ann)
        ann.choose("Password…")
        ann.type("sesame")
        ann.escape("●●●●●●")  # It applies, though it was never confirmed.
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
        bo.type(CTRL_Q)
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
        ann.type(CTRL_Q)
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
    with (
        terminal("join", server.address) as ann,
        terminal("join", server.address, "--name", "Annie", **other) as new,
    ):
        for device in (ann, new):
            device.choose("Profile and replays")
            device.choose("Devices")
        ann.choose("Get a code")
        code = ann.wait_for(r"(?s)Link code ─.*│ ▸ (\S+)")[1]
        new.choose("Type a code")
        new.type(code, ENTER)
        new.wait_for("Which name do you keep")
        new.type("2")
        new.wait_for("now plays as Annie")
        ann.wait_for("The other device is linked")
        ann.choose("unlink")
        ann.type("y")
        assert new.exit_status() == 2
        assert b"This device was unlinked" in new.output


def test_one_who_quits_the_waiting_room_leaves_no_seat_or_table_behind():
    with hosting() as ann:
        with guest(ann, "Bo") as bo:
            ann.wait_for("PLAYERS: 2")
            bo.type(CTRL_C)
            ann.wait_for("PLAYERS: 1")
        ann.type(CTRL_C)
        assert ann.exit_status() == 0
    with closing(sqlite3.connect(own_server_folder() / FILE_NAME)) as db:
        assert db.execute("SELECT code FROM rooms").fetchall() == []


def test_a_solo_match_goes_on_when_the_process_that_served_it_quits():
    with terminal() as first:
        first.wait_for("Host a game")
        with terminal("play") as second:
            play_until("(?s)Last trick.*▸ Your", second)
            first.type("q")
            assert first.exit_status() == 0
            play_until("Round 2 of", second)
