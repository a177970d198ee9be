"""The real page in Chromium, used as a person would use it."""

import json
import re
import shutil
from contextlib import contextmanager
from urllib.parse import quote

from playwright.sync_api import expect, sync_playwright

# The headless shell is over twice as quick to open a page.
_BROWSERS = "chromium-headless-shell", "chromium", "chromium-browser"
CHROMIUM = next(filter(None, map(shutil.which, _BROWSERS)), None)
SIZES = {"small": (320, 568), "phone": (360, 640), "sideways": (640, 360), "desktop": (1366, 800)}
PATIENCE_MS = 30_000
STILL = "() => document.getAnimations().every(it => it.playState === 'finished')"
_ANIMATIONS_BEGUN = "Promise.allSettled(document.getAnimations().map(it => it.ready))"
_TABLE = re.compile("#[A-Z]+$")
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
    "--no-proxy-server",
    # Under this name the page is not a secure context, just as on a LAN.
    "--host-resolver-rules=MAP parlor.lan 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# By this clock, the page ignores a press that comes too soon for a person.
_CLOCK = "window.time = 0; performance.now = () => (time += %d)"
# A message that passes in seconds stays until even a busy machine has looked at it.
_PATIENT_TIMERS = """const soon = setTimeout;
window.setTimeout = (act, ms) => soon(act, ms >= 5000 ? ms * 20 : ms)"""
_ROUND_TRIP = "import('./session.js').then(it => it.ask({ type: 'GetProfile' }, 'Profile'))"

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)


class Guest:
    """One browser profile. It taps on a phone, and clicks on a desktop.

    Unless it is `hasty`, no time passes for its presses until it `looks`.
    """

    def __init__(self, browser, url, size="desktop", hasty=True, **options):
        width, height = SIZES[size]
        self.url = url.replace("127.0.0.1", "parlor.lan")
        self.touch = size != "desktop"
        self.context = browser.new_context(
            viewport={"width": width, "height": height},
            has_touch=self.touch,
            is_mobile=self.touch,
            **options,
        )
        self.context.add_init_script(_CLOCK % (1000 if hasty else 0))
        self.context.add_init_script(_PATIENT_TIMERS)
        self.page = page = self.context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", lambda it: it.type == "error" and self.errors.append(it.text))

    def enter(self, name, fragment=""):
        self.page.goto(f"{self.url}#{fragment}")
        self.submit("Your name", name)
        return self.is_new()

    def is_new(self):
        """Says so, if a test before this one has played under the same name."""
        inside = "main:not(.entrance, .loading), .namesake, .problem, .adrift, dialog"
        self.page.locator(inside).first.wait_for()
        if self.page.locator(".namesake").count():
            self.looks()
            self.press("No, I am new here")
        return self

    def solo(self, rules, seats=4, until="", level="random"):
        """Deals solo games, until one's first question starts with these words."""
        if self.page.url == "about:blank":
            self.enter("Ada").button("Profile").wait_for()
        settings = {"rules": rules, "seats": seats, "pace": 0, "level": level}
        for _ in range(100):
            before = self.page.url
            self.page.goto(f"{self.url}#solo&settings={quote(json.dumps(settings))}")
            self.page.wait_for_url(lambda url, old=before: url != old and bool(_TABLE.search(url)))
            if self.wanted().startswith(until):
                return self
        raise AssertionError(f"No deal led to {until!r}.")

    def practise(self, rules, hands, *plays, leader=0):
        """Sets up a position, in which this guest holds the first hand."""
        if self.page.url == "about:blank":
            self.enter("Ada")
        self.button("Profile").wait_for()
        seats = len(hands)
        actions = [
            [(leader + at) % seats, *(["play", cards] if cards else ["pass"])]
            for at, cards in enumerate(plays)
        ]
        record = {
            "format": 1,
            "rules": {"first_lead": "dealer-left"} | rules,
            "players": ["Ada", "Bo", "Cy", "Dee", "Ed", "Flo", "Gus", "Hal"][:seats],
            "dealer": (leader - 1) % seats,
            "rounds": [{"hands": hands, "actions": actions}],
        }
        request = {"type": "Practise", "record": json.dumps(record), "player": 0, "pace": 0}
        self.page.evaluate("async it => (await import('./session.js')).send(it)", request)
        return self

    def looks(self):
        """A control is new again when its animation starts, which the page hears a frame later."""
        self.settle()
        self.page.evaluate(_ANIMATIONS_BEGUN)
        self.settle()
        self.page.evaluate("time += 1000")

    def settle(self):
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def hears_back(self):
        """Waits until the server has answered all that was sent so far, and that is drawn."""
        self.page.evaluate(_ROUND_TRIP)
        self.settle()

    def sees(self, text, within="body"):
        expect(self.page.locator(within).last).to_contain_text(text)

    def submit(self, label, text):
        field = self.page.get_by_label(label, exact=True)
        field.fill(text)
        self.looks()
        field.press("Enter")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).last

    def press(self, name):
        self.touch_on(self.button(name))

    def touch_on(self, target, **options):
        (target.tap if self.touch else target.click)(**options)

    def choose(self, card):
        """Most of a card is under its neighbour, so this aims at its index."""
        self.touch_on(card, position={"x": 16, "y": 22})

    def pick(self, label, option):
        self.page.get_by_label(label, exact=True).select_option(label=option)

    def switch(self, name):
        self.touch_on(self.page.get_by_role("switch", name=name))

    @property
    def cards(self):
        return self.page.locator(".hand button")

    @property
    def chosen(self):
        return self.page.locator(".hand [aria-pressed=true]")

    def hand(self):
        labels = self.cards.evaluate_all("cards => cards.map(it => it.ariaLabel)")
        return [label.split(",")[0] for label in labels]

    def open_table(self, pace="Instant"):
        self.press("Open a table")
        self.pick("Bot speed", pace)
        self.pick("Clock for each move", "None")  # Or a bot might play for a slow test.
        return self.page.locator(".big-code").inner_text()

    def wanted(self):
        """Waits until the page wants something of its player, and returns the words for it."""
        asking = ".asked .prompt, .results:not(.final) :is(.chips, .gold:not([aria-disabled=true]))"
        self.settle()  # A question that was just answered goes in the next frame.
        found = self.page.locator(f"{asking}, .final h2").first
        found.wait_for()
        return found.evaluate("it => it.closest('.final') ? 'Over' : it.textContent")

    def answer(self, wanted):
        """Makes the weakest legal move, and waits until the page has drawn it."""
        bright = self.page.locator(".hand button:not(.dim)")
        if wanted == "Next round":
            # The deal may come by itself first, so this cannot wait for the button.
            self.page.keyboard.press("Enter")
            expect(self.button("Next round")).to_have_count(0)
        elif "you cannot" in wanted:
            self.press("Pass")
        elif wanted.startswith("Choose"):
            for at in range(int(wanted.split()[1])):
                self.choose(self.cards.nth(at))
            self.touch_on(self.page.locator(".answers .gold"))
        elif wanted.startswith("You can jump"):
            self.touch_on(self.page.locator(".jump .gold").first)
        elif wanted.startswith("Your"):
            self.choose(bright.first)
            self.touch_on(self.page.locator(".answers .gold"))
        else:
            self.touch_on(self.page.locator(".results .chip, .ranks .chip").first)
        self.settle()

    def play_until(self, *words):
        while not (wanted := self.wanted()).startswith(words):
            self.answer(wanted)
        return wanted
