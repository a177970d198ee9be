"""Titles, the exchange, seating, scores and the end of a match."""

from random import Random

import pytest

from president import PRESETS, Match
from tests.engine.positions import Position, after_rounds

HANDS = "3C 4C 5C", "3D 4D 5D", "6C 9C KC", "6D AD 2C 2S"


def titles(order, **options):
    return [str(title) for title in after_rounds(order, **options).match.results[0].titles]


def test_the_whole_deck_goes_out_from_the_dealers_left():
    hands = Match(PRESETS["standard"], "ABCDE", dealer=2).shuffled(Random(1))
    assert [len(hand) for hand in hands] == [10, 10, 10, 11, 11]


def test_the_round_is_over_when_one_player_is_left():
    assert Position("3C", "5C", "4C").do("0 3C", "1 5C").finish == [0, 1, 2]


def test_titles():
    assert titles([0, 1, 2]) == ["President", "Citizen", "Scum"]
    assert titles([3, 2, 1, 0]) == ["Scum", "Vice-Scum", "Vice-President", "President"]
    assert titles([0, 1, 2, 3], vices_from=5)[1:3] == ["Citizen", "Citizen"]


def test_the_highest_cards_are_taxed_and_the_receivers_answer_in_either_order():
    table = after_rounds([0, 1, 2, 3]).deal(*HANDS)
    assert (table.hand(0), table.hand(1)) == ("3C 4C 5C 2C 2S", "3D 4D 5D KC")
    assert table.refusal("0 3C") == "wrong-phase"
    assert table.refusal("0 give 3C") == "wrong-count"
    assert table.refusal("3 give 6D") == "out-of-turn"
    assert table.do("1 give KC", "0 give 3C 2S").hand(3) == "3C 6D AD 2S"
    assert table.leads == 0


def test_only_the_pair_see_an_exchanges_cards():
    match = after_rounds([0, 1, 2, 3]).deal(*HANDS).match
    assert [it.audience for it in match.view(1).exchange] == [(1,), (2, 1)]
    assert match.view(None).exchange == ()


def test_give_back_lowest_and_the_scum_leads():
    table = after_rounds([0, 1, 2, 3], give_back="lowest", later_lead="scum").deal(*HANDS)
    assert (table.hand(3), table.leads) == ("3C 4C 6D AD", 3)


def test_presidential_fall():
    table = after_rounds([3, 1, 2, 0], [0, 1, 2, 3], presidential_fall=True).deal(*HANDS)
    assert table.hand(3) == "6D"


def test_seating_in_finish_order():
    assert after_rounds([2, 0, 3, 1], seating="finish-order").match.seating == (2, 0, 3, 1)


def test_the_president_picks_a_seat():
    table = after_rounds([2, 0, 3, 1], seating="president-picks")
    assert table.refusal("0 sit 1") == "out-of-turn"
    assert table.do("2 sit 1").match.seating == (0, 3, 2, 1)
    assert table.refusal("2 sit 0") == "wrong-phase"


@pytest.mark.parametrize(
    ("options", "totals"),
    [
        ({}, (6, 4, 2, 0)),
        ({"scoring": "titles", "title_points": [5, 3, 1, 0, -2]}, (10, 6, 0, -4)),
        ({"scoring": "presidencies"}, (2, 0, 0, 0)),
        ({"streak_bonus": 4}, (10, 4, 2, 0)),
    ],
)
def test_scoring(options, totals):
    assert after_rounds([0, 1, 2, 3], [0, 1, 2, 3], **options).match.results[-1].totals == totals


@pytest.mark.parametrize(
    ("options", "orders", "winners", "cause"),
    [
        ({"rounds": 2}, [[0, 1, 2], [1, 0, 2]], (1,), "rounds"),
        ({"rounds": 2, "ties": "shared"}, [[0, 1, 2], [1, 0, 2]], (0, 1), "rounds"),
        ({"target_points": 4}, [[0, 1, 2], [0, 2, 1]], (0,), "target_points"),
        ({"winning_streak": 2}, [[0, 1, 2], [1, 0, 2], [1, 0, 2]], (1,), "winning_streak"),
        (
            {"losing_streak": 2, "scoring": "presidencies"},
            [[0, 1, 2], [0, 2, 1], [1, 2, 0], [2, 1, 0]],
            (2,),
            "losing_streak",
        ),
    ],
)
def test_the_end_of_a_match(options, orders, winners, cause):
    assert after_rounds(*orders[:-1], **options).match.ending is None
    ending = after_rounds(*orders, **options).match.ending
    assert (ending.winners, ending.cause) == (winners, cause)


def test_the_round_dealt_after_the_call_is_the_last():
    table = Position("3C", "5C", "4C", rounds=0, last_round_call=True, tax=0)
    assert table.do("2 last-round", "0 3C", "1 5C").match.ending is None
    table.deal("5C", "3C", "4C").do("1 last-round", "0 5C", "1 pass", "2 pass", "1 3C")
    assert table.match.ending.cause == "last_round_call"


def test_when_time_runs_out():
    table = Position("7C 7D 9C", "5C 2C", "4C")
    assert str(table.match.view(0).timeout_action()) == "7"
    assert str(table.do("0 7C").match.view(1).timeout_action()) == "pass"
    table = after_rounds([0, 1, 2, 3], seating="president-picks")
    assert table.match.view(0).timeout_action().before == 1
    assert repr(table.deal(*HANDS).match.view(0).timeout_action().cards) == "(3C, 4C)"
