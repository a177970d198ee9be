"""Puzzles, positions that are tried again, and accuracy."""

import json

from president.bots.coach import advise
from president.bots.missed_wins import missed_wins
from president.bots.open_hands import Race
from president.engine.record import read_record
from president.protocol import replies, requests
from president.protocol.models import Settings
from president.words import english


def puzzle(client, seed=0, own=False):
    return client.ask(requests.GetPuzzle(seed, own), replies.PuzzleSet).puzzle


def begin(client, found):
    client.send(requests.Leave()) if client.table else None
    if found.match:
        entry = requests.Retry(found.match, found.view.me, found.round, found.index, puzzle=True)
    else:
        entry = requests.Practise(found.record, 0, puzzle=True)
    client.send(entry)
    assert (client.view.hand, client.view.legal) == (found.view.hand, found.view.legal)


def said(client):
    return " ".join(map(english, client.table.exercise.says))


def profile(client):
    return client.ask(requests.GetProfile(), replies.Profile).info


def play_out(rig, client, choose):
    for _ in range(500):
        if client.table.exercise.over:
            return
        client.act(choose()) if client.decision else rig.wait(0.5)
    raise AssertionError(said(client))


class Solving:
    def __init__(self, rig, client, seed=0):
        self.rig, self.client = rig, client
        begin(client, puzzle(client, seed))
        self.dealt = client.table.exercise.hands

    def move(self, is_right=True):
        view = self.client.view
        return (max if is_right else min)(view.legal, key=Race(view, self.dealt).wins)

    def finish(self):
        play_out(self.rig, self.client, self.move)
        return said(self.client)


def test_a_puzzle_is_solved_rated_once_and_not_met_again(rig):
    ann = rig.connect()
    assert puzzle(ann) == puzzle(ann) != puzzle(ann, seed=1)
    solving = Solving(rig, ann)
    assert "you 900?" in said(ann) and ann.table.exercise.well is None
    ann.act(solving.move())
    assert said(ann).startswith("That keeps the win.") and not profile(ann).puzzles.tried
    assert solving.finish().startswith("Solved! You made sure of 1st place.")
    record, seq = profile(ann).puzzles, ann.mirror.seq
    assert f"{record.rating}? (+{record.rating - 900})" in said(ann)
    assert (record.tried, record.solved) == (1, 1) and record.rating > 900

    rig.wait(30)
    ann = solving.client = ann.come_back()
    assert said(ann).startswith("Solved!") and ann.mirror.seq == seq
    ann.send(requests.Restart())
    ann.act(solving.move(is_right=False))
    assert profile(ann).puzzles == record
    assert Solving(rig, ann).dealt != solving.dealt and not any(profile(ann).stats.titles)


def test_a_puzzle_that_is_skipped_is_not_the_next(rig):
    ann = rig.connect()
    begin(ann, skipped := puzzle(ann))
    assert puzzle(ann) != skipped


def test_a_wrong_move_is_told_at_once_and_then_refuted(rig):
    ann = rig.connect()
    solving = Solving(rig, ann)
    ann.act(solving.move(is_right=False))
    assert said(ann).startswith("That lets the win slip.") and not ann.table.exercise.over
    assert profile(ann).puzzles.rating < 900
    assert solving.finish().startswith("Not this time") and ann.view.hand
    assert tuple(map(len, ann.table.exercise.hands)) == ann.view.counts
    ann.send(requests.Restart())
    assert solving.finish().startswith("Solved!") and not profile(ann).puzzles.solved


def test_a_hint_solves_a_puzzle_but_not_for_the_rating(rig):
    ann = rig.connect()
    Solving(rig, ann)
    play_out(rig, ann, lambda: ann.ask(requests.GetHint(), replies.Hint).move)
    assert said(ann).startswith("Solved with a hint.") and profile(ann).puzzles.rating < 900


def test_only_the_banks_own_record_is_a_puzzle(rig):
    ann = rig.connect()
    record = json.loads(puzzle(ann).record)
    for changed, player in (record | {"dealer": 0}, 0), (record, 1), (record | {"rounds": []}, 0):
        entry = requests.Practise(json.dumps(changed), player, puzzle=True)
        assert ann.refusal(entry) == "no-such-position"


def test_linked_devices_share_their_puzzles_and_the_first_try_stands(rig):
    phone, laptop = rig.connect(), rig.connect("Laptop")
    solving, again = Solving(rig, phone), Solving(rig, laptop)
    phone.act(solving.move(is_right=False))
    again.finish()
    Solving(rig, laptop).finish()
    phone.send(requests.Leave())
    phone.send(requests.Link(laptop.ask(requests.GetLinkCode(), replies.LinkCode).code))
    assert (profile(phone).puzzles.tried, profile(phone).puzzles.solved) == (2, 1)


def test_a_bot_gives_up_the_players_name(rig):
    west = rig.connect("WEST")
    begin(west, puzzle(west))
    assert west.view.players == ("WEST", "Baron", "North", "East")


def test_a_missed_win_is_a_puzzle_and_luck_is_called_luck(rig):
    _, bo, *_ = rig.begin(rules={"rounds": 20})
    rig.finish(bo)
    match, eve = bo.table.match_id, rig.connect("Eve")
    assert puzzle(eve, own=True) is None
    assert [it.ask(requests.GetReplay(match), replies.Replay).you for it in (bo, eve)] == [1, None]

    found = puzzle(bo, own=True)
    begin(bo, found)
    assert (found.match, found.view.me, bo.table.exercise.hands) == (match, 1, ())
    play_out(rig, bo, lambda: advise(bo.view).action)
    assert said(bo).startswith("Solved!")

    endings, record = set(), read_record(bo.ask(requests.GetRecord(match), replies.RecordFile).text)
    for it in [*missed_wins(match, record, 1)] * 5:  # Careless rivals let some wrong moves through.
        bo.send(requests.Leave(), requests.Retry(match, 1, it.round, it.index, "random", 0, True))
        bo.act()
        play_out(rig, bo, lambda: advise(bo.view).action)
        endings.add(bo.table.exercise.says[0].key)
        rig.wait(2)
    assert endings == {"trial.lucky", "trial.failed"}


def test_a_retry_is_compared_with_the_match_and_deals_no_more(rig):
    ann, *_ = rig.begin(rules={"rounds": 2})
    rig.finish(ann)
    match, before = ann.table.match_id, ann.view.results[0].finish.index(0)
    ann.send(requests.Leave(), requests.Retry(match, 0, 0, 0, "casual"))
    assert f"you finished this round {before + 1}" in said(ann)
    play_out(rig, ann, lambda: None)
    rig.wait(120)
    assert "as you did in the match" in said(ann) and ann.table.exercise.match == match
    assert (ann.view.round, ann.view.phase, ann.view.ending) == (1, "between", None)


def solo(rig, client, move):
    client.send(requests.Open(Settings({"rounds": 3}, 4, 0, pace=0, solo=True)))
    client.send(requests.Start(fill=True))
    while not client.view.ending:
        client.act(move()) if client.decision else client.send(requests.Ready())
        rig.wait(0.5)
    match = client.table.match_id
    client.send(requests.Leave())
    return match


def test_accuracy_is_charted_and_hints_do_not_raise_it(rig):
    ann, bo = rig.connect(), rig.connect("Bo")
    first = solo(rig, ann, lambda: None)

    def hinted():
        hint = ann.ask(requests.GetHint(), replies.Hint)
        return hint.move or hint.choice

    helped, best = solo(rig, ann, hinted), solo(rig, ann, lambda: advise(ann.view).action)
    points = ann.ask(requests.GetProgress(), replies.Progress).points
    assert [it.match for it in points] == [first, best]
    assert 40 < points[0].accuracy < 95 < points[1].accuracy
    reviews = [(ann, first), (ann, helped), (bo, first)]
    found = [it.ask(requests.GetReview(match, 0), replies.Review).accuracy for it, match in reviews]
    assert found == [points[0].accuracy, None, None]


def test_moves_that_a_stand_in_made_are_left_out_even_after_a_crash(rig):
    ann, bo, _ = players = rig.begin(rules={"rounds": 1})
    ann.send(requests.SetAway(True))
    rig.play_until(lambda: ann.mirror.seq > 15)
    assisted = rig.server.rooms.get(ann.mirror.code).games[0].notes.ownership.assisted
    rig.crash_and_restart()
    ann, bo, _ = (it.come_back() for it in players)
    assert rig.server.rooms.get(bo.mirror.code).games[0].notes.ownership.assisted == assisted
    assert [*assisted] == [0] and len(assisted[0]) > 1


def test_an_automatic_exchange_is_left_out_even_after_a_crash(rig):
    players = rig.begin(rules={"rounds": 2})
    for it in players:
        it.send(requests.Automate(exchange=True))
    ann = players[0]
    rig.play_until(lambda: ann.view.phase == "between")
    while ann.view.phase != "play":
        rig.wait(1)
    rig.crash_and_restart()
    assisted = rig.server.rooms.get(ann.mirror.code).games[0].notes.ownership.assisted
    assert assisted == {ann.view.results[0].finish[0]: [(1, 0)]}


def test_a_lost_match_has_a_place_and_a_new_rating_ranks_last(rig):
    ann, bo = rig.connect(), rig.connect("Bo")
    for _ in range(5):
        solo(rig, ann, lambda: ann.view.timeout_action())
    solo(rig, bo, lambda: advise(bo.view).action)
    rankings = ann.ask(requests.GetLeaderboard(), replies.Leaderboard).rankings
    assert [(it.name, it.provisional) for it in rankings] == [("Ann", False), ("Bo", True)]
    assert rankings[0].rating < rankings[1].rating and profile(bo).provisional
    for it in ann.ask(requests.GetHistory(), replies.History).matches:
        ahead = sum(total > it.totals[0] for total in it.totals)
        assert (it.verdict.outcome, it.verdict.place, it.verdict.out_of) == ("loss", ahead, 4)


def test_a_few_slow_requests_can_wait_at_once_and_no_more(rig):
    ann = rig.connect()
    heard = ann.send(*[requests.GetPuzzle(0)] * 4)
    assert [getattr(it, "code", "") for it in heard] == ["busy", "", "", ""]
