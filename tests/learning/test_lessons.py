"""The lessons and the house rules' tips, against the engine."""

from itertools import combinations
from random import Random

import pytest

from president.bots.simple import CasualBot
from president.client.cues import cues, own_choices
from president.engine.actions import Give
from president.engine.cards import parse_cards
from president.engine.events import PickedUp
from president.engine.moves import PASS, as_set
from president.engine.record import read_record, record_of, replay
from president.presentation.lessons import LESSONS, OUTCOMES, PASSED


def bots_play(match):
    while match.decisions and not match.view(0).decision:
        player = match.decisions[0].player
        match.apply(player, CasualBot(Random(0)).decide(match.view(player)))
        yield match.view(0)


def every_view(match):
    """Along every line that the learner can take."""
    view = match.view(0)
    yield view
    if decision := view.decision:
        for action in view.legal or map(Give, combinations(view.hand, decision.count)):
            branch = replay(record_of(match))
            branch.apply(0, action)
            yield from bots_play(branch)
            yield from every_view(branch)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda it: it.title)
def test_every_line_of_play_has_its_words(lesson):
    match = replay(read_record(lesson.request.record))
    assert match.view(0).decision, "The learner must have time to read."
    assert PickedUp(0, lesson.hand) in match.view(0).exchange
    endings = set()
    for view in every_view(match):
        if view.phase == "between":
            endings.add(lesson.ending(view.places[0], own_choices(view)))
        else:
            assert lesson.tip(cues(view)), cues(view)
    assert [why for why, said in endings if said == lesson.moral] == [OUTCOMES[lesson.aim]]
    advice = {step.advice for step in lesson.plan if step.advice}
    assert {said for _, said in endings} == {lesson.moral, PASSED, *advice}


def played(lesson, choices):
    """The learner's view after each of these, and the bots' answers to it."""
    match = replay(read_record(lesson.request.record))
    for cards in choices:
        is_gift = match.view(0).decision.kind == "give"
        match.apply(0, Give(cards) if is_gift else as_set(cards) if cards else PASS)
        list(bots_play(match))
    return match.view(0)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda it: it.title)
def test_doing_as_told_reaches_the_aim(lesson):
    plan = [step.cards for step in lesson.plan]
    view = played(lesson, plan)
    assert (view.places[0], own_choices(view)) == (lesson.aim, plan)


@pytest.mark.parametrize(
    ("number", "line", "advice"),
    [
        (1, "8H, , , ", "You passed"),
        (2, "3C 3D, TH TS, , , ", "You passed"),
        (3, "4D 6C, 2D, JH, , , AH", "Lead your jack"),
        (4, "KS, , , 9H", "Save your king"),
        (4, "9H, , , KS, 4C", "Play both 4s"),
    ],
)
def test_the_advice_is_about_what_was_done(number, line, advice):
    lesson = LESSONS[number - 1]
    view = played(lesson, map(parse_cards, line.split(",")))
    assert lesson.ending(view.places[0], own_choices(view))[1].startswith(advice)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda it: it.title)
def test_a_last_pair_is_called_one_and_no_sentence_names_a_bot(lesson):
    """A bot is renamed if the learner has its name."""
    record = read_record(lesson.request.record)
    for view in every_view(replay(record)):
        if "last-play" in cues(view):
            assert len(view.hand) == (2 if "both" in lesson.tip(cues(view)) else 1)
    sentences = [*lesson.tips.values(), lesson.moral, *(it.advice for it in lesson.plan)]
    assert not [it for it in sentences for name in record.players[1:] if name in it]
