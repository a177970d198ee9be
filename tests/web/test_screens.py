"""Every screen on the smallest phone: axe-core finds no serious fault, and longer words fit."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from president.words.catalogue import ENGLISH, PSEUDO, codes
from tests.web.browser import STILL

SHOTS = os.environ.get("SCREENSHOTS")  # A folder, for a picture of each screen.
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"

FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(it => ["serious", "critical"].includes(it.impact))
    .flatMap(it => it.nodes.map(node => `${it.id}: ${node.html.slice(0, 150)}`))"""

# Each piece of text, with what is wrong with it. Only a name may be cut short.
TEXTS = """given => {
    const top = [...document.querySelectorAll("dialog")].at(-1) ?? document.body;
    const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT), found = [];
    while (walker.nextNode()) {
        const node = walker.currentNode, parent = node.parentElement, range = new Range();
        if (!parent.checkVisibility() || parent.closest(".unseen, noscript, bdi, .name")) continue;
        range.selectNode(node);
        const box = range.getBoundingClientRect(), faults = [];
        const scrolls = parent.closest(".scrolls, .picker, .heading p");
        if (!scrolls && (box.left < -1 || box.right > innerWidth + 1)) faults.push("off screen");
        const holder = parent.closest("button, .title, .prompt, .panel")?.getBoundingClientRect();
        if (!scrolls && holder && box.right > holder.right + 1) faults.push("overflows");
        if (parseFloat(getComputedStyle(parent).fontSize) < 11) faults.push("tiny");
        found.push([node.data, faults, !!parent.closest(given)]);
    }
    return found;
}"""

# The words of a drop-down, a placeholder or anything else that hides what does not fit in it.
CUT = """() => {
    const top = [...document.querySelectorAll("dialog")].at(-1) ?? document.body;
    const pen = document.createElement("canvas").getContext("2d");
    const isTooLong = (words, box) => {
        const { fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(box);
        pen.font = `${fontSize} ${fontFamily}`;
        const room = box.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
        return pen.measureText(words).width > room + 1;
    };
    const all = selector => [...top.querySelectorAll(selector)].filter(it => it.checkVisibility());
    return [
        ...all("select").flatMap(it => [...it].map(one => isTooLong(one.text, it) && one.text)),
        ...all("[placeholder]").map(it => isTooLong(it.placeholder, it) && it.placeholder),
        ...all(".picker, .chip, .swatch, .caption, .field-name")
            .map(it => it.scrollWidth > it.clientWidth + 1 && it.textContent),
        ...all("input:not([type=file], [type=range])")
            .map(it => !it.closest("label")?.innerText.trim() && `no label: ${it.outerHTML}`),
    ].filter(Boolean);
}"""

SPEAK = """async code => {
    await (await import("./speech.js")).speak(code);
    (await import("./dom.js")).refresh();
}"""
# What is not translated, or was said before the language changed.
AS_GIVEN = """.big-code, .code, .address, .hero h1, kbd, option,
    dialog > header, .toast, .moments, dialog:has(.blurb)"""
NAMES = re.compile("Ada|Dee|Baron|Duchess|Earl|Countess|Marquis|Standard")


@pytest.fixture
def check(tmp_path):
    if not AXE.exists():
        pytest.skip("axe-core is not installed; run npm install")
    faults = []

    def check_screen(person, name):
        page = person.page
        for code in (PSEUDO, *sorted(codes(), key=ENGLISH.__eq__)):
            page.evaluate(SPEAK, code)
            person.settle()
            page.wait_for_function(STILL)
            for text, wrong, is_given in page.evaluate(TEXTS, AS_GIVEN):
                if code == PSEUDO and not is_given and re.search("[a-z]{3}", NAMES.sub("", text)):
                    wrong.append("English")
                faults.extend(f"{name} in {code}: {text!r} {it}" for it in wrong)
            for width in (390, 320) if code != PSEUDO else ():
                page.set_viewport_size({"width": width, "height": 568})
                faults.extend(
                    f"{name} in {code} at {width}: cut {it!r}" for it in page.evaluate(CUT)
                )
            if SHOTS:
                page.screenshot(path=f"{SHOTS}/{name}-{code}.png")
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        faults.extend(f"{name}: {it}" for it in page.evaluate(FAULTS))

    yield check_screen
    assert not faults, "\n".join(faults)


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


def test_the_language_is_the_browsers_until_another_is_chosen(guest):
    ada = guest("small", locale="fr-CA")
    ada.page.goto(ada.url)
    html = ada.page.locator("html")
    expect(html).to_have_attribute("lang", re.compile("^fr" if "fr" in codes() else "^en"))
    ada.page.locator("select").select_option(label="English")
    ada.page.get_by_label("Your name").wait_for()
    ada.page.reload()
    ada.page.get_by_label("Your name").wait_for()
