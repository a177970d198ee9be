"""A match as a PettingZoo environment. It needs the `pettingzoo` extra."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from msgspec import structs
from pettingzoo import AECEnv

from president.bots.driver import questions
from president.engine.actions import Action, Decision
from president.engine.cards import Card, Cards, Rank, spell, without
from president.engine.demand import referee_for
from president.engine.errors import Mistake
from president.engine.guess import guess_hands, imagine
from president.engine.hand import hand_of
from president.engine.match import Match
from president.engine.moves import PASS, Move, sets_of
from president.engine.options import Rules
from president.engine.rules import check_players, players_for, rules_from
from president.engine.view import View
from president.observations import Observations

Observation = dict[str, np.ndarray]
_PICKS = {card: f"pick {card!s}" for card in Card}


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
        if self.rules.wild and self.rules.runs:
            raise Mistake("A wild rank in runs makes too many actions; turn off wild_rank or runs.")
        self.render_mode = render_mode
        self.possible_agents = [f"player_{player}" for player in range(players)]
        self.actions = tuple(dict.fromkeys(self._every_action()))
        self._numbers = {name: number for number, name in enumerate(self.actions)}
        self._open: dict[int, Action | Card] = {}  # What each unmasked action would do.
        self._move_numbers: dict[Move, int] = {}
        self._players = {agent: player for player, agent in enumerate(self.possible_agents)}
        self._random = Random()
        self._observations = Observations(self.rules, players)
        size = len(Observations(self.rules, players).of(Match(self.rules, self.possible_agents), 0))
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
        self._rewarded = False
        self._ask(next(self._asking))

    def view(self, agent: str) -> View:
        """What a bot in the agent's seat would be given."""
        return self.match.view(self._players[agent])

    def observe(self, agent: str) -> Observation:
        mask, selected = np.zeros(len(self.actions), np.int8), agent == self.agent_selection
        picked = self._picked if selected else ()
        if selected:
            for number in self._open:
                mask[number] = 1
        row = self._observations.of(self.match, self._players[agent], picked)
        return {"observation": row, "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in self._open:
            raise Mistake(f"Action {action} is not open to {agent}; choose from the action mask.")
        self._cumulative_rewards[agent] = 0
        if self._rewarded:
            self._rewarded = False
            self._clear_rewards()
        if (answer := self._choose(int(action))) is not None:
            self._apply(answer)

    def play(self, answer: Action) -> None:
        """Moves on by a whole answer, such as a bot gives. The caller keeps the score."""
        self._picked = ()
        self._apply(answer)

    def decide(self, view: View, policy: Callable[[Observation], int]) -> Action:
        """A policy's answer to a bot's view. `reset` must come before any further `step`."""
        assert view.decision
        if len(view.players) != len(self.possible_agents):
            raise Mistake(f"This policy is for a table of {len(self.possible_agents)}.")
        if view.decision.kind == "sit":  # Between rounds, where there is nothing to imagine.
            return view.timeout_action()
        self.match, self._picked = imagine(view, guess_hands(view, self._random)), ()
        self._ask(view.decision)
        answer = None
        while answer is None:
            answer = self._choose(int(policy(self.observe(self.agent_selection))))
        return answer

    def _choose(self, action: int) -> Action | None:
        """None while there are more cards to pick."""
        choice = self._open[action]
        if not isinstance(choice, Card):
            return choice
        self._picked += (choice,)
        if len(self._picked) < self._decision.count:
            self._ask(self._decision)
            return None
        picked, self._picked = self._picked, ()
        return self._decision.with_cards(picked)

    def _apply(self, answer: Action) -> None:
        results = self.match.results
        try:
            self._ask(self._asking.send(answer))
        except StopIteration:
            self._open, self.terminations = {}, dict.fromkeys(self.agents, True)
        if self.match.results is not results:
            self._rewarded = True
            self.rewards = dict(zip(self.agents, self.match.results[-1].points, strict=True))
            self._accumulate_rewards()

    def render(self) -> str:
        view = self.match.view(None)
        hands = (f"{agent}: {spell(self.view(agent).hand)}" for agent in self.possible_agents)
        return "\n".join([f"Round {view.round}, pile: {view.pile or 'empty'}", *hands])

    def close(self) -> None:
        pass

    def _ask(self, decision: Decision) -> None:
        self._decision, self.agent_selection = decision, self.possible_agents[decision.player]
        self._open = {}
        for move in decision.legal:
            number = self._move_numbers.get(move)
            if number is None:
                number = self._move_numbers[move] = self._numbers[self._name(move)]
            self._open[number] = move
        if not decision.legal:
            self._open = {self._numbers[name]: it for name, it in self._other_choices(decision)}

    def _other_choices(self, decision: Decision) -> Iterator[tuple[str, Action | Card]]:
        for option in decision.options:
            onward = (option - decision.player) % len(self.possible_agents)
            name = f"ask {Rank(option)!s}" if decision.kind == "ask" else f"sit +{onward}"
            yield name, decision.with_option(option)
        if not decision.options:
            for card in without(self.match.view(decision.player).hand, self._picked):
                yield _PICKS[card], card

    def _every_action(self) -> Iterator[str]:
        rules, cards = self.rules, self.rules.deck_for(len(self.possible_agents))
        deck = hand_of(cards)
        jokers, longest = deck.get(Rank.JOKER, ()), rules.max_set or len(cards)
        wilds = deck[rules.wild] if rules.wild else ()
        referee, moves = referee_for(rules), [PASS]
        for conditions in (
            referee.calm,
            structs.replace(referee.calm, revolution=True),
        ) * rules.runs:
            moves += referee.demand(PASS, conditions).line.every_run(cards, longest)
        for cards in deck.values():
            stand_ins = () if cards is jokers else jokers if cards is wilds else wilds + jokers
            moves += sets_of(range(1, longest + 1), cards, stand_ins, rules.suits_matter)
        yield from (self._name(move) for move in moves if len(move.cards) <= longest)
        yield from _PICKS.values()
        yield from (f"ask {rank!s}" for rank in Rank)
        yield from (f"sit +{onward}" for onward in range(1, len(self.possible_agents)))

    def _name(self, move: Move) -> str:
        """A wild card that stands in is named by its rank alone, as its suit counts for nothing."""
        wild = self.rules.wild
        if not (wild and self.rules.suits_matter) or move.rank in (wild, None):
            return move.name(self.rules.suits_matter)
        return " ".join(str(wild if card.rank is wild else card) for card in move.cards)


env = raw_env = PresidentEnv
