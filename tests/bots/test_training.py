"""The parts of training that need no PyTorch, and the whole command where it is installed."""

from importlib.resources import files
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

from president.bots.features import features_of
from president.bots.network import read_weights, shipped_weights, weights_for
from president.training.experience import gather
from president.training.league import League
from president.training.tables import NETWORK, PAST_SELF


def test_each_choice_is_credited_with_what_followed():
    def indifferent(positions, hidden):
        features = features_of(positions)
        return features, np.zeros(len(features.owners)), np.zeros((len(positions), 2))

    experience = gather(League(8, Random(0)), 8 * 60, indifferent, np.random.default_rng(0))
    sizes = np.bincount(experience.features.owners)
    assert len(sizes) == 8 * 60 and (experience.choices < sizes).all()
    assert np.allclose(experience.log_chances, -np.log(sizes))
    known = experience.outcomes[~np.isnan(experience.outcomes[:, 0])]
    assert len(known) > 0.9 * len(sizes)
    assert np.corrcoef(known.T)[0, 1] > 0.8  # Reward goes with places.


@pytest.mark.parametrize("name", ["expert", "daifugo"])
def test_the_shipped_weights_are_small(name):
    assert len((files("president.bots") / f"{name}.npz").read_bytes()) < 2_500_000


@pytest.mark.parametrize(("name", "options"), [("expert", []), ("daifugo", ["--daifugo"])])
def test_the_command_writes_weights_like_the_shipped_ones(tmp_path, name, options):
    pytest.importorskip("torch")
    from president.training.__main__ import train

    output = tmp_path / "weights.npz"
    CliRunner().invoke(train, [str(output), "--steps", "1", *options], catch_exceptions=False)
    with output.open("rb") as file:
        shapes = {name: matrix.shape for name, matrix in read_weights(file).items()}
    assert shapes == {key: matrix.shape for key, matrix in shipped_weights(name).items()}


def test_daifugos_weights_practise_only_under_the_rules_that_they_play():
    rules = {it.rules for it in League(200, Random(0), daifugo=True).waiting().values()}
    assert len(rules) > 3 and all(weights_for(it) is shipped_weights("daifugo") for it in rules)


def test_a_past_self_answers_for_its_seats_and_is_not_learned_from():
    older = dict(shipped_weights("expert"))
    older["situation"] = older["situation"][:-5]  # From before the latest features.
    league, asked, at_table = League(30, Random(0), [older]), set(), set()
    for _ in range(40):
        for table, position in league.waiting().items():
            asked.add(table.level_on_turn)
            players = table.match.players
            at_table |= {players[player] for player in table.match.log[-1].actors}
            table.answer(position.candidates[0])
    assert asked == {NETWORK} and PAST_SELF in at_table
