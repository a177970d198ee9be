from collections import Counter

import pytest
from pettingzoo.test import api_test, seed_test

from president import Mistake, rules_from
from president.pettingzoo import env
from tests.bots.test_coach import EVERY_DECISION

RULES = ["standard", "parlor", "daifugo", rules_from(EVERY_DECISION | {"decks": 2, "jokers": 1})]


# PettingZoo warns of any observation with an action mask, except in its own games.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent)")
@pytest.mark.parametrize("rules", RULES)
def test_pettingzoos_own_api_test(rules):
    api_test(env(rules), num_cycles=40)


def test_pettingzoos_own_seed_test():
    seed_test(env, num_cycles=30)


@pytest.mark.parametrize("rules", RULES)
def test_rewards_add_up_to_the_scores(rules):
    table, rewards = env(rules, render_mode="ansi"), Counter()
    table.reset(seed=1)
    for agent in table.agent_iter():
        observation, reward, over, _, _ = table.last()
        rewards[agent] += reward
        mask, legal = observation["action_mask"], table.view(agent).legal
        assert not legal or mask.sum() == len(legal)
        table.step(None if over else mask.nonzero()[0][-1])
    assert tuple(map(rewards.get, table.possible_agents)) == table.match.results[-1].totals
    assert "player_0" in table.render()


def test_a_masked_action_is_refused():
    table = env()
    table.reset(seed=0)
    with pytest.raises(Mistake, match="action mask"):
        table.step(table.actions.index("pass"))
