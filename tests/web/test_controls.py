"""Choosing and playing cards."""

import json
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from president.protocol.replies import Ask
from tests.terminal.positions import TWO_WHO_ASK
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
    ada.sees("You played a 3.", ".sidebar")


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
    ada.sees("You misplayed", ".sidebar")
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
    ada.sees("You played", "[role=log]")

    ada.wanted()
    keys.press("h")
    ada.sees("Hint: ", ".hint")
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
    ada.play_until("Ask ")
    ada.page.keyboard.press("2")
    ada.sees(re.compile("You asked for 2s|paid you.* 2 of"), ".sidebar")
    ada.play_until("Choose 2 cards to give")
    expect(ada.page.locator(".hand .received")).to_have_count(2)
    expect(ada.button("Give")).to_be_disabled()
    hand = ada.hand()
    ada.answer("Choose 2 cards to give")
    assert ada.wanted().startswith("Your lead")
    assert ada.hand() == hand[2:]


def test_the_ranks_to_ask_for_stay_while_another_player_asks_too(guest):
    """The server repeats the question after each of the other's, which may be a frame late."""

    def without_repeats(socket):
        heard = set()

        def pass_on(text):
            if text not in heard or json.loads(text)[0] != Ask.__struct_config__.tag:
                socket.send(text)
            heard.add(text)

        socket.connect_to_server().on_message(pass_on)

    ada = guest()
    ada.page.route_web_socket("**/ws", without_repeats)
    ada.enter("Ada").button("Profile").wait_for()
    request = {"type": "Practise", "record": TWO_WHO_ASK.to_json(), "player": 0, "pace": 0}
    ada.page.evaluate("async it => (await import('./session.js')).send(it)", request)
    ada.sees("Bo gave Cy 1 card in return", ".sidebar")
    ada.press("Ask for king")
    ada.sees("Dee paid you king of clubs", ".sidebar")


def test_following_the_hints_plays_a_round_of_house_rules(guest):
    rules = {"preset": "daifugo", "rounds": 1, "seven_gives": True, "ten_discards": True}
    ada = guest().solo(rules, seats=6)
    while ada.wanted() != "Over":
        ada.page.keyboard.press("h")
        advice = ada.page.locator(".hint").inner_text()
        ada.page.keyboard.press("p" if advice.startswith("Hint: Pass") else "Enter")
        ada.settle()
        while ada.page.locator("dialog").count():
            is_foul = ada.button("Play anyway").count()
            ada.press("Play anyway" if is_foul else advice.removeprefix("Hint: ").split(".")[0])
            ada.settle()
    ada.sees("You finished", ".sidebar")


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
    ada.press(re.compile("sound"))
    ada.switch("Sound effects")
    ada.page.keyboard.press("Escape")
    ada.press("Close")
    ada.page.evaluate("sounds = 0")
    ada.answer(ada.wanted())
    ada.wanted()
    assert ada.page.evaluate("sounds") == 0

    ada.press("Menu")
    ada.press(re.compile("sound"))
    ada.switch("Music")
    ada.page.wait_for_function("() => sounds > 10")


def test_three_taps_choose_a_run_and_the_joker_that_is_tapped_rises(guest):
    ada = guest("small").practise({"runs": True, "jokers": 2}, ["5S 6S 7S * *", "4C", "4D"])
    ada.wanted()
    ada.choose(ada.cards.last)
    expect(ada.chosen).to_have_count(1)
    expect(ada.cards.last).to_have_attribute("aria-pressed", "true")
    ada.choose(ada.cards.last)
    for at in range(3):
        ada.choose(ada.cards.nth(at))
    ada.press("Play")
    expect(ada.cards).to_have_count(2)


def test_a_card_let_go_over_the_buttons_is_not_played_and_grey_buttons_say_why(guest):
    ada = guest().practise({}, ["5S 6S", "4C", "4D"])
    ada.wanted()
    for name, why in (("Pass", "You lead, so you cannot pass."), ("Play", "Choose the cards")):
        ada.button(name).click(force=True)
        ada.sees(why, ".toast")
    ada.cards.last.hover()
    ada.page.mouse.down()
    ada.page.locator(".prompt").hover(position={"x": 200, "y": 1}, force=True)
    ada.page.mouse.up()
    ada.choose(ada.cards.first)
    ada.press("Play")
    expect(ada.cards).to_have_count(1)
    expect(ada.cards).to_have_accessible_name("6 of spades")


def test_one_tap_jumps_in_and_a_foul_finish_is_a_question(guest):
    rules = {"preset": "party", "foul_finish": True, "rounds": 2}
    ada = guest("small").practise(rules, ["7H 7S 2C", "7C 7D 4C", "3C 5C"], "7C 7D", leader=1)
    ada.press("Jump in with two 7s")
    ada.sees("Your lead", ".prompt")
    expect(ada.page.locator(".game")).to_contain_class("my-turn")
    ada.answer("Your lead")
    ada.sees("you would finish 3rd", "dialog")
    ada.press("Play anyway")
    ada.sees("going out on a 2 is a foul", ".results")
    expect(ada.button("Call last round")).to_have_count(0)


def test_the_presidents_rule_and_renamed_titles_show_and_the_results_fit(guest):
    rules = {"presidents_rule": True, "title_names": "office", "rounds": 2}
    ada = guest("small").practise(rules, ["2S", "7C", "3C"])
    ada.answer(ada.wanted())
    ada.sees("You are Boss!", ".results")
    ada.submit("Your rule for the next round", "<b>No talking</b>")
    ada.sees("Ada decrees", ".results")
    expect(ada.button("Next round")).to_be_in_viewport(ratio=1)
    ada.press("Next round")
    ada.sees("Round 2 of 2", "h1")
    ada.sees("Ada decrees: <b>No talking</b>", ".decree")
    ada.sees("Intern", ".seats")


def test_a_discard_is_shown_face_up(guest):
    ada = guest("small").practise({"ten_discards": True}, ["4S 10S KS", "JC 4C", "4D 5D"])
    ada.wanted()
    ada.choose(ada.cards.nth(1))
    ada.press("Play")
    ada.answer(ada.play_until("Choose 1 card to discard"))
    expect(ada.page.locator(".conditions .chip-row")).to_have_accessible_name("4 of spades")


def test_a_hand_is_sorted_by_rank_or_by_suit_and_the_choice_is_remembered(guest):
    ada = guest("small").practise({"runs": True}, ["4H 5C 5H 6H 9C", "7C 8C", "7D 8D"])
    ada.wanted()
    by_rank = ["4 of hearts", "5 of clubs", "5 of hearts", "6 of hearts", "9 of clubs"]
    by_suit = ["5 of clubs", "9 of clubs", "4 of hearts", "5 of hearts", "6 of hearts"]
    assert ada.hand() == by_rank
    ada.choose(ada.cards.first)
    ada.press("Sort by suit")
    ada.button("Sort by rank").wait_for()
    assert ada.hand() == by_suit
    expect(ada.chosen).to_have_accessible_name("4 of hearts")
    ada.page.reload()
    ada.wanted()
    assert ada.hand() == by_suit
    ada.page.keyboard.press("o")
    ada.button("Sort by suit").wait_for()
    assert ada.hand() == by_rank


def test_two_play_face_to_face_and_a_hand_follows_its_packs_order(guest):
    ada = guest("small").solo({"preset": "german", "min_players": 2, "rounds": 1}, seats=2)
    order = ["7", "8", "9", "10", "jack", "queen", "king", "ace"]
    ranks = [order.index(it.split()[0]) for it in ada.hand()]
    assert ranks == sorted(ranks)
    boxes = [it.bounding_box() for it in ada.page.locator(".seat").all()]
    far = min(boxes, key=lambda it: it["y"])
    assert far["x"] + far["width"] / 2 == pytest.approx(SIZES["small"][0] / 2, abs=4)
    assert abs(boxes[0]["y"] - boxes[1]["y"]) > 100
    ada.play_until("Over")
