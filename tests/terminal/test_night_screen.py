"""An evening at which people come and go, each in a pseudo-terminal."""

import asyncio
from contextlib import contextmanager
from threading import Thread

from president.client.address import parse_address
from president.client.connection import Connection
from president.client.identity import Identity
from president.protocol import replies, requests
from president.protocol.models import Settings
from tests.e2e.clients import connected
from tests.processes import run, serving
from tests.terminal.party import guest, hosting, menu
from tests.terminal.player import MATCH_OVER, play_until
from tests.terminal.screen import stacked, terminal
from tests.web.company import company

SHORT = stacked(*(f"{rank}C {rank}D" for rank in "3456789T"))


@contextmanager
def bystanders(host, count):
    """People who sit down and do nothing."""
    loop = asyncio.new_event_loop()
    thread = Thread(target=loop.run_forever)
    address = parse_address(host.address)
    people = [Connection(lambda: address, Identity(f"Guest {it}")) for it in range(count)]

    def wait(work):
        asyncio.run_coroutine_threadsafe(work, loop).result()

    thread.start()
    try:
        for person in people:
            wait(person.open())
            wait(person.request(requests.Join(host.code), replies.Joined))
        yield
    finally:
        for person in people:
            wait(person.close())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


def test_one_sits_out_and_returns_and_the_night_ends_on_the_podium():
    with hosting("--rounds", 9, command=SHORT) as ann, guest(ann, "Bo") as bo:
        ann.type("s")
        bo.wait_for("SEATS")
        menu(bo, "Sit out from the next deal")
        bo.wait_for("You sit out after this round")
        play_until("After round 1", ann, bo)
        play_until("After round 2", ann)
        bo.wait_for(r"Bo +\+\d +– (.|\n)*You are sitting out")
        bo.enter("Take a seat")
        play_until("Bo you", bo, ann)
        play_until("▸ Your|▸ Choose", ann, bo)
        menu(ann, "End the night")
        ann.type("y")
        play_until("the night!", ann, bo)
        bo.wait_for(r"the night!(.|\n)*Score +Rounds(.|\n)*Bo +\d\.\d +\d ")
        ann.type("n")
        bo.wait_for("Round 1 of 9")
        bo.type("#")
        bo.wait_for(r"Tonight's standings(.|\n)*Bo +\d\.\d +\d ")


def test_the_host_changes_the_next_rules_restarts_and_ends_the_match_early():
    with hosting(command=SHORT) as ann, guest(ann, "Bo") as bo:
        ann.type("s")
        ann.wait_for("SEATS")
        menu(ann, "Players, rules")
        ann.choose("Clock")
        ann.wait_for("Clock +◂ 45 s(.|\n)*from the next match on")
        ann.escape("Reserve bank")
        menu(ann, "Restart the match")
        ann.type("y")
        bo.wait_for(r" 4\ds")
        menu(ann, "End after this round")
        ann.type("y")
        bo.wait_for("Last round")
        play_until(MATCH_OVER, ann, bo)
        bo.wait_for("Total(.|\n)*The host ended the match")
        bo.type("#")
        bo.wait_for("Tonight's standings(.|\n)*Crowns")


def test_a_guest_sees_what_changes_in_the_next_match(tmp_path):
    with (
        serving(tmp_path / "data") as server,
        company(server, 1, Settings({"eight_cuts": True})) as people,
        terminal("join", server.address, "--name", "Bo") as bo,
    ):
        bo.wait_for("Waiting for Ann to start")
        for request in requests.Start(), requests.Configure(Settings({"jokers": 2}), True):
            people.run(people.people[0].request(request, replies.Table))
        bo.wait_for("The rules change from the next match")
        menu(bo, "What changes next match")
        bo.wait_for(r"(?s)played under standard \+1.*What changes.*jokers.*No longer: ")


def another_device(tmp_path):
    return dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path / "other"))


def test_a_new_device_is_asked_is_that_you_and_all_that_the_host_does_is_undone(tmp_path):
    with hosting(command=SHORT) as ann:
        with guest(ann, "Bo") as bo:
            ann.type("s")
            bo.wait_for("▐4")
        ann.wait_for("Bo offline")
        with guest(ann, "Bo", **another_device(tmp_path)) as bo:
            bo.wait_for("Is that you")
            bo.type("y")
            bo.wait_for("Waiting for the host to confirm that you are Bo")
            ann.wait_for("Yes, that is Bo")
            ann.type("=")
            bo.wait_for("Bo you(.|\n)*▐4")
            menu(ann, "Players, rules")
            ann.choose("Bo  ")
            ann.choose("Remove from the table")
            bo.wait_for("If the host undoes that")
            ann.wait_for("Bo +removed")
            ann.choose("Bo  ")
            ann.choose("Let them back in")
            bo.wait_for("The host has let you back in")
            bo.wait_for("Bo you(.|\n)*▐4")
            ann.wait_until_gone("Bo +removed")
            ann.choose("Bo  ")
            ann.choose("Give the seat back")
            bo.wait_for("You are dealt in at the next round")


def test_a_crowd_queues_and_the_host_picks_a_second_deck_or_a_ladder():
    with hosting(command=SHORT) as ann, bystanders(ann, 7), guest(ann, "Bo") as bo:
        bo.wait_for("Bo +you, 1st in the queue")
        ann.wait_for("Add a second deck")
        ann.choose("Tables…")
        ann.choose("2 tables")
        ann.wait_for(r"a ladder 5\+4")
        ann.type("s")
        bo.wait_for(f"table {ann.code} · [12] of 2")
    with hosting("--name", "Cy") as cy, bystanders(cy, 8):
        cy.wait_for("Add a second deck")
        cy.type("+")
        cy.wait_for("PLAYERS: 9 OF 10")


def test_while_the_host_is_offline_a_deputy_lets_a_screen_in_and_starts(tmp_path):
    with (
        serving(tmp_path / "data") as server,
        company(server, 1, Settings(password="hush")) as people,
        terminal("join", server.address, "--name", "Bo", "--password", "hush") as bo,
    ):
        bo.wait_for("Waiting for Ann to start")
        people.run(people.people[0].close())
        screen = people.run(people.stack.enter_async_context(connected(server.port, "Telly")))
        people.run(screen.request(requests.ShowOnScreen(people.code), replies.Knocked))
        bo.choose("Telly  ")
        bo.choose("Let it in")
        bo.choose("Start the match")
        bo.wait_for("Round 1 of 5")
        assert screen.mirror.code == people.code


def test_a_named_bot_is_on_the_bots_leaderboard_alone(tmp_path):
    with serving(tmp_path / "data") as server:
        flags = "--server", server.address, "--matches", 1, "--no-discovery", "--count", 4
        run("bot", "casual", *flags, "--rounds", 1, "--name", "Marvin")
        with terminal("join", server.address, "--name", "Bo") as bo:
            bo.choose("Profile")
            bo.choose("Bots' leaderboard")
            bo.wait_for(r"1 +Marvin.* \d+\? +[01] +[01]")
            bo.escape("Marvin")
            bo.type("l")
            bo.wait_for("Nobody has finished a match yet")
