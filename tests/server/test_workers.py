"""Slow work leaves the reactor, takes turns, and is dropped once nobody wants it."""

import msgspec
import pytest
from twisted.internet.defer import Deferred

from president.engine.demand import COSTLY
from president.protocol import replies, requests
from president.protocol.compact import PackedMoves
from president.protocol.framing import frame, frame_as_json, read_reply
from president.server.runtime.workers import Lane
from tests.server.rig import on_turn

LARGE_HANDS = {"preset": "daifugo", "decks": 2, "wild_rank": "2", "tax": 0, "rounds": 1}


class Thread:
    """Does each piece of work when the test says so."""

    def __init__(self):
        self.waiting, self.done = [], 0

    def __call__(self, work):
        self.waiting.append((work, Deferred()))
        return self.waiting[-1][1]

    def work_through(self):
        while self.waiting:
            work, done = self.waiting.pop(0)
            self.done += 1
            done.callback(work())


@pytest.fixture
def thread(rig):
    rig.server.workers.play = Lane(thread := Thread())
    return thread


def test_askers_take_turns():
    lane, order = Lane(thread := Thread()), []
    for asker in "aaabbc":
        lane.run(asker, lambda asker=asker: order.append(asker), lambda: True)
    thread.work_through()
    assert "".join(order) == "abcaba"


def test_a_hint_is_dropped_once_its_asker_has_left(rig, thread):
    askers = [on_turn(rig.begin(hints=True)) for _ in range(3)]
    for asker in askers:
        asker.send(requests.GetHint())
    askers[1].drop()
    thread.work_through()
    rig.settle()
    assert thread.done == 2
    assert [isinstance(it.heard[-1], replies.Hint) for it in askers] == [True, False, True]


def test_a_closed_tables_expert_does_not_think(rig, thread):
    tables = [rig.begin(1, level="expert", pace=0)[0] for _ in range(2)]
    for host in tables:
        host.send(requests.SetAway(True))
    rig.wait(5)
    tables[1].send(requests.Leave())
    tables[0].send(requests.Leave())
    thread.work_through()
    assert thread.done == 1


def test_a_hand_of_thousands_of_moves_is_listed_on_the_worker_also_after_a_restart(rig, thread):
    players = rig.begin(rules=LARGE_HANDS, clock=0)
    while not thread.waiting:
        players[0].send(requests.Restart())
    assert not any(it.decision for it in players)
    thread.work_through()
    rig.settle()
    leader = on_turn(players)
    assert len(leader.decision.legal) > COSTLY
    rig.crash_and_restart()
    players = [it.come_back() for it in players]
    assert on_turn(players).decision == leader.decision
    rig.finish(players[0])


def test_a_packed_decision_is_the_same_message(rig):
    decision = on_turn(rig.begin(rules={"preset": "daifugo"})).decision
    ask, framed = replies.Ask(7, decision), PackedMoves(decision.legal).frame_ask(7, decision)
    assert read_reply(framed[4:]) == ask
    assert msgspec.json.decode(frame_as_json(framed)) == msgspec.json.decode(
        frame_as_json(frame(ask))
    )
