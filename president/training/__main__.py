"""`python -m president.training`."""

import gc
from pathlib import Path
from random import Random
from time import process_time
from typing import IO

import click
import numpy as np

from president.bots.network import Weights, read_weights
from president.training.experience import gather
from president.training.league import League
from president.training.learner import Learner

_TABLES, _DECISIONS = 200, 20_480
_STEPS_A_REPORT = 10


@click.command()
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--steps", type=click.IntRange(1), default=700, help="Each is 20,480 decisions.")
@click.option("--seed", default=0)
@click.option("--rate", default=1.5e-3, help="The learning rate.")
@click.option("--curiosity", default=0.03, help="The bonus for varied play.")
@click.option("--cool/--steady", default=True, help="Whether those two fall to zero by the end.")
@click.option("--bfloat16", is_flag=True, help="Quicker, on a CPU that has these instructions.")
@click.option("--daifugo", is_flag=True, help="Train Daifugō's own weights, which read hands.")
@click.option("--start", type=click.File("rb"), help="Weights to carry on from.")
@click.option(
    "--past", type=click.File("rb"), multiple=True, help="Weights for rivals that do not learn."
)
def train(
    output: Path,
    steps: int,
    seed: int,
    rate: float,
    curiosity: float,
    cool: bool,
    bfloat16: bool,
    daifugo: bool,
    start: IO[bytes] | None,
    past: tuple[IO[bytes], ...],
) -> None:
    """Train the expert by self-play, and write its weights to OUTPUT."""
    if not output.parent.is_dir():
        raise click.BadParameter(f"there is no folder {output.parent}.", param_hint="OUTPUT")
    gc.set_threshold(100_000)  # Hundreds of live matches make each collection slow.
    random = np.random.default_rng(seed)
    league = League(_TABLES, Random(f"training {seed}"), [*map(read_weights, past)], daifugo)
    learner = Learner(random, bfloat16, read_weights(start) if start else {}, daifugo)
    for step in range(1, steps + 1):
        heat = 1 - cool * (step - 1) / steps
        experience = gather(league, _DECISIONS, learner.judge, random)
        learner.learn(experience, rate * heat, curiosity * heat)
        if step % _STEPS_A_REPORT == 0 or step == steps:
            _write(learner.weights(), output)
            click.echo(f"step {step} of {steps}, {process_time() / 60:.1f} CPU minutes")


def _write(weights: Weights, path: Path) -> None:
    halved = {name: matrix.astype(np.float16) for name, matrix in weights.items()}
    with path.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **halved)


if __name__ == "__main__":
    train()
