"""The lessons and the house rules' tips, against the engine."""

from itertools import combinations
from random import Random

import pytest

from president.bots.simple import CasualBot
from president.client.cues import cues
from president.engine.actions import Give
from president.engine.cards import parse_cards
from president.engine.events import PickedUp
from president.engine.moves import PASS, as_set
from president.engine.record import read_record, record_of, replay
from president.presentation.lessons import LESSONS, OUTCOMES

# What each lesson's tips tell the learner to do.
TOLD = ["8H, , 2S, 4D", "3C 3D, TH TS, , AD", "4D 6C, JH, AH, 2D", "9H, , , KS, 4C 4D"]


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
            endings.add(lesson.ending(view.places[0]))
        else:
            assert lesson.tip(cues(view)), cues(view)
    assert (OUTCOMES[lesson.aim], lesson.moral) in endings
    assert lesson.advice in {said for _, said in endings}


@pytest.mark.parametrize(("lesson", "told"), list(zip(LESSONS, TOLD, strict=True)))
def test_doing_as_told_reaches_the_aim(lesson, told):
    match = replay(read_record(lesson.request.record))
    for cards in map(parse_cards, told.split(",")):
        is_gift = match.view(0).decision.kind == "give"
        match.apply(0, Give(cards) if is_gift else as_set(cards) if cards else PASS)
        list(bots_play(match))
    assert match.results[-1].finish.index(0) == lesson.aim
