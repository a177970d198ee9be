"""A hand is sorted by rank or by suit, and the choice is remembered."""

import re

from tests.terminal.screen import stacked, terminal

DEAL = stacked("3C 4H 5C 6H", "7C 7D 8D 9S", "TC JC QH KS")


def ranks_in_hand(player):
    return "".join(re.findall(r"▐(\d)", player.text))


def test_the_hand_is_sorted_by_suit_and_stays_so_in_plain_mode():
    with terminal("play", "--players", 3, command=DEAL) as player:
        player.until(lambda: ranks_in_hand(player) == "3456")
        player.type("o")
        player.until(lambda: ranks_in_hand(player) == "3546")
    with terminal("play", "--players", 3, "--plain", command=DEAL) as player:
        player.wait_for("Your hand: 3 of clubs, 5 of clubs, 4 of hearts, 6 of hearts")
