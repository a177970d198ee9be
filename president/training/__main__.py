"""`python -m president.training`."""

import gc
from pathlib import Path
from random import Random
from time import monotonic, process_time
from typing import IO

import click
import numpy as np

from president.bots.network import Weights, read_weights
from president.engine.rules import PRESETS
from president.training.experience import gather
from president.training.league import League
from president.training.learner import Learner
from president.training.tables import NETWORK, Table, play_matches

_TABLES, _TURNS = 512, 32
_STEPS_A_REPORT = 50
_TRIAL_MATCHES = 500


@click.command()
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--minutes",
    type=click.FloatRange(0, min_open=True),
    default=60.0,
    help="How long to train, by the clock.",
)
@click.option("--seed", default=0)
@click.option("--rate", default=1.5e-3, help="The learning rate at the start; it falls to zero.")
@click.option("--curiosity", default=0.03, help="The bonus for varied play; it falls likewise.")
@click.option("--bfloat16", is_flag=True, help="Quicker, on a CPU that has these instructions.")
@click.option("--start", type=click.File("rb"), help="Weights to carry on from.")
def train(
    output: Path,
    minutes: float,
    seed: int,
    rate: float,
    curiosity: float,
    bfloat16: bool,
    start: IO[bytes] | None,
) -> None:
    """Train the expert by self-play, and write its weights to OUTPUT."""
    if not output.parent.is_dir():
        raise click.BadParameter(f"there is no folder {output.parent}.", param_hint="OUTPUT")
    gc.set_threshold(100_000)  # Hundreds of live matches make each collection slow.
    random = np.random.default_rng(seed)
    league = League(_TABLES, Random(f"training {seed}"))
    learner = Learner(random, bfloat16, read_weights(start) if start else None)
    deadline, left, steps = monotonic() + 60 * minutes, 1.0, 0
    while left > 0:
        learner.learn(gather(league, _TURNS, learner.judge, random), rate * left, curiosity * left)
        left, steps = (deadline - monotonic()) / (60 * minutes), steps + 1
        if steps % _STEPS_A_REPORT == 0 or left <= 0:
            weights = learner.weights()
            _write(weights, output)
            click.echo(
                f"{steps * _TABLES * _TURNS:,} decisions, {process_time() / 60:.1f} CPU minutes: "
                f"wins {_trial(weights):.0%} of {_TRIAL_MATCHES} arcade matches against casual"
            )


def _write(weights: Weights, path: Path) -> None:
    halved = {name: matrix.astype(np.float16) for name, matrix in weights.items()}
    with path.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **halved)


def _trial(weights: Weights) -> float:
    random, levels = Random("trial"), [NETWORK, *["casual"] * 3]
    tables = [Table(PRESETS["arcade"], levels, random) for _ in range(_TRIAL_MATCHES)]
    play_matches(tables, weights)
    return sum(bool(it.match.ending and 0 in it.match.ending.winners) for it in tables) / len(
        tables
    )


if __name__ == "__main__":
    train()
