from president.protocol import replies, requests


def puzzle(client, seed=0, own=False):
    return client.ask(requests.GetPuzzle(seed, own), replies.PuzzleSet).puzzle


def test_a_fresh_puzzle_follows_its_seed_and_opens_where_it_stands(rig):
    ann = rig.connect()
    found = puzzle(ann)
    assert found == puzzle(ann) != puzzle(ann, seed=1)
    ann.send(requests.Practise(found.record, found.view.me, "expert"))
    assert (ann.view.hand, ann.view.unseen) == (found.view.hand, found.unseen)
    assert ann.view.legal == found.view.legal


def test_ones_own_missed_win_is_a_puzzle_and_a_replay_knows_whose_it_is(rig):
    _, bo, *_ = rig.begin(rules={"rounds": 20})
    rig.finish(bo)
    match, eve = bo.table.match_id, rig.connect("Eve")
    assert puzzle(eve, own=True) is None
    assert [it.ask(requests.GetReplay(match), replies.Replay).you for it in (bo, eve)] == [1, None]

    found = puzzle(bo, own=True)
    assert (found.match, found.view.me) == (match, 1)
    bo.send(requests.Leave(), requests.Retry(match, 1, found.round, found.index))
    assert (bo.view.hand, bo.view.legal) == (found.view.hand, found.view.legal)
