"""Each line of the German and the federation's rule sheets, and their options, as a record."""

import json
from collections import Counter
from random import Random

import pytest

from president import PRESETS, Card, Match, Mistake, Rank, guess_hands, rules_from
from president.engine.cards import JOKER, parse_cards, spell, without
from president.engine.record import read_record, record_of, replay, report
from president.engine.rules import briefly
from tests.engine.mixes import play_out

FEDERATION, GERMAN = {"preset": "federation"}, {"preset": "german"}
LEFT = {"first_lead": "dealer-left"}


def record(rules, *rounds, dealer=None):
    """A round is its hands, then its actions, such as "0 7C 7D", "1 pass" or "2 run AH 2H *"."""
    written = []
    for hands, *steps in rounds:
        actions = []
        for player, first, *rest in map(str.split, steps):
            verb, cards = (first, rest) if first.islower() else ("play", [first, *rest])
            actions.append([int(player), verb, *([" ".join(cards)] if cards else [])])
        written.append(hands if isinstance(hands, dict) else {"hands": hands.split(", ")})
        written[-1]["actions"] = actions
    players = len(written[0]["hands"])
    dealer = players - 1 if dealer is None else dealer
    whole = {"rules": rules, "players": [*"ABCDEFGHIJ"[:players]], "dealer": dealer}
    return read_record(json.dumps(whole | {"rounds": written}))


def refereed(*arguments, **options):
    found = report(record(*arguments, **options))
    assert found["error"] is None
    return found


def last_turn(*arguments, **options):
    """Who made the last action, and what they could have played."""
    player, legal = refereed(*arguments, **options)["rounds"][-1]["turns"][-1]
    return player, legal.split()


def refusal(*arguments):
    return report(record(*arguments))["error"]["code"]


def played_out(written, players, seed=0):
    match = Match(rules_from(written), "ABCDEFGHIJ"[:players])
    for _ in play_out(match, Random(seed), "casual"):
        pass
    found = read_record(record_of(match).to_json())
    assert report(found)["error"] is None
    return found


def sizes(round):
    return [len(hand.split()) for hand in round.hands]


def cards_of(round):
    return parse_cards(" ".join([*round.hands, round.aside]))


# Everyone goes out in the order of the seats.
OPENING = "4C, 5D, 6H, 7S", "0 4C", "1 5D", "2 6H"


class TestFederation:
    def test_two_cards_that_are_no_jokers_stay_out_for_a_set_so_that_each_has_13(self):
        asides = set()
        for seed in range(6):
            rounds = played_out(FEDERATION | {"rounds": 8}, 4, seed).rounds
            for round in rounds:
                assert sizes(round) == [13] * 4 and len(round.aside.split()) == 2
                assert "*" not in round.aside
                assert Counter(cards_of(round)) == Counter(PRESETS["federation"].deck)
            assert [it.aside for it in rounds] == [rounds[0].aside] * 4 + [rounds[4].aside] * 4
            asides |= {rounds[0].aside, rounds[4].aside}
        assert len(asides) > 9

    @pytest.mark.parametrize("aside", ["* 9C", "4C 9C", "9C", "9C 9D 9H"])
    def test_a_record_cannot_set_aside_a_joker_a_dealt_card_or_another_number(self, aside):
        with pytest.raises(Mistake, match="set 2 cards aside"):
            replay(record(FEDERATION, [{"hands": ["4C", "5D", "6H", "7S"], "aside": aside}]))

    def test_a_record_cannot_deal_a_blind_card_later_in_the_set(self):
        first = {"hands": OPENING[0].split(", "), "aside": "9C 2S"}, *OPENING[1:]
        with pytest.raises(Mistake, match="9C 2S must stay set aside"):
            replay(record(FEDERATION, first, ["9C TC, JC, 4D QD, 3C AD AH"]))

    def test_no_view_or_guess_knows_the_blind_cards(self):
        match = Match(PRESETS["federation"], "ABCD")
        match.deal(hands := match.shuffled(random := Random(1)))
        aside, view = match.log[0].aside, match.view(0)
        swapped = Match(PRESETS["federation"], "ABCD")
        swapped.deal([*hands[:3], (*aside, *sorted(hands[3])[2:])])
        assert swapped.view(0) == view and view.aside == 2 and set(aside) <= set(view.unseen)
        left = [without(view.deck, sum(guess_hands(view, random), ())) for _ in range(200)]
        assert JOKER in view.unseen and not any(JOKER in it for it in left)
        assert {*map(len, left)} == {2} and len(set(left)) > 100

    def test_a_set_is_four_rounds_and_its_first_has_no_exchange(self):
        assert len(played_out(FEDERATION, 4).rounds) == 4
        rounds = played_out(FEDERATION | {"rounds": 8}, 4).rounds
        exchanges = [any(action[1] == "give" for action in it.actions) for it in rounds]
        assert exchanges == [False, True, True, True] * 2

    def test_a_sets_first_round_has_no_downfall_and_the_others_do(self):
        rules = FEDERATION | {"set_rounds": 2, "tax": 0, "vice_tax": 0}
        kept = "5D, 6H, 7S, 4C 3C", "3 4C", "0 5D", "1 6H", "2 7S"
        lost = "4C 3C, 5D, 6H, 7S 3S", "0 4C", "1 5D", "2 6H"
        assert refereed(rules, OPENING, kept, lost)["rounds"][2]["finish"] == [1, 2]
        fallen = "3C 3D, 5D, 6H, 4C 7S", "3 4C", "0 pass", "1 5D"
        assert refereed(rules, OPENING, fallen)["rounds"][1]["finish"] == [1, 0]

    def test_the_first_seat_leads_a_sets_first_round_and_the_scum_the_others(self):
        assert last_turn(FEDERATION, ("4C 9C, 3D, 3C, 7S", "0 4C"), dealer=1)[0] == 0
        found = report(played_out(FEDERATION | {"rounds": 8}, 4))["rounds"]
        scums = [it["finish"][-1] for it in found]
        assert [it["turns"][0][0] for it in found] == [0, *scums[:3], 0, *scums[4:7]]

    def test_points_are_6_4_2_and_0_with_2_more_for_the_last_president_of_a_set(self):
        found = report(played_out(FEDERATION | {"rounds": 8}, 4))["rounds"]
        by_place = [[it["points"][player] for player in it["finish"]] for it in found]
        assert by_place == ([[6, 4, 2, 0]] * 3 + [[8, 4, 2, 0]]) * 2

    def test_going_out_on_the_3_of_spades_alone_is_a_foul(self):
        def place(rules, cards, *steps):
            round = f"{cards}, 5D 5C, 6H 6C, 7S 7C", f"0 {cards}", *steps
            return replay(record(rules, round)).view(None).places[0]

        assert place(FEDERATION, "3S") == 3
        assert place(FEDERATION, "3H") == place(FEDERATION, "3H 3S") == 0
        assert place({"preset": "daifugo"} | LEFT, "3S") == 0

    def test_a_joker_stands_above_the_2_in_the_top_run(self):
        round = "KC AC 2C 4C, AH 2H * 4H, 5D, 6D", "0 run KC AC 2C", "1 run AH 2H *"
        assert last_turn(FEDERATION, round) == (1, ["AH-2H-*", "pass"])
        assert refusal({"preset": "daifugo"} | LEFT, round) == "too-low"

    def test_in_a_revolution_it_stands_below_the_3_and_not_above_the_2(self):
        hands = "9C 9D 9H 9S 3C 4C 5C 7C, * 3H 4H AD 2D, 5D, 6D"
        turned = hands, "0 9C 9D 9H 9S", "1 pass", "2 pass", "3 pass", "0 run 3C 4C 5C"
        assert last_turn(FEDERATION, (*turned, "1 run * 3H 4H")) == (1, ["*-3H-4H", "pass"])
        view = replay(record(FEDERATION, (*turned[:5], "0 7C", "1 4H", *passes(2, 3, 0)))).view(1)
        assert [str(it) for it in view.legal if it.run] == ["*-AD-2D"]

    @pytest.mark.parametrize("play", ["run AH 2H *", "run KH AH 2H *", "run AH * *", "* *"])
    def test_the_top_run_and_two_jokers_clear_the_pile_at_once(self, play):
        round = "KH AH 2H * * 4C 5C, 5D, 6D, 7D", f"0 {play}", "0 4C"
        assert last_turn(FEDERATION, round)[0] == 0

    @pytest.mark.parametrize("play", ["run KH AH 2H", "run KH AH *", "2H *", "*"])
    def test_nothing_less_does(self, play):
        assert last_turn(FEDERATION, ("KH AH 2H * * 4C, 5D, 6D, 7D", f"0 {play}", "1 pass"))[0] == 1


def passes(*players):
    return [f"{player} pass" for player in players]


class TestGerman:
    @pytest.mark.parametrize(("players", "packs"), [(3, 1), (7, 1), (8, 2), (10, 2)])
    def test_the_pack_is_32_cards_and_over_seven_players_use_two(self, players, packs):
        pack = parse_cards(" ".join(rank + suit for rank in "789TJQKA" for suit in "CDHS"))
        for round in played_out(GERMAN | {"rounds": 2}, players).rounds:
            assert Counter(cards_of(round)) == Counter(pack * packs) and not round.aside

    def test_a_card_outside_the_pack_cannot_be_dealt(self):
        with pytest.raises(Mistake, match="2C is dealt more often"):
            replay(record(GERMAN, ["2C, 8C, 9C"]))

    def test_the_7_of_diamonds_leads_the_first_round_and_the_scum_each_later_one(self):
        assert last_turn(GERMAN, ("7C, 7D AC, 9C", "1 AC")) == (1, ["7", "A"])
        found = report(played_out(GERMAN, 5))["rounds"]
        assert [it["turns"][0][0] for it in found[1:]] == [it["finish"][-1] for it in found[:-1]]

    def test_when_nobody_beats_a_last_card_the_last_scum_leads_if_still_in(self):
        rules, first = (
            GERMAN | {"tax": 0, "vice_tax": 0},
            ("7D, 8D, 9D, TD", "0 7D", "1 8D", "2 9D"),
        )
        out = "AC, 8C 8D, 9C 9D, 7C 7H", "3 7C", "0 AC", *passes(1, 2, 3)
        assert last_turn(rules, first, (*out, "3 7H"))[0] == 3
        assert last_turn(rules | {"scum_takes_lead": False}, first, (*out, "1 8C"))[0] == 1
        gone = "AC, 8C 8D, 9C 9D, 7C", "3 7C", "0 AC", *passes(1, 2), "1 8C"
        assert last_turn(rules, first, gone)[0] == 1
        assert last_turn(rules, ("7D, 7C 7H, 7S, 8C", "0 7D", *passes(1, 2, 3), "1 7C"))[0] == 1


class TestOptions:
    SPANISH = LEFT | {"left_out": ["8", "9", "10"], "runs": True}
    ACES = LEFT | {"aces_high": True}

    def test_any_ranks_can_be_left_out_and_a_run_steps_over_them(self):
        ranks = {card.rank for card in cards_of(played_out(self.SPANISH, 4).rounds[0])}
        assert ranks == set(Rank) - {Rank.EIGHT, Rank.NINE, Rank.TEN, Rank.JOKER}
        round = "6H 7H JH 3C, 5C 6C 7C JC QC, 4D", "0 6H 7H JH", "1 7C JC QC"
        assert last_turn(self.SPANISH, round) == (1, ["7C-JC-QC", "pass"])
        assert refusal(LEFT | {"runs": True}, round) == "mixed-ranks"
        assert refusal(self.SPANISH | {"run_above": True}, round) == "too-low"

    def test_with_aces_high_2s_are_lowest_in_sets_and_runs(self):
        assert last_turn(self.ACES, ("2C 3C AC, 4D, 5D", "0 2C"))[1] == ["2", "3", "A"]
        assert refusal(self.ACES, ("3C 4C, 2D, 5D", "0 3C", "1 2D")) == "too-low"
        legal = last_turn(self.ACES | {"runs": True}, ("KC AC 2C 3C 4C, 4D, 5D", "0 2C"))[1]
        assert [it for it in legal if "-" in it] == ["2C-3C-4C"]

    def test_the_power_rank_follows_the_order(self):
        clearing = self.ACES | {"two_clears": "single", "revolution": True}
        assert last_turn(clearing, ("KC KD 3C, AD 2D 4D, 5D", "0 KC KD", "1 AD", "1 2D"))[0] == 1
        turned = "9C 9D 9H 9S 3C, AD 2D 3D, 5D", "0 9C 9D 9H 9S", "1 2D", "1 AD"
        assert last_turn(clearing, turned) == (1, ["A", "3"])
        fouls = self.ACES | {"foul_finish": True}
        assert refereed(fouls, ("AC, 4D, 5D", "0 AC", "1 pass", "2 pass", "1 4D"))["totals"] == [
            0,
            2,
            1,
        ]
        assert refereed(fouls, ("2C, 4D, 5D", "0 2C", "1 4D"))["totals"] == [2, 1, 0]

    def test_the_tax_follows_the_order(self):
        rounds = ("3C, 4C, 5C", "0 3C", "1 4C"), ["3D 2C 9C, 4D, 2D 2H KD AD"]
        match = replay(record(self.ACES | {"give_back": "lowest"}, *rounds))
        assert [spell(match.view(it).hand) for it in (0, 2)] == ["9C KD AD", "3D 2C 2D 2H"]

    def test_the_lowest_card_dealt_can_lead_and_does_if_the_named_one_was_not_dealt(self):
        round = "5C 2C, 4H 9C, 4D KC", "2 KC"
        assert last_turn({"first_lead": "holds-lowest"}, round)[0] == 2
        assert last_turn({"set_aside": 1}, round) == last_turn({"left_out": [3]}, round)
        assert (
            last_turn({"first_lead": "holds-lowest", "aces_high": True}, (round[0], "0 5C"))[0] == 0
        )

    @pytest.mark.parametrize(("players", "each", "aside"), [(3, 18, 0), (4, 13, 2), (5, 10, 4)])
    def test_an_even_deal_sets_the_leftover_cards_aside(self, players, each, aside):
        for round in played_out({"even_deal": True, "jokers": 2}, players).rounds:
            assert sizes(round) == [each] * players and len(round.aside.split()) == aside
            assert "*" not in round.aside

    @pytest.mark.parametrize(
        ("preset", "each"), [("standard", 17), ("german", 11), ("daifugo", 18)]
    )
    def test_two_players_play_with_a_third_of_the_cards_set_aside(self, preset, each):
        found = played_out({"preset": preset, "min_players": 2}, 2)
        assert all(sizes(round) == [each] * 2 for round in found.rounds)
        assert len({round.aside for round in found.rounds}) == 5
        assert sum(report(found)["totals"]) == 5

    @pytest.mark.parametrize(
        ("written", "fix"),
        [
            ({"left_out": "8 9"}, "in brackets"),
            ({"left_out": ["joker"]}, "in brackets"),
            ({"left_out": [*"3456789TJQKA"]}, "at least two"),
            ({"left_out": [*"3456789TJQ"]}, "too few cards for 7 players"),
            (GERMAN | {"set_aside": 26}, "too few cards for 4 players"),
            (GERMAN | {"second_deck_over": 0}, "needs decks = 2"),
        ],
    )
    def test_a_pack_that_cannot_be_dealt_is_refused_with_the_fix(self, written, fix):
        with pytest.raises(Mistake, match=fix):
            rules_from(written)


def test_only_rules_that_use_nothing_new_suit_the_first_protocol_and_they_are_written_for_it():
    old = [rules for name, rules in PRESETS.items() if name not in ("german", "federation")]
    assert all(it.suits_protocol_1 and len(it.written_out()) == 55 for it in old)
    new = GERMAN, {"min_players": 2}, {"first_lead": "holds-7d"}, {"even_deal": True}
    for rules in map(rules_from, new):
        assert not rules.suits_protocol_1
        assert rules_from(rules.written_out()) == rules_from(briefly(rules)) == rules


def test_cards_keep_their_numbers_in_every_pack():
    assert PRESETS["german"].deck[:2] == (28, 29) == (Card.C7, Card.D7)
