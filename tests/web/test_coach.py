import re

from playwright.sync_api import expect

from tests.web.browser import Guest


class Pupil(Guest):
    def follow_hints(self):
        """Until a sheet opens."""
        sheet, asked = self.page.locator("dialog"), self.page.locator(".asked .prompt")
        while True:
            sheet.or_(asked).first.wait_for()
            if sheet.count():
                return
            if "you cannot" not in asked.inner_text():
                self.press("Hint")
                self.sees(re.compile("makes sure of|forces a win|no cards"))
            if self.chosen.count():
                self.touch_on(self.page.locator(".answers .gold"))
            else:
                self.press("Pass")
            self.settle()


def test_a_puzzle_is_solved_by_following_the_coach(guest):
    ada = guest("small", kind=Pupil)
    ada.context.add_init_script("Math.random = () => 0")
    ada.enter("Ada", "puzzles")
    ada.sees("Win from here: make sure of finishing")
    still_out = ada.page.locator(".task .chip-row").get_attribute("aria-label")
    ada.press("From my matches")
    ada.sees("no missed win", ".toast")
    ada.press("Play it")
    expect(ada.page.locator(".game:not(.puzzle)").get_by_label(still_out)).to_be_visible()
    ada.follow_hints()
    ada.sees("Solved!", "dialog")
    ada.press("New puzzle")
    ada.sees("Win from here")


def test_a_review_is_of_your_own_seat_after_a_rename_and_lets_you_try_again(guest):
    ada = guest("small").solo({"rounds": 2}, level="sharp")
    ada.play_until("Over")
    ada.press("Replay")
    ada.button("Review").wait_for()
    rename = "async () => (await import('./preferences.js')).prefer({ name: 'Zed' })"
    ada.page.evaluate(rename)
    ada.page.reload()
    ada.press("Review")
    ada.sees(re.compile("Review for Ada.*instead of"), "dialog")
    expect(ada.page.locator(".chart")).to_have_count(2)
    reason = ada.page.locator(".lesson .reason").first.inner_text()
    ada.touch_on(ada.page.get_by_role("button", name="Show").first)
    ada.sees(reason, ".transport")
    ada.sees("Expected place", ".transport")
    held = ada.page.locator(".hand .card").count()
    ada.press("Try it again")
    ada.sees("Practice", ".bar")
    assert ada.wanted().startswith(("Your", "Choose"))
    expect(ada.cards).to_have_count(held)
