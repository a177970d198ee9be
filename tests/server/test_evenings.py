"""Whole evenings, in any order that people can think of. `--evenings 1000` is the long run."""

from contextlib import suppress

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec import structs

from president import Card, LastRound, Mistake
from president.engine.record import replay
from president.protocol import replies, requests
from president.server.tables import commands, pacing
from president.server.tables.effects import NEVER
from president.server.tables.standings import standings
from tests.server.evening import Evening
from tests.server.test_secrets import cards_in

RULES = [
    {"rounds": 1},
    {"preset": "parlor", "rounds": 2},
    {"preset": "party", "rounds": 2},
    {"preset": "classic"},
    {"preset": "tycoon", "give_back": "ask"},
]
ANYONE = st.integers(0, 30)
OWN_REQUESTS = st.sampled_from(
    [
        requests.Leave(),
        requests.Leave(keep_seat=True),
        requests.WantSeat(True),
        requests.WantSeat(False),
        requests.SetAway(True),
        requests.SetAway(False),
        requests.Ready(),
        requests.Automate(True, True),
        requests.WatchTable(0),
        requests.WatchTable(1),
        requests.Choose(0, LastRound()),
        requests.Start(),
    ]
)
HOSTS_REQUESTS = st.sampled_from(
    [
        requests.Start(),
        requests.Start(fill=True, shuffle=True),
        requests.SetPause(True),
        requests.SetPause(False),
        requests.AddBot("casual"),
        requests.AddDeck(),
        requests.EndAfterRound(),
        requests.Restart(),
        requests.EndNight(),
    ]
)
ABOUT_A_MEMBER = st.sampled_from(
    [
        requests.Remove,
        requests.Admit,
        requests.MakeHost,
        requests.Seat,
        lambda id: requests.Seat(id, seated=False),
    ]
)

is_open = precondition(lambda self: not self.room.closed)


def one_of(things, index):
    return [things[index % len(things)]] if things else []


class AnEvening(RuleBasedStateMachine):
    room = property(lambda self: self.evening.room)

    def __init__(self, company, reached):
        super().__init__()
        self.company, self.reached = company, reached

    @initialize(
        rules=st.sampled_from(RULES),
        clock=st.sampled_from([0, 5]),
        seed=st.integers(0, 99),
        starts=st.sampled_from([True, True, True, False]),
    )
    def gather(self, rules, clock, seed, starts):
        self.evening = Evening(rules=rules, seed=seed, clock=clock, **self.company)
        if starts:
            self.evening.start()

    @is_open
    @rule(kind=st.sampled_from(["person", "person", "program", "screen"]), watches=st.booleans())
    def someone_new_arrives(self, kind, watches):
        with suppress(Mistake):
            self.evening.new_guest(kind=kind).join(watches or kind == "screen")

    @is_open
    @rule(who=ANYONE)
    def someone_comes_back(self, who):
        for guest in one_of([it for it in self.evening.guests if not it.member], who):
            with suppress(Mistake):
                guest.join(guest.kind == "screen")

    @is_open
    @rule(who=ANYONE)
    def someone_drops(self, who):
        for guest in one_of(self.evening.here, who):
            guest.drop()

    @is_open
    @rule(who=ANYONE, request=OWN_REQUESTS)
    def someone_asks(self, who, request):
        for guest in one_of(self.evening.here, who):
            guest.refusal(request)

    @is_open
    @rule()
    def everyone_is_ready(self):
        for guest in self.evening.here:
            guest.refusal(requests.Ready())

    def as_host(self, request):
        leaders = self.room.guests.host_id, self.room.guests.deputy and self.room.guests.deputy.id
        for guest in one_of([it for it in self.evening.here if it.member.id in leaders], 0):
            guest.refusal(request)

    @is_open
    @rule(request=HOSTS_REQUESTS)
    def the_host_asks(self, request):
        self.as_host(request)

    @is_open
    @rule(request=ABOUT_A_MEMBER, who=ANYONE)
    def the_host_asks_about_someone(self, request, who):
        for member in one_of(self.room.guests.members, who):
            self.as_host(request(member.id))

    @is_open
    @rule(who=ANYONE)
    def the_host_lets_someone_in(self, who):
        for member in one_of([it for it in self.room.guests if it.can("is-admitted")], who):
            self.as_host(requests.Admit(member.id))

    @is_open
    @rule(who=ANYONE)
    def someone_changes_device(self, who):
        for guest in one_of([it for it in self.evening.here if it.kind == "person"], who):
            old, new = guest.member, self.evening.new_guest(guest.name).join()
            guest.drop()
            self.as_host(requests.HandSeat(old.id, new.member.id))

    @is_open
    @rule(who=ANYONE, to=ANYONE)
    def the_host_hands_a_seat_over(self, who, to):
        offline = [it for it in self.room.guests if not it.connection]
        for old, new in zip(one_of(offline, who), one_of(self.evening.here, to), strict=False):
            self.as_host(requests.HandSeat(old.id, new.member.id))

    @is_open
    @rule(rules=st.sampled_from(RULES), crowd=st.sampled_from(["turns", "ladder"]))
    def the_host_changes_the_rules(self, rules, crowd):
        changed = structs.replace(self.room.settings, rules=rules, crowd=crowd, seats=0)
        self.as_host(requests.Configure(changed, next_match=True))

    @is_open
    @rule(steps=st.sampled_from([1, 20, 90]))
    def they_play(self, steps):
        for _ in range(steps):
            self.evening.step()
            self.nobody_is_sent_the_cards_of_another()

    @precondition(lambda self: not self.room.closed and self.room.stage == "playing")
    @rule(to_the_end=st.booleans(), restarts=st.booleans())
    def they_play_on(self, to_the_end, restarts):
        """Into the next round, or the next match."""
        if restarts:
            self.the_server_restarts()
        games = self.room.games
        rounds = [game.match.round_number for game in games]
        for _ in range(600):
            is_dealt = rounds != [game.match.round_number for game in games]
            if self.room.context.paused or self.room.stage != "playing" or is_dealt > to_the_end:
                break
            self.evening.step()
            self.nobody_is_sent_the_cards_of_another()
        for guest in self.evening.here[:1] if len(games) > 1 else []:
            guest.refusal(requests.WatchTable(1))
            self.nobody_is_sent_the_cards_of_another()
        if any(None in log.hands for game in games for log in game.match.log):
            self.reached.add("someone missed a round")
        if self.room.stage == "over" and self.room.night != "podium":
            self.they_ask_for_a_rematch()
        if any("moves up" in said.text for said in self.room.context.chat):
            self.reached.add("a ladder swapped")

    def they_ask_for_a_rematch(self):
        people = [it for it in self.evening.here if it.member.is_person and it.member.takes_part]
        wanting = [it.member for it in people if it.member.place in ("seated", "queued")]
        begun = self.room.matches_begun
        for guest in self.evening.here:
            guest.refusal(requests.Ready())
        for _ in range(int(pacing.AWAITED_FOR_REMATCH) + 1):
            if self.room.matches_begun == begun:
                self.evening.wait(1)
        assert self.room.matches_begun > begun or not people
        if people and self.room.settings.crowd == "ladder":
            assert all(member.player is not None for member in wanting)

    @is_open
    @rule(seconds=st.sampled_from([1, 25, 200, 1000]))
    def time_passes(self, seconds):
        self.evening.wait(seconds)
        self.evening.react(commands.Tidied())

    @is_open
    @rule()
    def the_server_restarts(self):
        def kept():
            views = [it.match.view(None) for it in self.room.games]
            places = [
                (it.id, it.place, it.rung, it.player) for it in self.room.guests.taking_part()
            ]
            return views, places, standings(self.room.guests), [it.notes for it in self.room.games]

        before = kept()
        watches = {it: not it.member.takes_part for it in self.evening.here}
        self.evening.restart_server()
        assert kept() == before
        if len(self.room.games) > 1:
            self.reached.add("a ladder restarted")
        for guest in watches:
            guest.join(watches[guest])

    @rule()
    def nothing_happens(self):
        pass

    @is_open
    @invariant()
    def there_is_one_host(self):
        hosts = [it for it in self.room.guests.taking_part() if it.id == self.room.guests.host_id]
        assert len(hosts) == 1
        told = {it.table.host for it in self.evening.here if it.member.place != "knocking"}
        assert told <= {hosts[0].id}

    @is_open
    @invariant()
    def every_table_can_go_on(self):
        if self.room.context.paused:
            assert self.room.held or self.room.is_deserted
        for game in [] if self.room.context.paused else self.room.games_in_play:
            asked = [game.players[it.player].connection for it in game.match.decisions]
            asked = [guest for guest in asked if guest]
            due = game.questions.next_due()
            for decision in game.match.decisions:
                if not game.players[decision.player].is_present and decision.kind != "jump-in":
                    assert due <= self.evening.now + pacing.FAIR_MOMENT
            assert self.evening.wake_at <= due
            assert due < NEVER or any(guest.decision for guest in asked)

    @is_open
    @invariant()
    def nobody_waits_beside_a_free_seat(self):
        for rung in self.room.rungs:
            seated = [it for it in self.room.guests.seated(rung) if it.kind != "filler"]
            assert len(seated) <= self.room.capacity or self.room.stage != "playing"
        if len(self.room.games) < 2 and self.room.free_seats:
            assert not [it for it in self.room.guests.queue() if it.is_person and it.connection]

    @invariant()
    def nobody_is_sent_the_cards_of_another(self):
        for guest in self.evening.guests:
            heard, guest.heard = guest.heard, []
            if not (guest.member and self.room.games and heard):
                continue
            if guest.kind == "screen":
                views = [it.view for it in heard if isinstance(it, replies.Snapshot)]
                assert not any(view.hand or view.exchange for view in views)
                events = [e for it in heard if isinstance(it, replies.Update) for e in it.events]
                assert not any(hasattr(event, "audience") for event in events)
                for rung, game in enumerate(self.room.games * (guest.member.place != "knocking")):
                    assert guest.mirrors[rung].view == game.match.view(None)
                continue
            game = self.room.games[guest.member.rung_in_view]
            me = game.players.index(guest.member) if guest.member in game.players else None
            truth = structs.replace(game.match.view(me), decision=None)
            assert structs.replace(guest.view, decision=None, time_left=None) == truth
            if game.match.rules.decks == 1 and not any(map(begins_afresh, heard)):
                hands = {c for p in game.match.seating for c in game.match.view(p).hand}
                may_know = {*cards_in(truth), Card.C3, Card.JOKER}
                assert (hands - may_know).isdisjoint(cards_in(heard))

    def teardown(self):
        """However it was left, one person can see the match to its end."""
        evening = getattr(self, "evening", None)
        if evening is None or self.room.closed or self.room.stage != "playing":
            return
        for guest in evening.guests:
            member = self.room.guests.with_profile(guest.profile)
            if member and member.takes_part and not guest.member:
                guest.join()
        evening.host.send(requests.SetPause(False))
        evening.host.send(requests.EndAfterRound())
        evening.finish()
        for settlement in evening.settlements:
            assert replay(settlement.record).results[-1].totals == settlement.summary.totals


def begins_afresh(message):
    """What came before a deal or another table's snapshot was of other hands."""
    events = message.events if isinstance(message, replies.Update) else []
    return isinstance(message, replies.Snapshot) or any(hasattr(it, "counts") for it in events)


@pytest.mark.parametrize(
    ("company", "must_reach"),
    [
        ({"people": 2}, set()),
        ({"people": 5, "seats": 4}, {"someone missed a round"}),
        ({"people": 7, "seats": 4, "crowd": "ladder"}, {"a ladder restarted", "a ladder swapped"}),
    ],
    ids=["few", "turns", "ladder"],
)
def test_any_evening(pytestconfig, company, must_reach):
    runs, reached = pytestconfig.getoption("evenings"), set()
    trial = settings(max_examples=runs, stateful_step_count=30, phases=[Phase.generate])
    run_state_machine_as_test(lambda: AnEvening(company, reached), settings=trial)
    assert reached >= must_reach
