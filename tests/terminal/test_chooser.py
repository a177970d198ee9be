from random import Random

import pytest

from president.bots.simple import RandomBot
from president.client.mirror import Mirror
from president.client.terminal.kit.text import unstyled
from president.client.terminal.table.chooser import Chooser, received
from president.engine.actions import AskFor, Give
from president.engine.cards import Card, Rank, parse_cards
from president.engine.events import seen_by
from president.engine.match import Match
from president.engine.moves import PASS
from president.engine.record import replay
from president.engine.rules import PRESETS
from president.protocol import replies
from tests.terminal.positions import NAMES, TWO_WHO_ASK, position

RUNS = {"runs": True, "decks": 2, "lead_whole_rank": True}


def choosing(match, player, cards=""):
    chooser = Chooser(match.view(player))
    for card in parse_cards(cards):
        chooser.toggle((card, 0))
    return chooser


def preview(chooser):
    return unstyled(chooser.preview())


def test_one_card_brings_the_rest_of_a_set_that_follows():
    match = position("4C 4D AC", "7C 7H 7S 9C", "5C", moves="44")
    assert preview(choosing(match, 1, "7S")) == "✓ Play 7♣ 7♠"


def test_under_lead_whole_rank_a_rank_is_picked_and_put_back_as_one():
    match = position("7C 7H 7S 9C", "4C", "5C", lead_whole_rank=True)
    assert preview(choosing(match, 0, "7H")) == "✓ Play 7♣ 7♥ 7♠"
    assert choosing(match, 0, "7H 7S").picked == []


def test_another_rank_takes_the_place_of_what_was_picked():
    match = position("7C 7H 9C", "4C", "5C")
    assert preview(choosing(match, 0, "7C 7H")) == "✓ Play 7♣ 7♥"
    assert preview(choosing(match, 0, "7C 7H 9C")) == "✓ Play 9♣"


@pytest.mark.parametrize("moves", ["", "3h4h5h"])
@pytest.mark.parametrize("taps", ["5S 6S 7S", "7S 5S 6S"])
def test_a_tap_on_each_card_of_a_run_picks_the_run(moves, taps):
    hands = ["5H 5S 6S 7S KC", "4C", "3H 4H 5H AC"]
    match = position(*(hands[::-1] if moves else hands), moves=moves and f"{moves},p", **RUNS)
    assert preview(choosing(match, match.round.turn, taps)) == "✓ Play 5♠ 6♠ 7♠"


def test_the_joker_that_is_tapped_is_the_one_that_moves():
    chooser = choosing(position("9C AC", "7C * *", "5C", moves="9", jokers=2), 1)
    for copy in (1, 0, 1):
        chooser.toggle((Card.JOKER, copy))
        assert chooser.picked == [(Card.JOKER, copy)]


def test_a_foul_finish_is_warned_of():
    match = position("9C AC", "2C", "5C", moves="9", foul_finish=True)
    assert "a foul: you would finish 3rd" in preview(choosing(match, 1, "2C"))
    assert choosing(match, 1, "2C").intent().is_legal


def test_an_illegal_choice_says_what_is_needed():
    chooser = choosing(position("9C AC", "7C KC", "5C", moves="9"), 1, "7C")
    assert preview(chooser) == "✗ Too low: you need a card above 9."
    assert not chooser.intent().actions
    assert [chooser.is_playable(it) for it in (Card.C7, Card.CK)] == [False, True]


def test_a_misplay_is_offered_at_its_price():
    chooser = choosing(position("9C AC", "7C KC", "5C", moves="9", misplay="pass"), 1, "7C")
    assert chooser.intent().actions and not chooser.intent().is_legal
    assert "costs a pass" in preview(chooser)


def test_a_joker_that_could_be_either_end_of_a_run_has_both_readings():
    match = position("5H 6H * KC", "4C", "5C", runs=True, jokers=1)
    assert list(map(str, choosing(match, 0, "5H 6H *").intent().actions)) == ["*-5H-6H", "5H-6H-*"]


def test_enter_alone_passes_only_when_nothing_else_can_be_done():
    match = position("9C AC", "7C", "KC", moves="9")
    assert choosing(match, 1).intent().actions == (PASS,)
    match.apply(1, PASS)
    assert choosing(match, 2).intent().actions == ()


def test_the_two_copies_of_a_card_are_picked_apart():
    chooser = choosing(position("7C 7C 9C", "4C", "5C", decks=2), 0)
    chooser.toggle((Card.C7, 1))
    assert chooser.picked == [(Card.C7, 1)]
    chooser.toggle((Card.C7, 0))
    assert preview(chooser) == "✓ Play 7♣ 7♣"


def test_a_card_is_marked_as_received_until_its_holder_plays():
    match = position("7C 4D KD", "9C 9D", "5C", moves="7", seven_gives=True)
    match.apply(0, Give((Card.D4,)))
    assert received(match.view(1)) == [(Card.D4, 0)]
    match.apply(1, match.view(1).legal[0])
    assert received(match.view(1)) == []


@pytest.mark.parametrize("preset", PRESETS)
def test_tab_reaches_every_legal_play_and_a_bright_card_starts_one(preset):
    random, match = Random(preset), Match(PRESETS[preset], NAMES[:4])
    match.deal(match.shuffled(random))
    while not match.results:
        view = match.view(match.decisions[0].player)
        chooser, reached = Chooser(view), {PASS}
        for _ in view.legal:
            chooser.cycle(1)
            reached.update(chooser.intent().actions)
        assert reached >= set(view.legal)
        for slot in chooser.slots:
            chooser.clear()
            chooser.toggle(slot)
            is_run = view.pile and view.pile.run
            if slot[0] is not Card.JOKER and not view.conditions.opening and not is_run:
                assert chooser.intent().is_legal == chooser.is_playable(slot[0])
        match.apply(view.me, RandomBot(random).decide(view))


def test_a_question_stays_while_another_player_answers_theirs():
    match, mirror = replay(TWO_WHO_ASK), Mirror()
    mirror.apply(replies.Snapshot(0, 1, match.view(0)), 0)

    def asked_after(player, action):
        mirror.apply(replies.Update(None, seen_by(0, match.apply(player, action))), 0)
        return mirror.view.decision

    asked = mirror.view.decision
    assert asked.kind == "ask"
    for action in AskFor(Rank.ACE), AskFor(Rank.EIGHT), Give(parse_cards("5C")):
        assert asked_after(1, action) == asked
    assert asked_after(0, AskFor(Rank.ACE)) is None
