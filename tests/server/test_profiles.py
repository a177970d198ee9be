"""Profiles, devices, and finished matches."""

import pytest

from president.engine.record import read_record, replay
from president.protocol import replies, requests
from president.protocol.models import Settings
from president.server.store.ratings import Skill, pooled_skill


def profile(client):
    return client.ask(requests.GetProfile(), replies.Profile).info


def history(client, **options):
    return client.ask(requests.GetHistory(**options), replies.History)


def link_code(client):
    return client.ask(requests.GetLinkCode(), replies.LinkCode).code


def test_a_match_counts_toward_stats_ratings_skins_and_the_leaderboard(rig):
    players = rig.begin(rules={"rounds": 1})
    rig.finish(players[0])
    winner, _, loser = [players[it] for it in players[0].view.results[0].finish]
    assert loser.refusal(requests.SetSkin("gilded")) == "locked-skin"
    winner.send(requests.SetSkin("gilded"))
    best, worst = profile(winner), profile(loser)
    assert (best.stats.won, best.stats.titles, best.skin) == (1, (1, 0, 0, 0, 0), "gilded")
    assert (worst.stats.lost, worst.stats.titles) == (1, (0, 0, 0, 0, 1))
    board = winner.ask(requests.GetLeaderboard(), replies.Leaderboard).rankings
    assert (board[0].name, board[-1].name) == (best.name, worst.name)
    assert best.rating > worst.rating


def test_trophies(rig):
    players = rig.begin(rules={"rounds": 0, "winning_streak": 1, "losing_streak": 1})
    rig.finish(players[0])
    stats = [profile(players[it]).stats for it in players[0].view.results[0].finish]
    assert [(it.grand_president, it.perpetual_scum) for it in stats] == [(1, 0), (0, 0), (0, 1)]


def test_leaving_does_not_escape_the_result_and_bots_are_ranked_apart(rig):
    ann, bo, _ = rig.begin(2, 1)
    rig.play_until(lambda: ann.view.results)
    if bo.view.scores[1] == max(bo.view.scores):
        ann, bo = bo, ann
    bo.send(requests.Leave())
    rig.finish(ann)
    assert profile(bo).stats.won + profile(bo).stats.lost == 1
    board = ann.ask(requests.GetLeaderboard(), replies.Leaderboard).rankings
    assert {it.name for it in board} == {"Ann", "Bo"}
    board = ann.ask(requests.GetLeaderboard(bots=True), replies.Leaderboard).rankings
    assert [(it.name, it.won + it.lost) for it in board] == [("Cy", 1)]


def test_a_linked_device_has_the_profile_and_the_seat_until_it_is_unlinked(rig):
    terminal, *_ = rig.begin()
    code, hand, table = link_code(terminal), terminal.view.hand, terminal.mirror.code
    phone = rig.connect("Phone")
    welcome = phone.ask(requests.Link(code.lower().replace("-", " ")), replies.Welcome)
    assert (welcome.name, welcome.seats[0].code) == ("Ann", table)
    assert rig.connect("Eve").refusal(requests.Link(code)) == "wrong-code"
    phone.send(requests.Join(table))
    assert phone.view.hand == hand
    (other,) = [it for it in profile(terminal).devices if not it.current]
    assert rig.connect("Eve").refusal(requests.Unlink(other.id)) == "no-such-device"
    terminal.send(requests.Unlink(other.id))
    assert not phone.connected and phone.come_back().view.hand == ()


def test_linking_moves_every_connection_of_the_device_and_strands_no_seat(rig):
    ann, bo = rig.connect(), rig.connect("Bo")
    other_tab, code = rig.connect("Bo", bo.secret), link_code(ann)
    other_tab.send(requests.Join())
    assert bo.refusal(requests.Link(code)) == "at-a-table"
    other_tab.send(requests.Leave())
    bo.send(requests.Link(code))
    assert other_tab.heard[-1].name == "Ann"
    assert profile(other_tab).id == profile(bo).id == profile(ann).id


def test_a_link_code_is_short_lived(rig):
    code = link_code(rig.connect())
    rig.wait(601)
    assert rig.connect("Bo").refusal(requests.Link(code)) == "wrong-code"


def test_rule_sets_are_saved_written_out_and_can_be_forgotten(rig):
    ann = rig.connect()
    ann.send(requests.SaveRules("Friday Night", {"preset": "parlor", "jokers": 1}))
    assert ann.refusal(requests.SaveRules("friday night", {"jokers": 9})) == "bad-value"
    saved = profile(ann).rule_sets["Friday Night"]
    assert (saved["jokers"], saved["target_points"]) == (1, 20)
    assert ann.ask(requests.SaveRules("friday night", None), replies.Profile).info.rule_sets == {}


def test_a_finished_match_is_listed_exported_replayed_and_reviewed(rig):
    ann, *_ = rig.begin(rules={"preset": "daifugo", "rounds": 2})
    rig.finish(ann)
    (summary,) = history(ann).matches
    assert (summary.id, summary.totals, summary.you) == (ann.table.match_id, ann.view.scores, 0)
    assert history(rig.connect("Eve")).matches == ()
    record = ann.ask(requests.GetRecord(summary.id), replies.RecordFile).text
    assert replay(read_record(record)).results == ann.view.results
    shown = ann.ask(requests.GetReplay(summary.id), replies.Replay)
    assert len(shown.steps) == ann.mirror.seq and len(shown.starts) == 2
    lessons = ann.ask(requests.GetReview(summary.id, 0), replies.Review).lessons
    assert lessons and all(
        read_record(record).rounds[it.round].actions[it.index][0] == 0 for it in lessons
    )


def test_history_comes_in_pages(rig):
    bots = rig.gather(0, 1, {"rounds": 1}, seats=3, level="casual")
    for _ in range(32):
        bots[0].send(requests.Start())
        rig.finish(bots[0])
    first = history(bots[0], everyone=True)
    second = history(bots[0], everyone=True, before=first.matches[-1].id)
    assert [it.id for it in first.matches + second.matches] == list(range(32, 0, -1))
    assert first.more and not second.more


def test_only_empty_profiles_are_ever_forgotten(rig):
    idler, keeper = rig.connect("Eve"), rig.connect("Flo")
    keeper.send(requests.SaveRules("mine", {}))
    (player,) = rig.begin(1, rules={"rounds": 1})
    rig.finish(player)
    clients = idler, keeper, player
    for client in clients:
        client.drop()
    rig.clock.advance(31 * 24 * 3600)
    rig.wait(40)
    kept = [rig.connect(secret=it.secret).mirror.profile == it.mirror.profile for it in clients]
    assert kept == [False, True, True]


def win_a_match(rig, client):
    while not profile(client).stats.won:
        client.send(
            requests.Open(Settings({"rounds": 1}, pace=0, level="random")), requests.Start()
        )
        rig.finish(client)
        client.send(requests.Leave())


def test_linking_merges_everything_of_both_profiles(rig):
    ann, phone = rig.connect("Ann"), rig.connect("Phone")
    for client, tax in (ann, 0), (phone, 1):
        win_a_match(rig, client)
        client.send(requests.SaveRules("Ours", {"tax": tax}), requests.SaveRules("Same", {}))
    phone.send(requests.SetSkin("gilded"), requests.Open(Settings(solo=True)), requests.Start())
    rig.play_until(lambda: phone.decision)
    phone.act()
    saved, hand = phone.mirror.code, phone.view.hand
    phone.send(requests.Leave(keep_seat=True))
    before = [profile(it) for it in (ann, phone)]
    matches = {match.id for it in (ann, phone) for match in history(it).matches}

    phone.send(requests.Link(link_code(ann)))
    rig.crash_and_restart()
    ann = rig.connect("Ann", ann.secret)
    after = profile(ann)
    assert (after.name, after.skin, after.stats.won, len(after.devices)) == ("Ann", "gilded", 2, 2)
    assert after.stats.lost == sum(it.stats.lost for it in before)
    assert after.rating > min(it.rating for it in before)
    assert {name: it["tax"] for name, it in after.rule_sets.items()} == {
        "Ours": 0,
        "Ours 2": 1,
        "Same": 2,
    }
    assert {match.id for match in history(ann).matches} == matches
    board = ann.ask(requests.GetLeaderboard(), replies.Leaderboard).rankings
    assert [it.name for it in board] == ["Ann"]
    ann.send(requests.Join(saved))
    assert ann.view.hand == hand


def test_a_seat_at_a_shared_table_follows_its_profile_into_the_merger(rig):
    ann, bo, _ = rig.begin(rules={"rounds": 1}, clock=0)
    bo.drop()
    laptop, phone = rig.connect("Laptop"), rig.connect("Bo", bo.secret)
    phone.send(requests.Link(link_code(laptop)))
    laptop.send(requests.Join(ann.mirror.code))
    assert laptop.view.hand == bo.view.hand
    rig.finish(ann)
    assert profile(laptop).stats.won + profile(laptop).stats.lost == 1


def test_a_merged_rating_counts_the_evidence_of_both_and_the_start_once():
    seasoned = Skill(30, 3)
    assert pooled_skill(seasoned, Skill()) == pytest.approx(seasoned)
    both = pooled_skill(seasoned, Skill(20, 3))
    assert both.mu == pytest.approx(25) and both.sigma < 3


def test_a_rename_reaches_every_device_and_the_old_name_does_not_come_back(rig):
    laptop, phone = rig.connect("Ann"), rig.connect("Phone")
    phone.send(requests.Link(link_code(laptop)))
    laptop.send(requests.Rename("Annie"))
    assert phone.heard[-1].info.name == "Annie"
    laptop.send(requests.Rename("Anna"))  # The phone is asleep, and nobody knows yet.
    assert rig.connect("Annie", phone.secret).heard[-1].name == "Anna"
    assert rig.connect("Nan", phone.secret).heard[-1].name == "Nan" == laptop.heard[-1].info.name
