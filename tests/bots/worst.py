"""The rules and positions that give the bots most to think about."""

from president import rules_from
from tests.engine.positions import Position

WILD = {"preset": "daifugo", "decks": 2, "wild_rank": "2"}
EVERYTHING = WILD | {
    "beat": "equal",
    "pass_locks": False,
    "seven_gives": True,
    "ten_discards": True,
    **dict.fromkeys(("bigger_sets", "jump_in", "play_on_own", "lead_whole_rank"), True),
}
FOR_TWO = {"min_players": 2}

HARD_TABLES = {
    "wild cards, for three": (rules_from(WILD), 3),
    "wild cards, for ten": (rules_from(WILD), 10),
    "wild cards, for two": (rules_from(WILD | FOR_TWO), 2),
    "everything, for three": (rules_from(EVERYTHING), 3),
    "everything, for two": (rules_from(EVERYTHING | FOR_TWO), 2),
    "daifugo for two": (rules_from({"preset": "daifugo"} | FOR_TWO), 2),
    "two German packs": (rules_from(EVERYTHING | {"preset": "german", "wild_rank": "A"}), 4),
}

_STAND_INS = "2C 2C 2D 2D 2H 2H 2S 2S * * * *"
_TWO_SUITS = " ".join(rank + suit for rank in "3456789TJQKA" for suit in "HS")
_HANDS = {
    "103 cards unseen": (WILD, "3D 5C 9H KS AD", "4S 5H 7C JD QS", "6C 8D TH KD"),
    "a duty among 100 unseen": (EVERYTHING, "TC TD TH 3C 4D 5H 6S 9C", "4S 5H 7C", "6C 8D KD"),
    "a duel of wild cards": (WILD | FOR_TWO, f"{_STAND_INS} 5H 6H 7H 9H TH JH", "4S 5C"),
    "the largest hand": (WILD, f"{_STAND_INS} {_TWO_SUITS}", "4C 5C 7C", "6C 8D KD"),
}


def hard_positions():
    for name, (written, *hands) in _HANDS.items():
        yield name, Position(*hands, **written, first_lead="dealer-left").match.view(0)
