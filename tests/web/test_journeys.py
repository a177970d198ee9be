"""Whole visits on the smallest phone, with Back, a reload and a double tap at each step."""

from playwright.sync_api import expect

from tests.web.browser import STILL, Guest


class Clumsy(Guest):
    """Looks before each press, and then taps twice."""

    def __init__(self, browser, url, size, **options):
        super().__init__(browser, url, size, hasty=False, **options)

    def touch_on(self, target, position=None):
        target.scroll_into_view_if_needed()
        target.tap(trial=True, position=position)
        self.looks()
        box = target.bounding_box()
        at = position or {"x": box["width"] / 2, "y": box["height"] / 2}
        for _ in range(2):
            self.page.touchscreen.tap(box["x"] + at["x"], box["y"] + at["y"])
            self.settle()

    def submit(self, label, text):
        field = self.page.get_by_label(label, exact=True)
        field.fill(text)
        self.touch_on(field.locator("xpath=../../button"))

    def answer(self, wanted):
        if wanted == "Next round":
            self.press(wanted)
            expect(self.button(wanted)).to_have_count(0)
        else:
            super().answer(wanted)

    def back(self):
        self.page.evaluate("history.back()")

    def stumbles(self, text):
        """Presses Back, which asks, and Back again, which does not leave; then reloads."""
        self.sees(text)
        url = self.page.url
        self.back()
        self.sees("Leave the", "dialog")
        self.back()
        expect(self.page.locator("dialog")).to_have_count(0)
        self.page.reload()
        self.sees(text)
        assert self.page.url == url


def test_a_solo_match_from_the_front_door_to_the_record(guest):
    ada = guest("small", kind=Clumsy).enter("Clumsy Ada")
    ada.press("Settings")
    ada.switch("Music")
    expect(ada.page.get_by_role("switch", name="Music")).to_be_checked()
    ada.switch("Music")
    ada.back()
    expect(ada.page.locator("dialog")).to_have_count(0)
    ada.button("Profile").wait_for()

    ada.practise({"rounds": 2}, ["3C 4C 5C", "6C 7C 8C", "9C 10C JC"])
    ada.stumbles("Your lead")
    ada.answer(ada.wanted())
    assert ada.wanted() == "Your turn, but you cannot follow a 9."
    assert len(ada.hand()) == 2
    ada.press("Pass")
    ada.wanted()
    ada.press("Log")
    expect(ada.page.locator("dialog li", has_text="You passed")).to_have_count(1)
    ada.press("Close")
    expect(ada.page.locator("dialog")).to_have_count(0)

    ada.play_until("Next round")
    ada.stumbles("which makes you")
    ada.press("Next round")
    ada.stumbles("Round 2 of 2")
    ada.press("Log")
    ada.sees("in tax, for finishing", "dialog")
    ada.back()
    ada.press("Menu")
    ada.press("Let a bot play for me")
    ada.stumbles("Grand President")
    ada.press("Leave")
    ada.press("Profile")
    ada.page.reload()
    ada.sees("Clumsy Ada", ".person")
    ada.back()
    ada.button("Open a table").wait_for()


def test_a_host_and_a_guest_who_came_by_the_link(guest):
    ada = guest("small", kind=Clumsy).enter("Ada")
    code = ada.open_table()
    ada.stumbles("Guests · 1 of 8")
    bo = guest("small", kind=Clumsy).enter("Bo", code)
    bo.stumbles("Waiting for Ada to start")
    bo.submit("Say something", "Good evening")
    ada.press("Add a bot: Random")
    ada.press("Add a bot: Casual")
    ada.sees("Guests · 4 of 8")
    ada.touch_on(ada.page.get_by_title("Remove ").first)
    ada.sees("Guests · 3 of 8")
    expect(ada.page.locator(".chat li", has_text="Good evening")).to_have_count(1)

    ada.pick("Clock for each move", "None")
    ada.press("Start")
    for it in (ada, bo):
        it.stumbles("Round 1 of")
        expect(it.page.locator(".seat")).to_have_count(3)
    bo.press("Menu")
    bo.press("Language, sound and looks")
    bo.back()
    expect(bo.page.locator("dialog")).to_have_count(1)
    bo.press("Leave the table")
    bo.press("Step away")
    bo.press("Resume")
    bo.cards.first.wait_for()


def test_a_press_does_not_land_on_what_has_only_just_appeared(guest):
    ada = guest("small", hasty=False).enter("Ada")
    ada.practise({"preset": "party"}, ["7H 7S 9C 9D", "7C 7D 4C", "3C 4D 5C"], "7C 7D", leader=1)
    assert ada.wanted().startswith("You can jump in with two 7s")
    spot = ada.button("Let it go").bounding_box()
    ada.looks()
    ada.press("Let it go")
    ada.sees("Your turn: play a pair", ".prompt")
    ada.press("Pass")
    ada.page.keyboard.press("p")
    ada.looks()
    ada.page.touchscreen.tap(spot["x"] + 20, spot["y"] + 20)
    ada.press("Log")
    expect(ada.page.locator("dialog")).to_contain_text("7s")
    expect(ada.page.locator("dialog")).not_to_contain_text("You passed")


def test_a_card_can_be_tapped_as_the_turn_arrives(guest):
    ada = guest("small", hasty=False).practise({}, ["4S AC 2C", "5C 6C", "7C 8C"])
    ada.wanted()
    ada.looks()
    ada.answer("Your lead")
    ada.sees("Your turn", ".prompt")
    ada.page.wait_for_function(STILL)
    ada.choose(ada.cards.last)
    expect(ada.chosen).to_have_accessible_name("2 of clubs")


def test_enter_twice_on_the_last_card_does_not_skip_the_results(guest):
    ada = guest(hasty=False).enter("Ada")
    ada.practise({"rounds": 2}, ["AC", "4C", "5C"])
    ada.wanted()
    ada.looks()
    for key in ("a", "Enter"):
        ada.page.keyboard.press(key)
    ada.button("Next round").wait_for(state="attached")
    ada.page.keyboard.press("Enter")
    ada.page.wait_for_function(STILL)
    ada.hears_back()
    ada.sees("You are President", ".results")
    expect(ada.button("Next round")).to_be_enabled()


def test_typed_text_is_not_lost_with_its_sheet(guest):
    ada = guest("small").solo({})
    ada.press("Chat")
    ada.page.get_by_label("Say something").fill("half a thou")
    ada.page.touchscreen.tap(160, 10)
    expect(ada.page.locator("dialog")).to_have_count(0)
    ada.press("Chat")
    expect(ada.page.get_by_label("Say something")).to_have_value("half a thou")
