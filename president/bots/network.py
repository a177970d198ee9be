"""The expert's network, which scores each candidate answer to a decision."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from importlib.resources import files
from typing import IO, Any, NamedTuple

import numpy as np
from msgspec import structs

from president.bots.beliefs import Array
from president.bots.features import Features, features_of
from president.bots.position import Position
from president.engine.actions import Action
from president.engine.options import Rules
from president.engine.rules import PRESETS

# NumPy's arrays in play, and PyTorch's in training: the layers use only what both have.
Tensor = Any
Weights = Mapping[str, Tensor]

# Daifugō has weights of its own, which know it with any of these options changed.
DAIFUGO_VARIES = (
    *("jokers", "foul_finish", "downfall"),
    *("play_on_own", "run_above", "run_cuts", "run_revolution"),
)
_NO_MATTER = ("preset", "rounds", "title_names")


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


def read_hands(weights: Weights, relu: Callable[[Tensor], Tensor], clues: Tensor) -> Tensor:
    """A `Reader`. Each rival is read in the light of all, since they share the unseen cards."""
    positions, rivals, _ = clues.shape
    each = relu(clues.reshape(positions * rivals, -1) @ weights["reader_clue"])
    together = each.reshape(positions, rivals, -1).sum(1) @ weights["reader_table"]
    each = relu((each @ weights["reader_rival"]).reshape(positions, rivals, -1) + together[:, None])
    odds = each.reshape(positions * rivals, -1) @ weights["reader_odds"]
    return odds.reshape(positions, rivals, -1)


def weigh(positions: Sequence[Position], weights: Weights | None = None) -> list[Verdict]:
    """Unless weights are given, the positions must share their rules."""
    weights = weights or weights_for(positions[0].rules)
    reader = partial(read_hands, weights, _relu) if "reader_clue" in weights else None
    summary, scores = forward(weights, features_of(positions, reader), _relu)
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


@lru_cache(maxsize=256)
def weights_for(rules: Rules) -> Weights:
    daifugo = PRESETS["daifugo"]
    as_usual = {name: getattr(daifugo, name) for name in DAIFUGO_VARIES + _NO_MATTER}
    return shipped_weights("daifugo" if structs.replace(rules, **as_usual) == daifugo else "expert")


@cache
def shipped_weights(name: str) -> Weights:
    with files(__package__).joinpath(f"{name}.npz").open("rb") as file:
        return read_weights(file)
