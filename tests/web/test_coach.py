import re

from playwright.sync_api import expect

from tests.web.browser import Guest


class Pupil(Guest):
    def until_over(self, move):
        over, asked = self.page.locator(".ways-on"), self.page.locator(".asked .prompt")
        while True:
            self.settle()
            found = over.or_(asked).first
            found.wait_for()
            if (
                wanted := found.evaluate("it => it.matches('.ways-on') ? '' : it.textContent")
            ) == "":
                return
            move(wanted)

    def follow_hint(self, wanted):
        if "you cannot" not in wanted:
            self.press("Hint")
            self.sees("against any defence")
        if self.chosen.count():
            self.touch_on(self.page.locator(".answers .gold"))
        else:
            self.press("Pass")

    def hurries_bots(self):
        self.page.evaluate("import('./preferences.js').then(it => it.prefer({ soloPace: 0 }))")


def test_a_puzzle_is_refuted_and_then_solved_by_following_the_coach(guest, check):
    ada = guest("small", kind=Pupil)
    ada.context.add_init_script("Math.random = () => 0")
    ada.enter("Ada").hurries_bots()
    ada.press("Puzzles")
    ada.sees("Only one lead", ".verdict")
    expect(ada.page.locator(".rivals-hands .chip-row")).to_have_count(3)
    check(ada, "puzzle")
    ada.until_over(ada.answer)
    ada.sees("Not this time", ".verdict")
    ada.sees(re.compile(r"you 8\d\d\? \(-"), ".verdict")
    check(ada, "refuted")
    ada.press("Try again")
    ada.sees("Only one lead", ".verdict")
    ada.until_over(ada.follow_hint)
    ada.page.reload()
    ada.sees("Solved with a hint. You made sure of 1st place.", ".verdict")
    ada.press("Next puzzle")
    ada.sees("Only one lead", ".verdict")
    ada.press("A win that you missed")
    ada.sees("no missed win", ".toast")
    ada.page.go_back()
    ada.press("Leave")
    ada.sees(re.compile(r"Puzzles8\d\d\?"), ".every-day")


def test_the_cards_still_out_have_a_line_of_their_own(guest):
    most = " ".join(rank + suit for rank in "3456789TJQ" for suit in "CDHS")
    ada = guest().practise({}, [most, "KC KD KH KS AC AD", "AH AS 2C 2D 2H 2S"])
    ada.wanted()
    cards, prompt = (ada.page.locator(it).bounding_box() for it in (".still-out", ".prompt"))
    assert cards["y"] + cards["height"] <= prompt["y"]


def test_a_day_is_played_once_and_its_results_open_the_replays(guest, check):
    ada, bo = guest("small", kind=Pupil).enter("Ada"), guest().enter("Bo")
    ada.hurries_bots()
    ada.press("Daily deal")
    ada.sees("Only your first try counts")
    check(ada, "day to come")
    ada.press("Play today's deal")
    ada.wanted()
    hand = ada.hand()
    expect(ada.button("Hint")).to_have_count(0)
    ada.page.reload()
    ada.wanted()
    ada.page.go_back()
    ada.press("Resume")
    ada.wanted()
    ada.page.goto(f"{ada.url}#puzzles")
    ada.sees("Finish the daily deal first", ".toast")
    ada.wanted()
    assert ada.hand() == hand
    ada.play_until("Over")
    ada.sees(re.compile(r"Accuracy \d+%"), ".results")
    ada.press("The day’s results")
    ada.sees(re.compile("You.*Expert.*1 day running.*costliest move"), "main")
    check(ada, "day")
    ada.press("Copy")
    assert ada.page.evaluate("String(getSelection())").startswith("President daily deal")
    ada.press("Review")
    ada.sees("The decisions that cost most", "dialog")
    bo.page.goto(ada.page.url)
    bo.sees("play it yourself", ".toast")
    ada.page.goto(f"{ada.url}#profile")
    ada.sees(re.compile(r"Latest: \d+%"))


def test_a_review_is_of_your_own_seat_after_a_rename_and_lets_you_try_again(guest):
    ada = guest("small", kind=Pupil).solo({"rounds": 2}, level="sharp")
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
    ada.hurries_bots()
    ada.press("Try it again")
    ada.sees("you finished this round", ".verdict")
    assert ada.wanted().startswith(("Your", "Choose"))
    expect(ada.cards).to_have_count(held)
    ada.press("Hint")
    ada.sees(re.compile(r"Expected place.*\d\.\d.*\d\.\d"), ".options")
    ada.page.keyboard.press("Escape")
    ada.until_over(ada.answer)
    ada.sees(re.compile(r"ou finished \d.., a"), ".verdict")
    ada.press("Back to the review")
    ada.sees("The decisions that cost most", "dialog")
