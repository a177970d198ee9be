import copy
import pickle
from collections import Counter
from random import Random
from typing import get_args

import numpy as np
import pytest

from president import PASS, Card, Mistake, Rank, Suit, rules_from
from president.engine.actions import Kind
from president.engine.cards import parse_cards
from president.engine.events import Title
from president.engine.round import starting_with
from tests.bots.test_coach import EVERY_DECISION

pytest.importorskip("pettingzoo", reason="PettingZoo does not install on every Python")

from pettingzoo.test import api_test, seed_test

from president.pettingzoo import env

RULES = ["standard", "parlor", "daifugo", rules_from(EVERY_DECISION | {"decks": 2, "jokers": 1})]
RULES += [
    rules_from({"wild_rank": "2", "transparent_rank": "8", "jokers": 2, "suit_lock": suits})
    for suits in (False, True)
]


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


def as_documented(view, picked):
    conditions, pile, deck = view.conditions, view.pile or PASS, view.rules.deck
    numbers = []
    for cards in (view.hand, view.unseen, pile.cards, picked):
        numbers += (cards.count(card) / (deck.count(card) or 1) for card in Card)
    numbers += (pile.rank is rank for rank in Rank)
    numbers += (suit in conditions.lock for suit in Suit)
    numbers += (pile.run, conditions.revolution, conditions.jack_back, conditions.backwards)
    numbers += (conditions.match_only, conditions.to_complete / 4)
    numbers += (bool(view.decision and view.decision.kind == kind) for kind in get_args(Kind))
    numbers.append(view.round / (view.last_round or view.rules.rounds or view.round + 1))
    owner, widest = view.trick[-1].player if view.trick else None, max(1, *map(abs, view.scores))
    for player in starting_with(view.me, view.seating):
        numbers += (view.counts[player] / len(deck), view.scores[player] / widest)
        numbers += (player == owner, player in view.passed)
        numbers += (view.titles[player] is title for title in Title)
    return np.array(numbers, np.float32)


@pytest.mark.parametrize("looks", [1, 0.1])
@pytest.mark.parametrize("rules", RULES)
def test_an_observation_is_the_seats_view_however_often_it_is_taken(rules, looks):
    table, random, picked = pickle.loads(pickle.dumps(env(rules))), Random(0), ()
    table.reset(seed=2)
    table.observe("player_0")
    table.reset()
    for agent in table.agent_iter():
        for other in (agent, random.choice(table.possible_agents)) * (random.random() < looks):
            expected = as_documented(table.view(other), picked if other == agent else ())
            assert list(table.observe(other)["observation"]) == list(expected)
        if table.terminations[agent]:
            break
        action, view = random.choice(list(table._open)), table.view(agent)
        verb, _, card = table.actions[action].partition("pick ")
        picked += () if verb else parse_cards(card)
        picked = picked if len(picked) < view.decision.count else ()
        table.step(action)


@pytest.mark.parametrize("rules", RULES[2:4])
def test_a_copy_plays_on_alike_and_a_bots_view_gives_the_same_observation(rules):
    table, outside, random = env(rules), env(rules), Random(0)
    table.reset(seed=3)
    for step, agent in enumerate(table.agent_iter(400)):
        if table.terminations[agent]:
            break
        if step % 25 == 0:
            twin = copy.deepcopy(table)
        view = table.view(agent)

        def policy(seen, agent=agent, twin=twin):
            for it in (table, twin):
                assert all(np.array_equal(seen[key], it.observe(agent)[key]) for key in seen)
            action = random.choice(seen["action_mask"].nonzero()[0])
            table.step(action)
            twin.step(action)
            return action

        if view.decision.kind == "sit":
            policy(table.observe(agent))
        outside.decide(view, policy)
        assert twin.rewards == table.rewards


def test_rules_with_too_many_actions_are_refused():
    with pytest.raises(Mistake, match="turn off wild_rank or runs"):
        env(rules_from({"wild_rank": "2", "runs": True}))
