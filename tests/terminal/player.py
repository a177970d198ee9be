"""Someone who plays at a `Terminal`, from what is on its screen."""

import re

from president.client.preferences import Preferences
from tests.terminal.screen import DOWN, ENTER, RIGHT, TAB

MATCH_OVER = "The match is over"


def prefer(**settings):
    """Bots do not pause, unless the settings say so."""
    Preferences(**{"name": "Ann", "bot_speed": "instant"} | settings).save()


def keys_for(text):
    if "What does the joker stand for" in text:
        return "1"
    if owed := re.search(r"▸ Choose (\d) cards? to", text):
        return DOWN + (RIGHT + " ") * int(owed[1]) + ENTER
    if re.search(r"\[Enter: (Pass|Jump in|Ask|Sit|Next round)\]", text):
        return ENTER
    if re.search("▸ Your (turn|lead)", text):
        return TAB + ENTER
    return ""


def play_until(pattern, *terminals):
    """Makes the weakest move at each terminal, until the first of them shows the pattern."""
    answered = {}

    def is_reached():
        if found := re.search(pattern, terminals[0].text):
            return found
        for terminal in terminals:
            terminal.read()
            text = terminal.text
            if text != answered.get(terminal) and (keys := keys_for(text)):
                answered[terminal] = text
                terminal.type(keys)
        return None

    return terminals[0].until(is_reached, patience=180)
