"""Every screen on the smallest phone, in every language."""

import re

import pytest
from playwright.sync_api import expect

from president.words.catalogue import codes
from president.words.page import language_files
from tests.web.browser import SIZES, STILL
from tests.web.inspection import SHOTS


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


# The pairs, of the things that must be read, in which one is over the other.
COVERED = """() => {
    const things = `.conditions li, .trick:not(.swept) .play:last-child :is(.card, .name),
        .teaching, .hint, .prompt, .seat .avatar, .seat > .name, .near .count`;
    const all = [...document.querySelectorAll(things)].filter(it => it.checkVisibility());
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
    const box = it => it.getBoundingClientRect();
    const whole = it => it.closest(".seat, .play") ?? it;
    const name = it => `${it.getAttribute("class")} ${whole(it).textContent}`;
    return all.flatMap((one, at) => all.slice(0, at)
        .filter(other => whole(one) !== whole(other) && meet(box(one), box(other)))
        .map(other => [name(one), name(other)]));
}"""
TALLEST_HINT = "height => document.querySelector('.hint')?.style.setProperty('min-height', height)"


@pytest.mark.parametrize("seats", [4, 8])
def test_nothing_on_the_table_is_covered_by_a_rules_note_or_a_hint(guest, seats):
    hands = [
        "3C 5H 9H KS",
        *["QC", "QD", "QH", "QS", "KC"][: seats - 3],
        "4C 4D 4H 4S JH AC",
        "TH 2C",
    ]
    turns = ["4C 4D 4H 4S", *[""] * (seats - 1), "JH", "TH"]
    rules = {"revolution": True, "suit_lock": True}
    ada = guest("small").practise(rules, hands, *turns, leader=seats - 2)
    expect(ada.page.locator(".conditions li")).to_have_count(2)
    covered = []
    for shown in ".teaching", ".hint":
        ada.page.locator(shown).wait_for()
        for width, height in *SIZES.values(), (390, 664), (390, 780):
            ada.page.set_viewport_size({"width": width, "height": height})
            ada.page.evaluate(TALLEST_HINT, "90px" if width < height else "66px")
            ada.page.wait_for_function(f"() => innerHeight === {height}")
            ada.settle()
            ada.page.wait_for_function(STILL)
            if SHOTS:
                ada.page.screenshot(path=f"{SHOTS}/{seats}{shown}-{width}x{height}.png")
            covered += [(shown, height, it) for it in ada.page.evaluate(COVERED)]
        ada.press("Hint")
    assert not covered


def test_a_change_of_language_in_a_match_reaches_all_that_is_open(guest):
    ada = guest("small").solo({})
    ada.press("Menu")
    ada.press("Language, sound and looks")
    ada.pick("Language", "Deutsch")
    expect(ada.page.locator("dialog h2")).to_have_text(["Menü", "Einstellungen"])
    decimal = "import('./table/hint.js').then(it => it.placeText(0.4))"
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
