"""What both editors show, and rule sets by name."""

import re
from random import Random

import pytest

from president import PRESETS, Mistake, Rank, rules_from
from president.client.disk import Disk
from president.client.rule_files import (
    forget_rules,
    load_rules,
    name_of,
    save_rules,
    saved_rule_sets,
)
from president.engine.options import OPTIONS
from president.engine.rules import STANDARD, changed, rule_set_name, rules_from_toml
from president.folders import config_folder, write_privately
from president.presentation.primer import primer
from president.presentation.rule_form import edited, rule_form
from president.presentation.rule_names import name_among
from president.presentation.rulebook import rulebook
from president.words import speaking
from tests.engine.mixes import random_rules


def saved_name(rules):
    return name_among(Disk().rule_sets(), rules)


def field(rules, name):
    return next(it for it in rule_form(rules).fields if it.name == name)


@pytest.mark.parametrize("preset", PRESETS)
def test_any_answer_can_be_given_and_is_then_the_only_one_chosen(preset):
    for at, question in enumerate(rule_form(PRESETS[preset]).questions):
        for answer in question.answers:
            form = rule_form(edited(PRESETS[preset], answer.change))
            assert [it.label for it in form.questions[at].answers if it.chosen] == [answer.label]
            assert not form.problem or preset == "arcade"  # Its plays are too small for fours.


@pytest.mark.parametrize(
    "change",
    [
        {"min_players": 8, "max_players": 4},
        {"max_players": 9},
        {"equal_skips": True},
        {"revolution": True, "max_set": 2},
        {"beat": "equal", "equal_skips": True, "match_or_pass": True},
        {"rounds": 0},
    ],
)
def test_a_contradiction_is_told_by_the_labels_of_the_marked_controls(change):
    form = rule_form(edited(STANDARD, change))
    marked = [it.label for it in form.fields if it.marked]
    assert len(marked) > 1 and all(f"“{label}”" in form.problem for label in marked)


@pytest.mark.parametrize("seed", range(5))
def test_every_option_has_help_with_no_code_names_in_it(seed):
    rules = random_rules(Random(seed)) if seed else STANDARD
    form = rule_form(rules)
    assert rules_from(form.brief) == rules and len(form.fields) == len(OPTIONS)
    for it in form.fields:
        assert it.help and not re.search(r"[_{}`]|\bN\b", it.label + it.help + it.idle)
        chosen = len(rules.left_out) if it.form == "ranks" else bool(it.answers)
        chosen -= it.form == "titles" and isinstance(rules.title_names, tuple)
        assert sum(answer.chosen for answer in it.answers) == chosen


def test_a_setting_that_has_no_effect_says_so():
    assert field(STANDARD, "spade_three").idle == "This has no effect without “Jokers”."
    assert not field(PRESETS["tycoon"], "spade_three").idle


@pytest.mark.parametrize("typed", ["0.5", "", 4, [1]])
def test_a_number_is_refused_by_its_label(typed):
    with pytest.raises(Mistake, match="“Jokers” takes a whole number from 0 to 2"):
        edited(STANDARD, {"jokers": typed})


@pytest.mark.parametrize("name", ["Mum's rules", "McKay Family", "うちのルール", "Tom & Jo (v1.2)"])
def test_a_name_is_kept_as_typed_and_found_in_any_case(home, name):
    rules = changed(PRESETS["tycoon"], {"runs": True})
    save_rules(name.lower(), STANDARD)
    save_rules(f" {name} ", rules)
    assert list(saved_rule_sets()) == [name]
    assert load_rules(name.upper()) == rules
    assert saved_name(rules) == saved_name(changed(rules, {"rounds": 9})) == name


def test_a_preset_keeps_its_name_beside_a_shorter_copy(home):
    save_rules("Quick", changed(STANDARD, {"rounds": 2}))
    assert saved_name(STANDARD) == ""


@pytest.mark.parametrize("name", ["", "../up", "a\\b", "x" * 31, "\x1b[2J", "a.toml", "Party"])
def test_what_cannot_be_a_name(name):
    with pytest.raises(Mistake):
        rule_set_name(name)


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf\r\n", b"# nothing yet\n"])
def test_an_empty_file_is_not_the_standard_rules(data):
    with pytest.raises(Mistake, match="file is empty"):
        rules_from_toml(data)


def test_renaming_one_title_leaves_the_others_to_follow_each_language():
    office = rules_from({"title_names": "office"})
    with speaking("de"):
        shown = rule_form(office).titles
        renamed = edited(office, {"title_names": ["Oma", *shown[1:]]})
        assert rule_form(renamed).titles == ["Oma", *shown[1:]]
    assert renamed.title_names == ("Oma", "Manager", "Colleague", "Assistant", "Intern")
    with speaking("fr"):
        assert rule_form(renamed).titles == ["Oma", *rule_form(office).titles[1:]]
        assert "Intern" not in rule_form(renamed).titles


@pytest.mark.parametrize(("code", "own"), [("de", "german"), ("fr", "french"), ("ja", "daifugo")])
def test_the_first_list_of_presets_is_short_and_has_the_languages_own_game_second(code, own):
    with speaking(code):
        form = rule_form(STANDARD)
    assert form.presets[:2] == ("standard", own) and len(form.presets) == 5
    assert sorted(form.presets + form.more_presets) == sorted(PRESETS)


def test_the_rulebook_speaks_of_the_pack_that_is_dealt():
    book = " ".join(line for _, lines in rulebook(PRESETS["german"]) for line in lines)
    assert "32-card deck" in book and "7 8 9 10 J Q K A." in book and "Keep your aces" in book
    assert primer(PRESETS["german"])[0].text.endswith("7s are lowest, and aces highest.")
    for seed in range(30):
        rules = random_rules(Random(seed))
        drawn = {card.rank for tip in primer(rules) for cards in tip.picture for card in cards}
        assert drawn <= {*rules.pack.ranks, Rank.JOKER}


def test_a_set_that_was_saved_before_a_preset_took_its_name_keeps_its_meaning(home, tmp_path):
    write_privately(config_folder() / "rules" / "German.toml", "jokers = 1")
    assert load_rules("german") == rules_from({"jokers": 1}) and name_of("german") == "German"
    forget_rules("german")
    assert load_rules("german") == PRESETS["german"] and name_of("german") == ""
    assert name_of(str(tmp_path / "Mum's rules.toml")) == "Mum's rules"
