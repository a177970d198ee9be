"""Daifugō's own weights, and their reading of the rivals' hands."""

from functools import partial
from random import Random

import numpy as np
import pytest

from president import PRESETS, rules_from
from president.bots.features import features_of
from president.bots.layout import ROWS, layout_of
from president.bots.network import read_hands, shipped_weights, weights_for
from president.bots.notes import notes_on
from president.bots.position import RIVAL_SLOTS, position_of
from president.bots.reading import CHANCES
from president.engine.hand import cards_in
from president.training.league import CONTEST
from president.training.tables import NETWORK, Table, play_turn
from tests.engine.positions import Position


def test_only_one_preset_has_weights_of_its_own():
    own = [name for name, it in PRESETS.items() if weights_for(it) is not shipped_weights("expert")]
    assert own == ["daifugo"]


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({"rounds": 12, "downfall": False, "play_on_own": True}, "daifugo"),
        ({"decks": 2}, "expert"),
        ({"jack_back": True}, "expert"),
        ({"suit_lock": False}, "expert"),
    ],
)
def test_they_are_not_used_under_options_that_they_never_met(options, name):
    assert weights_for(rules_from({"preset": "daifugo"} | options)) is shipped_weights(name)


def test_reading_hands_is_nearer_the_truth_than_the_hints_alone():
    def reader(clues):
        corrections = read_hands(weights_for(CONTEST), partial(np.maximum, 0), clues)
        hinted = clues[..., -CHANCES:][..., :ROWS]  # That a rank is held at all.
        odds = hinted * np.exp(corrections[..., :ROWS])
        errors[:] += [np.square(it - held).sum() for it in (hinted, odds / (odds + 1 - hinted))]
        return corrections

    random, errors, layout = Random(0), np.zeros(2), layout_of(CONTEST.pack)
    tables = [Table(CONTEST, [NETWORK] * 5, random) for _ in range(10)]
    for _ in range(120):
        waiting = {table: table.next_position() for table in tables}
        upright = {table: it for table, it in waiting.items() if not it.reversed}
        held = np.zeros((len(upright), RIVAL_SLOTS, ROWS))
        for at, (table, position) in enumerate(upright.items()):
            for slot, rival in enumerate(position.rivals):
                rows = [layout.row[it.rank] for it in cards_in(table.match.round.hands[rival])]
                held[at, slot, rows] = 1
        features_of([*upright.values()], reader)
        play_turn(waiting, solving=False)
    assert errors[1] < 0.97 * errors[0]


def test_a_pass_on_your_own_play_shows_nothing():
    position = Position("5C KC 3D", "4C 4D", "3C 3H", play_on_own=True)
    tells = notes_on(position.do("0 5C", "1 pass", "2 pass").match.view(1)).tells
    after = notes_on(position.do("0 pass").match.view(1)).tells
    assert after[0] == tells[0] and after[1].declined


def test_the_network_sees_that_run_above_makes_a_run_harder_to_beat():
    def seen(run_above):
        rules = {"runs": True, "run_above": run_above}
        view = Position("TC JC QC 3D", "4C 4D 5H", "3C 3H 6S", **rules).match.view(0)
        position = position_of(view, notes_on(view))
        runs = [it.run for it in position.candidates]
        return features_of([position]).candidates, np.array(runs)

    (usual, runs), (above, _) = seen(False), seen(True)
    assert ((usual != above).any(1) == runs).all()
