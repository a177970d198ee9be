"""Every surprise has its cause, in the words that both clients log."""

from random import Random

import pytest

from president.client.narration import headline, narrate, story
from president.client.picking import Picker, arranged
from president.client.prompting import cannot_commit, cannot_pass, question, warning
from president.engine.actions import AskFor, Discard
from president.engine.cards import Rank, parse_cards, spell, without
from president.engine.events import Finished, Gave
from president.engine.house import HOUSE_RULES
from president.engine.house.base import HouseRule
from president.engine.rules import rules_from
from president.engine.typed import typed_move
from president.words import say
from tests.engine.mixes import play_evening, play_out, random_match
from tests.terminal.positions import position

HANDS = "3C 3D 3H 3S 5C 7C 7D 8C TC JC 2C *", "4C 4D 6C 7H 9C QC 2D", "5D 6D 7S KC AC"


def log(match, player=0):
    return [say(told.phrase) for told in story(match.view(player))]


def play(match, moves):
    for text in moves.split(","):
        match.apply(match.round.turn, typed_move(text, match.view(match.round.turn)))


def second_round(*hands, **options):
    """Ann was first, and Cy last."""
    match = position("3C", "4C", "5C 6C", moves="3,4", **options)
    match.deal([parse_cards(hand) for hand in hands])
    return match


@pytest.mark.parametrize(
    ("options", "moves", "line"),
    [
        ({}, "5,p,p", "Nobody followed, so the pile is cleared."),
        ({"two_clears": "single"}, "2", "2s clear the pile."),
        ({"two_clears": "single"}, "*", "Jokers clear the pile."),
        ({"two_clears": "single"}, "77,2", "2s may follow with fewer cards."),
        (
            {"two_clears": "single", "jack_back": True},
            "j,p,7,3",
            "While low cards win, 3s clear the pile.",
        ),
        ({"eight_cuts": "10"}, "10", "10s clear the pile."),
        ({"quad_clears": True}, "3333", "Four or more of a kind clear the pile."),
        ({"revolution": True}, "3333", "Revolution, by four 3s! Low cards win now."),
        ({"nine_reverses": "3"}, "3", "3s reverse the direction: play runs backwards."),
        ({"five_skips": "J"}, "j", "Bo is skipped, because jacks skip a player each."),
        ({"five_skips": "3"}, "33", "The skip leaves nobody to follow, so the pile is cleared."),
        (
            {"beat": "equal", "equal_skips": True},
            "5,7,7",
            "You are skipped, because the last play matched the rank.",
        ),
        ({"suit_lock": True}, "5,6", "Two plays in the same suits lock this trick to clubs."),
        ({"wild_rank": "2"}, "7 2", "2s are wild, and stand in for other cards."),
        ({"transparent_rank": "4"}, "j,4", "4s are transparent: the play to beat stays as it was."),
        ({"bigger_sets": True}, "j,44", "A bigger set beats a smaller one of any rank."),
        ({"pass_locks": True}, "5,6,7,p", "You passed, and sit out until the pile clears."),
        ({"misplay": "pass"}, "j,4", "Bo loses this turn, for the misplay."),
        ({"spade_three": True}, "3s", "You played the 3 of spades."),
        ({"spade_three": True}, "3h", "You played a 3."),
        ({"suit_lock": True}, "77", "You played two 7s in clubs and diamonds."),
        ({"set_aside": 2}, "5", "2 cards are set aside unseen."),
    ],
)
def test_a_surprise_has_its_cause(options, moves, line):
    assert line in log(position(*HANDS, moves=moves, jokers=1, **options))


def test_a_banner_names_what_really_cleared_the_pile():
    view = position(*HANDS, moves="*", jokers=1, two_clears="single").view(1)
    assert say(headline(view.history[-1], view)) == "Jokers clear"


def test_a_discard_is_shown():
    match = position(*HANDS, moves="10", jokers=1, ten_discards=True)
    match.apply(0, Discard(parse_cards("JC")))
    assert log(match, 1)[-2:] == [
        "10s discard: one card for each, face up.",
        "Ann discarded jack of clubs.",
    ]


def test_the_tax_and_a_missed_ask():
    hands = "3C 4C", "5C 6C", "7C KC AC"
    assert log(second_round(*hands), 2)[1:] == [
        "You paid Ann king of clubs and ace of clubs in tax, for finishing 3rd.",
        "Tax is paid in the highest cards, and as many come back.",
    ]
    match = second_round(*hands, give_back="ask")
    match.apply(0, AskFor(Rank.QUEEN))
    assert log(match)[-1] == "You asked for queens, but Cy has none."
    assert not any("queens" in line for line in log(match, 1))


def test_a_downfall_is_told_with_the_tables_own_titles():
    titles = ["Boss", "Deputy", "Staff", "Temp", "Intern"]
    match = second_round("3C 4C", "5C", "6C 7C", tax=0, downfall=True, title_names=titles)
    play(match, "3,5")
    assert "You were Boss but not first out, and so fall to 3rd." in log(match)


def test_a_tie_break():
    match = second_round("3C 4C 5C", "6C 8C", "7C", tax=0, rounds=2)
    play(match, "3,6,7,p,8")
    assert log(match)[-2:] == [
        "Cy, Bo and Ann were level, so the better place in the last round decided.",
        "Cy won the match!",
    ]


@pytest.mark.parametrize(
    ("options", "moves", "asked"),
    [
        ({}, "33", "Your turn: play a pair above 3, or pass."),
        ({"jack_back": True}, "j", "Your turn: play a card below jack, or pass."),
        ({"suit_lock": True}, "5,6", "Your turn: play a card above 6 in clubs, or pass."),
        (
            {"bigger_sets": True},
            "5",
            "Your turn: play a card above 5, or any bigger set, or pass.",
        ),
        ({}, "77", "Your turn, but you cannot follow two 7s."),
        ({"transparent_rank": "4"}, "j,4", "Your turn: play a card above jack, or a 4, or pass."),
        (
            {"play_on_own": True},
            "5,p,p",
            "Your turn: add a card above 5 to your own play, or pass to clear the pile.",
        ),
    ],
)
def test_the_question_says_what_is_needed(options, moves, asked):
    match = position(*HANDS, moves=moves, jokers=1, **options)
    view = match.view(match.round.turn)
    assert say(question(view, view.decision).phrase) == asked


def test_a_grey_button_says_what_it_needs():
    match = position(*HANDS, jokers=1)
    assert say(cannot_pass(match.view(0))) == "You lead, so you cannot pass."
    assert say(cannot_commit(match.view(0), ())) == "Choose the cards to play first."
    assert say(cannot_commit(match.view(1), parse_cards("4C"))) == "It is not your turn."
    assert cannot_commit(match.view(0), parse_cards("5C")) is None


def test_a_foul_is_warned_of_with_the_place_that_it_then_takes():
    match = position("7C 2D", "4C", "5C", wild_rank="2", foul_finish=True)
    move = typed_move("72", match.view(0))
    assert "you would finish 3rd" in say(warning(match.view(0), move))
    assert Finished(0, 2, "foul_finish") in match.apply(0, move)
    assert "You finished 3rd, because going out on a 2 is a foul." in log(match)


@pytest.mark.parametrize("seed", range(12))
def test_any_legal_play_can_be_tapped_or_typed(seed):
    random = Random(seed)
    match = random_match(random)
    for _ in play_evening(match, random):
        if not match.decisions or random.random() < 0.8:
            continue
        view = match.view(match.decisions[0].player)
        picker, plays = Picker(view), [move for move in view.legal if move.cards]
        for move in random.sample(plays, min(3, len(plays))):
            assert typed_move(move.spelled, view) == move
            chosen = ()
            for card in move.cards * 2:
                if chosen.count(card) < move.cards.count(card):
                    chosen = picker.adding(chosen, card)
            for brought_along in without(chosen, move.cards):
                chosen = picker.removing(chosen, brought_along)
            assert move in picker.readings(chosen)


def test_the_question_names_a_single_2_that_would_follow_four_6s():
    match = position("6C 6D 6H 6S 3C", "KC 2C 2D", "4C", "5C", moves="6666", preset="parlor")
    view = match.view(1)
    asked = "Your turn: play four of a kind at or above 6, or a 2, or pass."
    assert say(question(view, view.decision).phrase) == asked


@pytest.mark.parametrize(
    ("options", "moves", "why"),
    [
        ({"preset": "chaos"}, "6666", "four 6s: that takes four of a kind at or below 6, or a 3."),
        ({"suit_lock": True}, "3h,p,4h,p,p", "a 4: that takes a card above 4 in hearts."),
        ({}, "6666", "four 6s."),
    ],
)
def test_one_who_cannot_follow_is_told_of_the_rule_that_is_in_the_way(options, moves, why):
    match = position("6C 6D 6H 6S 3H", "KC 2C 2D", "4H 4C", "5C", moves=moves, **options)
    view = match.view(1)
    assert say(question(view, view.decision).phrase) == f"Your turn, but you cannot follow {why}"


def test_a_run_is_named_by_its_own_ends_and_the_top_one_clears():
    hands = "AH 2H * 4C", "5C", "6C", "7C"
    assert log(position(*hands, moves="AH-2H-*", preset="federation"))[-2:] == [
        "You played a run from ace to joker in hearts.",
        "Nothing can beat a run from ace to joker in hearts, so the pile is cleared.",
    ]
    spanish = position("6H 7H JH 4C", "5C", "6C", moves="6 7 J", runs=True, left_out=[8, 9, 10])
    assert log(spanish)[-1] == "You played a run from 6 to jack."


def test_every_house_rule_that_acts_has_its_wording():
    acting = [it for it in HOUSE_RULES if it.after_play is not HouseRule.after_play]
    assert [it.option for it in acting if "wording" not in vars(it)] == []


def test_whatever_a_house_rule_causes_is_told():
    causes = {rule.option for rule in HOUSE_RULES}
    for seed in range(40):
        match = random_match(random := Random(seed))
        for events in play_out(match, random):
            for event in (it for it in events if getattr(it, "cause", "") in causes):
                if not isinstance(event, Gave):
                    lines = [say(it.phrase) for it in narrate([event], match.view(None))]
                    assert lines, f"{event.cause} has no wording for {type(event).__name__}"


@pytest.mark.parametrize(
    ("options", "how", "shown"),
    [
        ({}, {}, "3H 4C 4H 5H AS 2C *"),
        ({"aces_high": True}, {}, "2C 3H 4C 4H 5H AS *"),
        ({}, {"by_suit": True}, "4C 2C AS 3H 4H 5H *"),
        ({}, {"by_suit": True, "reversed": True}, "2C 4C AS 5H 4H 3H *"),
    ],
)
def test_a_hand_is_arranged_by_rank_or_with_its_runs_together(options, how, shown):
    hand = parse_cards("3H 4C 4H 5H AS 2C *")
    assert spell(arranged(hand, rules_from(options).pack, **how)) == shown


def test_a_lead_that_falls_to_the_scum_and_a_sets_bonus_are_told():
    options = {"tax": 0, "scum_takes_lead": True, "set_rounds": 2, "set_bonus": 2}
    match = second_round("AC", "4C 5C", "6C", **options)
    play(match, "a,p,p,6")
    assert "Whoever played last is out, so Cy leads, as Scum." in log(match)
    assert "You end the set as President, and get a bonus of 2 points." in log(match)
    match.deal([parse_cards(hand) for hand in ("3C", "4C", "5C")])
    assert "Set 2 begins, with no exchange." in log(match)
