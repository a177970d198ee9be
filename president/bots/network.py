"""The expert's network, which scores each candidate answer to a decision."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import IO, Any, NamedTuple

import numpy as np

from president.bots.beliefs import Array
from president.bots.features import Features, features_of
from president.bots.position import Position
from president.engine.actions import Action

# NumPy's arrays in play, and PyTorch's in training: the layers use only what both have.
Tensor = Any
Weights = Mapping[str, Tensor]


class Verdict(NamedTuple):
    ranked: list[Action]  # The candidates, from the one that it would play.
    places: Array  # How much higher each of them finishes. Only differences mean anything.
    prospect: float  # Places above the middle that the position is worth, whatever is chosen.


def _relu(values: Array) -> Array:
    return np.maximum(values, 0)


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
    summary, scores = forward(weights, features_of(positions), _relu)
    verdicts, start = [], 0
    for position, (prospect,) in zip(positions, summary @ weights["prospect"], strict=True):
        end = start + len(position.candidates)
        order = (-scores[start:end, 0]).argsort(kind="stable")
        ranked = [position.candidates[at] for at in order.tolist()]
        verdicts.append(Verdict(ranked, scores[start + order, 1], float(prospect)))
        start = end
    return verdicts


def read_weights(file: IO[bytes]) -> dict[str, Array]:
    with np.load(file, allow_pickle=False) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}


@cache
def shipped_weights() -> Weights:
    with files(__package__).joinpath("expert.npz").open("rb") as file:
        return read_weights(file)
