from contextlib import suppress
from random import Random

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from president import PRESETS, Match, Mistake, rules_from
from president.engine.house import HOUSE_RULES
from president.engine.options import OPTIONS
from president.engine.rules import briefly, changed, rules_from_toml
from president.presentation.rulebook import option_help, rule_card, rulebook

FILE = 'preset = "parlor"\nrevolution = true\njokers = 2\n'


def test_a_file_is_a_preset_with_changes():
    rules = rules_from_toml(FILE.encode())
    assert (rules.revolution, rules.jokers, rules.target_points) == (True, 2, 20)


@pytest.mark.parametrize(
    "data",
    [
        FILE.replace("\n", "\r\n").encode("utf-8-sig"),
        FILE.encode("utf-16"),
        FILE.replace("parlor", " Parlor").replace("jokers", "Jokers").encode(),
    ],
    ids=["notepad", "powershell", "letter-case"],
)
def test_files_as_people_save_them(data):
    assert rules_from_toml(data) == rules_from_toml(FILE.encode())


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_every_preset_is_valid_and_survives_being_written_out(preset):
    assert rules_from_toml(tomli_w.dumps(preset.written_out()).encode()) == preset


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ({"revolutoin": True}, ["did you mean revolution?"]),
        ({"preset": "parlour"}, ["did you mean parlor?"]),
        ({"two_clears": "singel"}, ["did you mean single?"]),
        ({"revolution": "yes"}, ["revolution", "true or false"]),
        ({"jokers": 3}, ["jokers", "0 to 2"]),
        ({"jokers": True}, ["jokers", "0 to 2"]),
        ({"title_points": [1, 2]}, ["title_points", "5 whole numbers"]),
        ({"equal_skips": True}, ["equal_skips", 'beat = "equal"']),
        ({"revolution": True, "max_set": 3}, ["revolution", "max_set"]),
        ({"runs": True, "max_set": 2}, ["runs", "max_set"]),
        ({"rounds": 0}, ["rounds", "last_round_call"]),
        ({"max_players": 9}, ["max_players", "decks"]),
        ({"preset": "french", "equal_skips": True}, ["match_or_pass", "equal_skips"]),
    ],
)
def test_a_mistake_names_the_option_and_the_fix(written, words):
    with pytest.raises(Mistake) as caught:
        rules_from(written)
    assert all(word in str(caught.value) for word in words)


def test_a_player_count_outside_the_rules_is_refused():
    with pytest.raises(Mistake, match="max_players"):
        Match(PRESETS["arcade"], "ABCDE").shuffled(Random(0))


def test_the_seats_follow_the_number_of_decks():
    two = rules_from({"decks": 2})
    assert (two.max_players, changed(two, {"decks": 1}).max_players) == (10, 8)
    assert rules_from({"preset": "arcade", "decks": 2}).max_players == 4
    eight = rules_from({"decks": 2, "max_players": 8})
    assert rules_from(briefly(eight)) == eight


def test_the_rulebook_tells_of_exactly_the_rules_in_force():
    def text(preset):
        return " ".join(line for _, lines in rulebook(PRESETS[preset]) for line in lines)

    assert "8s clear" in text("daifugo") and "8s clear" not in text("standard")
    assert rule_card(PRESETS["standard"]) == []
    assert "A play holds at most 3 cards." in rule_card(PRESETS["arcade"])


def test_every_option_has_help_and_every_house_rule_an_option():
    assert all(option_help(name) for name in OPTIONS)
    assert {rule.option for rule in HOUSE_RULES} <= OPTIONS.keys()


VALUES = st.recursive(
    st.booleans() | st.integers(-3, 12) | st.floats() | st.text(max_size=8) | st.just("equal"),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(["preset", *OPTIONS]) | st.text(), VALUES, max_size=3))
def test_any_settings_give_rules_or_a_printable_mistake(written):
    try:
        assert rulebook(rules_from(written))
    except Mistake as mistake:
        assert str(mistake).isprintable()


@given(st.binary(max_size=60) | st.text("ab=[]{}\"'.,\n 1", max_size=30).map(str.encode))
def test_any_bytes_give_rules_or_a_mistake(data):
    with suppress(Mistake):
        assert rules_from_toml(data).preset in PRESETS


@pytest.mark.parametrize("data", [b"a=" + b"[" * 5000, b"#" * 20_000, b"tax=" + b"9" * 5000])
def test_deep_or_huge_files_are_refused(data):
    with pytest.raises(Mistake):
        rules_from_toml(data)
