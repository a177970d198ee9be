"""Seats, hosts, watchers, and people who drop or leave."""

import json

import pytest
from msgspec import structs

from president.engine import events as ev
from president.protocol import replies, requests
from president.protocol.models import Settings
from president.server.tables.descriptions import table_info
from tests.server.rig import on_turn


def names(client):
    return [seat.name for seat in client.table.seats]


def test_connecting_and_closing_with_no_hello_leaves_nothing(rig):
    rig.dial().drop()
    assert not rig.server.sessions and rig.timers == 0


def test_the_lobby_lists_tables_and_a_code_works_as_typed(rig):
    (host,) = rig.gather(1, rules={"preset": "parlor"}, seats=5)
    guest = rig.connect("Bo")
    (listed,) = guest.ask(requests.ListTables(), replies.Lobby).tables
    assert (listed.host, listed.rules_name, listed.seated, listed.free) == ("Ann", "parlor", 1, 4)
    assert guest.refusal(requests.Join("ZZZZZ")) == "no-such-table"
    guest.send(requests.Join(f" {listed.code.lower()}\n"))
    assert names(host) == ["Ann", "Bo"]


def test_a_quick_join_to_watch_finds_a_full_table_and_opens_none(rig):
    eve = rig.connect("Eve")
    assert eve.refusal(requests.Join(watch=True)) == "no-such-table"
    ann, *_ = rig.begin(3, seats=3)
    eve.send(requests.Join(watch=True))
    assert eve.mirror.code == ann.mirror.code and eve.view.me is None


def test_quick_join_opens_a_table_and_then_finds_it(rig):
    rig.gather(1, password="hush")
    first, second = rig.connect("Bo"), rig.connect("Cy")
    first.send(requests.Join())
    second.send(requests.Join())
    assert names(first) == ["Bo", "Cy"]


@pytest.mark.parametrize(("fill", "players"), [(False, 3), (True, 6)])
def test_bots_make_up_the_fewest_players_or_fill_the_table(rig, fill, players):
    assert len(rig.begin(2, seats=6, fill=fill)[0].view.players) == players


def test_a_person_takes_a_bots_place_in_a_full_waiting_room(rig):
    (host,) = rig.gather(1, seats=3)
    host.send(requests.AddBot("casual"), requests.AddBot("random"))
    assert rig.connect("Bot", bot=True).refusal(requests.Join(host.mirror.code)) == "table-full"
    rig.connect("Bo").send(requests.Join(host.mirror.code))
    assert names(host) == ["Ann", "Baron", "Bo"]


@pytest.mark.parametrize("clock", [30, 0])
def test_one_player_drops_for_good_and_the_others_finish(rig, clock):
    players = rig.begin(clock=clock)
    gone = on_turn(players)
    stayer = next(it for it in players if it is not gone)
    gone.drop()
    rig.wait(29)
    assert stayer.view.pile is None
    rig.finish(stayer)
    assert stayer.table.seats[gone.view.me].away == "dropped"


def test_the_president_quits_in_the_exchange_and_the_lowest_cards_go_back(rig):
    players = rig.begin()
    rig.play_until(lambda: players[0].view.round == 2)
    (president,) = [it for it in players if it.decision]
    scum, lowest = players[president.view.results[0].finish[-1]], president.view.hand[:2]
    president.send(requests.Leave())
    rig.wait(1.5)
    assert (scum.view.phase, scum.view.exchange[-1].cards) == ("play", lowest)


def test_a_wrong_secret_gets_no_seat_and_the_right_one_brings_it_back(rig):
    ann, *_ = rig.begin()
    ann.drop()
    impostor = rig.connect("Ann", secret="wrong")
    impostor.send(requests.Join(ann.mirror.code))
    assert (impostor.view.me, impostor.view.hand, impostor.mirror.seats) == (None, (), ())
    assert ann.come_back().view.hand == ann.view.hand


def test_coming_back_takes_the_seat_from_the_stand_in(rig):
    ann, bo, _ = rig.begin()
    ann.drop()
    rig.play_until(lambda: bo.table.seats[0].away)
    ann = ann.come_back()
    rig.play_until(lambda: ann.decision)


@pytest.mark.parametrize("phase", ["play", "between", "exchange", "over"])
def test_one_who_rejoins_sees_what_one_who_never_left_does(rig, phase):
    players = rig.begin(4, rules={"preset": "parlor", "rounds": 2})
    players[1].send(requests.Say("hello"))
    rig.play_until(lambda: players[0].view.results and players[0].view.phase == phase)
    rig.wait(3)
    for stayed in players:
        seen = stayed.view, list(stayed.mirror.chat), stayed.mirror.seq
        clocks = [stayed.mirror.time_left(player, 0) for player in range(4)]
        code = stayed.mirror.code
        again = rig.connect(stayed.session.name, stayed.secret)
        again.send(requests.Join(code))
        view = structs.replace(again.view, time_left=seen[0].time_left)
        assert (view, list(again.mirror.chat), again.mirror.seq) == seen
        for player, clock in enumerate(clocks):
            assert again.mirror.time_left(player, 0) == pytest.approx(clock, abs=0.05)


def test_joining_twice_is_one_seat_and_the_newest_connection_wins(rig):
    (first,) = rig.gather(1)
    first.send(requests.Join(first.mirror.code))
    second = first.come_back()
    assert names(second) == ["Ann"]
    assert first.heard[-1].reason == "replaced"
    first.drop()
    assert second.mirror.me.connected


def test_two_people_of_one_name_are_told_apart(rig):
    (host,) = rig.gather(1)
    rig.connect("ann").send(requests.Join(host.mirror.code))
    assert names(host) == ["Ann", "ann 2"]


@pytest.mark.parametrize("how", ["leaves", "drops", "hands over"])
def test_the_next_person_can_start_when_the_host_goes(rig, how):
    ann, bo = rig.gather(2)
    assert bo.refusal(requests.Start()) == "not-host"
    if how == "drops":
        ann.drop()
    else:
        ann.send(requests.Leave() if how == "leaves" else requests.MakeHost(bo.mirror.member_id))
    bo.send(requests.Start())
    assert bo.table.stage == "playing"


def test_when_every_person_leaves_the_table_and_its_timers_go(rig):
    ann, bo, bot = rig.begin(2, 1, seats=5, fill=True)
    ann.send(requests.Leave())
    bo.send(requests.Leave())
    assert bot.heard[-1].reason == "closed"
    assert not rig.server.rooms and rig.timers == 0
    rig.crash_and_restart()
    assert not rig.server.rooms


def test_when_every_person_drops_the_match_waits_with_no_card_played(rig):
    players = rig.begin(2, seats=4, fill=True)
    rig.play_until(lambda: players[0].decision)
    rig.wait(25)
    for client in players:
        client.drop()
    rig.wait(3600)
    ann = players[0].come_back()
    assert ann.view.history == players[0].view.history
    rig.wait(29)
    assert ann.decision


def test_a_deserted_match_goes_after_a_day_but_a_solo_one_stays(rig):
    rig.begin(1)[0].drop()
    (alone,) = rig.begin(1, solo=True, clock=0)
    rig.play_until(lambda: alone.decision)
    alone.act()
    alone.drop()
    for hours, left in [(23, 1), (2, 0)]:  # The solo one rests on the disk.
        rig.clock.advance(hours * 3600)
        rig.wait(40)
        assert len(rig.server.rooms) == left
    assert alone.come_back().view.hand == alone.view.hand


def test_a_solo_table_is_private_and_is_dropped_if_nothing_was_played(rig):
    (alone,) = rig.begin(1, solo=True, clock=0)
    other = rig.connect("Bo")
    assert other.ask(requests.ListTables(), replies.Lobby).tables == ()
    assert other.refusal(requests.Join(alone.mirror.code, watch=True)) == "no-such-table"
    alone.send(requests.Leave(keep_seat=True))
    assert not rig.server.rooms


def test_a_solo_deal_outlasts_a_reload_but_is_not_kept_or_offered(rig):
    (alone,) = rig.begin(1, solo=True, clock=0)
    alone.drop()
    back = alone.come_back()
    assert back.view.hand == alone.view.hand
    assert not back.mirror.seats
    back.drop()
    rig.clock.advance(15 * 60)
    rig.wait(40)
    assert not rig.server.rooms


def test_a_table_of_bots_that_have_all_dropped_plays_out_and_goes(rig):
    for bot in rig.gather(0, 3, seats=3, start_when_full=True):
        bot.drop()
    rig.wait(300)
    assert not rig.server.rooms and rig.timers == 0
    assert rig.connect().ask(requests.GetHistory(everyone=True), replies.History).matches


def test_rules_cannot_change_during_play_but_the_pace_can(rig):
    (host,) = rig.begin(1)
    settings = host.table.settings
    changed = structs.replace(settings, rules={"preset": "classic"})
    assert host.refusal(requests.Configure(changed)) == "in-play"
    host.send(requests.Configure(structs.replace(settings, pace=2)))
    assert host.table.settings.pace == 2


def test_bad_settings_are_refused_with_the_fix_and_change_nothing(rig):
    host, *_ = rig.gather(5)
    before = host.table
    for settings, words in [
        (Settings({"revolutoin": True}), "did you mean revolution"),
        (Settings(seats=9), "max_players"),
        (Settings(level="exprt", password="hush"), "did you mean expert"),
    ]:
        assert words in host.ask(requests.Configure(settings), replies.Error).message
    assert table_info(rig.server.rooms.get(before.code), 0) == before


def test_a_password_a_lock_and_a_removal_each_keep_people_out(rig):
    host, guest = rig.gather(2, password="hush")
    code, stranger = host.mirror.code, rig.connect("Eve")
    assert host.table.has_password and host.table.settings.password is None
    assert stranger.refusal(requests.Join(code, watch=True)) == "needs-password"
    assert stranger.refusal(requests.Join(code, "shush")) == "wrong-password"
    host.send(requests.Configure(structs.replace(host.table.settings, locked=True)))
    assert stranger.refusal(requests.Join(code, "hush")) == "locked"
    guest.drop()
    guest = guest.come_back()
    host.send(requests.Remove(guest.mirror.member_id))
    assert guest.refusal(requests.Join(code, "hush")) == "removed"


def test_a_watcher_who_drops_gets_back_into_a_locked_table(rig):
    (host,) = rig.gather(1)
    watcher = rig.connect("Eve")
    watcher.send(requests.Join(host.mirror.code, watch=True))
    host.send(requests.Configure(structs.replace(host.table.settings, locked=True)))
    watcher.drop()
    watcher = watcher.come_back()
    assert watcher.table
    watcher.send(requests.Leave())
    assert watcher.refusal(requests.Join(host.mirror.code, watch=True)) == "locked"


def test_a_table_that_starts_when_full_does_so_if_it_loses_its_empty_seats(rig):
    host, *_ = rig.gather(3, seats=4, start_when_full=True)
    host.send(requests.Configure(structs.replace(host.table.settings, seats=3)))
    assert host.table.stage == "playing"


def test_a_latecomer_watches_and_takes_a_bots_seat_between_rounds(rig):
    (host,) = rig.begin(1)
    late = rig.connect("Bo")
    late.send(requests.Join(host.mirror.code))
    assert late.refusal(late.request_for(ev.Move())) == "not-seated"
    rig.play_until(lambda: late.view.phase == "between")
    assert late.view.me is None
    rig.play_until(lambda: late.view.round == 2)
    assert late.view.hand and host.view.players[late.view.me] == "Bo"
    rig.finish(late)


def test_a_rematch_starts_when_all_are_ready_or_when_the_host_shuffles(rig):
    players = rig.begin(5, rules={"rounds": 1})
    rig.finish(players[0])
    for client in players:
        assert client.table.stage == "over"
        client.send(requests.Ready())
    assert [it.view.me for it in players] == [0, 1, 2, 3, 4] and not players[0].view.ending
    rig.finish(players[0])
    players[0].send(requests.Start(shuffle=True))
    assert [it.view.players[it.view.me] for it in players] == ["Ann", "Bo", "Cy", "Di", "Ed"]
    assert players[0].view.players != ("Ann", "Bo", "Cy", "Di", "Ed")


def test_hints_are_for_solo_play_and_tables_that_allow_them(rig):
    assert on_turn(rig.begin()).refusal(requests.GetHint()) == "no-hints"
    leader = on_turn(rig.begin(hints=True))
    assert leader.ask(requests.GetHint(), replies.Hint).move in leader.view.legal


@pytest.mark.parametrize("typed", ["open sesame", "Open sesame ", " OPEN  SESAME", "ｏpen sesame"])
def test_a_phones_capitals_and_stray_spaces_do_not_spoil_a_password(rig, typed):
    (host,) = rig.gather(1, password="Open Sesame ")
    assert rig.connect("Bo").ask(requests.Join(host.mirror.code, typed), replies.Joined)


@pytest.mark.parametrize("how", ["dropped", "stood in for", "paused", "replaced"])
def test_on_rejoining_the_snapshot_comes_before_any_ask(rig, how):
    players = rig.begin(pace=5)
    leader = on_turn(players)
    for client in {"paused": players, "replaced": []}.get(how, [leader]):
        client.send(requests.Leave(keep_seat=True)) if how == "stood in for" else client.drop()
    again = rig.connect("Ann", leader.secret)
    code = next(iter(rig.server.rooms)).code
    kinds = [type(it) for it in again.send(requests.Join(code))]
    assert kinds.index(replies.Snapshot) < kinds.index(replies.Ask) and again.decision


def test_the_lobby_marks_a_deserted_match_as_paused(rig):
    rig.begin(1)[0].drop()
    (listed,) = rig.connect("Bo").ask(requests.ListTables(), replies.Lobby).tables
    assert listed.paused == "empty"


def test_a_solo_round_waits_for_its_player_to_go_on(rig):
    (alone,) = rig.begin(1, solo=True, pace=0)
    while not alone.view.results:
        alone.act() if alone.decision else rig.wait(1)
    rig.wait(600)
    assert (alone.view.round, alone.table.awaited) == (1, (alone.mirror.member_id,))
    alone.send(requests.Ready())
    assert alone.view.round == 2


def test_a_practice_table_plays_on_from_a_position_and_counts_for_nothing(rig):
    record = {"rules": {"rounds": 1}, "players": ["A", "B", "C"], "dealer": 2}
    record["rounds"] = [{"hands": ["3C 2D", "5S 6H", "4C 7D"], "actions": [[0, "play", "3C"]]}]
    ann = rig.connect()
    assert ann.refusal(requests.Practise(json.dumps(record), 3)) == "no-such-position"
    ann.send(requests.Practise(json.dumps(record), 1))
    for _ in range(2):
        assert ann.table.practice and ann.decision and len(ann.view.hand) == 2
        rig.finish(ann)
        ann.send(requests.Ready())
    assert not ann.ask(requests.GetHistory(everyone=True), replies.History).matches
    ann.send(requests.Leave(keep_seat=True))
    assert not rig.server.rooms


def test_a_round_of_a_finished_match_can_be_tried_again(rig):
    ann, *_ = rig.begin(rules={"rounds": 3})
    rig.finish(ann)
    ann.send(requests.Leave(), requests.Retry(1, 0, 1, 0, "casual", 0))
    rig.play_until(lambda: ann.view.phase == "between")
    assert (ann.view.round, ann.table.match_id) == (2, None)


def test_a_program_with_no_code_passes_over_a_table_full_of_bots(rig):
    (host,) = rig.gather(1, seats=3)
    host.send(requests.AddBot("casual"), requests.AddBot("casual"))
    joined = rig.connect("Bot", bot=True).ask(requests.Join(), replies.Joined)
    assert joined.code != host.mirror.code
