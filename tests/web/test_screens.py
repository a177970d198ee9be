"""Every screen on the smallest phone, in every language."""

import re

import pytest
from playwright.sync_api import expect

from president.words.catalogue import codes
from president.words.page import language_files


def visit(person, check, *buttons, wait="dialog"):
    """Opens each in turn, checks it, and goes back."""
    for name in buttons:
        person.press(name)
        person.page.locator(wait).last.wait_for()
        check(person, name)
        person.press("Close" if wait == "dialog" else "Back")


def test_the_screens_before_a_match(guest, check):
    ada = guest("small")
    ada.page.goto(ada.url)
    ada.page.get_by_label("Your name").wait_for()
    check(ada, "entrance")
    ada.submit("Your name", "Ada")
    ada.is_new().button("Profile").wait_for()
    check(ada, "home")
    visit(ada, check, "Settings", "Rules")
    visit(ada, check, "Profile", "Leaderboard", wait=".fetching .panel")
    code = ada.open_table()
    ada.pick("Seats", "3")
    others = [guest("small").enter(name, code) for name in ("Bo", "Cy", "Dee")]
    ada.sees("More people than seats")
    check(ada, "hosting")
    visit(ada, check, "Choices for Bo")
    others[-1].sees("Waiting for Ada")
    check(others[-1], "queueing")
    others[0].page.close()
    ada.sees("Offline")
    again = guest("small").enter("Bo", code)
    again.sees("Is that you?")
    check(again, "asked")
    again.press("Yes, that is me")
    ada.sees("on another device", ".claims")
    check(ada, "claimed")


def test_the_screens_of_a_match(guest, check):
    ada = guest("small").solo({"rounds": 2}, seats=6)
    check(ada, "table")
    visit(ada, check, "Menu", "Log", "Chat")
    ada.play_until("Next round")
    check(ada, "results")
    ada.answer("Next round")
    ada.wanted()
    check(ada, "titles")
    visit(ada, check, "Scores")
    ada.play_until("Over")
    check(ada, "crowning")
    visit(ada, check, "Replay", wait=".transport")
    ada.press("Leave")
    visit(ada, check, "Replays", wait=".fetching .row")

    ada.open_table()
    ada.pick("Rounds", "1")
    ada.pick("Seats", "6")
    ada.press("Fill with bots")
    ada.play_until("Over")
    check(ada, "shared crowning")
    ada.press("End the night")
    ada.press("Go ahead")
    ada.sees("Tonight’s podium")
    check(ada, "podium")


def test_a_run_is_named_in_full_under_the_pile(guest, check):
    hands = ["3C 4D 5D", "9H TH JH QH 3D", "4C 5C 6S"]
    ada = guest("small").practise({"runs": True}, hands, "9H TH JH QH", leader=1)
    ada.sees("run", ".caption")
    check(ada, "run")


def test_a_change_of_language_in_a_match_reaches_all_that_is_open(guest):
    ada = guest("small").solo({})
    ada.press("Menu")
    ada.press("Language, sound and looks")
    ada.pick("Language", "Deutsch")
    expect(ada.page.locator("dialog h2")).to_have_text(["Menü", "Einstellungen"])
    decimal = "import('./screens/review.js').then(it => it.placeText(0.4))"
    assert ada.page.evaluate(decimal) == "1,4"
    ada.page.goto(f"{ada.url}#profile")
    ada.sees("Browser auf", ".fetching")


@pytest.mark.parametrize(
    ("wish", "code"), [("pt-BR", "pt_BR"), ("pt-PT", "pt_BR"), ("fr-CA", "fr_CA"), ("fr-BE", "fr")]
)
def test_a_regions_own_language_is_chosen_and_else_its_nearest(guest, wish, code):
    ada = guest("small", locale=wish)
    listed = "export const LANGUAGES = {en: 'English', fr: 'A', fr_CA: 'B', pt_BR: 'C'};"
    words = language_files()["/languages/en.json"]()
    ada.page.route(
        "**/languages.js", lambda it: it.fulfill(body=listed, content_type="text/javascript")
    )
    ada.page.route("**/languages/*.json", lambda it: it.fulfill(body=words))
    with ada.page.expect_request("**/languages/*.json") as fetched:
        ada.page.goto(ada.url)
    assert fetched.value.url.endswith(f"/{code}.json")
    ada.page.get_by_label("Your name").wait_for()


def test_the_language_is_the_browsers_until_another_is_chosen(guest):
    ada = guest("small", locale="fr-CA")
    ada.page.goto(ada.url)
    html = ada.page.locator("html")
    expect(html).to_have_attribute("lang", re.compile("^fr" if "fr" in codes() else "^en"))
    ada.page.locator("select").select_option(label="English")
    ada.page.get_by_label("Your name").wait_for()
    ada.page.reload()
    ada.page.get_by_label("Your name").wait_for()
