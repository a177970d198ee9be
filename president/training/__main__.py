"""`python -m president.training`."""

import gc
from pathlib import Path
from random import Random
from time import process_time
from typing import IO

import click
import numpy as np

from president.engine.bots.network import Weights, read_weights
from president.engine.rules import PRESETS
from president.training.experience import gather
from president.training.league import League
from president.training.learner import Learner
from president.training.tables import NETWORK, Table, play_matches

_TABLES, _TURNS = 512, 32
_STEPS_A_REPORT = 20
_TRIAL_MATCHES = 500


@click.command()
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--steps", default=2000, help=f"Each learns from {_TABLES * _TURNS} decisions.")
@click.option("--seed", default=0)
@click.option("--rate", default=1e-3, help="The learning rate at the start; it falls to zero.")
@click.option("--curiosity", default=0.03, help="The bonus for varied play; it falls likewise.")
@click.option("--bfloat16", is_flag=True, help="Quicker, on a CPU that has these instructions.")
@click.option("--start", type=click.File("rb"), help="Weights to carry on from.")
def train(
    output: Path,
    steps: int,
    seed: int,
    rate: float,
    curiosity: float,
    bfloat16: bool,
    start: IO[bytes] | None,
) -> None:
    """Train the expert by self-play, and write its weights to OUTPUT."""
    gc.set_threshold(100_000)  # Hundreds of live matches make each collection slow.
    random = np.random.default_rng(seed)
    league = League(_TABLES, Random(f"training {seed}"))
    learner = Learner(random, bfloat16, read_weights(start) if start else None)
    for step in range(1, steps + 1):
        experience = gather(league, _TURNS, learner.judge, random)
        left = 1 - (step - 1) / steps
        learner.learn(experience, rate * left, curiosity * left)
        if step % _STEPS_A_REPORT == 0 or step == steps:
            weights = learner.weights()
            with output.open("wb") as file:
                halved = {name: it.astype(np.float16) for name, it in weights.items()}
                np.savez_compressed(file, allow_pickle=False, **halved)
            click.echo(
                f"step {step}: {process_time() / 60:.1f} CPU minutes, "
                f"wins {_trial(weights):.0%} against casual"
            )


def _trial(weights: Weights) -> float:
    random, levels = Random("trial"), [NETWORK, *["casual"] * 3]
    tables = [Table(PRESETS["arcade"], levels, random) for _ in range(_TRIAL_MATCHES)]
    play_matches(tables, weights)
    return sum(bool(it.match.ending and 0 in it.match.ending.winners) for it in tables) / len(
        tables
    )


if __name__ == "__main__":
    train()
