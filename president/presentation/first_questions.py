"""The few questions that get most families to their rules. Both editors lead with them."""

from president.engine.option import Value
from president.words import N_

Settings = dict[str, Value]

_NO_MATCHING: Settings = {"equal_skips": False, "match_or_pass": False}

# Each answer sets every option that its question is about, so that at most one of them holds.
QUESTIONS: dict[str, dict[str, Settings]] = {
    N_("What do 2s do?"): {
        N_("They are just high"): {"two_clears": "off", "wild_rank": False},
        N_("They clear the pile"): {"two_clears": "same-count", "wild_rank": False},
        N_("One 2 clears any set"): {"two_clears": "single", "wild_rank": False},
        N_("They are wild"): {"two_clears": "off", "wild_rank": "2"},
    },
    N_("Can you match the same rank?"): {
        N_("No, only higher"): {"beat": "higher", "completion_clears": False, **_NO_MATCHING},
        N_("Yes"): {"beat": "equal", **_NO_MATCHING},
        N_("Yes, and it skips a player"): {"beat": "equal", **_NO_MATCHING, "equal_skips": True},
        N_("Yes, then match or pass"): {"beat": "equal", **_NO_MATCHING, "match_or_pass": True},
    },
    N_("Can you play again after a pass?"): {
        N_("Yes"): {"pass_locks": False},
        N_("Not until the pile clears"): {"pass_locks": True},
    },
    N_("What does four of a kind do?"): {
        N_("Nothing special"): {"quad_clears": False, "revolution": False},
        N_("It clears the pile"): {"quad_clears": True, "revolution": False},
        N_("It starts a revolution"): {"quad_clears": False, "revolution": True},
    },
    N_("Does another rank clear the pile?"): {
        N_("No"): {"eight_cuts": False},
        N_("8s do"): {"eight_cuts": True},
        N_("10s do"): {"eight_cuts": "10"},
    },
    N_("Do you use jokers?"): {
        N_("No"): {"jokers": 0, "joker_beats_all": False},
        N_("Yes, as wild cards"): {"jokers": 2, "joker_beats_all": False},
        N_("Yes, and one beats any set"): {"jokers": 2, "joker_beats_all": True},
    },
    N_("Can you play runs, like 5-6-7?"): {
        N_("No"): {"runs": False},
        N_("Yes, in one suit"): {"runs": True},
    },
}
