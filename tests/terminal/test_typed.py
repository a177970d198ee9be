from random import Random

import pytest

from president.bots.simple import RandomBot
from president.engine.cards import Rank, parse_cards, spell
from president.engine.errors import Illegal, Mistake
from president.engine.match import Match
from president.engine.moves import PASS
from president.engine.rules import PRESETS
from president.engine.typed import typed_cards, typed_move, typed_rank
from tests.terminal.positions import NAMES, position

HAND = "5C 5H 6H 7C 7H 7S TD KC KD *"


def view(moves="", **options):
    return position(HAND, "4C 8D 9D TS", "4D 8H 9H TH AC", moves=moves, jokers=2, **options).view(0)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("77", "7C 7H"),
        ("7 7", "7C 7H"),
        (" 7,7 ", "7C 7H"),
        ("10", "TD"),
        ("t", "TD"),
        ("kk", "KC KD"),
        ("Kk", "KC KD"),
        ("7h 7s", "7H 7S"),
        ("7♥7♠", "7H 7S"),
        ("7 7c", "7C 7H"),
        ("k*", "KC *"),
        ("joker", "*"),
        ("k★", "KC *"),
        ("７７", "7C 7H"),
        ("７ｈ、７ｓ", "7H 7S"),
        ("１０", "TD"),
        ("King", "KC"),
        ("a king", "KC"),
        ("king of diamonds", "KD"),
        ("seven of hearts", "7H"),
        ("king and joker", "KC *"),
        ("ten", "TD"),
        ("7s", "7S"),
        ("two 7s", "7C 7H"),
        ("Three sevens", "7C 7H 7S"),
        ("two 7's", "7C 7H"),
        ("a pair of kings", "KC KD"),
        ("2 kings", "KC KD"),
    ],
)
def test_a_move_is_read_as_people_type_it(text, cards):
    assert spell(typed_move(text, view()).cards) == cards


@pytest.mark.parametrize("text", ["p", "P", "pass", " PASS ", "ｐ"])
def test_a_pass(text):
    assert typed_move(text, view()) == PASS


@pytest.mark.parametrize(
    "text", ["", " ", "x", "1", "7x", "h7", "passs", "two 1s", "kings", "of", "\x1b[2J"]
)
def test_what_is_no_move_is_a_mistake_that_shows_how(text):
    with pytest.raises(Mistake, match="is not a move; type cards like") as raised:
        typed_move(text, view())
    assert "\x1b" not in str(raised.value)


@pytest.mark.parametrize(
    ("text", "said"),
    [("a", "no ace"), ("7d", "no 7 of diamonds"), ("kkk", "no other king"), ("**", "other joker")],
)
def test_a_card_that_is_not_held_is_named(text, said):
    with pytest.raises(Illegal, match=said):
        typed_move(text, view())


@pytest.mark.parametrize(
    ("text", "run"),
    [
        ("567", "5H-6H-7H"),
        ("765", "5H-6H-7H"),
        ("567h", "5H-6H-7H"),
        ("56*", "5H-6H-*"),
        ("*56", "*-5H-6H"),
        ("5c*7", "5C-*-7C"),
    ],
)
def test_a_run_finds_its_suit_and_its_joker_stands_where_it_was_typed(text, run):
    assert str(typed_move(text, view(runs=True))) == run


def test_a_joker_left_in_doubt_is_asked_about():
    seat = view(runs=True)
    assert seat.judge(typed_move("65*", seat))[1].code == "which-run"


def test_a_run_that_is_too_low_is_refused_as_that():
    match = position("8H 9H TH AC", "5C 5H 6H 7C 7H", "4C", moves="89t", runs=True)
    seat = match.view(1)
    assert seat.judge(typed_move("567", seat))[1].code == "too-low"


def test_suits_are_chosen_to_fit_a_lock():
    match = position("4H AC", "5H AD", "7C 7H", moves="4,5", suit_lock=True)
    assert spell(typed_move("7", match.view(2)).cards) == "7H"


@pytest.mark.parametrize("preset", PRESETS)
def test_every_legal_move_reads_back_from_its_spelling(preset):
    random, match = Random(preset), Match(PRESETS[preset], NAMES[:4])
    match.deal(match.shuffled(random))
    while not match.results:
        seat = match.view(match.decisions[0].player)
        assert [typed_move(move.spelled, seat) for move in seat.legal] == list(seat.legal)
        match.apply(seat.me, RandomBot(random).decide(seat))


def test_cards_to_give_and_ranks_to_ask_for():
    assert spell(typed_cards("5 7s", parse_cards(HAND))) == "5C 7S"
    assert spell(typed_cards("a 7", parse_cards("7C AC"))) == "AC 7C"
    assert typed_rank("queen") is Rank.QUEEN
    assert typed_rank("10") is Rank.TEN
    with pytest.raises(Mistake, match="one rank"):
        typed_rank("22")
