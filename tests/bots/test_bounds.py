"""Thinking is bounded. The work is counted here in the engine and the network, not by the bots."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from president import LEVELS, PASS, PRESETS, Match
from president.bots import coach, network, sharp
from president.bots.coach import advise, review
from president.bots.endings import SMALL_WORK, forced_win
from president.bots.shortlist import LONGEST, shortlist
from president.bots.work import TO_LIST, TO_MAKE, OutOfWork, Work
from president.engine.cards import JOKER, Rank
from president.engine.demand import Demand
from president.engine.record import record_of
from president.engine.round import Round
from tests.bots.matches import ending, played, views
from tests.bots.worst import HARD_TABLES, hard_positions

MOST = {"listed": 50_000, "made": 10_000, "weighed": LONGEST}


@cache
def positions():
    return dict(hard_positions())


@pytest.fixture
def work(monkeypatch):
    counts = Counter()

    def count(owner, name, what, size=lambda result: 1):
        function = getattr(owner, name)

        def counting(*arguments):
            result = function(*arguments)
            counts[what] += size(result)
            return result

        monkeypatch.setattr(owner, name, counting)

    count(Demand, "legal", "listed", len)
    count(Round, "play", "made")
    count(Round, "do_duty", "made")
    count(network, "features_of", "weighed", lambda features: len(features.candidates))
    count(sharp._Appraisal, "gain", "weighed")
    return counts


def check(work):
    assert all(work[what] <= most for what, most in MOST.items()), work
    work.clear()


def test_the_hardest_positions_take_little_work(work):
    for view in positions().values():
        work.clear()
        assert advise(view).action in view.legal
        assert work["weighed"]
        check(work)
        for make in LEVELS.values():
            assert make(Random(0)).decide(view) in view.legal
            check(work)


@pytest.mark.parametrize("name", ["wild cards, for ten", "everything, for two"])
def test_so_does_every_hint_in_a_round_under_the_hardest_rules(work, name):
    rules, players = HARD_TABLES[name]
    for view in views(Match(rules, "abcdefghij"[:players]), Random(0), "casual"):
        if view.round > 1:
            break
        work.clear()
        advise(view)
        check(work)


def test_a_shortlist_has_every_shape_of_play_at_its_cheapest():
    def cheapest(moves):
        spent = {}
        for move in moves:
            shape = move.rank, len(move.cards), move.run
            stand_ins = sum(it is JOKER or it.rank is Rank.TWO for it in move.cards)
            spent[shape] = min(spent.get(shape, stand_ins), stand_ins)
        return spent

    view = positions()["the largest hand"]
    assert (len(view.legal), len(shortlist(view))) == (65_196, LONGEST)
    assert cheapest(shortlist(view)) == cheapest(view.legal)
    assert not any(LEVELS[it](Random(0)).is_quick(view) for it in ("casual", "sharp", "expert"))


def test_the_work_does_not_depend_on_what_is_cached(work):
    def steps():
        allowance = Work(SMALL_WORK)
        assert forced_win(view, [], allowance) not in (None, PASS)
        return SMALL_WORK - allowance.left

    view = ending("3C 3D 6C QC QD KC", "4C 4D JC AC").view(0)
    work.clear()
    first = steps()
    assert first >= TO_MAKE * work["made"] + TO_LIST * work["listed"] > 0
    assert steps() == first


def test_work_that_cannot_be_paid_for_is_not_charged():
    whole = Work(10)
    part = Work(100, within=whole)
    part.spend(7)
    with pytest.raises(OutOfWork):
        part.spend(4)
    assert (part.left, whole.left) == (93, 3)


def test_the_searches_of_a_review_share_one_budget(work, monkeypatch):
    def moves_made(budget):
        monkeypatch.setattr(coach, "_WORK_FOR_A_REVIEW", budget)
        work.clear()
        review(record, 0)
        return work["made"]

    record = record_of(played(PRESETS["standard"], ["casual"] * 3))
    monkeypatch.setattr(coach, "_WORK_FOR_A_CHOICE", 0)
    replaying, few = moves_made(0), 100
    assert moves_made(few * TO_MAKE) <= replaying + few < moves_made(SMALL_WORK)
