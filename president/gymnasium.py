"""One seat as a Gymnasium environment. It needs the `pettingzoo` extra."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded

from president.bots import LEVELS
from president.engine.actions import Action
from president.engine.errors import Mistake, quoted, suggest
from president.engine.options import Rules
from president.engine.view import View
from president.pettingzoo import PresidentEnv

Policy = Callable[[np.ndarray, np.ndarray], int]

_ME = "player_0"


class SeatEnv(Env[np.ndarray, Any]):
    """An episode is a match, and the rewards are this seat's points for each round.

    `opponents` is a level, or one for each other seat. `actions` names each action.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012  # As in `Env`.

    def __init__(
        self,
        rules: Rules | str = "standard",
        players: int = 4,
        opponents: str | Sequence[str] = "sharp",
        render_mode: str | None = None,
    ) -> None:
        self._table = PresidentEnv(rules, players)
        self._levels = _checked(opponents, players - 1)
        self._mask = np.zeros(len(self._table.actions), bool)
        self.actions, self.render_mode = self._table.actions, render_mode
        self.action_space = self._table.action_space(_ME)
        self.observation_space = self._table.observation_space(_ME)["observation"]
        arguments = {"rules": rules, "players": players, "opponents": opponents}
        self.spec = EnvSpec("President-v0", f"{__name__}:env", kwargs=arguments)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        super().reset(seed=seed)
        random = Random(int(self.np_random.integers(2**63)))
        self._opponents = [LEVELS[level](random) for level in self._levels]
        while True:  # A short match can end before this seat is asked anything.
            self._table.reset(random.getrandbits(63))
            self._score = 0
            self._let_the_others_play()
            if not self._table.match.ending:
                return self._observed()

    def step(self, action: Any) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        """An action that is not in the mask makes the timeout's move."""
        if not self._mask.any():
            raise ResetNeeded("No match is being played; call reset().")
        table, is_legal = self._table, 0 <= action < len(self._mask) and self._mask[action]
        if is_legal:
            table.step(action)
        else:
            table.play(self.view().timeout_action())
        self._let_the_others_play()
        results, before = table.match.results, self._score
        self._score = results[-1].totals[0] if results else 0
        observation, info = self._observed()
        info["was_illegal"] = not is_legal
        return observation, float(self._score - before), bool(table.match.ending), False, info

    def action_masks(self) -> np.ndarray:
        return self._mask.copy()

    def view(self) -> View:
        """What a bot in this seat would be given, for features of your own."""
        return self._table.view(_ME)

    def render(self) -> Any:
        return self._table.render() if self.render_mode else None

    def as_bot(self, policy: Policy) -> Callable[[View], Action]:
        """A bot's function, from one that takes an observation and a mask and gives an action."""
        table = PresidentEnv(self._table.rules, len(self._levels) + 1)

        def answer(view: View, *_: object) -> Action:
            return table.decide(view, lambda it: policy(it["observation"], it["action_mask"] > 0))

        return answer

    def _let_the_others_play(self) -> None:
        table = self._table
        while not table.match.ending and table.agent_selection != _ME:
            view = table.view(table.agent_selection)
            assert view.me
            table.play(self._opponents[view.me - 1].decide(view))

    def _observed(self) -> tuple[np.ndarray, dict[str, Any]]:
        seen = self._table.observe(_ME)
        self._mask = seen["action_mask"] > 0
        return seen["observation"], {"action_mask": seen["action_mask"]}


def _checked(opponents: str | Sequence[str], seats: int) -> list[str]:
    levels = [opponents] * seats if isinstance(opponents, str) else list(opponents)
    if len(levels) != seats:
        raise Mistake(f"Give one level as the opponents, or one for each of the {seats} others.")
    for level in levels:
        if level not in LEVELS:
            raise Mistake(f"There is no level {quoted(level)}; {suggest(level, LEVELS)}")
    return levels


env = SeatEnv
