"""A night in which people press whatever the page offers, and the server refuses none of it."""

import json
import os
import random

import pytest

SHOTS = os.environ.get("SCREENSHOTS")  # A folder, for a picture of each control before its press.
# These lead away from the table, or need no server.
ELSEWHERE = (
    *("Leave", "Replay", "Keys", "Language", "Settings", "Rules", "Copy", "Try another", "Send"),
    *("Mute", "Proclaim", "Cancel", "Log", "Chat", "Unseen", "Pass", "Hint", "Sort", "You are"),
)
CONTROLS = """() => {
    const top = [...document.querySelectorAll("dialog")].at(-1) ?? document.body;
    window.controls = [...top.querySelectorAll("button:not(.card, .picker, [aria-pressed=true])")]
        .filter(it => !it.closest(".chat") && it.ariaDisabled !== "true");
    return controls.map(it => it.ariaLabel ?? it.textContent);
}"""
# Only presses and `play` move the match on, so what is on offer cannot go stale.
PLAY = """async () => {
    const { currentTurn, act } = await import("./table/turn.js"), turn = currentTurn();
    const { kind, legal, count } = turn?.decision ?? {};
    if (kind) act(turn, kind === "give" ? { type: "Give", cards: turn.view.hand.slice(0, count) }
        : legal.find(it => it.cards.length) ?? legal[0]);
    return Boolean(kind);
}"""


class Evening:
    def __init__(self, guest, seed):
        self.guest, self.random = guest, random.Random(seed)
        self.people, self.pressed, self.refusals = {}, [], []

    def arrive(self, name, code=""):
        person = self.people[name] = self.guest("small")
        person.page.on("websocket", lambda it: it.on("framereceived", self._hear))
        return person.enter(name, code)

    def _hear(self, text):
        if text.startswith('["error"'):
            self.refusals.append((self.pressed[-3:], json.loads(text)[2:5]))

    def press_something(self, name):
        """What has been pressed least, in whatever role."""
        person = self.people[name]
        person.hears_back()
        if person.page.locator(".home").count():
            return
        labels = person.page.evaluate(CONTROLS)
        choices = [
            it for it in labels if it == "Leave the queue" or not it.startswith(ELSEWHERE)
        ] or ["Close"]
        counts = {it: sum(label == it for _, label in self.pressed) for it in choices}
        label = self.random.choices(choices, [1 / (1 + 4 * counts[it]) ** 0.7 for it in choices])[0]
        label = "Go ahead" if "Go ahead" in labels else label
        if SHOTS and not counts[label]:
            person.page.screenshot(path=f"{SHOTS}/{len(self.pressed):03} {name} {label}.png")
        self.pressed.append((name, label))
        person.page.evaluate("it => controls[it].click()", labels.index(label))
        person.hears_back()
        if person.page.locator("dialog").count():
            self.press_something(name)

    def play(self, moves):
        for _ in range(moves):
            for person in self.people.values():
                if person.page.evaluate(PLAY):
                    person.hears_back()


@pytest.mark.skipif("not config.getoption('whole_nights')", reason="needs --whole-nights")
def test_nothing_that_is_offered_is_refused(guest, request):
    evening = Evening(guest, request.config.getoption("--seed"))
    host = evening.arrive("Ada")
    code = host.open_table()
    host.pick("Rounds", "1")
    for name in "Bo", "Cy", "Dee":
        evening.arrive(name, code).sees("The waiting room")
    gone = ""
    for spell in range(6):
        for _ in range(15):
            evening.press_something(evening.random.choice(list(evening.people)))
            evening.play(3)
        # A phone dies, which may be the host's. Later its owner is back on another.
        if spell % 2:
            evening.arrive(gone, code)
        else:
            gone = evening.random.choice(list(evening.people))
            evening.people.pop(gone).page.close()
    assert not evening.refusals
    assert len({label for _, label in evening.pressed}) > 20
