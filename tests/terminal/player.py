"""Someone who plays at a `Terminal`, from what is on its screen."""

import math
import re
import time

from president.client.preferences import Preferences
from tests.terminal.screen import DOWN, ENTER, RIGHT, TAB

MATCH_OVER = "The match is over"
_STUCK_SECONDS = 3


def prefer(**settings):
    """Bots do not pause, unless the settings say so."""
    usual = {"name": "Ann", "bot_speed": "instant", "rules_met": ["first_lead=holds-3c"]}
    Preferences(**usual | settings).save()


def keys_for(text):
    """The weakest answer to the question on the screen, if there is one."""
    if owed := re.search(r"▸ Choose (\d) cards? to", text):
        return DOWN + (RIGHT + " ") * int(owed[1]) + ENTER
    if "▸ Your turn, but" in text:
        return "p" + ENTER
    if re.search(r"\[Enter: (Jump in|Ask|Sit)\]", text):
        return ENTER
    return TAB + ENTER if re.search("▸ Your (turn|lead)", text) else ""


def keys_to_go_on(text):
    if "What does the joker stand for" in text:
        return "1"
    if "Play it anyway" in text:
        return "y"
    return DOWN if "[Enter: Skip]" in text else ENTER if "[Enter: Next round]" in text else ""


def play_until(pattern, *terminals):
    """Plays at each terminal until the first of them shows the pattern."""

    def is_reached():
        if found := re.search(pattern, terminals[0].text):
            return found
        # Not the first: it could bring the awaited question, which would then be answered.
        for terminal in terminals[1:]:
            terminal.read()
        for terminal in terminals:
            # The bell rings once for each decision, so none is answered twice.
            if terminal.bells > answered.get(terminal, 0) and (keys := keys_for(terminal.text)):
                answered[terminal] = terminal.bells
                terminal.type(keys)
                typed_at[terminal] = time.monotonic()
            elif terminal.text != seen.get(terminal):
                terminal.type(keys_to_go_on(terminal.text))
            elif time.monotonic() > typed_at.get(terminal, math.inf) + _STUCK_SECONDS:
                # A bell can come before its frame, so the answer may have been to the last one.
                terminal.type(DOWN * bool(keys := keys_for(terminal.text)), keys)
                typed_at[terminal] = time.monotonic()
            seen[terminal] = terminal.text
        return None

    answered, seen, typed_at = {}, {}, {}
    return terminals[0].until(is_reached)


def play_plainly(screen):
    """Answers each question of the terminal client with the first thing that it offers."""
    seen, offer, hand = 0, "", []
    while b"The match is over" not in screen.output:
        assert screen.process.poll() is None, screen.text
        screen.read(0.1)
        lines = screen.output.decode().split("\r\n")[:-1]
        for line in lines[seen:]:
            label, _, rest = line.strip("\a").partition(": ")
            if label == "Your hand":
                hand = rest.split(", ")
            elif label == "You can type":
                offer = rest.split(",")[0]
            elif owed := re.match(r"Choose (\d) card", label):
                screen.type(", ".join(hand[: int(owed[1])]), "\n")
            elif label.startswith(("Your turn", "Your lead")):
                screen.type(offer, "\n")
            elif rest == "Next round.":
                screen.type("\n")
        seen = len(lines)
    return screen.output.decode()
