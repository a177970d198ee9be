from random import Random

import pytest

from president import PASS, PRESETS, Match, rules_from
from president.bots.coach import advise, review
from president.engine.record import record_of
from tests.bots.matches import played
from tests.engine.positions import Position

EVERY_DECISION = {
    "preset": "party",
    "rounds": 3,
    "give_back": "ask",
    "seating": "president-picks",
    "seven_gives": True,
    "ten_discards": True,
}


def test_a_hint_answers_every_kind_of_decision():
    match, kinds = Match(rules_from(EVERY_DECISION), "abcd"), set()
    random = Random(0)
    while not match.ending:
        if match.needs_deal:
            match.deal(match.shuffled(random))
        for decision in reversed(match.decisions):
            kinds.add(decision.kind)
            advice = advise(match.view(decision.player)).action
            if decision.kind != "jump-in" or advice != PASS:
                match.apply(decision.player, advice)
                break
    assert kinds == {"play", "jump-in", "give", "hand-on", "discard", "ask", "sit"}


def blundered(*rivals):
    return record_of(Position("4C 2S", *rivals).do("0 4C").match)


def test_a_review_finds_a_blunder_from_what_the_player_knew():
    (lesson,) = review(blundered("9C", "TC", "JC"), 0)
    assert (lesson.round, lesson.index, lesson.played, lesson.better) == (0, 0, "4", "2")
    assert review(blundered("3C", "3D", "3H"), 0) == [lesson]


@pytest.mark.parametrize("rules", [PRESETS["daifugo"], rules_from(EVERY_DECISION)])
def test_lessons_are_the_players_own_and_worst_first(rules):
    record = record_of(played(rules, ["casual", "random", "casual", "casual"]))
    lessons = review(record, 1, most=4)
    costs = [lesson.cost for lesson in lessons]
    assert len(costs) == 4 and costs == sorted(costs, reverse=True)
    for lesson in lessons:
        assert record.rounds[lesson.round].actions[lesson.index][0] == 1
        assert lesson.played != lesson.better


def test_the_expert_has_nothing_to_teach_itself():
    record = record_of(played(PRESETS["standard"], ["expert", "sharp", "casual", "casual"]))
    assert review(record, 0) == []


def test_a_review_copes_with_misplays_an_illegal_action_and_no_rounds():
    position = Position("9C 4C 2S", "5C 6D KC", "TC JD", misplay="pass")
    record = record_of(position.do("0 9C", "2 TC JD", "1 5C").match)
    record.rounds[0].actions.append((1, "play", "AS"))
    assert review(record, 1) == review(record, 2) == []
    assert review(record_of(Match(PRESETS["standard"], "abc")), 0) == []
