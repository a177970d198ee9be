"""Hands with very many moves: counting them, listing them elsewhere, and what is remembered."""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from random import Random

import pytest

from president import Illegal, Match, Move, rules_from
from president.engine.cards import parse_cards
from president.engine.demand import COSTLY, Demand, referee_for
from president.engine.hand import hand_of
from president.engine.record import record_of, replay
from tests.engine.mixes import play_out, random_match

WILD = {"preset": "daifugo", "decks": 2, "wild_rank": "2", "first_lead": "dealer-left"}
HEARTS = "3H 4H 5H 6H 7H 9H TH JH QH KH AH 2C 2D 2S * *"


def dealt(listing, hands=(HEARTS, "4C 4D", "5C 5D"), dealer=2, **options):
    match = Match(rules_from(WILD | options), "ABC", dealer, listing)
    match.deal([parse_cards(hand) for hand in hands])
    return match


@pytest.mark.parametrize("seed", range(25))
def test_the_estimate_is_never_too_low_and_without_a_lock_is_close(seed):
    match = random_match(random := Random(seed))
    for _ in islice(play_out(match, random), 120):
        round = match.round
        if round.phase == "play":
            most, legal = round.demand.most_moves(round.hands[round.turn]), match.decisions[0].legal
            assert most >= len(legal)
            if not (round.trick or round.conditions.opening or match.rules.lead_whole_rank):
                assert most <= 3 * len(legal)


def test_a_costly_hand_is_listed_on_another_thread_to_the_same_decision():
    match = dealt("by-hand")
    assert not match.decisions and not match.view(0).decision and not match.needs_deal
    unlisted = match.unlisted
    with ThreadPoolExecutor() as pool:
        assert match.take_listed(unlisted, pool.submit(unlisted).result())
    assert match.view(0) == dealt("at-once").view(0) == dealt("on-demand").view(0)
    assert len(match.view(0).legal) > COSTLY and not match.unlisted


def test_an_unlisted_hand_is_refereed_and_a_late_listing_is_dropped():
    match = dealt("by-hand")
    unlisted = match.unlisted
    with pytest.raises(Illegal):
        match.apply(0, Move(parse_cards("3H 4H")))
    assert match.unlisted is unlisted
    match.apply(0, Move(parse_cards("3H")))
    assert not match.take_listed(unlisted, unlisted())
    assert [it.player for it in match.decisions] == [1]


def test_a_replay_lists_no_costly_hand_but_the_last(monkeypatch):
    match, lengths, legal = dealt("at-once", rounds=1), [], Demand.legal
    for cards in ("3H", "4H"):
        match.apply(0, Move(parse_cards(cards)))
        match.apply(1, Move())
        match.apply(2, Move())

    def counting(demand, hand):
        lengths.append(len(moves := legal(demand, hand)))
        return moves

    monkeypatch.setattr(Demand, "legal", counting)
    assert replay(record_of(match), "by-hand").unlisted and max(lengths) < COSTLY
    assert replay(record_of(match)).round.decisions == match.decisions
    assert sum(it > COSTLY for it in lengths) == 1


def test_what_is_remembered_is_bounded_by_size():
    rules, random = rules_from(WILD | {"wild_rank": False}), Random(0)
    tracemalloc.start()
    listed = 0
    while listed < 300_000:
        hand = hand_of(
            (*random.sample(rules.deck[:52], 40), *rules.deck[-1:] * random.randint(2, 4))
        )
        listed += len(referee_for(rules).lead.legal(hand))
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 25 * 2**20
