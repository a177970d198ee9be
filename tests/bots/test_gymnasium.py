import copy
from functools import partial
from random import Random

import numpy as np
import pytest

from president import Mistake, rules_from
from tests.bots.arenas import run_arena
from tests.bots.test_coach import EVERY_DECISION

pytest.importorskip("pettingzoo", reason="PettingZoo does not install on every Python")

from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AsyncVectorEnv, SyncVectorEnv

from president.gymnasium import env

RULES = ["standard", "daifugo", rules_from(EVERY_DECISION)]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", RULES)
def test_gymnasiums_own_checker(rules):
    check_env(env(rules))


@pytest.mark.parametrize("kind", [SyncVectorEnv, partial(AsyncVectorEnv, context="spawn")])
def test_it_works_in_a_vector(kind):
    seats, ended = kind([partial(env, rules_from({"rounds": 1}), opponents="casual")] * 2), 0
    _, info = seats.reset(seed=0)
    for _ in range(80):
        assert np.array_equal(seats.call("action_masks"), info["action_mask"])
        _, _, over, _, info = seats.step(info["action_mask"].argmax(axis=1))
        ended += over.sum()
    seats.close()
    assert ended > 2


@pytest.mark.parametrize("rules", RULES)
def test_the_rewards_are_this_seats_points(rules):
    seat, random, returns = env(rules, opponents=["casual", "random", "sharp"]), Random(0), []
    for seed in range(4):
        seat.reset(seed=seed)
        total, over = 0, False
        while not over:
            _, reward, over, _, info = seat.step(random.choice(seat.action_masks().nonzero()[0]))
            total += reward
            assert not info["was_illegal"]
        assert total == seat.view().scores[0]
        returns.append(total)
    assert len(set(returns)) > 1
    with pytest.raises(ResetNeeded):
        seat.step(0)


@pytest.mark.parametrize("rules", RULES)
def test_an_illegal_action_makes_the_timeouts_move(rules):
    seat, over = env(rules, opponents="casual"), False
    seat.reset(seed=0)
    while not over:
        view = seat.view()
        *_, over, _, info = seat.step(seat.action_masks().argmin())
        after = seat.view()
        assert info["was_illegal"]
        if view.decision.kind == "play" and view.round == after.round:
            event = after.history[len(view.history)]
            assert getattr(event, "move", view.legal[-1]) == view.timeout_action()


def test_a_copy_plays_on_alike():
    seat = env()
    seat.reset(seed=0)
    twin = copy.deepcopy(seat)
    for _ in range(30):
        action = seat.action_masks().nonzero()[0][-1]
        assert np.array_equal(seat.step(action)[0], twin.step(action)[0])


def test_a_policy_is_a_bot(bot_file):
    path = bot_file("""
        from president.gymnasium import env
        play = give = hand_on = discard = env("daifugo").as_bot(lambda seen, mask: mask.argmax())
    """)
    report = run_arena([path, *["casual"] * 3], rules_from({"preset": "daifugo"}), matches=1)
    assert (report.bots[0].error, report.bots[0].faults) == (None, 0)


@pytest.mark.parametrize(("opponents", "fix"), [("shrap", "mean sharp"), (["sharp"], "of the 3")])
def test_a_mistake_names_its_fix(opponents, fix):
    with pytest.raises(Mistake, match=fix):
        env(opponents=opponents)
