"""Whole evenings, in any order that people can think of. `--evenings 1000` is the long run."""

from contextlib import suppress
from itertools import cycle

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

from president import Card, Mistake
from president.protocol import replies, requests
from president.server.tables import commands, pacing
from president.server.tables.effects import NEVER
from president.server.tables.standings import standings
from tests.server.evening import Evening
from tests.server.ledger import Ledger
from tests.server.offers import (
    check_all_else_is_refused,
    check_all_offers_are_carried_out,
    check_all_offers_pass,
    filled_in,
)
from tests.server.test_secrets import cards_in

RULES = [
    {"rounds": 1},
    {"preset": "parlor", "rounds": 2},
    {"preset": "party", "rounds": 2},
    {"preset": "classic"},
    {"preset": "tycoon", "give_back": "ask"},
]
ANYONE = st.integers(0, 30)
DOING_TO_SOMEONE = requests.Remove, requests.Seat, requests.MakeHost, requests.HandSeat
UNDOING = requests.Admit, requests.Disclaim, requests.UndoHandSeat
KINDS = st.integers(0, 200)

is_open = precondition(lambda self: not self.room.closed)


def one_of(things, index):
    return [things[index % len(things)]] if things else []


class AnEvening(RuleBasedStateMachine):
    room = property(lambda self: self.evening.room)

    def __init__(self, company, reached, tries_every_offer):
        super().__init__()
        self.company, self.reached, self.tries_every_offer = company, reached, tries_every_offer

    @initialize(
        rules=st.sampled_from(RULES),
        clock=st.sampled_from([0, 5]),
        seed=st.integers(0, 99),
        starts=st.sampled_from([True, True, True, False]),
    )
    def gather(self, rules, clock, seed, starts):
        self.evening = Evening(rules=rules, seed=seed, clock=clock, **self.company)
        self.ledger, self.steps = Ledger(self.evening), 0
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

    def take_an_offer(self, guest, kind, which, among=None):
        """Kinds are drawn evenly, however many offers each has."""
        offers = [filled_in(it) for it in guest.offers if not among or type(it) in among]
        for kind_of in one_of(list(dict.fromkeys(map(type, offers))), kind):
            for request in one_of([it for it in offers if type(it) is kind_of], which):
                guest.send(request)
                self.reached.add(kind_of.__name__)

    @is_open
    @rule(who=ANYONE, kind=KINDS, which=ANYONE)
    def someone_takes_an_offer(self, who, kind, which):
        for guest in one_of(self.evening.here, who):
            self.take_an_offer(guest, kind, which)

    @is_open
    @rule(who=ANYONE, request=st.sampled_from([requests.Leave(), requests.SetAway(True)]))
    def a_program_or_a_screen_asks(self, who, request):
        for guest in one_of([it for it in self.evening.here if it.kind != "person"], who):
            guest.refusal(request)

    @is_open
    @rule(who=ANYONE)
    def someone_automates(self, who):
        for guest in one_of(self.evening.here, who):
            self.evening.react(commands.Automated(guest.member, requests.Automate(True, True)))

    @is_open
    @rule()
    def everyone_is_ready(self):
        for guest in self.evening.here:
            guest.refusal(requests.Ready())

    @property
    def leaders(self):
        """The host or the deputy, if one is here."""
        guests = self.room.guests
        leaders = guests.with_id(guests.host_id), guests.deputy
        return [it for it in self.evening.here if it.member in leaders][:1]

    def as_host(self, request):
        for guest in self.leaders:
            guest.refusal(request)

    @is_open
    @rule(kind=KINDS, which=ANYONE, among=st.sampled_from([None, DOING_TO_SOMEONE, UNDOING]))
    def the_host_takes_an_offer(self, kind, which, among):
        for guest in self.leaders:
            self.take_an_offer(guest, kind, which, among)

    @is_open
    @rule(who=ANYONE, plays_first=st.booleans(), way=st.sampled_from(["link", "claim", "undone"]))
    def someone_changes_device(self, who, plays_first, way):
        for old in one_of([it for it in self.evening.here if it.kind == "person"], who):
            member = old.member
            old.drop()
            new = self.evening.new_guest(member.name).join()
            if plays_first:
                new.refusal(requests.Disclaim(new.id))
                self.they_play(150)
            if self.room.closed or not new.member:
                return
            if way == "link":
                new.link_to(old)
            else:
                new.refusal(requests.Claim(member.id))
                self.as_host(requests.HandSeat(member.id, new.id))
            if way == "undone" and member.profile == new.profile:
                self.everything_holds()
                self.as_host(requests.UndoHandSeat(member.id))
                self.reached.add("undone" if member.profile == old.profile else "")
            if any(game.match.same for game in self.room.games):
                self.reached.add("two seats were pooled")

    @is_open
    @rule(who=ANYONE, to=ANYONE)
    def any_two_link(self, who, to):
        people = [it for it in self.evening.guests if it.kind == "person"]
        for guest, other in zip(one_of(people, who), one_of(people, to), strict=True):
            if guest.profile != other.profile:
                guest.link_to(other)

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
            taking_part = self.room.guests.taking_part()
            places = [(it.id, it.place_as_told, it.table, it.player) for it in taking_part]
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
    def everything_holds(self):
        self.steps += 1
        people = [it for it in self.evening.here if it.kind == "person"]
        for guest in people:
            check_all_offers_pass(guest)
        for guest in {*one_of(people, self.steps), *self.leaders} & set(people):
            check_all_else_is_refused(guest)
        for guest in people if self.tries_every_offer else []:
            check_all_offers_are_carried_out(guest)
        self.ledger.check()
        self.nobody_is_sent_the_cards_of_another()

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
        for rung in self.room.table_numbers:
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
            game = self.room.games[guest.member.table_in_view]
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
        for member in self.room.guests.taking_part():
            devices = [it for it in evening.guests if it.profile == member.profile]
            if not any(it.member for it in devices):
                next((it for it in devices if it.device == member.device), devices[0]).join()
        evening.host.refusal(requests.SetPause(False))
        evening.host.refusal(requests.EndAfterRound())
        evening.finish()
        self.ledger.check()


def begins_afresh(message):
    """What came before a deal or another table's snapshot was of other hands."""
    events = message.events if isinstance(message, replies.Update) else []
    return isinstance(message, replies.Snapshot) or any(hasattr(it, "counts") for it in events)


@pytest.mark.parametrize(
    ("company", "must_reach"),
    [
        ({"people": 2}, {"two seats were pooled"}),
        ({"people": 5, "seats": 4}, {"someone missed a round", "undone", "Admit"}),
        ({"people": 7, "seats": 4, "crowd": "ladder"}, {"a ladder restarted", "a ladder swapped"}),
    ],
    ids=["few", "turns", "ladder"],
)
def test_any_evening(pytestconfig, company, must_reach):
    runs, reached = pytestconfig.getoption("evenings"), set()
    trial = settings(max_examples=runs, stateful_step_count=30, phases=[Phase.generate])
    # To carry out every offer takes a copy of the room for each, so only some evenings do.
    thorough = cycle([False] * 19 + [True])
    run_state_machine_as_test(lambda: AnEvening(company, reached, next(thorough)), settings=trial)
    assert reached >= must_reach
