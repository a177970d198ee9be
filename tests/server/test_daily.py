from datetime import datetime

import pytest

from president.bots import LEVELS, daily
from president.engine.cards import spell
from president.engine.events import PickedUp
from president.protocol import replies, requests
from president.protocol.club import DeletePerson
from president.words import english
from tests.server.rig import Rig

TODAY, DAY = "2027-01-31", 24 * 3600


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path, at=datetime.fromisoformat(f"{TODAY}T12:00").timestamp())


def look(client, date=""):
    return client.ask(requests.GetDaily(date), replies.Daily).info


def play(rig, client, date="", rounds=3, choose=lambda view: None):
    """Returns the hands that were dealt."""
    client.send(requests.PlayDaily(date, pace=0)) if not client.table else None
    hands = {}
    while len(client.view.results) < rounds:
        hands[client.view.round] = next(
            it.cards for it in client.view.exchange if type(it) is PickedUp
        )
        client.act(choose(client.view)) if client.decision else client.send(requests.Ready())
        rig.wait(0.2)
    client.send(requests.Leave())
    return [*hands.values()]


def a_day_later(rig, client, days=1):
    client.drop()
    rig.clock.rightNow += days * DAY
    rig.settle()
    return rig.connect(client.session.name, client.secret)


def test_the_deals_are_the_same_everywhere_and_for_good():
    assert daily.dealer_on(TODAY) == 3
    assert [spell(sorted(daily.hands_on(TODAY, round)[0])) for round in range(3)] == [
        "3S 4S 5D 6D 7H 8C 8S 9H QD KD AS 2C 2S",
        "3C 4D 4H 5D 6D 6H 8D TD TH JD QC QD KD",
        "4C 4D 4H 5C 7C 9D TH TS QC KC KH KS 2H",
    ]
    assert sorted(sum(daily.hands_on(TODAY, 0), ())) == sorted(daily.RULES.deck)


def test_everyone_has_the_same_cards_however_they_do_and_the_board_ranks_them(rig):
    ann, bo, cy = rig.connect(), rig.connect("Bo"), rig.connect("Cy")
    hands = play(rig, ann, choose=lambda view: view.timeout_action())
    assert hands == play(rig, bo, choose=LEVELS["expert"](None).decide)
    assert hands == [tuple(sorted(daily.hands_on(TODAY, round)[0])) for round in range(3)]

    waiting, poor, info = look(cy), look(ann), look(bo)
    assert (waiting.state, waiting.players, waiting.board, waiting.expert) == ("open", 2, (), None)
    assert info.own.places == info.expert.places and info.own.points >= poor.own.points
    assert poor.lesson.cost > 0.1 and poor.accuracy < 80 < info.accuracy
    assert [(it.rank, it.name, it.played) for it in info.board] == [
        (1, "Bo", info.own),
        (2, "Ann", poor.own),
    ]
    title, result, accuracy = map(english, poor.share)
    assert (
        TODAY in title and f"{poor.own.points} point" in result and str(poor.accuracy) in accuracy
    )


def test_the_first_try_has_no_help_and_survives_a_reload_and_a_restart(rig):
    ann = rig.connect()
    ann.send(requests.PlayDaily())
    code, hand, info = ann.mirror.code, ann.view.hand, ann.table
    assert (info.daily, info.practice, ann.mirror.offers.hints) == (TODAY, False, False)
    assert {it.level for it in info.seats[1:]} == {"expert"}
    rig.play_until(lambda: ann.decision)
    refused = requests.GetHint(), requests.Restart(), requests.SetAway(True), requests.Leave(True)
    assert [*map(ann.refusal, refused)] == ["no-hints", "daily", "solo", "daily"]
    assert ann.refusal(requests.Remove(info.seats[1].id)) == "solo"

    for mishap in (lambda: rig.wait(3600), rig.crash_and_restart):
        ann.drop()
        mishap()
        ann = rig.connect("Ann", ann.secret)
        assert look(ann).state == "playing"
        ann.send(requests.PlayDaily())
        assert (ann.mirror.code, ann.view.hand) == (code, hand)
    play(rig, ann)
    assert look(ann).own.counts and look(ann).streak == 1


@pytest.mark.parametrize("rounds", [0, 1])
def test_leaving_spends_the_try_and_the_next_counts_for_nothing(rig, rounds):
    ann = rig.connect()
    play(rig, ann, rounds=rounds)
    before = ann.ask(requests.GetProfile(), replies.Profile).info
    assert (look(ann).state, look(ann).players, before.played_today) == ("spent", rounds, True)
    ann.send(requests.PlayDaily(pace=0))
    assert ann.table.practice and ann.mirror.offers.hints
    play(rig, ann)
    info = look(ann)
    assert (info.streak, info.players, info.own.counts) == (0, rounds, bool(rounds))
    assert ann.ask(requests.GetProfile(), replies.Profile).info == before


def test_a_replay_stays_closed_until_you_have_played_or_the_day_is_over(rig):
    ann, bo, cy = rig.connect(), rig.connect("Bo"), rig.connect("Cy")
    play(rig, ann)
    match = look(ann).match
    ways = requests.GetRecord(match), requests.GetReplay(match), requests.GetReview(match, 0)
    assert {bo.refusal(it) for it in (*ways, requests.Retry(match, 0, 0, 0))} == {"daily"}
    bo.send(requests.PlayDaily(pace=0))
    assert {bo.refusal(it) for it in ways} == {"daily"}
    play(rig, bo)
    assert bo.ask(ways[0], replies.RecordFile)
    assert a_day_later(rig, cy).ask(ways[0], replies.RecordFile)


def test_a_streak_needs_each_day_on_the_day(rig):
    ann, streaks = rig.connect(), []
    for days in 1, 1, 2:
        play(rig, ann)
        ann = a_day_later(rig, ann, days)
        streaks.append(look(ann).streak)
    assert streaks == [1, 2, 0]
    play(rig, ann, date="2027-02-03")
    missed = look(ann, "2027-02-03")
    assert (missed.state, missed.streak, missed.board, missed.share) == ("missed", 0, (), ())
    assert len(missed.own.places) == 3 and look(ann, f" {TODAY} ").own.counts


@pytest.mark.parametrize("date", ["2027-02-01", "yesterday", "2027-13-01", "\x1b[2J"])
def test_a_wrong_day_is_refused(rig, date):
    ann = rig.connect()
    assert ann.refusal(requests.PlayDaily(date)) == ann.refusal(requests.GetDaily(date))
    assert ann.refusal(requests.GetDaily(date)) == "no-such-day" and look(ann).state == "open"


def test_a_link_keeps_the_earlier_try_and_a_deletion_leaves_the_board(rig):
    phone, laptop, bo = rig.connect(), rig.connect("Laptop"), rig.connect("Bo")
    play(rig, phone, choose=lambda view: view.timeout_action())
    first = look(phone).own
    play(rig, laptop)
    phone.send(requests.Link(laptop.ask(requests.GetLinkCode(), replies.LinkCode).code))
    assert [it.played for it in look(laptop).board] == [first] == [look(laptop).own]
    laptop.send(requests.Administer(DeletePerson(), confirmed=True))
    assert look(bo).players == 0


def test_a_try_that_runs_past_midnight_keeps_the_replays_closed(rig):
    ann, bo = rig.connect(), rig.connect("Bo")
    play(rig, ann, rounds=1)
    replay = requests.GetRecord(look(ann).match)
    bo.send(requests.PlayDaily(pace=0))
    bo = a_day_later(rig, bo)
    assert bo.refusal(replay) == "daily"
    play(rig, bo, TODAY, rounds=1)
    assert look(bo, TODAY).own.counts and bo.ask(replay, replies.RecordFile)


def test_practice_is_not_kept_as_a_match_to_resume(rig):
    ann = rig.connect()
    ann.send(requests.PlayDaily("2027-01-01", pace=0))
    rig.play_until(lambda: ann.decision)
    ann.act()
    assert not any(it.effect for it in ann.mirror.offers.offers)
    assert a_day_later(rig, ann).ask(requests.ListTables(), replies.Lobby).seats == ()
