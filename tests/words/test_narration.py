"""Every surprise has its cause, in the words that both clients log."""

from random import Random

import pytest

from president.client.narration import headline, story
from president.client.picking import Picker
from president.client.prompting import cannot_commit, cannot_pass, question, warning
from president.engine.actions import AskFor, Discard
from president.engine.cards import Rank, parse_cards, without
from president.engine.events import Finished
from president.engine.typed import typed_move
from president.words import say
from tests.engine.mixes import play_evening, random_match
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
