from random import Random

import pytest

from president import Match, Mistake, guess_hands, imagine, rules_from
from president.engine.cards import without
from president.engine.events import Handed
from tests.bots.matches import views
from tests.engine.mixes import play_evening, random_match
from tests.engine.positions import Position


@pytest.mark.parametrize("seed", range(12))
def test_a_right_guess_plays_on_as_the_match_does(seed):
    random = Random(seed)
    match = random_match(random)
    everyone = range(len(match.players))
    imagined = taken = me = None
    for view in views(match, random):
        if imagined and len(match.log) == view.round == imagined.round_number:
            for step in list(match.log[-1].steps())[taken:]:
                imagined.apply(*step)
            assert imagined.view(me).decision == match.view(me).decision
            assert view.phase == "exchange" or imagined.decisions == match.decisions
        imagined = None
        if view.phase != "between" and random.random() < 0.3:
            imagined = imagine(view, [match.view(player).hand for player in everyone])
            taken, me = len(match.log[-1].actions), view.me
            assert imagined.view(view.me) == view


def test_a_guess_fits_the_counts_and_the_exchange():
    random, checked = Random(0), 0
    for view in views(Match(rules_from({"rounds": 3}), "abcd"), random):
        hands = guess_hands(view, random)
        assert tuple(map(len, hands)) == view.counts and hands[view.me] == view.hand
        assert sorted(sum(hands, ())) == sorted(view.unseen + view.hand)
        match [secret for secret in view.exchange if isinstance(secret, Handed)]:
            case [Handed(payer, view.me, tax), Handed(_, _, returned)]:
                still_held = [card for card in returned if card in view.unseen]
                assert all(card < tax[0] for card in without(hands[payer], still_held))
                checked += 1
    assert checked


def test_a_guess_that_cannot_be_is_refused():
    view = Position("3C 4C", "5C", "6C").match.view(0)
    with pytest.raises(Mistake, match="must hold"):
        imagine(view, [view.hand, (), ()])
    with pytest.raises(Mistake, match="must come from"):
        imagine(view, [view.hand, view.hand[:1], view.hand[:1]])


def test_a_gift_can_be_tried_out_in_the_exchange():
    random = Random(0)
    asked = views(Match(rules_from({}), "abcd"), random)
    view = next(it for it in asked if it.decision.kind == "give")
    match = imagine(view, guess_hands(view, random))
    match.apply(view.me, view.timeout_action())
    match.apply(match.decisions[0].player, match.view(match.decisions[0].player).timeout_action())
    assert match.view(view.me).phase == "play" and len(match.view(view.me).hand) == 13


def test_a_pass_that_a_misplay_owes_is_still_paid_in_a_guess():
    position = Position("3C 9C", "5C 6C", "7C 8D", misplay="pass").do("0 3C", "2 7C")
    view = position.match.view(1)
    match = imagine(view, [position.match.view(it).hand for it in range(3)])
    match.apply(1, view.legal[0])
    assert match.round.turn == 0


@pytest.mark.parametrize("seed", range(4))
def test_a_guess_deals_nothing_to_those_who_are_not_dealt_in(seed):
    random = Random(seed)
    match = random_match(random)
    for _ in play_evening(match, random):
        if match.round.phase in ("exchange", "play") and random.random() < 0.1:
            view = match.view(match.decisions[0].player)
            assert imagine(view, guess_hands(view, random)).view(view.me) == view
