"""A member is offered only what the room allows, and is told only what is true."""

import pytest
from msgspec.structs import replace

from president.protocol import OLDEST_VERSION, replies, requests
from president.protocol.models import Settings
from tests.server.evening import Evening


def configure(host, **changes):
    (offer,) = [it for it in host.offers if isinstance(it, requests.Configure)]
    host.send(replace(offer, settings=replace(offer.settings, **changes)))


def test_a_guest_is_offered_only_their_own_choices():
    _, bo, _ = Evening(3).start().guests
    assert sorted(map(repr, bo.offers)) == [
        "Leave(keep_seat=False)",
        "Leave(keep_seat=True)",
        "Say(text='')",
        "SetAway(away=True)",
        "WantSeat(wanted=False)",
    ]


def test_what_would_be_refused_is_not_offered():
    evening = Evening(6, {"rounds": 1}, seats=3, crowd="ladder", clock=0).start()
    ann, bo, *_, flo = evening.guests
    watcher, gone = evening.new_guest().join(watches=True), flo.id
    flo.send(requests.SetAway(True))
    evening.play_until(lambda: ann.view.ending, idle=evening.guests[3:])
    flo.send(requests.Leave())
    for request in requests.MakeHost(watcher.id), requests.Seat(gone), requests.Start():
        assert request not in ann.offers and ann.refusal(request)
    ann.send(requests.SetPause(True))
    assert ann.table.paused == "host" and requests.SetPause(False) in ann.offers
    ann.send(requests.SetPause(False))
    ann.send(requests.EndNight())
    evening.finish()
    ann.drop()
    assert bo.table.deputy == bo.id and requests.Start() not in bo.offers


@pytest.mark.parametrize("in_play", [True, False])
def test_guests_see_the_coming_rules_and_what_changed(in_play):
    evening = Evening(3, {"rounds": 1}).start()
    if not in_play:
        evening.finish()
    configure(evening.host, rules={"rounds": 1, "eight_cuts": True})
    table = evening.guests[1].table
    assert (table.next_settings or table.settings).rules["eight_cuts"]
    assert table.rule_changes == ("eight_cuts",)


def test_seats_can_be_lowered_in_a_match_of_seven_and_anything_changed_afterwards():
    evening = Evening(7, {"rounds": 1}).start()
    configure(evening.host, seats=4)
    evening.finish()
    configure(evening.host, password="hush")
    assert evening.host.table.has_password
    assert [it.mirror.me.queue for it in evening.guests] == [0, 0, 0, 0, 1, 2, 3]
    assert evening.start().dealt_in() == ["Ann", "Bo", "Cy", "Di"]


@pytest.mark.parametrize(("people", "sizes"), [(6, "3 and 3"), (8, "4 and 4")])
@pytest.mark.parametrize("in_play", [True, False])
def test_seated_friends_make_two_tables_with_one_choice(people, sizes, in_play):
    evening = Evening(people, {"rounds": 1})
    if in_play:
        evening.start()
    assert evening.host.effect_of(requests.Arrange(2)).startswith(f"Tables of {sizes},")
    evening.host.send(requests.Arrange(2))
    if in_play:
        evening.finish()
    assert len(evening.start().room.games) == 2
    evening.host.send(requests.Arrange(1))
    evening.host.send(requests.Restart())
    assert len(evening.dealt_in()) == people


def test_playing_on_from_the_podium_keeps_the_standings():
    evening = Evening(3, {"rounds": 1}).start()
    evening.host.send(requests.EndNight())
    evening.finish()
    evening.start().finish()
    assert [it.rounds for it in evening.host.standings] == [2, 2, 2]


def test_one_who_is_offline_between_matches_queues_behind_those_who_are_there():
    evening = Evening(4, {"rounds": 1}, seats=3).start()
    evening.finish()
    absent = next(it for it in evening.guests[1:] if it.mirror.me.place == "seated")
    absent.drop()
    assert absent.name not in evening.start().dealt_in() and "Baron" not in evening.dealt_in()
    assert absent.join().mirror.me.queue == 1


@pytest.mark.parametrize(
    ("settings", "rounds", "asked", "prospect"),
    [
        ({}, 3, None, "next-round"),
        ({}, 1, None, "next-match"),
        ({}, 3, requests.EndNight(), "not-tonight"),
        ({"seats": 3}, 3, None, "in-turn"),
        ({"seats": 3, "crowd": "ladder"}, 3, None, "next-match"),
    ],
)
def test_an_arrival_is_told_when_they_play(settings, rounds, asked, prospect):
    evening = Evening(3, {"rounds": rounds}, **settings).start()
    if asked:
        evening.host.send(asked)
    late = evening.new_guest().join()
    assert late.mirror.me.prospect == prospect
    assert any("next round" in it for it in late.notices) == (prospect == "next-round")


@pytest.mark.parametrize("request_", [requests.Leave(), requests.Restart()])
@pytest.mark.parametrize("rounds", [0, 1])
def test_what_giving_up_a_solo_match_costs_is_what_is_then_recorded(request_, rounds):
    evening = Evening(1, solo=True, clock=0).start()
    (ann,) = evening.guests
    evening.play_rounds(rounds)
    is_said_to_count = "not" not in ann.effect_of(request_)
    ann.send(request_)
    assert ann.stats.lost == is_said_to_count == rounds


def test_one_who_has_left_a_table_can_open_its_big_screen(rig):
    ann, bo, _ = rig.begin()
    bo.send(requests.Leave())
    assert bo.ask(requests.ShowOnScreen(ann.mirror.code), replies.Joined)
    assert bo.view.hand == ()


def test_a_screen_that_was_let_in_gets_no_seat_past_the_lock(rig):
    (ann,) = rig.gather(1, locked=True)
    screen = rig.connect("Screen")
    screen.send(requests.ShowOnScreen(ann.mirror.code))
    ann.send(requests.Admit(ann.table.watchers[0].id))
    assert rig.connect("Screen", screen.secret).refusal(requests.Join(ann.mirror.code)) == "locked"


def test_a_client_too_old_for_the_rules_is_told_so_and_is_never_shut_out_by_a_change(rig):
    old, german = rig.dial(), Settings({"preset": "german"})
    old.send(requests.Hello(OLDEST_VERSION, "Old"))
    (ann,), (bo,) = rig.gather(1, rules=german.rules), rig.gather(1)
    for request in requests.Open(german), requests.Join(ann.mirror.code):
        assert old.refusal(request) == "too-old"
    old.send(requests.Join(bo.mirror.code))
    assert "that Old has" in bo.ask(requests.Configure(german), replies.Error).message
    assert len(rig.server.rooms) == 2


def test_only_a_person_is_told_what_a_play_needs(rig):
    for client in rig.begin(1, 2, pace=0):
        rig.play_until(lambda client=client: client.decision)
        assert bool(client.decision.prompt) == client.session.is_person
