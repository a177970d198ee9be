"""A table's rules for a guest."""

from random import Random

import pytest

from president.client.cues import cues
from president.engine.options import OPTIONS
from president.engine.rules import PRESETS, STANDARD, changed
from president.presentation.primer import primer
from tests.engine.mixes import play_out, random_match


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_each_line_says_something_once(rules):
    texts = [tip.text for tip in primer(rules)]
    assert all(texts) and len(set(texts)) == len(texts)


def test_the_plain_game_has_nothing_to_interrupt_for():
    assert not any(tip.cues for tip in primer(changed(STANDARD, {"rounds": 3})))


def test_a_rule_on_another_rank_is_drawn_so_and_explained_afresh():
    usual, moved = (primer(changed(STANDARD, {"eight_cuts": it}))[3] for it in (True, "7"))
    assert [str(it.picture[0][0]) for it in (usual, moved)] == ["8S", "7S"]
    assert usual.key != moved.key and "played.7" in moved.cues


def test_every_house_rule_comes_up_in_play():
    unmet = set(OPTIONS) - {"min_players", "max_players", "rounds"}
    offered = set()
    for seed in range(150):
        random = Random(seed)
        match = random_match(random)
        tips = {tip.cues[0]: set(tip.cues) for tip in primer(match.rules) if tip.cues}
        offered |= tips.keys()
        for _ in play_out(match, random) if unmet & tips.keys() else ():
            now = cues(match.view(0))
            unmet -= {name for name, wanted in tips.items() if not wanted.isdisjoint(now)}
    assert len(offered) > 40 and not unmet & offered
