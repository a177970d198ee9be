"""Terminals, browsers and bots on one ladder, with latecomers, a leaver and a killed server.

Everyone's standing and record is then worked out afresh from the match records.
"""

import json
import sqlite3
import sys
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, closing

import pytest

from president.engine.record import read_record, replay, report
from president.protocol import replies, requests
from president.protocol.models import Settings
from tests.processes import running, serving
from tests.terminal.player import keys_for, keys_to_go_on
from tests.terminal.screen import DOWN, terminal
from tests.web.company import company

LADDER = Settings({"rounds": 2}, clock=0, pace=0, crowd="ladder")
PATIENCE = 120  # Seconds in which nothing at all happens, and not for the whole night.
# It looks and presses in one step, and never waits. Waiting on one screen stalls the others,
# which may be what it is waiting for, and a card stays chosen if its move died with the server.
PRESS = """() => [
    ".asked .answers .gold[aria-disabled=false]",
    ".asked .answers .urged",
    ".game:not(.resting) .asked ~ .hand button:not(.dim)[aria-pressed=false]",
    ".results:not(.final) .gold:not([aria-disabled=true])",
].map(it => document.querySelector(it)).find(Boolean)?.click()"""


class Night:
    def __init__(self, people):
        self.people, self.terminals, self.browsers = people, [], []
        self._seen = {}  # What each terminal showed when it was last looked at.
        self._moved_at = time.monotonic()

    def follow(self, person):
        """On the connection's own thread, where its mirror cannot change under the reader."""

        def hear(reply):
            if isinstance(reply, replies.Update | replies.Table):
                self._moved_at = time.monotonic()
            mirror = person.mirror
            is_due = mirror.view and mirror.view.phase == "between" and not mirror.me.ready
            if is_due and isinstance(reply, replies.Update | replies.Snapshot):
                person.send(requests.Ready())

        person.listeners.append(hear)

    def play_until(self, done):
        while not done():
            assert time.monotonic() < self._moved_at + PATIENCE, [it.text for it in self.terminals]
            for screen in self.terminals:
                self._play_at(screen)
            for browser in self.browsers:
                browser.page.evaluate(PRESS)
                browser.settle()

    def _play_at(self, screen):
        screen.read(0.01)
        text = screen.text
        keys = DOWN + keys if (keys := keys_for(text)) else keys_to_go_on(text)
        if keys and text != self._seen.get(screen):
            screen.type(keys)
        self._seen[screen] = text

    @property
    def table(self):
        return self.people.people[0].mirror.table

    def has(self, count):
        return len(self.table.seats + self.table.watchers) == count

    def is_over(self):
        """It is unknown while the host is rejoining."""
        table = self.table
        return table and table.rungs and all(it.over for it in table.rungs)


def own_rounds(record):
    """Nobody timed out, so a round is their own if it held a real choice."""
    own = defaultdict(list)
    for number, (round, refereed) in enumerate(
        zip(record.rounds, report(record)["rounds"], strict=True)
    ):
        choosers = {player for player, legal in refereed["turns"] if " " in legal}
        for player in choosers | {action[0] for action in round.actions if action[1] == "give"}:
            own[player].append(number)
    return own


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_every_standing_and_record_follows_from_the_match_records(guest, tmp_path):
    folder = tmp_path / "data"
    with ExitStack() as stack:
        server = stack.enter_context(serving(folder, web=True))
        people = stack.enter_context(company(server, 7, LADDER))
        night, code, host = Night(people), people.code, people.people[0]
        for name in "Tess", "Tom":
            home = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path / name))
            joining = terminal("join", server.address, "--table", code, "--name", name, **home)
            night.terminals.append(stack.enter_context(joining))
        bots = "bot", "casual", "--server", server.address, "--table", code, "--count", 2
        night.browsers.append(guest("phone", server.url).enter("Webb", code))
        stack.enter_context(running(*bots))
        night.play_until(lambda: night.has(12))
        people.host_asks(requests.Start())

        night.browsers.append(guest("desktop", server.url).enter("Wren", code))
        people.run(people.arrive(requests.Join(code)))
        night.play_until(lambda: night.has(14))
        leaver = people.people[1]
        for person in people.people:
            if person is not leaver:
                night.follow(person)
        leaver.listeners.append(
            lambda it: (
                leaver.mirror.view and leaver.mirror.view.results and leaver.send(requests.Leave())
            )
        )
        people.play()
        night.play_until(night.is_over)

        def stop_halfway(_reply):
            """So that the server dies in the match, however fast the others are."""
            if host.mirror.match_number == 2 and host.mirror.seq > 15:
                host.listeners.remove(stop_halfway)
                people.playing = False

        host.listeners.append(stop_halfway)
        people.host_asks(requests.Start())
        night.play_until(lambda: not people.playing)

        server.kill()
        server.wait()
        people.playing = True  # Each is asked again on rejoining.
        web_port = server.url.rstrip("/").rpartition(":")[2]
        stack.enter_context(serving(folder, "--web-port", web_port, port=server.port, web=True))
        night.play_until(night.is_over)
        standings = []
        host.listeners.append(lambda it: isinstance(it, replies.Standings) and standings.append(it))
        people.host_asks(requests.EndNight())
        people.host_asks(requests.Join(code), replies.Snapshot)
        rows = standings[-1].rows
        for screen in night.terminals:
            screen.wait_for("the night!")
        for browser in night.browsers:
            browser.sees(rows[0].name, ".podium")
            browser.errors[:] = [it for it in browser.errors if "ERR_CONNECTION" not in it]
        texts = [
            people.host_asks(requests.GetRecord(id), replies.RecordFile).text for id in range(1, 5)
        ]

    scores, titles, wins, played = Counter(), defaultdict(Counter), Counter(), Counter()
    for record in map(read_record, texts):
        match = replay(record)
        for player, rounds in own_rounds(record).items():
            name = record.players[player]
            played[name] += 1
            wins[name] += player in match.ending.winners
            for result in (match.results[round] for round in rounds):
                scores[name] += result.finish[::-1].index(player) / (len(result.finish) - 1)
                titles[name][result.titles[player]] += 1
    assert len(scores) == 14
    assert {it.name: it.score for it in rows} == pytest.approx(scores, abs=1e-5)
    with closing(sqlite3.connect(folder / "president.db")) as db:
        profiles = {
            name: json.loads(it) for name, it in db.execute("SELECT name, stats FROM profiles")
        }
    for name in scores:
        stats = profiles[name]
        assert stats["titles"] == [titles[name][title] for title in range(5)], name
        assert stats.get("won", 0) == wins[name], name
        left_leading = name == leaver.identity.name and titles[name][0]
        assert stats.get("lost", 0) == (0 if left_leading else played[name] - wins[name]), name
