"""Learning to read hands, by comparing what was believed with what the rivals held."""

import numpy as np
import torch

from president.bots.beliefs import LARGEST_SET, Array, can_beat
from president.bots.network import Tensor, Weights, read_hands
from president.bots.reading import CHANCES, in_a_row

_WIDTH = 96
_BATCH = 250
_ONE_IN = 5  # A table's positions are much alike, so only some are studied.
_HASTE = 4  # It can learn faster than the policy, whose lessons are mostly luck.
_CERTAIN = 1e-5


class HandReader:
    """For rules under which only a higher set of the same size follows."""

    def __init__(self, random: np.random.Generator, precision: Tensor, start: Weights) -> None:
        self._random, self._precision, self._start = random, precision, start
        self.weights: dict[str, Tensor] = {}
        self._seen: list[tuple[Array, Array]] = []

    def read(self, held: Array, clues: Array) -> Array:
        """`held` is the truth, by position, rival and rank. It is only kept to learn from."""
        if not self.weights:
            self._begin(clues.shape[-1])
        studied = self._random.permutation(len(held))[::_ONE_IN]
        self._seen.append((clues[studied], _truth(held[studied])))
        with torch.inference_mode():
            corrections: Array = self._run(torch.from_numpy(clues)).numpy()
        return corrections

    def learn(self, rate: float) -> None:
        self._adam.param_groups[0]["lr"] = rate * _HASTE
        clues, truths = (
            torch.from_numpy(np.concatenate(it)) for it in zip(*self._seen, strict=True)
        )
        self._seen.clear()
        order = torch.from_numpy(self._random.permutation(len(clues)))
        for batch in order.tensor_split(max(1, len(order) // _BATCH)):
            some = clues[batch]
            odds = some[..., -CHANCES:].logit(_CERTAIN) + self._run(some)
            torch.nn.functional.binary_cross_entropy_with_logits(odds, truths[batch]).backward()
            self._adam.step()
            self._adam.zero_grad()

    def _run(self, clues: Tensor) -> Tensor:
        weights = {name: it.to(self._precision) for name, it in self.weights.items()}
        return read_hands(weights, torch.relu, clues.to(self._precision)).float()

    def _begin(self, clues: int) -> None:
        shapes_and_scales = {
            "reader_clue": ((clues, _WIDTH), 0.1),
            "reader_table": ((_WIDTH, _WIDTH), 0.02),
            "reader_rival": ((_WIDTH, _WIDTH), 0.14),
            "reader_odds": ((_WIDTH, CHANCES), 0),
        }
        for name, (shape, scale) in shapes_and_scales.items():
            first = self._start.get(name, self._random.normal(0, scale, shape).astype(np.float32))
            self.weights[name] = torch.tensor(first, requires_grad=True)
        self._adam = torch.optim.Adam(self.weights.values())


def _truth(held: Array) -> Array:
    at_least = np.stack([held > size for size in range(LARGEST_SET)]).astype(np.float32)
    never = np.zeros((len(held), LARGEST_SET - 1), np.float32)
    return in_a_row(at_least, can_beat(at_least, never[:, 0], never).round())
