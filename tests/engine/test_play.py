"""The rules of play that the six traditional presets use."""

import pytest

from tests.engine.positions import Position


def test_a_leader_may_play_any_set_and_may_not_pass():
    table = Position("3C 3D 9H", "5S", "4C")
    assert table.legal == "3 33 9"
    assert table.refusal("0 pass") == "must-lead"


def test_a_follower_needs_the_same_count_and_a_higher_rank_and_may_split_a_set():
    table = Position("7C 7D 3C", "5C 5D 7H 7S 9C 9D 9H KC", "4C").do("0 7C 7D")
    assert table.legal == "99 pass"
    assert table.do("1 9H 9D").hand(1) == "5C 5D 7H 7S 9C KC"


@pytest.mark.parametrize(
    ("step", "code"),
    [
        ("1 give 5C", "wrong-phase"),
        ("2 AS", "not-in-hand"),
        ("1 9C 9C", "not-in-hand"),
        ("2 4C KD", "out-of-turn"),
        ("2 pass", "out-of-turn"),
        ("1 5C 9C KC", "mixed-ranks"),
        ("1 play", "wrong-count"),
        ("1 5C", "wrong-count"),
        ("1 5C 5D", "too-low"),
        ("1 last-round", "wrong-phase"),
    ],
)
def test_the_first_code_that_applies_is_given(step, code):
    table = Position("7C 7D 3C", "5C 5D 9C KC", "4C KD").do("0 7C 7D")
    assert table.refusal(step) == code


def test_when_all_pass_the_last_to_play_leads():
    assert Position("3C 4C", "5C 6C", "7C").do("0 3C", "1 5C", "2 pass", "0 pass").leads == 1


def test_if_that_player_is_out_the_next_with_cards_leads():
    assert Position("3C 4C", "5C", "7C").do("0 3C", "1 5C", "2 pass", "0 pass").leads == 2


def test_a_player_who_passed_may_come_back_in():
    table = Position("3C 9C 4D", "KC 4C", "7C 5D").do("0 3C", "1 pass", "2 7C", "0 9C")
    assert (table.turn, table.legal) == (1, "K pass")


def test_pass_locks():
    table = Position("3C 9C 4D", "KC 4C", "7C 5D", pass_locks=True)
    assert table.do("0 3C", "1 pass", "2 7C", "0 9C").turn == 2
    assert table.match.view(None).passed == {1}


def test_under_pass_locks_the_turn_never_rests_on_a_passed_or_finished_seat():
    table = Position("3C 4C", "5C", "6C", "KC", pass_locks=True)
    assert table.do("0 3C", "1 pass", "2 pass", "3 KC", "0 pass").leads == 0


def test_beat_equal():
    assert Position("7C 3C", "7D 5C", "4C", beat="equal").do("0 7C").legal == "7 pass"


def test_max_set():
    table = Position("7C 7D 7H 3C", "5C", "4C", max_set=2)
    assert table.legal == "3 7 77"
    assert table.refusal("0 7C 7D 7H") == "wrong-count"


@pytest.mark.parametrize(
    ("first_lead", "leader"),
    [("dealer-left", 0), ("holds-3c", 1), ("plays-3c", 1), ("holds-3d", 2), ("holds-qh", 3)],
)
def test_first_lead(first_lead, leader):
    assert Position("9C", "3C", "3D", "QH", first_lead=first_lead).leads == leader


def test_the_opening_play_holds_the_three_of_clubs():
    table = Position("9C", "3C 3D 5C", "4C", first_lead="plays-3c")
    assert table.legal == "3 33"
    assert table.refusal("1 3D") == "must-play-3c"
    assert table.do("1 3C", "2 pass", "0 pass").legal == "3 5"


def test_with_no_three_of_clubs_the_dealers_left_leads_freely():
    table = Position("9C KC", "5C", "4C", first_lead="plays-3c")
    assert (table.leads, table.legal) == (0, "9 K")


def test_a_joker_joins_a_set_and_alone_beats_everything():
    table = Position("2C 7C *", "9C 9D *", "4C", jokers=2)
    assert table.legal == "7 7* 2 2* *"
    assert table.do("0 2C").legal == "* pass"


def test_lead_whole_rank():
    table = Position("7C 7D * *", "9C 9D", "4C", jokers=2, lead_whole_rank=True)
    assert table.legal == "77 77* 77** * **"
    assert table.refusal("0 7C *") == "whole-rank"


def test_a_single_two_follows_any_pile_and_clears_it():
    table = Position("7C 7D 3C", "2C 5C", "4C", two_clears="single").do("0 7C 7D")
    assert table.legal == "2 pass"
    assert table.do("1 2C").leads == 1


def test_twos_of_the_same_count_clear():
    table = Position("7C 7D 3C", "2C 2D 5C", "4C", two_clears="same-count").do("0 7C 7D")
    assert table.refusal("1 2C") == "wrong-count"
    assert table.do("1 2C 2D").leads == 1


def test_quad_clears():
    assert Position("7C 7D 7H 7S 3C", "5C", "4C", quad_clears=True).do("0 7C 7D 7H 7S").leads == 0


def test_a_revolution_reverses_the_ranks_and_a_second_restores_them():
    table = Position("7C 7D 7H 7S 9C", "5C 5D 5H 5S KC", "4C", revolution=True)
    assert table.do("0 7C 7D 7H 7S").legal == "5555 pass"
    assert not table.do("1 5C 5D 5H 5S").match.view(None).conditions.reversed


def test_in_a_revolution_moves_are_still_weakest_first_and_threes_clear():
    table = Position("7C 7D 7H 7S 3C 9C 2C", "5C", "4C", revolution=True, two_clears="single")
    assert table.do("0 7C 7D 7H 7S", "1 pass", "2 pass").legal == "2 9 3"
    assert table.do("0 3C").leads == 0


def test_equal_skips_and_a_skip_locks_nobody_out():
    table = Position(
        "7C 9C 3C", "7D 4C", "KC 5C", beat="equal", equal_skips=True, pass_locks=True
    ).do("0 7C", "1 7D")
    assert table.turn == 0
    assert table.do("0 9C", "1 pass").turn == 2


def test_a_completion_clears_across_passes_and_is_no_revolution():
    table = Position(
        "7C 7D 3C", "4C", "7H 7S 5C", beat="equal", completion_clears=True, revolution=True
    )
    assert table.do("0 7C 7D", "1 pass", "2 7H 7S").leads == 2
    assert not table.match.view(None).conditions.revolution


def test_an_equal_match_that_completes_and_goes_out_leaves_one_player_on_turn():
    table = Position(
        "7C 7D 3C", "7H 7S", "5C", beat="equal", completion_clears=True, equal_skips=True
    )
    assert table.do("0 7C 7D", "1 7H 7S").leads == 2
    assert len(table.match.decisions) == 1


def test_a_misplay_on_turn_is_a_pass():
    table = Position("7C 3C", "5C", "9C", misplay="pass").do("0 7C", "1 5C")
    assert (table.turn, table.hand(1)) == (2, "5C")


def test_misplays_out_of_turn_owe_one_pass():
    table = Position("7C KC 3C", "8C 4C", "2C 5C", misplay="pass").do("0 7C", "2 2C", "2 5C")
    assert table.do("1 8C").turn == 0
    assert table.do("0 KC", "1 pass").turn == 2


def test_a_bad_lead_is_refused_and_not_a_misplay():
    assert Position("7C 3C", "5C", "9C", misplay="pass").refusal("0 7C 3C") == "mixed-ranks"
