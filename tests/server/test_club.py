"""A standing table from week to week, its seasons, and what an owner can do."""

import json
import logging
import sqlite3
import zlib
from collections import Counter
from contextlib import closing
from datetime import datetime

import pytest
from msgspec.structs import replace

from president import Mistake
from president.engine.record import read_record, replay
from president.protocol import club, replies, requests
from president.protocol.models import Settings
from president.server.store.database import FILE_NAME
from president.server.tables import pacing
from tests.server.rig import Rig

FRIDAY = {"code": "friday", "rules": "standard", "rounds": 2, "clock": 0, "password": "hush"}
JOIN = requests.Join("Friday", "hush")
WEEK = 7 * 24 * 3600


def open_club(folder, **table):
    rig = Rig(folder, table=[FRIDAY | table])
    pass_time(rig, datetime(2027, 1, 1, 20).timestamp())
    return rig


@pytest.fixture
def rig(tmp_path):
    return open_club(tmp_path)


def pass_time(rig, seconds):
    """With the server stopped."""
    rig.server.stop()
    rig.clients.clear()
    rig.clock.advance(seconds)
    rig.start()
    rig.settle()


def admin(rig, act, confirmed=False):
    """As `president admin` does."""
    request = requests.Administer(act, confirmed, rig.server.owners_pass)
    return rig.dial().send(request)[-1]


def arrive(rig, *people, join=JOIN):
    """Each is a name for a new device, or an earlier client."""
    clients = [
        rig.connect(it) if isinstance(it, str) else rig.connect(it.session.name, it.secret)
        for it in people
    ]
    for client in clients:
        client.send(join)
    return clients


def owner(rig, name="Olga"):
    client = rig.connect(name)
    admin(rig, club.SetOwner(name))
    return client


def play_a_match(rig, clients):
    next(it for it in clients if it.mirror.is_host).send(requests.Start())
    rig.finish(clients[0])


def hand_over(rig, host, name):
    (new,) = arrive(rig, name)
    new.send(requests.Claim(seat := new.mirror.me.claimed))
    host.send(requests.HandSeat(seat, new.mirror.member_id))
    return new


def configure(host, **changes):
    return host.send(requests.Configure(replace(host.table.settings, **changes), True))


def season(client, *which):
    return client.ask(requests.GetSeason(*which), replies.Season).info


def nights(client):
    return client.ask(requests.GetNights(), replies.Nights).nights


def everything_stored(rig):
    files = b"".join(path.read_bytes() for path in rig.folder.glob(f"{FILE_NAME}*"))
    with closing(sqlite3.connect(rig.folder / FILE_NAME)) as db:
        return files + b"".join(
            zlib.decompress(it) for (it,) in db.execute("SELECT record FROM matches")
        )


def test_three_weeks_at_one_table(rig):
    olga = owner(rig)
    week = olga, bo, cy, dexter, eve = arrive(rig, olga, "Bo", "Cy", "Dexter", "Eve")
    play_a_match(rig, week)
    olga.send(requests.Start())
    rig.play_until(lambda: olga.mirror.seq > 30)
    rig.crash_and_restart()
    week = arrive(rig, *week, join=requests.Join("FRIDAY"))
    rig.finish(week[0])
    week[0].send(requests.EndNight())

    pass_time(rig, WEEK)  # The host has a new address, so Bo's browser is a new device.
    olga, cy, dexter, eve = arrive(rig, olga, cy, dexter, eve, join=requests.Join("friday"))
    assert (olga.table.stage, olga.mirror.standings, olga.mirror.is_host) == ("waiting", (), True)
    (new_bo,) = arrive(rig, "Bo")
    new_bo.send(requests.Claim(new_bo.mirror.me.claimed))
    (tap,) = [it for it in olga.mirror.offers.offers if isinstance(it.request, requests.HandSeat)]
    olga.send(tap.request)
    assert tap.effect and new_bo.session.profile == bo.session.profile
    play_a_match(rig, [olga, new_bo, cy, dexter, eve])
    for client in olga, new_bo, cy, dexter, eve:
        client.send(requests.Leave())

    pass_time(rig, WEEK)
    week = arrive(rig, olga, new_bo, "Cyril", dexter, eve)
    play_a_match(rig, week)
    before = season(week[0])
    for act in (
        club.RenamePerson("bo", "Bob"),
        club.MergePeople("Cyril", "Cy"),
        club.SetBan("Eve"),
        club.DeletePerson("Dexter"),
    ):
        assert isinstance(admin(rig, act, confirmed=True), replies.Administered)
    assert [it.connected for it in week] == [True, True, True, False, False]
    assert b"Dexter" not in everything_stored(rig)

    pass_time(rig, WEEK)
    assert "champion" in admin(rig, club.CloseSeason("Winter")).message
    reader = rig.connect("Olga", olga.secret)
    winter = season(reader, None, 1)
    assert [(it.date, it.table, it.on) for it in nights(reader)] == [
        (f"2027-01-{day:02}", "FRIDAY", False) for day in (15, 8, 1)
    ]
    scores, crowns = Counter(), Counter()
    for night in nights(reader):
        for match in reader.ask(requests.GetNight(night.id), replies.PastNight).info.matches:
            text = reader.ask(requests.GetRecord(match.id), replies.RecordFile).text
            played = replay(read_record(text))
            assert played.players == match.players
            for result in played.results:
                crowns[played.players[result.finish[0]]] += 1
                for beaten, player in enumerate(reversed(result.finish)):
                    scores[played.players[player]] += beaten / (len(result.finish) - 1)
    told, told_crowns = Counter(), Counter()
    for line in winter.lines:
        told[line.name or "Former player"] += line.score
        told_crowns[line.name or "Former player"] += line.crowns
    assert told == pytest.approx(scores) and +told_crowns == crowns
    assert set(told) == {"Olga", "Bob", "Cy", "Former player"}
    assert [it.nights for it in winter.lines] == [3] * 5
    assert [it.running[-1] for it in winter.lines] == [round(it.score, 2) for it in winter.lines]
    own = [[it.score for it in info.lines if it.name == "Olga"] for info in (before, winter)]
    assert own[0] == own[1] and winter.seasons[-1].leaders == winter.summary.leaders
    assert not season(reader, "FRIDAY").lines
    page = reader.ask(requests.GetPerson(bo.session.profile), replies.Person).info
    assert (page.name, page.night_count, len(page.ratings)) == ("Bob", 3, 4)
    assert page.ratings[-1].rating == page.rating
    assert [it.ahead + it.level + it.behind for it in page.rivals] == [3] * 4


class TestAStandingTable:
    def test_what_another_host_does_lasts_for_the_night_and_what_an_owner_does_stays(self, rig):
        bo, cy = arrive(rig, "Bo", "Cy")
        assert bo.mirror.is_host and not bo.mirror.offers.guards
        for guard in {"locked": True}, {"password": "mine"}:
            assert configure(bo, **guard)[-1].code == "not-owner"
        configure(bo, hints=True)
        bo.send(requests.AddBot("random"), requests.Remove(cy.mirror.member_id))
        (olga,) = arrive(rig, owner(rig), join=requests.Join("FRIDAY"))
        assert olga.mirror.is_host
        configure(olga, clock=15)
        olga.send(requests.AddBot("sharp"))
        pass_time(rig, WEEK)
        assert rig.connect("Cy", cy.secret).refusal(requests.Join("FRIDAY")) == "needs-password"
        (cy,) = arrive(rig, cy)
        assert (cy.table.settings.hints, cy.table.settings.clock, cy.mirror.is_host) == (0, 15, 1)
        assert sorted(it.level for it in cy.table.seats) == ["", "sharp"]

    def test_a_device_is_asked_again_once_the_password_changes(self, rig):
        olga, bo = arrive(rig, owner(rig), "Bo")
        bo.send(requests.Leave())
        bo.ask(requests.Join("FRIDAY"), replies.Joined)
        configure(olga, password="new")
        pass_time(rig, WEEK)
        assert rig.connect("Bo", bo.secret).refusal(JOIN) == "wrong-password"

    def test_a_bot_that_joined_waits_for_the_next_night(self, rig):
        robot = rig.connect("Robot", bot=True)
        robot.send(JOIN)
        assert (robot.table.host, robot.refusal(requests.Start())) == (0, "not-host")
        (bo,) = arrive(rig, "Bo")
        bo.send(requests.Start(), requests.Leave())
        rig.finish(robot)
        robot.send(requests.Ready())
        assert robot.table.stage == "over"
        rig.clock.advance(pacing.NIGHT_KEPT)
        rig.wait(60)
        assert (robot.table.stage, robot.mirror.me.place) == ("waiting", "seated")

    def test_any_hosts_tap_gives_the_seat_for_a_night_and_never_the_profile(self, rig):
        regulars = arrive(rig, "Bo", "Cy", "Di")
        play_a_match(rig, regulars)
        pass_time(rig, WEEK)
        (bo,) = arrive(rig, "Bo")
        regular = bo.mirror.me.claimed
        bo.send(requests.Claim(regular))
        bo.send(requests.HandSeat(regular, bo.mirror.member_id))
        assert (bo.mirror.me.name, bo.mirror.is_host) == ("Bo", True)
        assert bo.session.profile != regulars[0].session.profile
        pass_time(rig, WEEK)
        assert arrive(rig, regulars[0], join=requests.Join("FRIDAY"))[0].mirror.me.name == "Bo"

    def test_a_seat_that_is_handed_over_twice_is_the_regulars_again_next_week(self, rig):
        ann, bo = regulars = arrive(rig, "Ann", "Bo")
        play_a_match(rig, regulars)
        holder = bo
        for _ in range(2):
            holder.drop()
            holder = hand_over(rig, ann, "Bo")
        pass_time(rig, WEEK)
        holder, bo = arrive(rig, holder, bo, join=requests.Join("FRIDAY"))
        assert (bo.mirror.me.name, holder.mirror.me.place) == ("Bo", "watching")

    def test_one_who_backs_out_is_asked_again(self, rig):
        play_a_match(rig, arrive(rig, "Ann", "Bo"))
        pass_time(rig, WEEK)
        (bo,) = arrive(rig, "Bo")
        bo.send(requests.Leave(), JOIN)
        assert bo.mirror.me.claim == "asked"

    def test_an_owners_tap_merges_nobody_who_has_played_there(self, rig):
        olga, bo, cy = people = arrive(rig, owner(rig), "Bo", "Cy")
        play_a_match(rig, people)
        seat = bo.mirror.member_id
        bo.drop()
        cy.send(requests.Claim(seat))
        olga.send(requests.HandSeat(seat, cy.mirror.member_id))
        olga.send(requests.UndoHandSeat(seat))
        assert cy.mirror.me.name == "Cy" and len(season(olga).lines) == 3

    def test_when_all_come_back_as_strangers_the_first_can_confirm_them(self, rig):
        people = arrive(rig, "Ann", "Bo", "Cy")
        people[0].send(requests.Start())
        for client in people:
            client.drop()
        rig.wait(pacing.HOST_KEPT)
        (bo,) = arrive(rig, "Bo")
        bo.send(requests.Claim(seat := bo.mirror.me.claimed))
        bo.send(requests.HandSeat(seat, bo.mirror.member_id))
        assert bo.view.hand == people[1].view.hand

    def test_a_reconnection_does_not_learn_a_new_password(self, rig):
        olga, bo = arrive(rig, owner(rig), "Bo")
        configure(olga, password="new")
        bo.drop()
        assert bo.come_back().mirror.me
        pass_time(rig, WEEK)
        assert rig.connect("Bo", bo.secret).refusal(requests.Join("FRIDAY")) == "needs-password"

    def test_a_match_left_in_play_is_given_up_by_next_week_and_is_its_nights(self, rig):
        people = arrive(rig, "Bo", "Cy", "Di")
        people[0].send(requests.Start())
        rig.play_until(lambda: people[0].view.round == 2)
        pass_time(rig, 5 * 3600)
        pass_time(rig, WEEK)
        (flo,) = arrive(rig, "Flo")
        assert flo.table.stage == "waiting"
        assert len(flo.ask(requests.GetNight(1), replies.PastNight).info.matches) == 1

    def test_an_owner_keeps_a_table_and_lets_it_go(self, rig):
        olga = owner(rig)
        olga.send(requests.Open(Settings({"preset": "daifugo"})), requests.KeepTable())
        join = requests.Join(olga.mirror.code)
        olga.send(requests.Leave())
        pass_time(rig, WEEK)
        (olga,) = arrive(rig, olga, join=join)
        assert (olga.table.standing, olga.table.rules_name) == (True, "daifugo")
        olga.send(requests.KeepTable(False), requests.Leave())
        assert olga.refusal(join) == "no-such-table"

    def test_a_change_to_its_entry_in_the_file_applies(self, rig, tmp_path):
        arrive(rig, "Ann")[0].send(requests.Leave())
        rig.server.stop()
        (bo,) = arrive(open_club(tmp_path, rules="daifugo", bots=["casual"]), "Bo")
        assert (bo.table.rules_name, len(bo.table.seats)) == ("daifugo", 2)

    @pytest.mark.parametrize(
        ("table", "words"),
        [
            ({"code": "solo"}, "cannot be 'solo'"),
            ({"code": "a b"}, "letters or digits"),
            ({"rules": "daifugoo"}, "Table FRIDAY: .*daifugo"),
            ({"bots": ["exprt"]}, "did you mean expert"),
        ],
    )
    def test_a_wrong_entry_is_explained(self, tmp_path, table, words):
        with pytest.raises(Mistake, match=words):
            open_club(tmp_path / "other", **table)


class TestNights:
    def test_one_goes_on_after_a_break_and_ends_after_three_hours(self, rig):
        people = arrive(rig, "Bo", "Cy")
        for hours in 2.9, 3.1:
            play_a_match(rig, people)
            for client in people:
                client.drop()
            pass_time(rig, hours * 3600)
            people = arrive(rig, *people)
        play_a_match(rig, people)
        assert [(it.on, it.podium[0].rounds) for it in nights(people[0])] == [(1, 2), (0, 4)]

    def test_one_ends_while_the_hosts_laptop_sleeps(self, rig):
        people = arrive(rig, "Bo", "Cy")
        play_a_match(rig, people)
        assert "still going" in admin(rig, club.CloseSeason("Winter")).message
        rig.clock.advance(WEEK)
        rig.settle()
        play_a_match(rig, people := arrive(rig, *people))
        assert [it.date for it in nights(people[0])] == ["2027-01-08", "2027-01-01"]

    def test_play_on_reopens_it_and_a_new_night_does_not(self, rig):
        people = bo, _ = arrive(rig, "Bo", "Cy")
        for start, states in (
            (requests.Start(), [True]),
            (requests.Start(afresh=True), [True, False]),
        ):
            bo.send(requests.Start())
            bo.send(requests.EndNight())
            rig.finish(people[0])
            assert not nights(bo)[0].on
            bo.send(start)
            rig.finish(bo)
            assert [it.on for it in nights(bo)] == states

    def test_a_paused_match_outlasts_its_night(self, rig):
        people = arrive(rig, "Bo", "Cy", "Di")
        people[0].send(requests.Start())
        rig.play_until(lambda: people[0].view.round == 2)
        pass_time(rig, 5 * 3600)
        people = arrive(rig, *people)
        rig.finish(people[0])
        assert [it.podium[0].rounds for it in nights(people[0])] == [1, 1]

    def test_an_ordinary_tables_night_is_kept_when_everyone_leaves_but_one_person_makes_none(
        self, rig
    ):
        for people in 2, 1:
            clients = rig.begin(people, rules={"rounds": 1})
            rig.finish(clients[0])
            for client in clients:
                client.send(requests.Leave())
        (night,) = nights(clients[0])
        assert (night.table, night.players, night.on) == ("", 2, False)

    def test_one_that_is_struck_is_left_out_of_its_season(self, rig):
        people = arrive(rig, "Bo", "Cy")
        play_a_match(rig, people)
        admin(rig, club.StrikeNight(" 2027-01-01"))
        assert nights(people[0])[0].struck and not season(people[0]).lines
        admin(rig, club.StrikeNight("#1", False))
        assert len(season(people[0]).lines) == 2


EVERY_ACT = [
    club.Who(),
    club.FindPeople(),
    club.Announce("Pizza"),
    club.SetOwner("Bo"),
    club.RenamePerson("Cy", "Sigh"),
    club.MergePeople("Cy", "Bo"),
    club.SetBan("Cy"),
    club.ExportPerson("Cy"),
    club.DeletePerson("Cy"),
    club.CloseSeason("Mine"),
    club.StrikeNight("#1"),
]


class TestAnOwner:
    def test_nobody_else_is_granted_any_of_an_owners_requests(self, rig):
        assert {type(it) for it in EVERY_ACT} == set(club.Act.__args__)
        bo, cy = arrive(rig, "Bo", "Cy")
        far = rig.connect("Eve", address="192.168.1.9")
        for act in EVERY_ACT:
            assert bo.refusal(requests.Administer(act, True, "guess")) == "not-owner"
            assert (
                far.refusal(requests.Administer(act, True, rig.server.owners_pass)) == "not-owner"
            )
            assert rig.dial().refusal(requests.Administer(act, True)) == "not-owner"
        assert rig.dial().refusal(requests.Administer(club.DeletePerson(), True)) == "not-owner"
        for request in requests.TakeHost(), requests.KeepTable(False):
            assert cy.refusal(request) == "not-owner"

    def test_takes_any_tables_role_and_cannot_be_removed_or_benched(self, rig):
        (ann,) = rig.gather(1, locked=True, password="hush")
        (olga,) = arrive(rig, owner(rig), join=requests.Join(ann.mirror.code))
        id = olga.mirror.member_id
        assert [ann.refusal(it) for it in (requests.Remove(id), requests.Seat(id, False))] == [
            "owner"
        ] * 2
        olga.send(requests.TakeHost())
        assert olga.mirror.is_host
        admin(rig, club.SetOwner("Olga", False))
        assert olga.refusal(requests.Administer(club.Who())) == "not-owner"

    @pytest.mark.parametrize("names", [("Bo", "Olga"), ("Olga", "Bo")])
    def test_ownership_does_not_pass_by_a_merge(self, rig, names):
        olga, bo = owner(rig), rig.connect("Bo")
        admin(rig, club.MergePeople(*names))
        itself = club.SetOwner(f"#{olga.session.profile}")
        olga.send(requests.Administer(itself, owners_pass=rig.server.owners_pass))
        for act in club.Who(), club.DeletePerson():
            assert (
                rig.connect("Bo", bo.secret).refusal(requests.Administer(act, True)) == "not-owner"
            )
        assert bo.refusal(requests.Unlink(olga.session.device)) == "not-owner"
        assert olga.ask(requests.Administer(club.Who()), replies.Administered).people

    def test_sees_who_is_where_reaches_everyone_and_is_logged(self, rig, caplog):
        caplog.set_level(logging.INFO)
        (bo,), cy = arrive(rig, "Bo"), rig.connect("Cy\nforged", address="192.168.1.9")
        listed = [(it.name, it.address, it.table) for it in admin(rig, club.Who()).people]
        assert listed == [("Bo", "127.0.0.1", "FRIDAY"), ("Cy forged", "192.168.1.9", "")]
        admin(rig, club.Announce("Pizza\x1b[2J"))
        assert bo.heard[-1] == cy.heard[-1] and bo.heard[-1].text.endswith("Pizza\ufffd[2J")
        cy.drop()
        assert [it.getMessage() for it in caplog.records] == [
            "'Bo' (#1) arrived from 127.0.0.1",
            "'Cy forged' (#2) arrived from 192.168.1.9",
            "admin at 127.0.0.1: Said to 2 connections: Pizza\ufffd[2J",
            "'Cy forged' (#2) left",
        ]

    @pytest.mark.parametrize(
        ("act", "words"),
        [
            (club.SetBan("Zed"), "Nobody here is called “Zed”"),
            (club.DeletePerson("pete"), "give #3 (0) or #4 (0)"),
            (club.RenamePerson("Bo", "x" * 30), "1 to 20 characters"),
            (club.MergePeople("Bo", "#1"), "already"),
            (club.StrikeNight("01/01/2027"), "like 2027-01-31"),
            (club.CloseSeason("Winter", "MONDAY"), "stays open"),
            (club.CloseSeason(" "), "1 to 40 characters"),
        ],
    )
    def test_a_wrong_name_code_or_date_is_explained_and_changes_nothing(self, rig, act, words):
        play_a_match(rig, arrive(rig, "Bo", "Cy"))
        rig.connect("Pete"), rig.connect("PETE")
        db = rig.server.store.db
        before = [it for it in db.iterdump() if '"server"' not in it]
        assert words in admin(rig, act, confirmed=True).message
        assert [it for it in db.iterdump() if '"server"' not in it] == before

    def test_is_asked_before_merging_two_who_have_met_and_then_one_seat_counts(self, rig):
        people = arrive(rig, "Bo", "Cy", "Di")
        play_a_match(rig, people)
        pass_time(rig, WEEK)
        assert admin(rig, club.MergePeople("Cy", "Bo")).asks
        assert not admin(rig, club.MergePeople("Cy", "Bo"), confirmed=True).asks
        lines = rig.connect("Eve").ask(requests.GetNight(1), replies.PastNight).info.lines
        assert sorted((it.name, it.rounds) for it in lines) == [("Bo", 2), ("Di", 2)]

    def test_a_ban_hides_a_name_until_it_is_lifted_and_outlasts_a_deletion(self, rig):
        bo, cy = people = arrive(rig, "Bo", "Cy")
        play_a_match(rig, people)

        def names():
            board = bo.ask(requests.GetLeaderboard(), replies.Leaderboard).rankings
            (match,) = bo.ask(requests.GetHistory(), replies.History).matches
            lists = board, season(bo).lines, bo.mirror.standings
            return [it.name for its in lists for it in its] + [*match.players, *bo.view.players]

        admin(rig, club.SetBan("Cy"))
        assert "Cy" not in names() and rig.connect("Cy", cy.secret).heard[-1].code == "banned"
        admin(rig, club.SetBan("Cy", False))
        assert names().count("Cy") == 5 and rig.connect("Cy", cy.secret).connected
        admin(rig, club.SetBan("Cy"))
        admin(rig, club.DeletePerson("Cy"), confirmed=True)
        assert rig.connect("Cy", cy.secret).heard[-1].code == "banned"


def test_an_owner_bans_a_program(rig):
    robot = rig.connect("Rude", bot=True)
    robot.send(JOIN)
    play_a_match(rig, people := arrive(rig, "Bo", "Cy"))
    admin(rig, club.SetBan("rude"))
    assert not robot.connected and "Rude" not in str(season(people[0]))


def test_no_deleted_name_stays_on_a_seat_that_was_handed_over(rig):
    ann, first = people = arrive(rig, "Ann", "Dexter")
    play_a_match(rig, people)
    first.drop()
    for device in first, hand_over(rig, ann, "Dexter"):
        admin(rig, club.DeletePerson(f"#{device.session.profile}"), confirmed=True)
        pass_time(rig, WEEK)
    assert b"Dexter" not in everything_stored(rig)


def test_anyone_downloads_and_deletes_their_own_profile_even_in_the_middle_of_a_match(rig):
    dexter = rig.connect("Dexter")
    dexter.send(requests.Open(Settings(solo=True)), requests.Start())
    rig.play_until(lambda: dexter.decision)
    dexter.act()
    dexter.send(requests.Leave(keep_seat=True), requests.SaveRules("Dexter's", {"tax": 0}))
    people = bo, dexter, _ = arrive(rig, "Bo", dexter, "Cy")
    play_a_match(rig, people)
    bo.send(requests.Start())
    rig.play_until(lambda: bo.view.round == 2)
    file = json.loads(
        dexter.ask(requests.Administer(club.ExportPerson()), replies.Administered).file
    )
    assert (file["name"], len(file["matches"]), len(file["nights"])) == ("Dexter", 1, 1)
    assert "Dexter's" in file["rule_sets"] and b"Dexter" in everything_stored(rig)
    question = dexter.ask(requests.Administer(club.DeletePerson()), replies.Administered)
    assert question.asks and "logs and backups" in question.message
    assert dexter.send(requests.Administer(club.DeletePerson(), True))[-1].code == "deleted"
    assert b"Dexter" not in everything_stored(rig)
    rig.finish(bo)
    rig.crash_and_restart()
    assert b"Dexter" not in everything_stored(rig) and "Former player" in bo.view.players
