"""What goes on a person's record is what that person did."""

import pytest

from president.protocol import replies, requests
from president.protocol.models import Settings
from president.server.tables import commands, pacing
from tests.server.evening import Evening


def result_of(guest):
    why = guest.verdict.why
    return guest.verdict.outcome, why and why.key.removeprefix("verdict.")


def evenings(count=3, **options):
    """Started, from one seed after another, for a test that needs the cards to fall one way."""
    return (Evening(count, seed=seed, **options).start() for seed in range(100))


def test_a_newcomers_win_is_theirs_and_a_leavers_loss_is_theirs():
    for evening in evenings(4, rules={"rounds": 6}):
        evening.play_rounds(1)
        leaver = evening.by_total()[-1]
        leaver.send(requests.Leave())
        dee = evening.new_guest("Dee").join()
        evening.finish()
        assert result_of(leaver) == ("loss", None) and leaver.credit.stats.titles == (0, 0, 0, 0, 1)
        if dee.view.me in dee.view.ending.winners:
            break
    assert result_of(dee) == ("win", None) and dee.verdict.own_rounds == (1, 2, 3, 4, 5)


def test_a_seat_that_a_bot_plays_earns_nothing():
    evening = Evening(3).start()
    for guest in evening.guests:
        guest.send(requests.SetAway(True))
    evening.finish()
    for guest in evening.guests:
        assert result_of(guest) == ("none", "no-own-round")
        assert not any(guest.credit.stats.titles) and guest.credit.merit is None
        assert guest.standings == ()


def test_timing_out_after_a_bad_start_is_still_a_loss():
    evening = Evening(4, clock=5).start()
    evening.play_rounds(1)
    idler = evening.by_total()[-1]
    evening.finish(idle=[idler])
    assert (idler.verdict.outcome, idler.verdict.own_rounds) == ("loss", (0,))


def test_one_own_round_after_a_bot_played_the_rest_is_neither():
    evening = Evening(3).start()
    bo = evening.guests[1]
    bo.send(requests.SetAway(True))
    evening.play_rounds(4)
    bo.send(requests.SetAway(False))
    evening.finish()
    assert result_of(bo) == ("none", "few-own-rounds") and sum(bo.credit.stats.titles) == 1


def test_automatic_passing_and_exchange_are_the_players_own():
    evening = Evening(3).start()
    for guest in evening.guests:
        evening.react(commands.Automated(guest.member, requests.Automate(True, True)))
    evening.play_rounds(1)
    evening.deal()
    president = evening.by_total()[0].view.me
    evening.wait(pacing.AUTOMATIC_EXCHANGE)
    assert evening.room.games[0].notes.ownership.made == {president: 1}


@pytest.mark.parametrize("returns", [False, True])
def test_leaving_while_leading_is_neither_unless_you_come_back(returns):
    evening = Evening(4).start()
    evening.play_rounds(1)
    leader = evening.by_total()[0]
    leader.send(requests.Leave())
    assert "neither a win nor a loss" in leader.heard[-1].message
    if returns:
        leader.join()
    evening.finish()
    assert (result_of(leader) == ("none", "left-leading")) != returns


def test_coming_for_under_half_is_neither_but_sitting_out_dodges_nothing():
    evening = Evening(4).start()
    evening.play_rounds(1)
    dodger = evening.by_total()[-1]
    dodger.send(requests.WantSeat(False))
    evening.play_rounds(3)
    late = evening.new_guest().join()
    evening.finish()
    assert result_of(late) == ("none", "few-rounds") and late.verdict in late.table.verdicts
    assert (dodger.verdict.outcome, dodger.verdict.own_rounds) == ("loss", (0,))


def test_a_whole_winning_streak_is_a_win_however_late_you_came():
    for evening in evenings(rules={"rounds": 30, "winning_streak": 2}):
        evening.play_until(lambda: len(evening.match.results) >= 3 or evening.match.ending)  # noqa: B023
        late = evening.new_guest().join()
        evening.finish()
        if late.view.ending.winners == (late.view.me,) and len(late.view.results) == 5:
            break
    assert result_of(late) == ("win", None) and late.credit.stats.longest_reign == 2


@pytest.mark.parametrize("how", ["ended", "restarted", "left", "deserted"])
@pytest.mark.parametrize(
    ("rules", "rounds", "counts"),
    [
        ({}, 2, False),
        ({}, 3, True),
        ({"preset": "classic"}, 2, False),
        ({"preset": "classic"}, 3, True),
        ({"rounds": 4}, 2, True),
    ],
)
def test_a_shared_match_given_up_counts_as_it_stands_after_half(how, rules, rounds, counts):
    evening = Evening(3, rules).start()
    evening.play_rounds(rounds)
    winners = evening.match.standing().winners
    if how in ("ended", "restarted"):
        evening.host.send(requests.EndAfterRound() if how == "ended" else requests.Restart())
    else:
        for guest in evening.guests:
            guest.send(requests.Leave()) if how == "left" else guest.drop()
        evening.wait(pacing.DESERTED_ROOM_KEPT + 1)
        evening.room.closed or evening.react(commands.Tidied())
    (settlement,) = evening.finished
    assert settlement.summary.winners == (winners if counts else ())
    for player, guest in enumerate(evening.guests):
        if counts:
            assert (guest.verdict.outcome == "win") == (player in winners)
        else:
            assert result_of(guest) == ("none", "too-short") and not any(guest.credit.stats.titles)


@pytest.mark.parametrize("how", [requests.Leave(), requests.Restart()])
def test_abandoning_a_solo_match_is_a_loss_and_ends_the_streak(rig, how):
    ann = rig.connect()

    def info():
        return ann.ask(requests.GetProfile(), replies.Profile).info

    def play(rounds):
        ann.send(requests.Open(Settings({"rounds": rounds}, pace=0, level="random", solo=True)))
        ann.send(requests.Start())
        rig.play_until(lambda: ann.view.results)

    while not info().stats.win_streak:
        play(1)
        ann.send(requests.Leave())
    before = info()
    play(5)
    ann.send(how)
    after = info()
    assert (after.stats.lost, after.stats.win_streak) == (before.stats.lost + 1, 0)
    assert after.rating < before.rating


def test_where_attendance_differs_ratings_follow_the_share_beaten():
    evening = Evening(3, {"rounds": 4}).start()
    evening.new_guest().join()
    evening.finish()
    for guest in evening.guests:
        finishes = [it.finish for it in guest.view.results if guest.view.me in it.finish]
        shares = [it[::-1].index(guest.view.me) / (len(it) - 1) for it in finishes]
        assert guest.credit.merit == pytest.approx((sum(shares) / len(shares),))


def test_history_and_the_review_have_each_persons_own_rounds(rig):
    ann, *_ = rig.begin(rules={"rounds": 3})
    # She passes whenever she may, for the coach to find fault with.
    rig.play_until(lambda: ann.view.results, choose=lambda it: it is ann and ann.view.legal[-1])
    ann.send(requests.SetAway(True))
    rig.finish(ann)
    (summary,) = ann.ask(requests.GetHistory(), replies.History).matches
    assert summary.verdict.own_rounds == (0,) and summary.verdict in ann.table.verdicts
    review = ann.ask(requests.GetReview(summary.id, summary.you), replies.Review)
    assert {it.round for it in review.lessons} == {0}


@pytest.mark.parametrize("solo", [True, False])
def test_sending_off_the_leading_bots_wins_nothing(solo):
    for evening in (Evening(1, seed=it, seats=4, solo=solo).start(fill=True) for it in range(100)):
        ann = evening.host
        for _ in range(4):
            ann.send(requests.Ready())
            evening.play_rounds(1)
        if ann.view.scores[0] + 3 < max(ann.view.scores):
            break
    for bot in ann.table.seats[1:]:
        ann.send(requests.Remove(bot.id))
    ann.send(requests.Ready())
    evening.finish()
    assert ann.verdict.outcome == "loss"


def test_a_host_who_benches_themself_dodges_no_loss():
    evening = Evening(4, {"rounds": 6}).start()
    evening.play_rounds(2)
    evening.host.send(requests.Seat(evening.host.id, seated=False))
    evening.finish()
    assert evening.host.verdict.outcome == "loss"


def test_one_who_left_while_leading_can_come_back_to_watch():
    evening = Evening(4).start()
    evening.play_rounds(1)
    leader = evening.by_total()[0]
    leader.send(requests.Leave())
    leader.join(watches=True)
    evening.finish()
    assert result_of(leader) == ("none", "left-leading")


def test_a_scum_who_gives_way_and_goes_home_has_not_stayed_to_the_end():
    evening = Evening(4, seats=3).start()
    evening.play_rounds(1)
    scum = evening.by_total()[-1]
    scum.drop()
    evening.finish()
    assert result_of(scum) == ("loss", None)
