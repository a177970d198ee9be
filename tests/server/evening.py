"""A room with nothing around it but a database in memory: no socket, disk or reactor."""

import sqlite3
from collections import defaultdict
from copy import copy
from random import Random

import msgspec

from president import LEVELS, Mistake, Move
from president.client.mirror import Mirror
from president.engine.round import RESTING
from president.protocol import VERSION, replies, requests
from president.protocol.models import Settings
from president.server.limits import Limits
from president.server.store.archive import Archive
from president.server.store.devices import Devices
from president.server.store.profiles import Profiles
from president.server.store.schema import MIGRATIONS
from president.server.tables import commands
from president.server.tables.arrivals import Arrived, is_known
from president.server.tables.effects import NEVER
from president.server.tables.news import Visit
from president.server.tables.room import Room
from president.server.tables.saved import SavedRoom, restored, saved
from president.words import say

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]


class Guest:
    """One device. It is also its own connection."""

    def __init__(self, evening, name, kind):
        self.evening, self.name, self.kind, self.version = evening, name, kind, VERSION
        self.profile, self.device, *_ = evening.devices.create(name, kind == "program", "")
        self.member = None
        self.mirror = Mirror()
        self.mirrors = {}  # A screen has one for each table.
        self.heard = []
        self.hands_seen = defaultdict(set)
        self.standings = ()

    view = property(lambda self: self.mirror.view)
    table = property(lambda self: self.mirror.table)
    id = property(lambda self: self.mirror.member_id)
    decision = property(lambda self: self.member and self.view and self.view.decision)
    notices = property(lambda self: [it.text for it in self.mirror.chat if not it.member])

    offers = property(lambda self: [it.request for it in self.mirror.offers.offers])
    stats = property(lambda self: self.evening.profiles.standing(self.profile)[0])
    history = property(lambda self: self.evening.archive.history(self.profile, None, False).matches)

    def effect_of(self, request):
        (offer,) = [it for it in self.mirror.offers.offers if it.request == request]
        return say(offer.effect)

    def link_to(self, other):
        """As if this device had typed the other's link code."""
        evening, old = self.evening, self.profile
        evening.profiles.merge(old, other.profile)
        for guest in evening.guests:
            guest.profile = evening.profiles.successor(guest.profile)
        evening.react(commands.ProfilesMerged(old, other.profile))

    def hear(self, message):
        self.heard.append(message)
        if isinstance(message, replies.Focus):
            self.mirror = self.mirrors.setdefault(message.rung, copy(self.mirror))
        self.mirror.apply(message, self.evening.now)
        if self.view and self.view.hand and self.view.phase not in RESTING:
            round = self.mirror.match_number, self.view.players[0], self.view.round
            self.hands_seen[round].add(self.view.me)
        if isinstance(message, replies.Standings):
            self.standings = message.rows

    def join(self, watches=False):
        is_screen, visit = self.kind == "screen", Visit(self, self.device, self.version)
        invited = is_known(self.evening.room, self.profile, is_screen) or not is_screen
        arrival = Arrived(visit, self.profile, self.name, self.kind, watches, invited=invited)
        self.evening.react(arrival)
        return self

    def drop(self):
        self.evening.react(commands.Dropped(self.member))

    def send(self, request):
        evening = self.evening
        evening.carry_out(commands.obey(evening.room, self.member, request, evening.now))

    def refusal(self, request):
        try:
            self.send(request)
        except Mistake as mistake:
            return mistake.code

    def act(self, level="casual"):
        action = LEVELS[level](self.evening.random).decide(self.view)
        kind = requests.Play if isinstance(action, Move) else requests.Choose
        self.send(kind(self.mirror.answering_seq, action))

    @property
    def verdict(self):
        """Of the last match settled in which this profile played."""
        return self.credit.verdict

    @property
    def credit(self):
        credits = (credit for it in reversed(self.evening.finished) for credit in it.credits)
        return next(it for it in credits if it.profile == self.profile)


class Evening:
    def __init__(self, people=0, rules=None, seed=1, **settings):
        self.now, self.wake_at, self.random = 0.0, NEVER, Random(seed)
        settings = Settings(rules or {}, **{"pace": 0, "level": "casual", **settings})
        self.room = Room("TEST", settings, self.random, self.now)
        self.guests, self.finished = [], []
        self.state, self.steps = None, []
        self.on_effects = lambda: None
        db, limits = sqlite3.connect(":memory:"), Limits()
        db.executescript("".join(MIGRATIONS))
        self.devices, self.profiles = (it(db, lambda: 0, limits) for it in (Devices, Profiles))
        self.archive = Archive(db, self.profiles, limits)
        for _ in range(people):
            self.new_guest().join()

    host = property(lambda self: next(it for it in self.here if it.id == self.room.guests.host_id))
    here = property(lambda self: [it for it in self.guests if it.member])
    match = property(lambda self: self.room.games[0].match)

    def new_guest(self, name=None, kind="person"):
        number = len(self.guests)
        name = name or (NAMES[number] if number < len(NAMES) else f"Guest{number}")
        self.guests.append(Guest(self, name, kind))
        return self.guests[-1]

    def react(self, event):
        self.carry_out(commands.react(self.room, event, self.now))

    def carry_out(self, effects):
        self.steps += effects.steps
        if effects.save:
            self.state, self.steps = msgspec.msgpack.encode(saved(self.room)), []
        self.on_effects()
        for recipients, message in effects.messages:
            for guest in recipients:
                guest.hear(message)
        for guest, member in effects.bindings:
            guest.member = member
        self.wake_at = min(self.wake_at, effects.wake_at)
        for match in effects.finished:
            self.finished.append(match)
            self.archive.store(len(self.finished), self.room.code, match)
        for match in [] if self.room.closed else effects.finished:
            self.react(commands.Archived(match.table, len(self.finished)))
        for guest in effects.probes:
            if guest.member:
                self.react(commands.Ponged())
        for device, letter in effects.letters:
            self.guests[device - 1].hear(letter)
        for work in effects.work:
            if work.is_wanted():
                self.react(work.do())

    def wait(self, seconds):
        end = self.now + seconds
        for _ in range(100_000):
            if self.wake_at > end or self.room.closed:
                self.now = end
                return
            due, self.wake_at = self.wake_at, NEVER
            self.now = max(self.now, due)
            self.react(commands.Woken(due))
        raise AssertionError("the room is spinning")

    def restart_server(self):
        """From what was stored alone."""
        state = msgspec.msgpack.decode(self.state, type=SavedRoom)
        steps = msgspec.msgpack.decode(msgspec.msgpack.encode(self.steps))
        self.room, self.wake_at = restored("TEST", state, steps, self.random, self.now), NEVER
        for guest in self.guests:
            guest.member = None
        self.react(commands.Resumed())

    def step(self, idle=()):
        """One move by anyone who is asked, or else a second."""
        for guest in [] if self.room.context.paused else self.here:
            is_asked = guest.kind != "screen" and guest.decision
            if is_asked and guest not in idle and guest.decision.kind != "jump-in":
                return guest.act()
        return self.wait(1)

    def play_until(self, done, idle=()):
        for _ in range(50_000):
            if done():
                return
            self.step(idle)
        raise AssertionError("that never came about")

    def play_rounds(self, count, idle=()):
        """Until that many more have been finished."""
        goal = len(self.match.results) + count
        self.play_until(lambda: len(self.match.results) >= goal, idle)

    def deal(self):
        goal = self.match.round_number + 1
        self.play_until(lambda: self.match.round_number == goal)

    def start(self, **options):
        self.host.send(requests.Start(**options))
        return self

    def finish(self, idle=()):
        self.play_until(lambda: self.room.stage == "over", idle)

    def dealt_in(self, rung=0):
        match = self.room.games[rung].match
        return [match.players[player] for player in sorted(match.seating)]

    def by_total(self):
        """The guests of the first table, the leader first."""
        totals = self.match.results[-1].totals
        playing = [it for it in self.here if it.member.player is not None]
        return sorted(playing, key=lambda it: -totals[it.member.player])
