"""The rules that published rule sheets add, and where they meet the others."""

import pytest

from president import Illegal, Mistake, Rank, rules_from
from president.engine import events as ev
from president.engine.titles import title_of
from president.presentation.rulebook import rule_card, rulebook
from president.words import english
from tests.engine.positions import Position, after_rounds


def why_not(table, step):
    with pytest.raises(Illegal) as caught:
        table.do(step)
    return str(caught.value)


class TestEffectsOnAnyRank:
    @pytest.mark.parametrize("written", [10, "10", "T", " ten ", "10s"])
    def test_a_rank_is_read_as_people_write_it(self, written):
        assert rules_from({"eight_cuts": written}).rank_of("eight_cuts") is Rank.TEN

    def test_the_usual_rank_is_the_same_as_true(self):
        assert rules_from({"jack_back": "jack"}) == rules_from({"jack_back": True})

    @pytest.mark.parametrize("written", [{"wild_rank": True}, {"eight_cuts": "joker"}])
    def test_what_is_no_rank_is_refused(self, written):
        with pytest.raises(Mistake, match="write a rank"):
            rules_from(written)

    def test_tens_clear_and_eights_do_not(self):
        table = Position("8C 3C", "TC 4C", "AC 5C", eight_cuts=10)
        assert table.do("0 8C").leads is None
        assert table.do("1 TC").leads == 1
        assert "10s clear the pile" in rule_card(table.match.rules)[-1]

    @pytest.mark.parametrize(
        ("option", "event"),
        [
            ("five_skips", ev.Skipped(1, "five_skips")),
            ("nine_reverses", ev.Changed(ev.Conditions(backwards=True), "nine_reverses")),
            ("jack_back", ev.Changed(ev.Conditions(jack_back=True), "jack_back")),
            ("seven_gives", ev.Owes(0, "hand-on", 1, 1)),
            ("ten_discards", ev.Owes(0, "discard", 1)),
        ],
    )
    def test_each_effect_moves(self, option, event):
        assert Position("3C 4C", "5C", "6C", **{option: 3}).do("0 3C").events[1:] == [event]

    def test_the_foul_moves_with_the_rank_that_clears(self):
        table = Position("TC", "5C", "6C", eight_cuts=10, foul_finish=True)
        assert table.match.decisions[0].fouls == table.match.decisions[0].legal
        assert table.do("0 TC").match.view(None).places == {0: 2}

    def test_effects_share_a_rank_and_a_skip_of_everyone_is_why_the_pile_clears(self):
        table = Position("4C 4D 9C 9D 3C", "5C", "6C", five_skips=4, ten_discards=4)
        assert table.do("0 4C 4D", "0 discard 9C 9D").events[-1] == ev.Cleared("five_skips")


class TestTransparent:
    def test_it_follows_anything_of_its_count_and_leaves_the_rank_to_beat(self):
        table = Position("KC 4C", "3C 3D 4D", "QC AC", transparent_rank=3).do("0 KC")
        assert table.legal == "3 pass" and table.refusal("1 3C 3D") == "wrong-count"
        assert table.do("1 3C").legal == "A pass"
        assert table.match.view(2).pile.rank is Rank.KING
        assert table.do("2 pass", "0 pass").leads == 1

    def test_it_does_not_raise_the_rank_either(self):
        table = Position("4C 3C", "8C 3D", "5C 3H", transparent_rank=8)
        assert table.do("0 4C", "1 8C").legal == "5 pass"

    def test_led_it_is_an_ordinary_card(self):
        table = Position("8C 3C", "5C 9C 8D", "4C", transparent_rank=8)
        assert table.do("0 8C").legal == "8 9 pass"

    def test_it_follows_a_run_of_its_count(self):
        table = Position("5C 6C 7C 4C", "3C 3D 3H 4D", "6D 7D 8D", transparent_rank=3, runs=True)
        assert table.do("0 5C 6C 7C", "1 3C 3D 3H").legal == "6D-7D-8D pass"

    def test_locks_and_completions_look_through_it(self):
        rules = {"beat": "equal", "completion_clears": True, "transparent_rank": 3}
        table = Position("7C 7D 4C", "3C 3D 4D", "7H 7S 4H", **rules)
        assert table.do("0 7C 7D", "1 3C 3D", "2 7H 7S").leads == 2
        table = Position("5C 3H 4C", "3D 9D", "7C 4H", transparent_rank=3, suit_lock=True)
        assert table.do("0 5C", "1 3D", "2 7C", "0 3H").refusal("1 9D") == "suit-locked"

    def test_its_own_effect_still_happens(self):
        table = Position("2C 4C", "TC 4D", "5C", transparent_rank=10, eight_cuts=10)
        assert table.do("0 2C", "1 TC").leads == 1


class TestWild:
    def test_it_joins_a_set_and_alone_is_its_own_rank(self):
        table = Position("3C 3D 9C", "5C 5D 4C", "6C", wild_rank=3)
        assert table.legal == "3 33 9 39 339"
        assert table.do("0 3D 9C").legal == "pass"
        table = Position("3C * 9C", "5C 5D 4C", "6C", wild_rank=3, jokers=1)
        assert table.do("0 3C *").legal == "55 pass"

    def test_it_joins_a_run_where_it_is_written(self):
        table = Position("5H 6H 2S 3C", "5C 6C 7C", "4C", wild_rank=2, runs=True)
        assert table.refusal("0 6H 5H 2S") == "which-run"
        assert table.do("0 2S 5H 6H").legal == "5C-6C-7C pass"

    def test_a_run_holds_at_most_four_stand_ins(self):
        table = Position("5H 6H 2S 2H 2D * * 3C", "4D", "4C", wild_rank=2, runs=True, jokers=2)
        assert table.refusal("0 run 5H 6H 2S 2H 2D * *") == "mixed-ranks"
        assert table.do("0 run 5H 6H 2S 2H * *").turn == 1

    def test_standing_in_it_does_not_clear_but_is_a_foul(self):
        table = Position("5C 2C 3C", "4D", "4C", wild_rank=2, two_clears="same-count")
        assert table.do("0 5C 2C").leads is None
        for hand, place in [("5C 4C", 2), ("4C 4H", 0)]:
            table = Position(hand, "6C", "7C", wild_rank=4, foul_finish=True)
            assert table.do(f"0 {hand}").match.view(None).places == {0: place}

    def test_it_fits_a_lock_but_makes_up_no_jump_in_or_whole_rank(self):
        table = Position("5C 5D 9C 2S", "6C 6D 3C", "4C", wild_rank=2, suit_lock=True)
        assert table.do("0 5C 5D", "1 6C 6D", "2 pass").legal == "92 pass"
        table = Position("5C 5D 3C", "6C", "5H 2C", wild_rank=2, jump_in=True)
        assert table.do("0 5C 5D").refusal("2 5H 2C") == "out-of-turn"
        table = Position("5C 5D 2C", "6C", "7C", wild_rank=2, lead_whole_rank=True)
        assert table.refusal("0 5C 2C") == "whole-rank"


class TestJokerBeatsAll:
    def test_one_joker_follows_a_set_of_any_size_but_no_run(self):
        rules = {"jokers": 1, "joker_beats_all": True, "runs": True}
        hands = "2C 2D 2H 3C 4C 5C", "* 4D", "6C"
        assert Position(*hands, **rules).do("0 2C 2D 2H").legal == "* pass"
        assert Position(*hands, **rules).do("0 3C 4C 5C").legal == "pass"

    def test_no_bigger_set_beats_it_but_the_three_of_spades_does(self):
        rules = {"jokers": 1, "joker_beats_all": True, "bigger_sets": True, "spade_three": True}
        table = Position("5C 5D 3C", "* 4D", "6C 6D 3S", **rules)
        assert table.do("0 5C 5D", "1 *").legal == "3 pass"


class TestPlayOnOwn:
    def test_the_last_player_may_beat_their_own_play_and_the_others_answer_again(self):
        table = Position("5C 9C 3C", "TC 4C", "4D", play_on_own=True)
        assert (table.do("0 5C", "1 pass", "2 pass").turn, table.legal) == (0, "9 pass")
        assert table.do("0 9C").legal == "T pass"
        assert table.do("1 pass", "2 pass", "0 pass").leads == 0

    def test_not_after_a_clear_or_going_out(self):
        assert (
            Position("8C 9C", "4C", "4D", play_on_own=True, eight_cuts=True).do("0 8C").leads == 0
        )
        assert (
            Position("8C", "4C", "4D", play_on_own=True).do("0 8C", "1 pass", "2 pass").leads == 1
        )

    def test_no_skip_takes_it_and_those_locked_out_stay_out(self):
        table = Position("5C 5D 5H 9C", "4C", "4D", play_on_own=True, five_skips=True)
        assert (table.do("0 5C 5D 5H").turn, table.leads) == (0, None)
        table = Position("5C 9C KC", "4C", "4D", play_on_own=True, pass_locks=True)
        assert table.do("0 5C", "1 pass", "2 pass", "0 9C").legal == "K pass"
        assert table.match.view(0).sitting_out == {1: "locked", 2: "locked"}


class TestRunSwitches:
    def test_an_eight_in_a_run_cuts_and_so_fouls(self):
        rules = {"runs": True, "eight_cuts": True, "run_cuts": True, "foul_finish": True}
        assert Position("6C 7C 8C 3D", "4C", "4D", **rules).do("0 6C 7C 8C").leads == 0
        table = Position("6C 7C 8C", "4C", "4D", **rules).do("0 6C 7C 8C")
        assert table.match.view(None).places == {0: 2}

    @pytest.mark.parametrize(("run", "revolts"), [("3C 4C 5C 6C", False), ("3C 4C 5C 6C 7C", True)])
    def test_a_run_of_five_starts_a_revolution(self, run, revolts):
        table = Position("3C 4C 5C 6C 7C 9D", "4H", "4D", runs=True, run_revolution=True)
        assert table.do(f"0 {run}").match.view(None).conditions.revolution is revolts

    def test_a_run_starts_above_the_whole_of_the_last_in_either_order(self):
        rules = {"runs": True, "run_above": True, "jack_back": True}
        hands = "3C 4C 5C 9C TC JC", "5D 6D 7D 8D 9D", "4H"
        table = Position(*hands, **rules).do("0 3C 4C 5C")
        assert table.legal == "6D-7D-8D 7D-8D-9D pass"
        assert why_not(table, "1 5D 6D 7D").endswith("a run of 3, all above 5.")
        assert Position(*hands, **rules).do("0 9C TC JC").legal == "6D-7D-8D 5D-6D-7D pass"


class TestTitles:
    def test_an_office_has_no_scum_anywhere_in_its_rulebook(self):
        rules = rules_from({"preset": "chaos", "title_names": "Office", "later_lead": "scum"})
        assert english(title_of(rules, ev.Title.SCUM)) == "Intern"
        assert "Scum" not in str(rulebook(rules))

    def test_names_of_your_own_are_kept_as_typed(self):
        rules = rules_from({"title_names": ["Mum", " Top  {Dog} ", "平民", "b", "Washer-up"]})
        assert title_of(rules, ev.Title.VICE_PRESIDENT) == "Top {Dog}"
        assert "Top {Dog}" in rule_card(rules)[0]

    @pytest.mark.parametrize("last", ["", "A", "\x1b[2J", "x" * 17, 5, "\u202eScum", "\u200d"])
    def test_a_name_must_be_short_visible_and_its_own(self, last):
        with pytest.raises(Mistake, match="five different names"):
            rules_from({"title_names": ["a", "b", "c", "d", last]})


class TestCausesAndRefusals:
    def test_a_refusal_says_what_is_true(self):
        table = Position("5C 5D 9C", "4C 4D 6C", "3C").do("0 5C 5D")
        assert why_not(table, "1 4C 4D") == "Too low: you need a pair above 5."
        assert why_not(table, "1 6C") == "2 cards were played, so you need a pair too."
        table = Position("QC 9C", "2C", "3C", jack_back="Q").do("0 QC")
        assert why_not(table, "1 2C") == "Ranks are reversed, so you need a card below queen."
        table = Position("* 9C", "2C", "3C", jokers=1).do("0 *")
        assert why_not(table, "1 2C") == "Jokers cannot be beaten."

    def test_a_tax_and_a_forced_pass_name_their_rule(self):
        table = after_rounds([3, 1, 2, 0], [0, 1, 2, 3], presidential_fall=True)
        table.deal("3C 4C", "5C", "6C", "7C 8C 9C")
        causes = [it.cause for it in table.events if isinstance(it, ev.Gave)]
        assert causes == ["presidential_fall", "vice_tax"]
        table = Position("5C 9C", "4C", "3C", misplay="pass")
        assert table.do("0 5C", "1 4C").events[-1] == ev.Passed(1, cause="misplay")

    def test_a_call_in_the_final_round_announces_nothing(self):
        table = Position("5C", "4C", "3C", rounds=1, last_round_call=True)
        assert table.do("0 last-round").events == []
