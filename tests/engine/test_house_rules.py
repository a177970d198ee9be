"""Each house rule, and each place where two of them meet."""

import pytest

from president import Illegal, Move
from president.engine.cards import parse_cards
from president.words import english
from tests.engine.positions import Position, after_rounds


def jumpers(table):
    return [it.player for it in table.match.decisions if it.kind == "jump-in"]


class TestEightCuts:
    def test_a_set_of_eights_clears(self):
        assert Position("5C 3C", "8C 4C", "9C", eight_cuts=True).do("0 5C", "1 8C").leads == 1

    def test_an_eight_in_a_run_does_not(self):
        table = Position("8C 9C TC 3D", "4C", "9D", eight_cuts=True, runs=True)
        assert table.do("0 8C 9C TC").turn == 1


class TestRuns:
    def test_three_or_more_of_a_suit_without_wrapping(self):
        table = Position("3H 4H 5H 6H AH 2H", "4C", "9D", runs=True)
        assert table.legal == "3 3H-4H-5H 3H-4H-5H-6H 4 4H-5H-6H 5 6 A 2"
        assert table.refusal("0 AH 2H 3H") == "mixed-ranks"

    def test_only_a_stronger_run_of_the_same_length_follows(self):
        table = Position("4H 5H 6H KC", "3S 4S 5S 6S 7S 9C 9D 9H", "9S", runs=True).do("0 6H 4H 5H")
        assert table.legal == "5S-6S-7S pass"
        assert table.refusal("1 9C 9D 9H") == "wrong-kind"
        assert table.refusal("1 4S 5S 6S") == "too-low"
        assert table.refusal("1 4S 5S 6S 7S") == "wrong-count"

    def test_a_run_does_not_follow_a_set(self):
        table = Position("4C 4D 4H KC", "9S TS JS", "9D", runs=True).do("0 4C 4D 4H")
        assert table.refusal("1 9S TS JS") == "wrong-kind"

    def test_the_order_written_says_what_a_joker_is(self):
        for cards, weakest in [("* 5H 6H", 4), ("5H 6H *", 5)]:
            table = Position("5H 6H * KC", "4C", "9D", runs=True, jokers=1).do(f"0 {cards}")
            assert table.match.view(None).pile.rank == weakest

    def test_a_joker_with_two_readings_must_be_placed(self):
        table = Position("5H 6H * KC", "4C", "9D", runs=True, jokers=1)
        assert table.refusal("0 6H * 5H") == "which-run"

    def test_one_card_with_two_jokers_is_a_set_unless_called_a_run(self):
        for verb, run in [("play", False), ("run", True)]:
            table = Position("5H * * KC", "4C", "9D", runs=True, jokers=2).do(f"0 {verb} 5H * *")
            assert table.match.view(None).pile.run == run

    def test_a_run_neither_starts_a_revolution_nor_clears(self):
        options = {"revolution": True, "quad_clears": True, "two_clears": "single"}
        table = Position("QH KH AH 2H 3C", "2C", "9D", runs=True, **options).do("0 QH KH AH 2H")
        assert (table.turn, table.legal) == (1, "pass")
        assert not table.match.view(None).conditions.revolution

    def test_in_a_revolution_a_lower_run_is_stronger(self):
        table = Position(
            "9C 9D 9H 9S 5H 6H 7H KC", "4S 5S 6S 7S 8S", "3D", runs=True, revolution=True
        )
        table.do("0 9C 9D 9H 9S", "1 pass", "2 pass", "0 5H 6H 7H")
        assert table.legal == "4S-5S-6S pass"

    @pytest.mark.parametrize(("hand", "lead"), [("4H 5H 9C *", "4"), ("6H * *", "6")])
    def test_a_leader_out_of_time_spends_no_joker_on_a_run(self, hand, lead):
        table = Position(hand, "4C", "9D", runs=True, jokers=2)
        assert str(table.match.view(0).timeout_action()) == lead

    def test_the_largest_play_limits_runs(self):
        table = Position("3H 4H 5H 6H", "4C", "9D", runs=True, max_set=3)
        assert table.refusal("0 3H 4H 5H 6H") == "wrong-count"

    def test_a_run_may_split_a_rank_under_lead_whole_rank(self):
        table = Position("3H 3S 4H 5H", "4C", "9D", runs=True, lead_whole_rank=True)
        assert table.do("0 3H 4H 5H").hand(0) == "3S"

    def test_a_claimed_rank_is_not_believed(self):
        table = Position("9C 3C", "4C 5C", "9D", runs=True).do("0 9C")
        with pytest.raises(Illegal, match="Too low"):
            table.match.apply(1, Move(parse_cards("4C"), rank=15))


class TestSuitLock:
    def test_two_plays_in_the_same_suits_bind_the_trick(self):
        table = Position("4H 3C", "5H 3D", "9C 9H *", suit_lock=True, jokers=1).do("0 4H", "1 5H")
        assert [move.spelled for move in table.match.decisions[0].legal] == ["9H", "*", "pass"]
        assert table.refusal("2 9C") == "suit-locked"
        assert table.do("2 pass", "0 pass").legal == "3"

    def test_a_joker_does_not_start_one(self):
        table = Position("4H * 3C", "5H * 3D", "9C 9D", suit_lock=True, jokers=2)
        assert table.do("0 4H *", "1 5H *").legal == "99 pass"

    def test_smaller_and_bigger_plays_keep_to_the_suits(self):
        options = {"suit_lock": True, "two_clears": "single", "bigger_sets": True}
        table = Position("4H 4S 3C", "5H 5S 3D", "2C 2H 6C 6D 6H 6S", **options)
        table.do("0 4H 4S", "1 5H 5S")
        moves = {move.spelled for move in table.match.decisions[0].legal}
        assert moves == {"6H 6S", "6C 6H 6S", "6D 6H 6S", "6C 6D 6H 6S", "2H", "pass"}


class TestSpadeThree:
    def test_it_beats_a_lone_joker_and_clears(self):
        table = Position("* 4C", "3C 3S", "9D", spade_three=True, jokers=1, two_clears="single")
        assert table.do("0 *").refusal("1 3C") == "too-low"
        assert english(table.match.view(1).demand.need) == "the 3 of spades"
        assert table.do("1 3S").leads == 1

    def test_it_beats_nothing_else(self):
        assert Position("4C 5C", "3S", "9D", spade_three=True).do("0 4C").legal == "pass"

    def test_it_ignores_a_lock(self):
        table = Position("4H 3S 3C", "5H 3D", "* 9D", spade_three=True, suit_lock=True, jokers=1)
        assert table.do("0 4H", "1 5H", "2 *", "0 3S").leads == 0


class TestJackBack:
    def test_ranks_are_reversed_until_the_pile_clears(self):
        table = Position("JC 9C 3C", "5C KC", "4D", jack_back=True).do("0 JC")
        assert table.legal == "5 pass"
        assert table.do("1 pass", "2 pass", "0 9C").legal == "K pass"

    def test_a_second_jack_turns_them_back(self):
        table = Position("JC 3C", "JD 3D", "4D KC", jack_back=True, beat="equal")
        assert table.do("0 JC", "1 JD").legal == "K pass"

    def test_in_a_revolution_it_restores_the_usual_order(self):
        table = Position("7C 7D 7H 7S JC 3C", "5C KC", "4D", jack_back=True, revolution=True)
        assert table.do("0 7C 7D 7H 7S", "1 pass", "2 pass", "0 JC").legal == "K pass"


class TestNineReverses:
    def test_the_direction_stays_turned_after_the_trick(self):
        table = Position("9C 9D 3C 4C", "5C", "6C", "7C", nine_reverses=True)
        assert table.do("0 9C 9D").turn == 3
        assert table.do("3 pass", "2 pass", "1 pass", "0 3C").turn == 3


class TestFiveSkips:
    def test_each_five_skips_one_and_a_joker_counts(self):
        table = Position("5C * 3C", "6C", "7C", "8C", five_skips=True, jokers=1)
        assert table.do("0 5C *").turn == 3

    def test_using_up_the_line_clears_the_pile(self):
        assert Position("5C 5D 5H 3C", "6C", "7C", five_skips=True).do("0 5C 5D 5H").leads == 0

    def test_it_adds_to_an_equal_skip(self):
        options = {"five_skips": True, "beat": "equal", "equal_skips": True}
        table = Position("5C 3C", "6C", "5D 3D", "7C", "8C", **options)
        assert table.do("0 5C", "2 5D").turn == 0


class TestSevenGivesAndTenDiscards:
    def test_each_seven_gives_a_card_to_the_next_player(self):
        table = Position("7C 7D 3C 4C KC", "5C", "6C", seven_gives=True).do("0 7C 7D")
        assert table.refusal("1 pass") == "wrong-phase"
        assert table.refusal("0 give 3C") == "wrong-count"
        assert table.refusal("0 discard 3C 4C") == "wrong-phase"
        assert table.do("0 give 3C 4C").hand(1) == "3C 4C 5C"
        assert table.turn == 1
        assert len(table.match.view(2).exchange) == 1

    def test_a_player_can_go_out_by_giving_without_a_foul(self):
        table = Position("7C 7D 2C", "5C", "6C", seven_gives=True, foul_finish=True)
        assert table.do("0 7C 7D", "0 give 2C").match.view(None).places == {0: 0}

    def test_each_ten_discards_a_card_face_up(self):
        table = Position("TC 3C KC", "5C", "6C", ten_discards=True).do("0 TC", "0 discard 3C")
        assert table.hand(0) == "KC"
        assert parse_cards("3C")[0] not in table.match.view(1).unseen

    def test_a_run_gives_in_the_direction_that_its_nine_sets_and_then_discards(self):
        options = {"runs": True, "seven_gives": True, "ten_discards": True, "nine_reverses": True}
        table = Position("7C 8C 9C TC 3D 4D KD", "5C", "6C", **options).do("0 7C 8C 9C TC")
        assert table.do("0 give 3D", "0 discard 4D").hand(2) == "3D 6C"


class TestMatchOrPass:
    def test_it_binds_only_the_next_player(self):
        table = Position("7C KC", "7D 3C", "7H 9C", beat="equal", match_or_pass=True)
        assert table.do("0 7C", "1 7D").legal == "7 pass"
        assert table.refusal("2 9C") == "must-match"
        assert table.do("2 pass").legal == "K pass"


class TestJumpIn:
    def test_completing_the_rank_out_of_turn_clears_and_leads(self):
        table = Position("7C 3C", "4C", "7D 7H 7S 5C", jump_in=True).do("0 7C")
        assert jumpers(table) == [2]
        assert table.refusal("2 7D 7H") == "out-of-turn"
        assert table.do("2 7D 7H 7S").leads == 2

    def test_it_is_open_after_passing_and_ends_with_the_next_play(self):
        table = Position("7C 7D 3C", "7H 7S 4C", "9C 9D 5C", jump_in=True, pass_locks=True)
        assert table.do("0 7C 7D").legal == "77 pass"
        assert jumpers(table.do("1 pass")) == [1]
        assert table.do("2 9C 9D").refusal("1 7H 7S") == "out-of-turn"

    def test_a_player_may_complete_their_own_play(self):
        table = Position("7C 7D 7H 7S 3C", "4C", "5C", jump_in=True)
        assert table.do("0 7C 7D", "0 7H 7S").leads == 0

    def test_jokers_cannot_jump(self):
        table = Position("7C 7D 3C", "4C", "7H * 5C", jump_in=True, jokers=1).do("0 7C 7D")
        assert table.refusal("2 7H *") == "out-of-turn"

    def test_two_decks_still_take_four_and_can_make_a_race(self):
        table = Position("7C 7D 3C", "4C", "7H 7S 5C", "7H 7S 6C", jump_in=True, decks=2)
        assert jumpers(table.do("0 7C 7D")) == [2, 3]
        assert table.do("3 7H 7S").refusal("2 7H 7S") == "out-of-turn"


class TestBiggerSets:
    def test_more_cards_beat_any_rank(self):
        table = Position("AC 3C", "4C 4D 2C", "5C", bigger_sets=True).do("0 AC")
        assert table.legal == "44 2 pass"


class TestOneFewer:
    def test_the_power_rank_follows_with_one_card_fewer_and_clears(self):
        table = Position("7C 7D 7H 3C", "2C 2D 2H 4C", "5C", two_clears="one-fewer")
        assert table.do("0 7C 7D 7H").legal == "22 222 pass"
        assert table.do("1 2C 2D").leads == 1


class TestFoulFinish:
    @pytest.mark.parametrize("card", ["2C", "*", "8C"])
    def test_it_takes_the_lowest_free_place(self, card):
        table = Position(card, "4C", "5C", foul_finish=True, eight_cuts=True, jokers=1)
        assert table.do(f"0 {card}").match.view(None).places == {0: 2}

    def test_a_second_foul_is_placed_above_the_first(self):
        table = Position("2C", "2D", "5C", foul_finish=True, two_clears="single")
        assert table.do("0 2C", "1 2D").finish == [2, 1, 0]

    def test_in_a_revolution_it_is_the_threes(self):
        table = Position("7C 7D 7H 7S 3C", "4C", "5C", foul_finish=True, revolution=True)
        table.do("0 7C 7D 7H 7S", "1 pass", "2 pass", "0 3C")
        assert table.match.view(None).places == {0: 2}

    def test_an_eight_in_a_run_is_no_foul(self):
        table = Position("8C 9C TC", "4C", "5C", foul_finish=True, eight_cuts=True, runs=True)
        assert table.do("0 8C 9C TC").match.view(None).places == {0: 0}


class TestDownfall:
    def second_round(self, *hands, **options):
        rules = {"downfall": True, "tax": 0, "vice_tax": 0, "later_lead": "scum"} | options
        return after_rounds([1, 2, 3, 0], **rules).deal(*hands)

    def test_a_president_who_is_not_first_leaves_in_last_place(self):
        table = self.second_round("4C", "2C", "5C 6C", "7C").do("0 4C")
        assert table.match.view(None).places == {0: 0, 1: 3}
        assert (table.turn, table.hand(1)) == (2, "")

    def test_a_foul_does_not_bring_the_president_down(self):
        table = self.second_round("2C", "4C", "5C", "7C", foul_finish=True).do("0 2C")
        assert table.match.view(None).places == {0: 3}


class TestAsking:
    def test_each_rank_named_fetches_one_card_and_only_the_pair_hear(self):
        table = after_rounds([0, 1, 2], give_back="ask").deal("3C 4C", "5C", "AC AD 6C")
        assert table.refusal("0 give 3C 4C") == "wrong-phase"
        assert table.do("0 ask 2").refusal("0 ask 2") == "not-askable"
        assert table.do("0 ask A", "0 ask 6").hand(0) == "3C 4C 6C AD"
        assert table.do("0 give 3C 4C").leads == 0
        assert len(table.match.view(1).exchange) == 1


class TestTwoDecks:
    def test_the_holder_nearer_the_dealers_left_leads(self):
        assert Position("9C", "3C", "3C", decks=2, first_lead="holds-3c").leads == 1

    def test_both_copies_of_a_card_can_be_played(self):
        table = Position("7C 7C 3C", "4C", "5C", decks=2)
        assert table.do("0 7C 7C").hand(0) == "3C"
