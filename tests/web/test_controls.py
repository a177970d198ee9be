"""Choosing and playing cards."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.web.browser import SIZES

FREE_LEAD = {"first_lead": "dealer-left"}


def rank(name):
    return name.split(" of ")[0]


def test_only_playable_cards_are_bright_and_a_refusal_says_what_was_needed(guest):
    ada = guest().solo({}, seats=3, until="Your lead")
    bright = ada.page.locator(".hand button:not(.dim)")
    expect(bright).to_have_count(sum(rank(it) == "3" for it in ada.hand()))
    expect(ada.button("Play")).to_be_disabled()
    expect(ada.button("Pass")).to_be_disabled()

    ada.choose(ada.cards.last)
    expect(ada.chosen).to_have_count(1)
    expect(ada.button("Play")).to_be_disabled()
    ada.button("Play").click(force=True)
    ada.sees("The first play must include the 3 of clubs.", ".toast")

    ada.choose(ada.cards.first)
    ada.press("Play")
    ada.sees("Ada plays a 3.", ".sidebar")


def test_one_tap_chooses_a_whole_rank_to_lead(guest):
    ada = guest("phone").solo({"preset": "lockout"}, seats=3, until="Your lead")
    ranks = [rank(it) for it in ada.hand()]
    [(commonest, count)] = Counter(ranks).most_common(1)
    ada.choose(ada.cards.nth(ranks.index(commonest)))
    expect(ada.chosen).to_have_count(count)
    expect(ada.button("Play")).to_be_enabled()
    ada.choose(ada.chosen.first)
    expect(ada.chosen).to_have_count(0)


def test_a_misplay_goes_ahead_only_after_a_warning(guest):
    ada = guest()
    deals = (ada.solo({"preset": "classic"}, until="You") for _ in range(50))
    assert any(deal.page.locator(".dim").count() for deal in deals)
    hand = ada.hand()
    ada.choose(ada.page.locator(".dim").first)
    ada.button("Play").click(force=True)
    ada.sees("counts as a pass", "dialog")
    ada.press("Play anyway")
    ada.sees("Ada misplays", ".sidebar")
    assert ada.hand() == hand


def test_a_card_is_played_by_dragging_it_to_the_pile(guest):
    ada = guest().solo(FREE_LEAD, until="Your lead")
    hand, mouse = ada.hand(), ada.page.mouse
    ada.cards.last.hover()
    mouse.down()
    ada.page.locator(".crest").hover(force=True)
    mouse.up()
    expect(ada.cards).to_have_count(len(hand) - 1)
    assert ada.hand() == hand[:-1]


def test_the_keyboard_alone_plays_and_a_screen_reader_hears_of_it(guest):
    ada = guest().solo(FREE_LEAD, until="Your lead")
    keys, hand = ada.page.keyboard, ada.hand()
    for key in ("ArrowRight", "ArrowRight", "Space"):
        keys.press(key)
    expect(ada.chosen).to_have_accessible_name(hand[1])
    keys.press("Escape")
    keys.press(rank(hand[0])[0])
    expect(ada.chosen).to_have_accessible_name(hand[0])
    keys.press("Enter")
    ada.sees("Ada plays", "[role=log]")

    ada.wanted()
    keys.press("h")
    ada.sees("The coach suggests", ".toast")
    keys.press("c")
    expect(ada.page.get_by_label("Say something")).to_be_focused()
    keys.type("p 77")
    keys.press("Enter")
    ada.sees("Ada p 77", ".chat")


def test_the_exchange_outlines_what_was_received_and_the_president_picks_a_seat(guest):
    rules = {"seating": "president-picks", "give_back": "ask", "rounds": 99, "vices_from": 99}
    ada = guest().solo(rules, seats=3)
    while "Duchess" not in (wanted := ada.wanted()):
        ada.answer(wanted)
    ada.sees("You are President", ".results")
    ada.press("Duchess")
    ada.play_until("Give 2 cards")
    expect(ada.page.locator(".hand .received")).to_have_count(2)
    expect(ada.button("Give")).to_be_disabled()
    hand = ada.hand()
    ada.answer("Give 2 cards")
    assert ada.wanted() == "Your lead"
    assert ada.hand() == hand[2:]


def test_following_the_hints_plays_a_round_of_house_rules(guest):
    rules = {"preset": "daifugo", "rounds": 1, "seven_gives": True, "ten_discards": True}
    ada = guest().solo(rules, seats=6)
    while ada.wanted() != "Over":
        ada.page.locator(".toast").evaluate_all("toasts => toasts.map(it => it.hidden = true)")
        ada.page.keyboard.press("h")
        advice = ada.page.locator(".toast:visible").inner_text()
        ada.page.keyboard.press("p" if advice.endswith("a pass.") else "Enter")
        ada.settle()
        if ada.page.locator("dialog").count():
            ada.press(advice.replace("The coach suggests", "Play").rstrip("."))
            ada.settle()
    ada.sees("Ada is out in", ".sidebar")


@pytest.mark.parametrize("size", SIZES)
def test_a_big_hand_and_a_full_table_fit(guest, size):
    """Each card's index can be touched, and no seat covers another or leaves the screen."""
    ada = guest(size).solo({}, seats=3, until="Your")
    ada.page.wait_for_function("() => !document.getAnimations().length")
    widths = ada.cards.evaluate_all("""cards => cards.map(card => {
        const { left, top, width } = card.getBoundingClientRect();
        const xs = Array.from({ length: width }, (_, at) => left + at);
        return xs.filter(x => card.contains(document.elementFromPoint(x, top + 24))).length;
    })""")
    assert len(widths) >= 17
    assert min(widths) >= 26

    for rules, seats in (({}, 8), ({"decks": 2, "max_players": 10}, 10)):
        ada.solo(rules, seats)
        boxes = [it.bounding_box() for it in ada.page.locator(".seat").all()]
        assert len(boxes) == seats
        for box in boxes:
            assert 0 <= box["x"] <= SIZES[size][0] - box["width"]
            assert sum(overlap(box, other) for other in boxes) == 1


def overlap(one, other):
    return all(
        one[start] < other[start] + other[length] and other[start] < one[start] + one[length]
        for start, length in (("x", "width"), ("y", "height"))
    )


def test_nothing_sounds_before_the_first_tap_and_each_switch_works(guest):
    ada = guest()
    ada.page.add_init_script("""
        window.sounds = 0;
        const start = AudioScheduledSourceNode.prototype.start;
        OscillatorNode.prototype.start = function (at) { sounds++; start.call(this, at); };
    """)
    ada.solo(FREE_LEAD, until="Your lead")
    ada.page.reload()
    wanted = ada.wanted()
    assert ada.page.evaluate("sounds") == 0

    ada.answer(wanted)
    ada.page.wait_for_function("() => sounds > 0")
    ada.press("Menu")
    ada.press(re.compile("Sound"))
    ada.switch("Sound effects")
    ada.page.keyboard.press("Escape")
    ada.press("Close")
    ada.page.evaluate("sounds = 0")
    ada.answer(ada.wanted())
    ada.wanted()
    assert ada.page.evaluate("sounds") == 0

    ada.press("Menu")
    ada.press(re.compile("Sound"))
    ada.switch("Music")
    ada.page.wait_for_function("() => sounds > 10")
