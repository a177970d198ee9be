"""Matches with clients coming and going leave nothing behind. `--soak 10000` is the long run."""

import gc
import sys

from president.engine.demand import referee_for
from president.engine.memo import Memo
from president.protocol import requests
from president.server.net.session import Session
from president.server.tables.game import Game
from president.server.tables.member import Member
from president.server.tables.room import Room

SAMPLES = 10
SLACK_BLOCKS = 500


def alive(*kinds):
    gc.collect()
    return sum(isinstance(it, kinds) for it in gc.get_objects())


def blocks_in_use():
    """Leaves out the project's caches, which have a fixed size but take long to reach it."""
    for it in gc.get_objects():
        if type(it) is type(referee_for) and it.__module__.startswith("president."):
            it.cache_clear()
        elif isinstance(it, Memo):
            it.clear()
    gc.collect()
    return sys.getallocatedblocks()


def play_a_troubled_match(rig):
    random = rig.random
    rules = {"preset": random.choice(["standard", "parlor", "french", "party"]), "rounds": 1}
    host, *others = rig.begin(2, 1, rules, seats=4, fill=True, pace=0, clock=2, level="casual")
    watcher = rig.connect("Eve")
    watcher.send(requests.Join(host.mirror.code, watch=True), requests.Say("hello"))
    rig.play_until(lambda: host.mirror.seq > 10)
    for other in others:
        trouble = random.choice(["drops", "returns", "leaves", "garbles"])
        if trouble == "leaves":
            other.send(requests.Leave())
        elif trouble == "garbles":
            other.send(b"\xff" * 8)
        other.drop()
        if trouble == "returns":
            other.come_back()
    rig.finish(host)
    for client in list(rig.clients):
        if random.random() < 0.7:
            client.send(requests.Leave())
        client.drop()


def test_soak(rig, pytestconfig):
    matches, kinds = pytestconfig.getoption("soak"), (Room, Game, Member, Session)
    before, blocks = alive(*kinds), []
    for _ in range(SAMPLES):
        for _ in range(matches // SAMPLES):
            play_a_troubled_match(rig)
        rig.wait(1000)
        assert (alive(*kinds) <= before, rig.timers, len(rig.server.rooms)) == (True, 0, 0)
        blocks.append(blocks_in_use())
    print(f"memory blocks after each tenth of {matches} matches: {blocks}")
    assert rig.server.store.db.execute("SELECT count(*) FROM matches").fetchone() == (matches,)
    assert blocks[-1] - blocks[SAMPLES // 2] < SLACK_BLOCKS
