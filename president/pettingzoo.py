"""A match as a PettingZoo environment. It needs the `pettingzoo` extra."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any, ClassVar, get_args

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from president.bots.driver import questions
from president.engine.actions import Action, Kind
from president.engine.cards import JOKER, Card, Cards, Rank, Suit, spell, without
from president.engine.errors import Mistake
from president.engine.events import Title
from president.engine.hand import hand_of
from president.engine.match import Match
from president.engine.moves import PASS, Move, every_run, sets_from
from president.engine.options import Rules
from president.engine.round import starting_with
from president.engine.rules import check_players, players_for, rules_from
from president.engine.view import View

Observation = dict[str, np.ndarray]


class PresidentEnv(AECEnv):  # type: ignore[misc]  # PettingZoo has no annotations.
    """An episode is a match, and the rewards are each round's points.

    `actions` names each action. Cards to give or discard are picked one action at a time.
    """

    metadata: ClassVar = {
        "name": "president_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules | str = "standard",
        players: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self.rules = rules_from({"preset": rules}) if isinstance(rules, str) else rules
        players = players_for(self.rules) if players is None else players
        check_players(self.rules, players)
        self.render_mode = render_mode
        self.possible_agents = [f"player_{player}" for player in range(players)]
        self.actions = tuple(dict.fromkeys(self._every_action()))
        self._numbers = {name: number for number, name in enumerate(self.actions)}
        self._random = Random()
        size = len(_observed(Match(self.rules, self.possible_agents).view(0), ()))
        self._observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._action_spaces = {
            agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self._observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        if seed is not None:
            self._random = Random(int(seed))
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.match = Match(self.rules, self.agents, self._random.randrange(len(self.agents)))
        self._picked: Cards = ()
        self._asking = questions(self.match, self._random)
        self.agent_selection = self.agents[next(self._asking).player]

    def view(self, agent: str) -> View:
        """What a bot in the agent's seat would be given."""
        return self.match.view(self.possible_agents.index(agent))

    def observe(self, agent: str) -> Observation:
        view, mask = self.view(agent), np.zeros(len(self.actions), np.int8)
        selected = agent == self.agent_selection
        if selected:
            mask[list(self._open_actions(view))] = 1
        observed = _observed(view, self._picked if selected else ())
        return {"observation": np.array(observed, np.float32), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        view = self.view(agent)
        choice = None if action is None else self._open_actions(view).get(int(action))
        if choice is None:
            raise Mistake(f"Action {action} is not open to {agent}; choose from the action mask.")
        self._cumulative_rewards[agent] = 0
        self._clear_rewards()
        if not isinstance(choice, Card):
            self._answer(choice)
            return
        assert view.decision
        self._picked += (choice,)
        if len(self._picked) == view.decision.count:
            self._answer(view.decision.with_cards(self._picked))

    def render(self) -> str:
        view = self.match.view(None)
        hands = (f"{agent}: {spell(self.view(agent).hand)}" for agent in self.possible_agents)
        return "\n".join([f"Round {view.round}, pile: {view.pile or 'empty'}", *hands])

    def close(self) -> None:
        pass

    def _answer(self, action: Action) -> None:
        self._picked, rounds = (), len(self.match.results)
        with suppress(StopIteration):
            self.agent_selection = self.agents[self._asking.send(action).player]
        if len(self.match.results) > rounds:
            self.rewards = dict(zip(self.agents, self.match.results[-1].points, strict=True))
            self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, bool(self.match.ending))

    def _open_actions(self, view: View) -> dict[int, Action | Card]:
        decision, choices = view.decision, dict[str, Action | Card]()
        if decision is None:
            return {}
        for move in decision.legal:
            choices[self._name(move)] = move
        for option in decision.options:
            onward = (option - decision.player) % len(view.players)
            name = f"ask {Rank(option)!s}" if decision.kind == "ask" else f"sit +{onward}"
            choices[name] = decision.with_option(option)
        if not choices:
            choices = {f"pick {card!s}": card for card in without(view.hand, self._picked)}
        return {self._numbers[name]: choice for name, choice in choices.items()}

    def _every_action(self) -> Iterator[str]:
        rules, deck = self.rules, hand_of(self.rules.deck)
        jokers, longest = deck.get(Rank.JOKER, ()), rules.max_set or len(rules.deck)
        moves = [PASS, *(every_run(rules.deck, longest) if rules.runs else ())]
        for cards in deck.values():
            moves += sets_from(cards if JOKER in cards else cards + jokers, rules.suits_matter)
        yield from (self._name(move) for move in moves if len(move.cards) <= longest)
        yield from (f"pick {card!s}" for card in Card)
        yield from (f"ask {rank!s}" for rank in Rank)
        yield from (f"sit +{onward}" for onward in range(1, len(self.possible_agents)))

    def _name(self, move: Move) -> str:
        return move.name(self.rules.suits_matter)


env = raw_env = PresidentEnv


def _observed(view: View, picked: Cards) -> list[float]:
    assert view.me is not None
    conditions, pile, deck = view.conditions, view.pile or PASS, view.rules.deck
    numbers: list[float] = []
    for cards in (view.hand, view.unseen, pile.cards, picked):
        numbers += (cards.count(card) / (deck.count(card) or 1) for card in Card)
    numbers += (pile.rank is rank for rank in Rank)
    numbers += (suit in conditions.lock for suit in Suit)
    numbers += (pile.run, conditions.revolution, conditions.jack_back, conditions.backwards)
    numbers += (conditions.match_only, conditions.to_complete / 4)
    numbers += (bool(view.decision and view.decision.kind == kind) for kind in get_args(Kind))
    numbers.append(view.round / (view.last_round or view.rules.rounds or view.round + 1))
    owner, passed = view.trick[-1].player if view.trick else None, view.passed
    widest = max(1, *map(abs, view.scores))
    for player in starting_with(view.me, view.seating):
        numbers += (view.counts[player] / len(deck), view.scores[player] / widest)
        numbers += (player == owner, player in passed)
        numbers += (view.titles[player] is title for title in Title)
    return numbers
