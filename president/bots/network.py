"""The expert's network, which scores each candidate answer to a decision."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import IO, Any, NamedTuple

import numpy as np

from president.bots.beliefs import Array
from president.bots.features import Features, features_of
from president.bots.position import Position

# NumPy's arrays in play, and PyTorch's in training: the layers use only what both have.
Tensor = Any
Weights = Mapping[str, Tensor]


class Verdict(NamedTuple):
    """By candidate."""

    preference: Array  # The highest is played.
    places: Array  # How much higher it finishes, on average. Only differences mean anything.

    @property
    def best(self) -> int:
        return int(self.preference.argmax())


def forward(
    weights: Weights, features: Features, relu: Callable[[Tensor], Tensor]
) -> tuple[Tensor, Tensor]:
    """A summary of each position, and each candidate's preference and places.

    There are no biases: the one-hot features do their work.
    """
    summary = relu(relu(features.situations @ weights["situation"]) @ weights["summary"])
    context = (summary @ weights["context"])[features.owners]
    hidden = relu(features.candidates @ weights["candidate"] + context)
    hidden = relu(relu(hidden @ weights["first"]) @ weights["second"])
    return summary, hidden @ weights["verdict"]


def weigh(positions: Sequence[Position], weights: Weights | None = None) -> list[Verdict]:
    weights = weights or shipped_weights()
    _, scores = forward(weights, features_of(positions), lambda it: np.maximum(it, 0))
    verdicts, start = [], 0
    for position in positions:
        end = start + len(position.candidates)
        verdicts.append(Verdict(scores[start:end, 0], scores[start:end, 1]))
        start = end
    return verdicts


def read_weights(file: IO[bytes]) -> dict[str, Array]:
    with np.load(file, allow_pickle=False) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}


@cache
def shipped_weights() -> Weights:
    with files(__package__).joinpath("expert.npz").open("rb") as file:
        return read_weights(file)
