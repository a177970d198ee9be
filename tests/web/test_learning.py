"""The guided first game, and a table's rules for a guest, on the smallest phone."""

import json
from random import Random
from urllib.parse import urlsplit

from playwright.sync_api import expect

from president.client.cues import cues, own_choices
from president.protocol.framing import frame, frame_as_json
from president.protocol.replies import Snapshot
from tests.engine.mixes import play_out, random_match
from tests.processes import serving

CUES = """async snapshots => {
    const { decode } = await import("./protocol/codec.js");
    const { cues, ownChoices } = await import("./learning/cues.js");
    const views = JSON.parse(snapshots).map(it => decode(it).view);
    return JSON.stringify(views.map(it => [cues(it), ownChoices(it)]));
}"""


def follow(ada, tip, *cards, press="Play"):
    ada.sees(tip, ".teaching")
    for card in cards:
        ada.choose(ada.page.get_by_role("button", name=card))
    ada.press(press)


def test_a_first_visitor_is_taught_through_back_reload_and_a_wrong_move(guest, check):
    ada = guest("small").enter("Ada")
    ada.press("Teach me")
    ada.sees("play your 8", ".teaching")
    ada.touch_on(ada.cards.first, position={"x": 16, "y": 22}, force=True)
    ada.touch_on(ada.button("Play"), force=True)
    ada.sees("above 5", ".toast")
    check(ada, "lesson")
    follow(ada, "play your 8", "8 of hearts")
    ada.sees("you pass", ".teaching")
    ada.page.reload()
    ada.sees("you pass", ".teaching")
    ada.page.go_back()
    ada.sees("you lose nothing", "dialog")
    ada.press("Cancel")
    follow(ada, "you pass", press="Pass")
    follow(ada, "2, which beats them all", "2 of spades")
    follow(ada, "Play your last", "4 of diamonds")
    ada.sees("You ran out of cards first", ".results")
    ada.page.reload()
    ada.sees("You ran out of cards first", ".results")
    check(ada, "lesson-ending")
    ada.press("Next lesson")
    ada.sees("lead both your 3s", ".teaching")
    ada.press("Skip")
    expect(ada.page.locator(".lessons .gold")).to_have_text("2. Pairs")
    check(ada, "lessons")
    ada.page.go_back()
    ada.button("Learn").wait_for()
    expect(ada.button("Teach me")).to_have_count(0)


def test_the_last_lesson_gives_advice_that_fits_and_leads_to_a_real_match(guest):
    ada = guest("small").enter("Ada", "learn/4")
    for fours, outcome in ((1, "Play both 4s together"), (2, "you are a Citizen")):
        follow(ada, "as tax", "9 of hearts")
        for pile in ("an ace", "a 2"):
            ada.sees(f"cannot follow {pile}", ".prompt")
            ada.press("Pass")
        follow(ada, "Play a higher card", "king of spades")
        follow(ada, "play both together", *["4 of clubs", "4 of diamonds"][:fours])
        ada.sees(outcome, ".results")
        ada.press("Try again" if fours == 1 else "Play a real match")
    expect(ada.cards).to_have_count(13)
    ada.page.evaluate("import('./session.js').then(it => it.send({ type: 'Leave' }))")
    ada.press("Learn")
    expect(ada.page.locator(".lessons .button:has(.icon)")).to_have_text(
        "4. Climbing from last place"
    )
    expect(ada.page.locator(".lessons .gold")).to_have_text("1. Follow or pass")


def test_a_lesson_starts_again_when_the_server_does(guest, tmp_path):
    with serving(tmp_path / "data", web=True) as server:
        ada = guest("small", server.url).enter("Ada", "learn/1")
        follow(ada, "play your 8", "8 of hearts")
        ada.sees("you pass", ".teaching")
    with serving(tmp_path / "data", "--web-port", urlsplit(server.url).port, web=True):
        ada.sees("the lesson starts again", ".toast")
        follow(ada, "play your 8", "8 of hearts")
        ada.page.close()
        ada.errors[:] = [it for it in ada.errors if "WebSocket" not in it]


def test_a_house_rule_explains_itself_only_the_first_time(guest):
    rules = {"first_lead": "plays-3c", "eight_cuts": True}
    ada = guest("small").practise(rules, ["8H 9S", "3C 5D", "4D 6D"], "3C", "4D", leader=1)
    ada.sees("8s clear the pile", ".teaching")
    ada.page.reload()
    ada.press("Menu")
    ada.press("Rules")
    ada.sees("8s clear the pile", "dialog")
    expect(ada.page.locator(".teaching")).to_have_count(0)


def test_a_guest_and_a_latecomer_read_the_rules_while_they_wait(guest, check):
    ada = guest().enter("Ada")
    ada.button("Profile").wait_for()
    wishes = {"rules": {"beat": "equal", "equal_skips": True}}
    ada.page.evaluate("async it => (await import('./preferences.js')).prefer(it)", wishes)
    code = ada.open_table()
    dee = guest("small").enter("Dee", code)
    dee.sees("of the same or a higher rank", ".panel:has(.primer)")
    expect(ada.page.locator(".primer")).to_have_count(0)
    ada.press("Start")
    late = guest("small").enter("Earl", code)
    late.sees("skips the next player", ".latecomer")
    check(late, "latecomer")


def test_both_clients_find_the_same_cues(guest):
    views = []
    for seed in range(12):
        random = Random(seed)
        match = random_match(random)
        views += (match.view(0) for _ in play_out(match, random) if random.random() < 0.2)
    snapshots = [frame_as_json(frame(Snapshot(0, 0, it))) for it in views]
    found = guest().enter("Ada").page.evaluate(CUES, json.dumps(snapshots))
    assert json.loads(found) == [[cues(it), [*map(list, own_choices(it))]] for it in views]
