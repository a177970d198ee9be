"""People who come and go, the host's controls, and more people than seats."""

import pytest
from msgspec import structs

from president import LastRound
from president.protocol import replies, requests
from president.server.tables import commands, ladder, pacing
from tests.server.evening import NAMES, Evening


class TestComingAndGoing:
    def test_a_latecomer_is_dealt_in_next_with_no_points_after_a_snapshot(self):
        evening = Evening(4).start()
        late = evening.new_guest().join()
        assert (late.mirror.me.place, late.view.hand) == ("seated", ())
        assert "Ed is dealt in from the next round." in late.notices
        evening.play_rounds(1)
        late.heard.clear()
        evening.deal()
        kinds = [type(it) for it in late.heard]
        assert kinds.index(replies.Snapshot) < kinds.index(replies.Update)
        assert late.view.hand and late.view.scores[late.view.me] == 0
        assert not any(hasattr(it, "giver") for it in late.view.exchange)

    def test_a_bot_finishes_a_leavers_round_only_and_the_points_wait(self):
        evening = Evening(4).start()
        evening.play_rounds(1)
        evening.deal()
        leaver = next(it for it in evening.by_total() if it is not evening.host)
        leaver.send(requests.Leave())
        assert [it.place for it in evening.host.table.seats if it.name == leaver.name] == ["gone"]
        evening.deal()
        points = evening.match.results[-1].totals[NAMES.index(leaver.name)]
        assert len(evening.dealt_in()) == 3 and leaver.name not in evening.dealt_in()
        leaver.join()
        evening.deal()
        assert evening.dealt_in() == NAMES[:4] and leaver.view.scores[leaver.view.me] == points > 0

    def test_one_who_leaves_and_returns_within_the_round_has_the_hand_back(self):
        evening = Evening(3).start()
        bo = evening.guests[1]
        hand = bo.view.hand
        bo.send(requests.Leave())
        assert bo.join().view.hand == hand and bo.mirror.me.place == "seated"

    def test_a_filler_has_its_own_row_and_goes_when_it_is_not_needed(self):
        evening = Evening(3).start()
        bo = evening.guests[1]
        for wanted, dealt_in in [(False, "Ann Cy Baron"), (True, "Ann Bo Cy")] * 2:
            bo.send(requests.WantSeat(wanted))
            evening.deal()
            assert evening.dealt_in() == dealt_in.split()
        assert evening.match.players == ("Ann", "Bo", "Cy", "Baron")

    def test_the_hosts_bot_gives_way_only_to_one_who_would_wait_and_then_returns(self):
        evening = Evening(2, seats=4)
        evening.host.send(requests.AddBot("random"))
        evening.start()
        for expected in "Ann Bo Baron Cy", "Ann Bo Cy Di":
            late = evening.new_guest().join()
            evening.deal()
            assert evening.dealt_in() == expected.split()
        late.send(requests.Leave())
        evening.deal()
        assert "Baron" in evening.dealt_in()

    def test_stepping_away_has_the_bot_play_at_once(self):
        evening = Evening(3, clock=0).start()
        (leader,) = [it for it in evening.here if it.decision]
        leader.send(requests.Leave(keep_seat=True))
        evening.wait(0.1)
        assert evening.match.round.trick and leader.join().mirror.me.away == ""

    @pytest.mark.parametrize("watched_first", [True, False])
    def test_a_watchers_choice_outlasts_a_reload(self, watched_first):
        evening = Evening(3, seats=3).start()
        guest = evening.new_guest().join(watches=watched_first)
        guest.send(requests.WantSeat(watched_first))
        guest.drop()
        me = guest.join(watches=watched_first).mirror.me
        assert (me.place, me.queue) == (("queued", 1) if watched_first else ("watching", 0))

    def test_a_latecomers_ready_is_not_remembered(self):
        evening = Evening(3).start()
        evening.play_rounds(1)
        late = evening.new_guest().join()
        late.send(requests.Ready())
        evening.play_rounds(1)
        assert late.id in late.table.awaited

    def test_programs_neither_wait_for_a_passer_by_nor_keep_a_forgotten_table(self):
        evening = Evening(0, seats=3)
        evening.room.opened_by_program = True
        programs = [evening.new_guest(kind="program").join() for _ in range(3)]
        evening.start().new_guest().join().drop()
        assert not programs[0].table.paused
        programs[0].send(requests.SetPause(True))
        for program in programs:
            program.drop()
        evening.wait(pacing.DESERTED_ROOM_KEPT + 1)
        evening.react(commands.Tidied())
        assert evening.room.closed

    @pytest.mark.parametrize("rounds", [1, 2])
    def test_calling_last_round_is_refused_if_it_would_shorten_nothing(self, rounds):
        evening = Evening(3, {"last_round_call": True, "rounds": rounds}).start()
        heard = len(evening.host.heard)
        assert evening.host.refusal(requests.Choose(0, LastRound())) == "already"
        assert len(evening.host.heard) == heard and not evening.match.log[0].actions

    def test_names_that_look_alike_are_told_apart(self):
        evening = Evening(1)
        assert evening.new_guest("A\u200cnn").join().mirror.me.name.endswith(" 2")

    def test_sixty_four_take_part_and_any_more_watch(self):
        evening = Evening(65)
        last = evening.guests[-1]
        assert (evening.guests[-2].mirror.me.queue, last.mirror.me.place) == (56, "watching")
        assert last.refusal(requests.WantSeat()) == "table-full"


class TestRematch:
    @pytest.fixture
    def evening(self):
        evening = Evening(3, {"rounds": 1}, seats=4, start_when_full=True).start()
        evening.finish()
        return evening

    def test_it_names_who_is_awaited_and_goes_on_without_one_who_is_offline(self, evening):
        ann, bo, cy = evening.guests
        cy.drop()
        ann.send(requests.Ready())
        assert ann.table.awaited == (bo.id, cy.id)
        bo.send(requests.Ready())
        assert ann.table.awaited == (cy.id,)
        evening.wait(pacing.AWAITED_FOR_REMATCH)
        assert ann.table.stage == "playing"

    def test_one_who_was_away_plays_it(self):
        evening = Evening(3, {"rounds": 1}).start()
        evening.guests[1].send(requests.SetAway(True))
        evening.finish()
        for guest in evening.guests[1], evening.guests[0], evening.guests[2]:
            guest.send(requests.Ready())
        assert evening.room.stage == "playing" and not evening.guests[1].mirror.me.away

    def test_a_newcomer_has_a_seat_and_can_be_ready(self, evening):
        di = evening.new_guest().join()
        di.send(requests.Ready())
        assert di.mirror.me in di.table.seats and di.mirror.me.ready

    @pytest.mark.parametrize("how", [requests.Leave(), requests.SetAway(True)])
    def test_programs_do_not_play_on_under_the_name_of_a_person(self, how):
        evening = Evening(0, {"rounds": 2}, seats=4, start_when_full=True)
        evening.room.opened_by_program = True
        programs = [evening.new_guest(kind="program").join() for _ in range(3)]
        evening.new_guest().join().send(how)
        evening.finish()
        for program in programs:
            program.send(requests.Ready())
        evening.wait(600)
        assert (evening.room.stage, evening.room.matches_begun) == ("over", 1)


class TestTheHost:
    def test_the_role_moves_once_and_is_announced(self):
        evening = Evening(4)
        ann, bo, *_ = evening.guests
        ann.send(requests.Leave())
        evening.new_guest().join()
        ann.join()
        evening.start(shuffle=True)
        assert bo.mirror.is_host
        assert [it for it in bo.notices if "host" in it] == ["Bo is now the host."]

    def test_a_deputy_can_harm_nobody_until_the_host_has_stayed_away(self):
        evening = Evening(3).start()
        ann, bo, cy = evening.guests
        ann.drop()
        assert (bo.table.host, bo.table.deputy) == (ann.id, bo.id)
        for request in (
            requests.Remove(ann.id),
            requests.MakeHost(bo.id),
            requests.Seat(ann.id, False),
            requests.HandSeat(ann.id, cy.id),
            requests.Restart(),
        ):
            assert bo.refusal(request) == "not-host"
        bo.send(requests.SetPause(True))
        evening.wait(pacing.HOST_KEPT)
        assert bo.mirror.is_host and bo.notices[-1] == "Bo is now the host."

    def test_an_offline_guest_cannot_be_made_host(self):
        ann, bo, _ = Evening(3).guests
        bo.drop()
        assert ann.refusal(requests.MakeHost(bo.id)) == "offline"

    def test_a_deputy_cannot_go_on_from_the_podium(self):
        evening = Evening(3, {"rounds": 1}).start()
        evening.host.send(requests.EndNight())
        evening.finish()
        evening.host.drop()
        assert evening.guests[1].refusal(requests.Start()) == "not-host"

    def test_benching_frees_a_seat_for_whoever_the_host_calls(self):
        evening = Evening(5, seats=3).start()
        ann, bo, _, _, ed = evening.guests
        ann.send(requests.Seat(ed.id))
        ann.send(requests.Seat(bo.id, seated=False))
        assert (ed.mirror.me.place, bo.refusal(requests.WantSeat())) == ("seated", "benched")
        evening.deal()
        assert "Bo" not in evening.dealt_in() and 1 in evening.match.log[-1].benched

    def test_new_rules_wait_for_the_next_match_and_a_restart_brings_them(self):
        evening = Evening(3).start()
        ann = evening.host
        ann.send(requests.Configure(structs.replace(ann.table.settings, rules={"tax": 0}), True))
        ann.send(requests.Configure(structs.replace(ann.table.settings, pace=1)))
        evening.restart_server()
        assert (ann.join().view.rules.tax, ann.table.next_settings.rules["tax"]) == (2, 0)
        ann.send(requests.Restart())
        assert (ann.view.rules.tax, ann.table.settings.pace, ann.mirror.match_number) == (0, 1, 2)

    @pytest.mark.parametrize("between_rounds", [False, True])
    def test_the_match_ends_after_this_round(self, between_rounds):
        evening = Evening(3).start()
        evening.play_rounds(between_rounds)
        evening.host.send(requests.EndAfterRound())
        evening.finish()
        assert len(evening.host.view.results) == 1

    def test_the_presidents_line_lasts_for_the_next_round(self):
        evening = Evening(3, {"presidents_rule": True}).start()
        evening.play_rounds(1)
        president, _, scum = evening.by_total()
        assert scum.refusal(requests.Proclaim("No tax")) == "not-president"
        president.send(requests.Proclaim(" Bow \x1bfirst "))
        evening.deal()
        assert (scum.table.decree.text, scum.table.decree.round) == ("Bow \ufffdfirst", 2)
        evening.play_rounds(1)
        assert scum.table.decree is None


class TestMorePeopleThanSeats:
    @pytest.mark.parametrize(
        ("people", "preset", "offered"),
        [
            (8, "standard", False),
            (9, "standard", True),
            (10, "daifugo", True),
            (11, "standard", False),
            (9, "tycoon", False),
        ],
    )
    def test_the_second_deck_is_offered_when_it_would_seat_everyone(self, people, preset, offered):
        evening = Evening(people, {"preset": preset})
        assert evening.host.table.offers_deck == offered
        assert evening.host.refusal(requests.AddDeck()) == (None if offered else "no-deck")
        if offered:
            assert len(evening.start().dealt_in()) == people

    def test_the_scum_gives_way_to_whoever_has_waited_longest(self):
        evening = Evening(5, {"rounds": 9}, seats=3).start()
        waiting = ["Di", "Ed"]
        for _ in range(6):
            before = set(evening.dealt_in())
            evening.deal()
            scum = evening.match.players[evening.match.results[-1].finish[-1]]
            assert set(evening.dealt_in()) == before - {scum} | {waiting.pop(0)}
            waiting.append(scum)

    @pytest.mark.parametrize(
        ("people", "sizes"), [(8, [8]), (9, [5, 4]), (17, [6, 6, 5]), (64, [8] * 8)]
    )
    def test_a_ladder_has_the_fewest_tables_within_one_of_each_other(self, people, sizes):
        assert ladder.table_sizes(people, 8) == sizes

    def test_a_ladders_tables_have_fillers_up_to_the_minimum(self):
        evening = Evening(5, {"preset": "tycoon"}, crowd="ladder").start()
        tables = [it.players for it in evening.host.table.rungs]
        assert [it.round for it in evening.host.table.rungs] == [1, 1]
        assert not evening.host.table.awaited
        assert tables == [("Ann", "Bo", "Cy", "Baron"), ("Di", "Ed", "Duchess", "Earl")]

    def test_neighbours_swap_the_best_for_the_worst_and_nobody_types_a_code(self):
        evening = Evening(11, {"rounds": 1}, seats=4, crowd="ladder")
        assert evening.host.table.ladder == (4, 4, 3)
        evening.start().finish()
        top, middle, low = (
            [it.match.players[p] for p in it.match.results[0].finish] for it in evening.room.games
        )
        for guest in evening.guests:
            guest.send(requests.Ready())
        assert [set(evening.dealt_in(rung)) for rung in range(3)] == [
            {*top[:-1], middle[0]},
            {top[-1], *middle[1:-1], low[0]},
            {middle[-1], *low[1:]},
        ]
        mover = evening.guests[NAMES.index(low[0])]
        assert mover.table.rung == 1 and mover.view.players[mover.view.me] == low[0]
        assert f"{low[0]} moves up to table 2." in mover.notices

    def test_a_table_that_finishes_early_sees_who_is_awaited_and_can_watch(self):
        evening = Evening(6, {"rounds": 1}, seats=3, crowd="ladder", clock=0).start()
        ann, *_, flo = evening.guests
        assert ann.refusal(requests.WatchTable(1)) == "in-play"
        evening.play_until(lambda: ann.view.ending, idle=evening.guests[3:])
        assert ann.table.awaited == (4, 5, 6) and ann.table.stage == "over"
        ann.send(requests.WatchTable(1))
        assert (ann.view.players, ann.view.me, ann.view.hand) == (flo.view.players, None, ())

    def test_last_round_is_called_for_every_table(self):
        evening = Evening(6, {"preset": "classic"}, seats=3, crowd="ladder").start()
        evening.host.send(requests.Choose(0, LastRound()))
        evening.restart_server()
        for guest in evening.guests:
            guest.join()
        evening.finish()
        assert [it.summary.rounds for it in evening.finished] == [2, 2]
        assert {it.verdict.outcome for it in evening.guests} == {"win", "loss"}

    def test_standings_span_matches_and_tables_outlast_a_restart_and_end_on_a_podium(self):
        evening = Evening(7, {"rounds": 2}, seats=4, crowd="ladder")
        expected = dict.fromkeys(NAMES[:7], 0)
        for _ in range(2):
            evening.start().finish()
            for match in (it.match for it in evening.room.games):
                for finish in (it.finish for it in match.results):
                    for beaten, player in enumerate(reversed(finish)):
                        expected[match.players[player]] += beaten / (len(finish) - 1)
        evening.host.send(requests.EndNight())
        evening.restart_server()
        evening.wait(3600)
        evening.react(commands.Tidied())
        ann = evening.guests[0].join()
        assert {it.name: it.score for it in ann.standings} == pytest.approx(expected, abs=1e-5)
        ann.send(requests.Ready())
        evening.wait(60)
        assert (ann.table.night, ann.standings[0].rank) == ("podium", 1)
        assert evening.start(afresh=True).host.standings == ()


class TestTheBigScreen:
    def test_it_follows_every_table_and_can_do_nothing(self):
        evening = Evening(6, seats=3, crowd="ladder").start()
        screen = evening.new_guest("Screen", "screen").join(watches=True)
        assert isinstance(screen.heard[-1], replies.Knocked) and screen.view is None
        (knocking,) = [it for it in evening.host.table.watchers if it.place == "knocking"]
        evening.host.send(requests.Admit(knocking.id))
        shown, rung = {}, None
        for message in screen.heard:
            rung = message.rung if isinstance(message, replies.Focus) else rung
            if isinstance(message, replies.Snapshot):
                shown[rung] = message.view
        assert shown == {rung: it.match.view(None) for rung, it in enumerate(evening.room.games)}
        for request in requests.Say("hi"), requests.WantSeat(), requests.Start():
            assert screen.refusal(request) == "not-seated"

    @pytest.mark.parametrize("guard", [{}, {"locked": True}, {"password": "hush"}])
    def test_a_guarded_table_asks_the_host_once(self, rig, guard):
        (host,) = rig.gather(1, **guard)
        screen, show = rig.connect("Screen"), requests.ShowOnScreen(host.mirror.code)
        assert isinstance(screen.send(show)[0], replies.Knocked if guard else replies.Joined)
        if guard:
            host.send(requests.Admit(host.table.watchers[0].id))
        screen.drop()
        assert rig.connect("Screen", screen.secret).ask(show, replies.Joined)
