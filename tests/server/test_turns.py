"""Clocks, stale actions and pacing."""

import pytest
from twisted.internet.defer import Deferred

from president import PASS, PRESETS, LastRound, Move
from president.engine import events as ev
from president.protocol import replies, requests
from president.server.runtime.outbox import FLAT_OUT_SECONDS, SHARING_SECONDS
from president.server.tables import pacing
from tests.server.rig import on_turn


def seconds_left(client, player):
    return client.mirror.time_left(player, client.rig.clock.seconds())


def reach_last_pass(rig, players):
    """Returns the player whose pass will end the trick."""
    on_turn(players).act()
    on_turn(players).act(PASS)
    return on_turn(players)


def test_a_doubled_pass_is_stale_and_does_not_answer_the_next_turn(rig):
    players = rig.begin()
    last = reach_last_pass(rig, players)
    passing = last.request_for(PASS)
    errors = [it.code for it in last.send(passing, passing) if isinstance(it, replies.Error)]
    assert errors == ["stale"]
    assert isinstance(last.view.history[-1], ev.Cleared)


def test_a_late_or_doubled_play_is_never_a_misplay(rig):
    players = rig.begin(rules={"misplay": "pass"})
    on_turn(players).act()
    follower = on_turn(players)
    late = follower.request_for(Move(follower.view.hand[:1]))
    follower.act(PASS)
    assert follower.refusal(late) == "stale"
    assert not any(isinstance(event, ev.Misplayed) for event in follower.view.history)


def test_a_misplay_out_of_turn_leaves_the_turns_clock_and_answer_alone(rig):
    players = rig.begin(rules={"misplay": "pass"})
    leader = on_turn(players)
    leader.act()
    follower = on_turn(players)
    answer = follower.request_for(PASS)
    rig.wait(20)
    leader.act(Move(leader.view.hand[:1]))
    assert isinstance(follower.view.history[-1], ev.Misplayed)
    assert seconds_left(leader, follower.view.me).seconds == pytest.approx(10, abs=0.1)
    follower.send(answer)
    assert follower.view.me in follower.view.passed


def test_an_illegal_play_is_explained_and_the_turn_stays(rig):
    leader = on_turn(rig.begin())
    error = leader.ask(leader.request_for(PASS), replies.Error)
    assert (error.kind, error.code, error.about) == ("illegal", "must-lead", "play")
    leader.act()
    assert leader.view.pile


def test_the_lead_after_a_late_clear_has_a_full_clock(rig):
    players = rig.begin()
    last = reach_last_pass(rig, players)
    rig.wait(29)
    last.act(PASS)
    leader = on_turn(players)
    rig.wait(29.5)
    assert leader.decision and seconds_left(last, leader.view.me).seconds < 1
    rig.wait(1)
    assert len(leader.view.pile.cards) == 1


def test_an_exchange_that_ends_early_has_no_deadline_later(rig):
    players = rig.begin()
    rig.play_until(lambda: players[0].view.round == 2)
    rig.wait(20)
    rig.play_until(lambda: players[0].view.phase == "play")
    seq = players[0].mirror.seq
    rig.wait(29)
    assert players[0].mirror.seq == seq


def test_two_exchanges_are_open_at_once_and_neither_answer_makes_the_other_stale(rig):
    players = rig.begin(4)
    rig.play_until(lambda: players[0].view.round == 2)
    answers = [(it, it.request_for(it.view.timeout_action())) for it in players if it.decision]
    assert len(answers) == 2
    for client, answer in answers:
        client.send(answer)
    assert players[0].view.phase == "play"


def test_ready_in_mid_round_is_not_remembered(rig):
    players = rig.begin()
    for client in players:
        client.send(requests.Ready())
    rig.play_until(lambda: players[0].view.phase == "between")
    players[0].send(requests.Ready())
    assert players[0].view.round == 1
    for client in players[1:]:
        client.send(requests.Ready())
    assert players[0].view.round == 2


def test_with_no_clock_the_table_waits(rig):
    players = rig.begin(clock=0)
    rig.wait(600)
    assert players[0].view.pile is None and on_turn(players)


def test_with_no_clock_a_drop_late_in_a_turn_still_gets_its_minute(rig):
    players = rig.begin(clock=0)
    leader = on_turn(players)
    rig.wait(70)
    leader.drop()
    rig.wait(55)
    assert leader.come_back().view.pile is None


def test_when_everyone_goes_silent_as_a_clock_runs_out_no_card_is_played(rig):
    players = rig.begin()
    rig.wait(28)
    for client in players:
        client.answers_pings = False
    rig.wait(60)
    assert players[0].come_back().view.pile is None


def test_a_connected_bot_that_timed_out_is_asked_again_next_round(rig):
    *others, slow = rig.begin(2, 1)
    rig.play_until(lambda: slow.mirror.me.away, others)
    rig.play_until(lambda: slow.view.round == 2 and slow.decision, others)


def test_an_expert_thinks_once_about_a_decision_whatever_happens_meanwhile(rig):
    thoughts = []
    rig.server.workers.play.run = lambda asker, work, is_wanted: thoughts.append(work) or Deferred()
    (person,) = rig.begin(1, level="expert")
    rig.play_until(lambda: thoughts)
    for _ in range(5):
        person.send(requests.Automate())
    assert len(thoughts) == 1


def test_going_away_in_a_pause_withdraws_the_ask(rig):
    players = rig.begin()
    leader = on_turn(players)
    players[0].send(requests.SetPause(True))
    leader.send(requests.SetAway(True))
    assert not leader.decision


def test_the_bank_is_spent_only_once_the_clock_is_out(rig):
    players = rig.begin(clock=10, bank=20)
    leader = on_turn(players)
    rig.wait(25)
    assert seconds_left(players[0], leader.view.me) == pytest.approx((0, 5), abs=0.1)
    leader.act()
    rig.play_until(lambda: leader.decision)
    assert seconds_left(players[1], leader.view.me) == pytest.approx((10, 5), abs=0.1)
    rig.wait(15.3)
    assert not leader.decision


def test_one_who_keeps_timing_out_is_away_until_taking_the_seat_back(rig):
    idler, *others = rig.begin()
    rig.play_until(lambda: idler.mirror.me.away, others)
    assert idler.mirror.me.away == "idle" and rig.clock.seconds() < 65
    rig.play_until(lambda: idler.view.round == 2, others)
    assert rig.clock.seconds() < 120
    idler.send(requests.SetAway(False))
    rig.play_until(lambda: idler.decision, others)


def test_handing_the_seat_back_and_forth_gains_no_time(rig):
    leader = on_turn(rig.begin())
    rig.wait(0.5)
    leader.send(requests.SetAway(True))
    assert not leader.decision
    leader.send(requests.SetAway(False))
    assert leader.decision
    rig.wait(29.8)
    assert leader.view.pile


def test_the_host_pauses_and_clocks_start_afresh(rig):
    players = rig.begin()
    leader = on_turn(players)
    rig.wait(25)
    assert players[1].refusal(requests.SetPause(True)) == "not-host"
    players[0].send(requests.SetPause(True))
    assert leader.refusal(leader.request_for(leader.view.legal[0])) == "paused"
    rig.wait(300)
    players[0].send(requests.SetPause(False))
    rig.wait(29)
    assert leader.view.pile is None


@pytest.mark.parametrize("bots", [0, 3], ids=["the server's", "connected"])
def test_bots_are_paced_for_a_person(rig, bots):
    person, *others = rig.begin(1, bots, seats=4, fill=True, level="casual")
    rig.play_until(lambda: person.decision)
    person.act()
    seq = person.mirror.seq
    rig.wait(0.7)
    assert person.mirror.seq == seq and not any(it.decision for it in others)
    rig.wait(0.2)
    assert person.mirror.seq > seq or any(it.decision for it in others)


def test_bots_that_nobody_watches_play_at_full_speed_and_slow_down_for_a_watcher(rig):
    bots = rig.gather(0, 3, seats=3, start_when_full=True)
    for _ in range(20):
        on_turn(bots).act()
    rig.connect("Eve").send(requests.Join(bots[0].mirror.code, watch=True))
    on_turn(bots).act()
    assert not any(bot.decision for bot in bots)


def test_bots_alone_call_the_last_round_in_round_four(rig):
    bots = rig.gather(0, 3, {"preset": "classic"}, seats=3, start_when_full=True)
    rig.finish(bots[0])
    assert bots[0].view.round == 5


def test_anyone_calls_the_last_round_without_losing_their_turn(rig):
    players = rig.begin(rules={"preset": "classic"})
    leader = on_turn(players)
    leader.act(LastRound())
    leader.act(LastRound())
    assert leader.decision and players[0].view.last_round == 2


@pytest.mark.parametrize("preset", PRESETS)
def test_the_servers_bots_of_every_level_finish_every_preset(rig, preset):
    (person,) = rig.gather(1, rules={"preset": preset, "rounds": 2}, pace=0)
    person.send(*map(requests.AddBot, ["random", "sharp", "expert"]), requests.Start())
    rig.finish(person)
    assert not [it for it in person.heard if isinstance(it, replies.Error)]


class TestJumpingIn:
    def reach_a_chance(self, rig, racers=1, **gathering):
        clients = rig.begin(rules={"jump_in": True, "decks": 2, "rounds": 50}, **gathering)

        def jumpers():
            return [it for it in clients if it.decision and it.decision.kind == "jump-in"]

        rig.play_until(lambda: len(jumpers()) >= racers)
        return clients, jumpers()

    def test_the_servers_order_decides_a_race_and_the_loser_pays_nothing(self, rig):
        _, (winner, loser, *_) = self.reach_a_chance(rig, racers=2, people=4)
        late, hand = loser.request_for(loser.view.legal[0]), loser.view.hand
        winner.act(winner.view.legal[0])
        assert loser.refusal(late) == "stale"
        assert (loser.view.hand, loser.view.turn) == (hand, winner.view.me)

    def test_a_jump_stands_though_a_pass_crossed_it(self, rig):
        clients, (jumper, *_) = self.reach_a_chance(rig, people=4)
        jump = jumper.request_for(Move(jumper.view.legal[0].cards))
        on_turn(clients).act(PASS)
        jumper.send(jump)
        assert jumper.view.turn == jumper.view.me and jumper.view.pile is None

    def test_a_jump_that_names_a_state_before_the_chance_is_stale(self, rig):
        _, (jumper, *_) = self.reach_a_chance(rig, people=4)
        early = requests.Play(jumper.mirror.asked_seq - 1, jumper.view.legal[0])
        assert jumper.refusal(early) == "stale"

    def test_declining_over_and_over_is_rationed(self, rig):
        _, (jumper, *_) = self.reach_a_chance(rig, people=4)
        jumper.send(*[jumper.request_for(PASS)] * 300)
        assert jumper.heard[-1].code == "too-fast"

    def test_nobody_else_learns_of_a_chance_or_of_its_being_let_go(self, rig):
        clients, (jumper, *_) = self.reach_a_chance(rig, people=4)
        other = on_turn(clients)
        assert isinstance(other.heard[-2], replies.Update)
        heard = len(other.heard)
        assert jumper.act(PASS) == [] and len(other.heard) == heard

    @pytest.mark.parametrize("solo", [False, True])
    def test_bots_leave_people_a_fair_moment(self, rig, solo):
        _, (person,) = self.reach_a_chance(rig, people=1, seats=4, fill=True, pace=0, solo=solo)
        seq = person.mirror.seq
        rig.wait(pacing.FAIR_MOMENT - 0.6)
        assert person.mirror.seq == seq


class TestAutomation:
    def test_an_automatic_pass_takes_as_long_as_that_players_own(self, rig):
        player, *others = rig.begin(rules={"rounds": 50})
        player.send(requests.Automate(passing=True))

        def reach(forced):
            while True:
                rig.play_until(lambda: player.decision, others)
                if PASS in player.view.legal and (len(player.view.legal) == 1) == forced:
                    return
                player.act(
                    player.view.timeout_action() if not player.view.legal else player.view.legal[0]
                )

        reach(forced=False)
        rig.wait(10)
        player.act(PASS)
        reach(forced=True)
        rig.wait(8)
        assert player.decision
        rig.wait(4)
        assert not player.decision and not player.mirror.me.away

    def test_an_automatic_exchange_gives_the_lowest_cards(self, rig):
        players = rig.begin()
        for client in players:
            client.send(requests.Automate(exchange=True))
        rig.play_until(lambda: players[0].view.round == 2)
        (president,) = [it for it in players if it.decision]
        kept = president.view.hand[2:]
        rig.wait(2)
        assert (president.view.phase, president.view.hand) == ("play", kept)


def test_a_bot_hears_its_own_move_and_its_question_at_once_and_the_rest_soon(rig):
    bots = rig.gather(0, 4, seats=4, start_when_full=True)
    rig.server.outbox.sharing_seconds = SHARING_SECONDS
    rig.wait(0.05)
    mover = on_turn(bots)
    mover.act()
    assert {it for it in bots if it.view.pile} == {mover, on_turn(bots)}
    rig.wait(SHARING_SECONDS)
    assert all(it.view.pile for it in bots)


def test_a_quick_bot_is_answered_at_once_unless_its_whole_table_is_quick(rig):
    bots = rig.gather(0, 3, seats=3, start_when_full=True)
    rig.server.outbox.sharing_seconds = SHARING_SECONDS

    def is_answered(mover):
        before = mover.mirror.seq
        mover.act()
        return mover.mirror.seq > before

    assert all(is_answered(on_turn(bots)) for _ in bots)
    quick = on_turn(bots)
    unanswered = quick.mirror.seq
    assert not is_answered(quick)
    rig.wait(2 * FLAT_OUT_SECONDS)
    assert is_answered(max(bots, key=lambda it: it.mirror.seq))
    assert quick.mirror.seq == unanswered + 2
