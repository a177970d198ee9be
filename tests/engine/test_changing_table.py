"""People come and go between rounds."""

import json
from random import Random

import pytest
from msgspec import structs

from president import Illegal, Match, Mistake, Sit, rules_from
from president.engine import events as ev
from president.engine.actions import EndMatch
from president.engine.cards import parse_cards
from president.engine.record import read_record, record_of, replay, report
from tests.engine.mixes import play_evening, play_out, random_match


def table(players=6, **options):
    return Match(rules_from({"rounds": 9, **options}), [f"P{n}" for n in range(players)])


def deal(match, order, benched=()):
    """Deals four cards of a rank to each, the best to the first in `order`."""
    ranks = dict(zip(order, "AKQJT987", strict=False))
    hands = [
        parse_cards(" ".join(ranks[p] + suit for suit in "CDHS")) if p in ranks else None
        for p in range(len(match.players))
    ]
    return match.deal(hands, benched)


def play(match, order, benched=()):
    """A round in which the players go out in this order. The exchange is undone."""
    deal(match, order, benched)
    while match.round.phase not in ("between", "over"):
        view = match.view(match.decisions[0].player)
        if view.phase == "exchange":
            paid = (it for it in view.exchange if isinstance(it, ev.Handed))
            match.apply(view.me, view.decision.with_cards(next(paid).cards))
        elif view.me == order[len(view.places)]:
            match.apply(view.me, max(view.legal, key=lambda move: len(move.cards)))
        else:
            match.apply(view.me, view.timeout_action())
    assert match.results[-1].finish == tuple(order)
    return match


def taxed(events):
    return [(it.giver, it.taker, it.count) for it in events if isinstance(it, ev.Gave)]


def test_the_absent_have_no_cards_title_or_points_and_keep_their_total():
    match = play(play(table(), [4, 1, 2, 3]), [5, 2, 1])
    view = match.view(4)
    assert (view.seating, view.hand, view.counts) == ((1, 2, 5), (), (0,) * 6)
    assert (view.scores, view.results[-1].points) == ((0, 2, 2, 0, 3, 2), (0, 0, 1, 0, 0, 2))
    assert view.titles == (None, ev.Title.SCUM, ev.Title.CITIZEN, None, None, ev.Title.PRESIDENT)


@pytest.mark.parametrize(
    ("dealt_in", "taxes"),
    [
        ([0, 1, 2, 3, 4, 5], [(4, 0, 2), (3, 1, 1)]),
        ([1, 2, 3, 4, 5], [(4, 1, 2), (3, 2, 1)]),
        ([1, 2, 3, 5], [(3, 1, 2)]),
        ([2, 3, 5], [(3, 2, 2)]),
    ],
)
def test_the_exchange_and_the_lead_follow_the_order_of_those_who_return(dealt_in, taxes):
    match = play(table(), [0, 1, 2, 3, 4])
    assert taxed(deal(match, dealt_in)) == taxes
    while match.round.phase == "exchange":
        player = match.decisions[0].player
        match.apply(player, match.view(player).timeout_action())
    assert match.round.turn == dealt_in[0]


def test_with_one_returning_player_it_is_as_in_round_one():
    match = play(table(downfall=True), [0, 1, 2])
    hands = [parse_cards("4C 5C"), None, None, parse_cards("6C"), parse_cards("3C"), None]
    assert taxed(match.deal(hands)) == []
    assert match.round.turn == 4
    match.apply(4, match.view(4).legal[0])
    assert match.view(None).places == {4: 0}


def test_the_lowest_who_returns_deals():
    match = play(table(), [0, 1, 2, 3])
    hands = match.shuffled(Random(0), [0, 1, 2, 4, 5])
    assert [hand and len(hand) for hand in hands] == [10, 10, 10, None, 11, 11]


def test_nobody_inherits_a_downfall_or_a_fall():
    match = play(table(downfall=True), [0, 1, 2, 3])
    play(match, [2, 1, 3])

    match = play(play(table(presidential_fall=True), [0, 1, 2, 3]), [1, 2, 0, 3])
    assert taxed(deal(match, [1, 2, 0])) == [(0, 1, 2)]
    match = play(play(table(presidential_fall=True), [0, 1, 2, 3]), [1, 2, 3, 0])
    assert taxed(deal(match, [2, 3, 0])) == [(0, 2, 3)]


def test_a_missed_round_ends_a_streak():
    match = play(play(table(winning_streak=2), [0, 1, 2]), [3, 1, 2])
    assert not play(match, [0, 2, 1]).ending
    assert match.results[-1].streaks == (1, -1, 0, 0, 0, 0)


def test_newcomers_take_the_last_seats_and_leave_the_presidents_pick_alone():
    match = play(table(seating="president-picks"), [3, 2, 1, 4])
    match.apply(3, Sit(4))
    deal(match, [0, 2, 3, 4, 5])
    assert match.seating == (2, 3, 4, 0, 5)


@pytest.mark.parametrize(("benched", "winner"), [((), 1), ((0,), 0)])
def test_the_benched_can_win_but_not_those_who_left(benched, winner):
    match = play(table(rounds=2), [0, 4, 5, 3, 1, 2])
    assert play(match, [1, 2, 3], benched).ending.winners == (winner,)


def test_a_tie_goes_to_one_who_played_the_last_round_and_never_to_one_who_never_played():
    match = play(play(table(rounds=2), [0, 1, 2]), [3, 2, 4], benched=[0])
    assert (match.ending.winners, match.ending.tied) == ((3,), (0,))
    match = table(rounds=1, scoring="titles", title_points=[-1, -2, -3, -4, -5])
    assert play(match, [0, 1, 2], benched=[3]).ending.winners == (0,)


def test_the_host_makes_the_round_in_play_the_last():
    match = table(3)
    with pytest.raises(Illegal):
        match.apply(match.seating[0], EndMatch())
    deal(match, [0, 1, 2])
    assert match.apply(match.seating[0], EndMatch()) == [ev.LastRoundCalled(0, 1, by_host=True)]
    assert match.apply(match.seating[0], EndMatch()) == []
    list(play_out(match, Random(0)))
    assert (len(match.results), match.ending.cause) == (1, "host")
    assert record_of(match).format == 2


def test_between_rounds_the_host_ends_the_match_as_it_stands():
    match = table(seating="president-picks")
    assert match.standing().winners == ()
    standing = play(match, [2, 1, 0]).standing()
    assert match.apply(match.seating[0], EndMatch()) == [standing] == [ev.MatchEnded((2,), "host")]
    assert not match.decisions and not match.needs_deal


def test_a_table_that_does_not_change_is_recorded_in_format_one():
    match = table(3)
    deal(match, [0, 1, 2])
    written = json.loads(record_of(match).to_json())
    assert (written["format"], list(written["rounds"][0])) == (1, ["hands", "actions"])


def test_a_roster_of_hundreds():
    match = play(table(3), [0, 1, 2])
    last = [match.enrol(f"Q{n}") for n in range(300)][-1]
    play(match, [last, 1, 0], benched=[2])
    assert report(record_of(match))["rounds"][1]["finish"] == [302, 1, 0]


def test_a_wrong_deal_changes_nothing():
    match = play(table(), [0, 1, 2])
    before = match.view(0)
    for order, benched in [([0, 1], ()), ([0, 1, 3], [3]), ([0, 1, 3], [6])]:
        with pytest.raises(Mistake):
            deal(match, order, benched)
    with pytest.raises(Mistake, match="enrol"):
        match.shuffled(Random(0), [0, 1, 6])
    assert match.view(0) == before


@pytest.mark.parametrize("seed", range(40))
def test_through_any_evening_clients_and_the_record_agree_with_the_match(seed):
    random = Random(seed)
    match, views = random_match(random), []
    for events in play_evening(match, random):
        seats = [None, 0, len(match.players) - 1]
        now = [structs.replace(match.view(seat), decision=None) for seat in seats]
        if events and views:
            assert [it.after(ev.seen_by(it.me, events), match.round.turn) for it in views] == now
        views = now
        assert all(it.player in match.seating for it in match.decisions)
        assert all(len(it.totals) == len(match.players) for it in match.results)
        if not events or match.ending or random.random() < 0.005:
            again = replay(read_record(record_of(match).to_json()))
            assert list(map(again.view, seats)) == list(map(match.view, seats))
            assert again.standing() == match.standing()
    assert set(match.ending.winners) <= {*match.results[-1].finish, *match.log[-1].benched}
