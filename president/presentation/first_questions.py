"""The few questions that get most families to their rules. Both editors lead with them."""

from president.engine.option import Value
from president.engine.options import OPTIONS, Rules
from president.words import N_

Settings = dict[str, Value]
# Each answer sets every option that its question is about, so that at most one of them holds.
Questions = dict[str, dict[str, Settings]]

_NO_MATCHING: Settings = {"equal_skips": False, "match_or_pass": False}


def first_questions(rules: Rules) -> Questions:
    """Their text may use the placeholders for the pack."""
    weakest, *_, power = map(OPTIONS["wild_rank"].value_for, rules.pack.ranks)
    return {
        N_("Which cards do you play with?"): {
            N_("All 52, with 2s highest"): _pack(rules, "", aces_high=False),
            N_("All 52, with aces highest"): _pack(rules, "", aces_high=True),
            N_("32, from 7 to ace"): _pack(rules, "2 3 4 5 6", aces_high=False),
            N_("40, without 8, 9 and 10"): _pack(rules, "8 9 10", aces_high=False),
        },
        N_("What do {power} do?"): {
            N_("They are just high"): {"two_clears": "off", "wild_rank": False},
            N_("They clear the pile"): {"two_clears": "same-count", "wild_rank": False},
            N_("One clears any set"): {"two_clears": "single", "wild_rank": False},
            N_("They are wild"): {"two_clears": "off", "wild_rank": power},
        },
        **_ABOUT_PLAY,
        N_("Is a rank transparent?"): {
            N_("No"): {"transparent_rank": False},
            N_("{weakest:capital} follow anything"): {"transparent_rank": weakest},
        },
        N_("Can two play alone?"): {
            N_("No"): {"min_players": max(3, rules.min_players)},
            N_("Yes, with cards set aside"): {"min_players": 2},
        },
        N_("What are the titles?"): {
            word.label: {"title_names": name} for name, word in OPTIONS["title_names"].words.items()
        },
    }


def _pack(rules: Rules, left_out: str, aces_high: bool) -> Settings:
    """The order is left as it is where the answer does not speak of it."""
    return {
        "left_out": tuple(left_out.split()),
        "aces_high": rules.aces_high if left_out else aces_high,
    }


_ABOUT_PLAY: Questions = {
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
