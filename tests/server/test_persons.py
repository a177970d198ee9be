"""One person has one record, however many devices and seats they have played from."""

import pytest
from msgspec.structs import replace

from president import Mistake
from president.engine.events import Title
from president.engine.record import read_record, replay
from president.protocol import OLDEST_VERSION, replies, requests
from president.protocol.models import Settings, Stats
from president.server.store.ratings import pooled_stats
from president.server.tables import pacing
from tests.server.evening import Evening


def play_well(evening, star, rounds):
    """The star is dealt the highest cards, and so is President each time."""
    game = evening.room.games[0]

    def stacked(random, players):
        others = [it for it in players if it != star.member.player]
        deck = sorted(game.match.rules.deck)
        size = len(deck) // len(players)
        hands = {p: tuple(deck[:-size][at :: len(others)]) for at, p in enumerate(others)}
        hands[star.member.player] = tuple(deck[-size:])
        return tuple(map(hands.get, range(len(game.players))))

    game.match.shuffled = stacked
    for _ in range(rounds):
        evening.deal()
        evening.play_rounds(1)
        assert game.match.results[-1].finish[0] == star.member.player
    del game.match.shuffled


def row_of(guest, name):
    (row,) = [it for it in guest.mirror.standings if it.name.startswith(name)]
    return row


def names_on_sheet(guest):
    results = guest.table.sheet or guest.view.results
    return sorted({guest.view.players[seat] for it in results for seat in it.finish})


def names(members):
    return [member.name for member in members]


def on_a_new_device(evening, old):
    old.drop()
    new = evening.new_guest(old.name).join()
    new.send(requests.Claim(old.id))
    return new


@pytest.fixture
def two_seats():
    """Bo wins three rounds on a phone, and then two on a laptop, as Bo 2."""
    evening = Evening(3, {"rounds": 7, "tax": 0}).start()
    _, phone, _ = evening.guests
    phone.send(requests.SetAway(True))
    evening.play_rounds(1)
    phone.send(requests.SetAway(False))
    play_well(evening, phone, 3)
    phone.drop()
    laptop = evening.new_guest("Bo").join()
    laptop.send(requests.Disclaim(laptop.id))
    play_well(evening, laptop, 2)
    assert names_on_sheet(laptop) == ["Ann", "Bo", "Bo 2", "Cy"]
    return evening, phone, laptop


@pytest.mark.parametrize("way", ["link", "hand-over"])
def test_two_seats_become_one_row_one_win_and_five_titles(two_seats, way):
    evening, phone, laptop = two_seats
    if way == "link":
        laptop.link_to(phone)
    else:
        laptop.send(requests.Claim(phone.id))
        evening.host.send(requests.HandSeat(phone.id, laptop.id))
    evening.restart_server()
    ann, _, cy, _ = evening.guests
    for guest in ann, cy, laptop:
        guest.join()
    assert laptop.mirror.me.name == "Bo" and names_on_sheet(ann) == ["Ann", "Bo", "Cy"]
    ann.send(requests.EndAfterRound())
    row = row_of(ann, "Bo")
    assert (row.rounds, row.crowns, row.wins, ann.view.ending.winners) == (5, 5, 1, (1,))
    assert (laptop.stats.won, laptop.stats.titles) == (1, (5, 0, 0, 0, 0))
    (match,) = laptop.history
    assert replay(read_record(evening.archive.record(match.id))).ending == ann.view.ending
    assert way == "link" or (phone.stats, phone.history) == (Stats(), ())


def test_a_link_after_the_match_pools_its_rounds_into_one_verdict(two_seats):
    evening, phone, laptop = two_seats
    evening.host.send(requests.EndAfterRound())
    laptop.link_to(phone)
    (match,) = laptop.history
    assert (match.verdict.own_rounds, row_of(laptop, "Bo").rounds) == ((1, 2, 3, 4, 5), 5)
    stats = laptop.stats
    assert (stats.won + stats.lost, stats.titles[Title.PRESIDENT], stats.longest_reign) == (1, 5, 5)


def test_of_two_seats_played_in_one_round_only_the_worse_counts():
    evening = Evening(4, {"rounds": 2}).start()
    evening.play_rounds(1)
    first, *_, last = evening.by_total()
    kept = min(first.id, last.id)
    first.link_to(last)
    (row,) = [it for it in evening.host.standings if it.member == kept]
    assert len(evening.host.standings) == 3 and (row.rounds, row.score) == (1, 0)
    assert sorted(evening.host.table.sheet[0].totals) == [0, 0, 1, 2]


@pytest.mark.parametrize(
    ("earlier", "later", "streak"),
    [
        (Stats(won=2, win_streak=2), Stats(), 2),
        (Stats(won=2, win_streak=2), Stats(won=1, win_streak=1), 3),
        (Stats(won=2, win_streak=2), Stats(won=1, lost=1, win_streak=1), 1),
    ],
)
def test_a_streak_runs_on_until_a_loss(earlier, later, streak):
    assert pooled_stats(earlier, later).win_streak == streak


@pytest.mark.parametrize(("devices", "streak"), [("aab", 3), ("aba", 3), ("aaB", 2)])
def test_a_streak_runs_across_linked_devices(devices, streak):
    """A capital is a match that is given up too early to count."""
    evening = Evening(2, {"rounds": 3, "tax": 0})
    stars = {name: evening.new_guest(name) for name in "ab"}
    for device in devices:
        star = stars[device.lower()].join()
        evening.start().play_rounds(1)
        if device.islower():
            play_well(evening, star, 2)
        else:
            evening.host.send(requests.EndAfterRound())
        star.send(requests.Leave())
    stars["b"].link_to(stars["a"])
    assert (stars["a"].stats.win_streak, stars["a"].stats.best_win_streak) == (streak, streak)


class TestIsThatYou:
    def test_a_guest_under_an_offline_name_is_asked_and_not_dealt_in(self):
        evening = Evening(3).start()
        ann, bo, _ = evening.guests
        bo.drop()
        again = evening.new_guest(" bo").join()
        assert (again.mirror.me.claim, again.mirror.me.claimed) == ("asked", bo.id)
        assert ann.refusal(requests.HandSeat(bo.id, again.id)) == "no-claim"
        evening.deal()
        assert evening.dealt_in() == ["Ann", "Bo", "Cy"]
        again.send(requests.Claim(bo.id))
        assert [it for it in ann.offers if isinstance(it, requests.HandSeat)] == [
            requests.HandSeat(bo.id, again.id)
        ]
        ann.send(requests.HandSeat(bo.id, again.id))
        assert (again.mirror.me.name, again.view.hand) == ("Bo", evening.match.view(1).hand)
        assert names(ann.table.seats + ann.table.watchers) == ["Ann", "Bo", "Cy"]
        assert bo.join().view.hand == ()

    @pytest.mark.parametrize("by_host", [False, True])
    def test_a_no_from_either_side_seats_someone_new(self, by_host):
        evening = Evening(3)
        again = on_a_new_device(evening, evening.guests[1])
        (evening.host if by_host else again).send(requests.Disclaim(again.id))
        assert (again.mirror.me.name, again.mirror.me.place) == ("Bo 2", "seated")

    def test_one_who_has_left_can_be_claimed_with_their_points(self):
        evening = Evening(4).start()
        evening.play_rounds(1)
        ann, bo, *_ = evening.guests
        id = bo.id
        bo.send(requests.Leave())
        again = evening.new_guest("Bo").join()
        again.send(requests.Claim(id))
        assert id in [it.id for it in ann.table.seats + ann.table.watchers]
        ann.send(requests.HandSeat(id, again.id))
        evening.deal()
        assert again.view.me == 1 and again.view.hand

    def test_a_claim_lapses_when_its_person_is_back(self):
        evening = Evening(3).start()
        ann, bo, _ = evening.guests
        again = on_a_new_device(evening, bo)
        bo.join()
        assert not again.mirror.me.claim
        assert ann.refusal(requests.HandSeat(bo.id, again.id)) == "still-online"

    def test_a_client_that_cannot_be_asked_is_seated_and_can_be_handed_the_seat(self):
        evening = Evening(3).start()
        ann, bo, _ = evening.guests
        bo.drop()
        again = evening.new_guest("Bo")
        again.version = OLDEST_VERSION
        assert again.join().mirror.me.place == "seated" and not again.offers
        ann.send(requests.HandSeat(bo.id, again.id))
        assert again.view.hand == bo.view.hand

    def test_one_who_holds_cards_moves_only_when_the_round_ends(self):
        evening = Evening(4).start()
        ann, bo, cy, _ = evening.guests
        bo.drop()
        hand = cy.view.hand
        cy.send(requests.Claim(bo.id))
        ann.send(requests.HandSeat(bo.id, cy.id))
        assert (cy.mirror.me.claim, cy.view.hand) == ("granted", hand)
        evening.deal()
        assert (cy.mirror.me.name, evening.dealt_in()) == ("Bo", ["Ann", "Bo", "Di"])

    def test_one_who_was_shown_a_hand_by_mistake_is_shown_no_other(self):
        evening = Evening(3).start()
        ann, bo, cy = evening.guests
        eve = on_a_new_device(evening, bo)
        ann.send(requests.HandSeat(bo.id, eve.id))
        ann.send(requests.UndoHandSeat(bo.id))
        cy.drop()
        eve.send(requests.Claim(cy.id))
        ann.send(requests.HandSeat(cy.id, eve.id))
        assert (eve.mirror.me.claim, eve.view.hand) == ("granted", ())

    def test_an_undo_shows_the_first_device_no_second_hand(self):
        evening = Evening(3).start()
        ann, _, cy = evening.guests
        id = cy.id
        ann.send(requests.HandSeat(id, on_a_new_device(evening, cy).id))
        cy.join()
        evening.deal()
        hand = cy.view.hand
        ann.send(requests.UndoHandSeat(id))
        cy.drop()
        assert cy.join().view.hand == hand != ()

    def test_a_link_shows_no_device_a_second_hand(self):
        evening = Evening(4).start()
        _, bo, cy, _ = evening.guests
        hands = bo.view.hand, cy.view.hand
        for guest in bo, cy:
            guest.drop()
        cy.link_to(bo)
        assert (bo.join().view.hand, cy.join().view.hand) == hands


class TestUndoing:
    def test_a_hand_over_comes_apart_again(self, two_seats):
        evening, phone, laptop = two_seats
        ann = evening.host
        before = ann.standings, ann.table.sheet, laptop.mirror.me
        laptop.send(requests.Claim(phone.id))
        ann.send(requests.HandSeat(phone.id, laptop.id))
        ann.send(requests.UndoHandSeat(phone.id))
        assert (ann.standings, ann.table.sheet, laptop.mirror.me) == before
        assert phone.join().view.me == 1

    def test_the_first_device_is_put_back_if_it_has_come_as_a_stranger(self):
        evening = Evening(3).start()
        ann, bo, _ = evening.guests
        id, hand = bo.id, bo.view.hand
        eve = on_a_new_device(evening, bo)
        ann.send(requests.HandSeat(id, eve.id))
        assert bo.join().id != id
        ann.send(requests.UndoHandSeat(id))
        assert (bo.id, bo.view.hand, eve.view.hand) == (id, hand, ())

    @pytest.mark.parametrize("doing", [requests.Remove, lambda id: requests.Seat(id, False)])
    def test_the_seat_comes_back_from_whoever_was_given_it(self, doing):
        evening = Evening(5, seats=3).start()
        ann, bo, _, di, ed = evening.guests
        id = bo.id
        ann.send(doing(id))
        assert di.mirror.me.place == "seated"
        ann.send(requests.Seat(id) if bo.member else requests.Admit(id))
        assert (bo.join().mirror.me.place, di.mirror.me.queue, ed.mirror.me.queue) == (
            "seated",
            1,
            2,
        )

    def test_one_who_was_removed_is_told_and_gets_past_the_lock(self, rig):
        ann, bo = rig.gather(2)
        code, id = ann.mirror.code, bo.mirror.member_id
        ann.send(requests.Remove(id), requests.Configure(replace(ann.table.settings, locked=True)))
        assert bo.refusal(requests.Join(code)) == "removed"
        ann.send(requests.Admit(id))
        assert bo.heard[-1] == replies.Readmitted(code)
        bo.send(requests.Join(code))
        assert (bo.mirror.member_id, bo.mirror.me.place) == (id, "seated")

    def test_a_leader_who_is_removed_until_after_the_last_deal_still_wins(self):
        evening = Evening(4, {"rounds": 8, "tax": 0}).start()
        ann, bo, *_ = evening.guests
        evening.play_rounds(1)
        play_well(evening, bo, 6)
        id = bo.id
        ann.send(requests.Remove(id))
        with pytest.raises(Mistake, match="removed"):
            bo.join()
        evening.deal()
        ann.send(requests.Admit(id))
        bo.join()
        evening.finish()
        assert "Bo" not in evening.dealt_in() and bo.verdict.outcome == "win"

    def test_the_role_of_host_can_be_taken_back_for_a_minute(self):
        evening = Evening(3)
        ann, bo, _ = evening.guests
        ann.send(requests.MakeHost(bo.id))
        ann.send(requests.UndoMakeHost())
        assert evening.host is ann and requests.UndoMakeHost() not in bo.offers
        ann.send(requests.MakeHost(bo.id))
        evening.wait(pacing.UNDO_MAKE_HOST)
        assert requests.UndoMakeHost() not in ann.offers


class TestTheBench:
    def test_it_outlasts_leaving_and_joining(self):
        evening = Evening(4).start()
        ann, bo, *_ = evening.guests
        ann.send(requests.Seat(bo.id, False))
        bo.send(requests.Leave())
        assert bo.join().mirror.me.place == "benched"
        evening.finish()
        assert bo.mirror.me.place == "seated"

    def test_it_ends_with_a_restart(self):
        evening = Evening(4).start()
        ann, bo, *_ = evening.guests
        ann.send(requests.Seat(bo.id, False))
        ann.send(requests.Restart())
        assert "Bo" in evening.dealt_in()


def test_a_new_profile_hears_of_its_namesake_and_the_leaderboard_tells_them_apart(rig):
    def play_as(name):
        pete = rig.connect(name)
        welcome = pete.heard[-1]
        pete.send(requests.Open(Settings({"rounds": 1}, pace=0)), requests.Start())
        rig.finish(pete)
        return pete, welcome.has_namesake

    (_, first), (pete, second) = play_as("Pete"), play_as("pete")
    assert (first, second, rig.connect("pete", pete.secret).heard[-1].has_namesake) == (0, 1, 0)
    board = pete.ask(requests.GetLeaderboard(), replies.Leaderboard).rankings
    assert sorted(names(board)) == ["Pete #1", "pete #2"]


@pytest.mark.parametrize("seed", range(4))
def test_a_ladder_moves_someone_by_their_points_from_both_seats(seed):
    evening = Evening(8, {"rounds": 5}, seed, seats=4, crowd="ladder").start()
    evening.play_rounds(1)
    phone = evening.guests[1]
    phone.send(requests.Leave())
    laptop = evening.new_guest("Laptop").join()
    evening.play_rounds(3)
    laptop.link_to(phone)
    evening.finish()
    top = [it for it in evening.here if it.member.table == 0]
    totals = {it: laptop.table.sheet[-1].totals[it.member.player] for it in top}
    evening.start()
    (moved,) = [it for it in top if it.member.table == 1]
    assert totals[moved] == min(totals.values())
