"""Whole matches, at one table with the terminal client and a bot."""

import re
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.processes import running, serving
from tests.server.turnover import NAMES, ROUNDS, play_with_turnover
from tests.terminal.player import play_plainly
from tests.terminal.screen import terminal


@contextmanager
def terminal_player(server, code):
    """A future that is done once the terminal client has played the match to its end."""
    arguments = "join", server.address, "--table", code, "--name", f"Tess {code}", "--plain"
    with ThreadPoolExecutor() as pool, terminal(*arguments) as screen:
        playing = pool.submit(play_plainly, screen)
        try:
            yield playing
        finally:
            screen.process.kill()
            wait([playing])


@pytest.mark.parametrize(("size", "motion"), [("phone", "no-preference"), ("desktop", "reduce")])
def test_a_match_with_a_terminal_and_a_bot_survives_a_reload(guest, parlor, size, motion):
    ada = guest(size, reduced_motion=motion).enter("Ada")
    code = ada.open_table()
    ada.pick("Rounds", "2")
    ada.pick("Clock for each move", "None")
    bot = ["bot", "casual", "--server", parlor.address, "--table", code, "--matches", 1]
    with terminal_player(parlor, code) as tess, running(*bot) as headless:
        ada.sees("Guests · 3 of 8")
        ada.press("Fill with bots")
        ada.answer(ada.wanted())

        wanted, hand = ada.wanted(), ada.hand()
        ada.page.reload()
        assert (ada.wanted(), ada.hand()) == (wanted, hand)
        assert ada.page.url.endswith(f"/#{code}")

        ada.play_until("Over")
        expect(ada.page.locator(".final tbody tr")).to_have_count(8)
        assert headless.wait(60) == 0
        champion = ada.page.locator(".final h2").inner_text()
        assert champion in headless.stdout.read()
        assert f"{champion.replace(f'Tess {code}', 'You')} won the match" in tess.result(60)


def test_a_finished_match_is_replayed_reviewed_and_ranked(guest):
    ada = guest().enter("Ranked Ada")
    ada.button("Profile").wait_for()
    ada.solo({"rounds": 1}, seats=6)
    ada.play_until("Over")
    champion = ada.page.locator(".final h2").inner_text()

    ada.press("Replay")
    ada.switch("Show every hand")
    expect(ada.page.locator(".open-hands .card-chip")).to_have_count(52)
    ada.page.keyboard.press("ArrowRight")
    ada.sees(" played ", ".transport")
    ada.press("Step back")
    expect(ada.page.locator(".open-hands .card-chip")).to_have_count(52)
    ada.press("Next round")
    ada.sees(f"{champion.replace('Ranked Ada', 'You')} won the match", ".transport")
    ada.press("Review")
    ada.sees(re.compile("instead of|nothing to mend"), "dialog")
    ada.press("Close")

    ada.press("Back")
    ada.press("Leave")
    ada.press("Leaderboard")
    ada.sees("Ranked Ada", ".row.mine")
    ada.press("Back")
    ada.press("Replays")
    with ada.page.expect_download() as saved:
        ada.page.get_by_title("Download match").click()
    assert '"Ranked Ada"' in saved.value.path().read_text()
    ada.press("Back")
    ada.press("Profile")
    ada.press("Velvet")
    expect(ada.page.locator("html")).to_have_attribute("style", re.compile("--back: radial"))


def test_a_match_that_people_joined_and_left_is_replayed_from_every_seat(guest, tmp_path):
    play_with_turnover(folder := tmp_path / "data")
    with serving(folder, web=True) as server:
        ada = guest(url=server.url).enter("Ada", "replay/1")
        for number, dealt_in in enumerate(ROUNDS, start=1):
            ada.sees(f"Round {number} of 3", "h1")
            for name in NAMES:
                ada.pick("Seat", name)
                ada.settle()
                assert sorted(ada.page.locator(".seat .name").all_inner_texts()) == dealt_in
                assert bool(ada.page.locator(".hand .card").count()) == (name in dealt_in)
            ada.press("Next round")
        ada.sees("won the match", ".transport")
        ada.page.close()
