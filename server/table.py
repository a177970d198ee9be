"""A table: its members, its settings, and the matches played at it."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from msgspec import structs

from president.bots import LEVELS
from president.engine.errors import quoted, suggest
from president.engine.match import Match
from president.engine.options import Rules
from president.engine.rulebook import rules_name
from president.engine.rules import briefly, check_players, rules_from
from president.protocol import replies
from president.protocol.framing import frame
from president.protocol.models import Away, Pause, Settings, Stage, TableInfo, TableSummary
from president.server import seating
from president.server.game import Game
from president.server.limits import Refused
from president.server.member import Member
from president.server.net.admission import digest

if TYPE_CHECKING:
    from president.server.net.session import Session
    from president.server.server import Server

log = logging.getLogger(__name__)

_CHAT_KEPT = 20
_WATCHERS_LISTED = 12
_BOT_NAMES = ("Baron", "Duchess", "Earl", "Countess", "Marquis", "Dame", "Squire", "Jester", "Page")
_AWAY_NOTICES: dict[Away, str] = {
    "": "{} is back.",
    "dropped": "{} has dropped; a bot stands in.",
    "idle": "{} is away; a bot stands in.",
    "asked": "{} handed the seat to a bot.",
}


class Table:
    def __init__(self, server: Server, code: str, settings: Settings) -> None:
        self.server = server
        self.code = code
        self.seats: list[Member] = []
        self.watchers: list[Member] = []
        self.audience: list[Session] = []
        self.game: Game | None = None
        self.matches_begun = 0
        self.last_member_id = 0
        self.chosen_host = 0
        self.opened_by_bot = False
        self.barred: tuple[int, ...] = ()
        self.dropped_watchers: tuple[Member, ...] = ()  # A lock does not keep these out.
        self.password_digest = ""
        self.held: Pause = ""  # A pause that lasts until the host ends it.
        self.paused: Pause = ""
        self.paced = False  # Whether a person is looking.
        self.closed = False
        self.has_unsaved_steps = False
        self.chat: list[replies.Said] = []
        self._adopt(settings, rules_from(settings.rules))

    # What the table is

    @property
    def stage(self) -> Stage:
        if self.game is None:
            return "waiting"
        return "over" if self.game.match.ending else "playing"

    @property
    def capacity(self) -> int:
        return self.settings.seats or self.rules.max_players

    @property
    def free_seats(self) -> int:
        """Seats that a person could have: empty ones before play, and any of the server's bots'."""
        empty = 0 if self.stage == "playing" else self.capacity - len(self.seats)
        return empty + sum(bool(member.level) for member in self.seats)

    @property
    def is_disposable(self) -> bool:
        """A solo table whose player has gone and left nothing to resume. A reload can return."""
        if not self.settings.solo or self.audience:
            return False
        people = (member for member in self.seats if not member.level)
        return not (self.game and any(map(self.game.is_worth_resuming, people)))

    @property
    def host(self) -> Member | None:
        """While the chosen host is gone, the next person who is here acts for them."""
        remote = (member for member in self.seats if not member.level)
        return min(
            remote,
            key=lambda it: (it.session is None, it.id != self.chosen_host, it.bot),
            default=None,
        )

    def members(self) -> Iterator[Member]:
        yield from self.seats
        yield from self.watchers

    def member_of(self, profile: int) -> Member | None:
        return next((member for member in self.members() if member.profile == profile), None)

    def info(self) -> TableInfo:
        return TableInfo(
            self.code,
            self.stage,
            self.settings,
            self.rules_name,
            self.capacity,
            self.host.id if self.host else 0,
            tuple(member.info() for member in self.seats),
            tuple(member.info() for member in self.watchers[:_WATCHERS_LISTED]),
            len(self.watchers),
            bool(self.password_digest),
            self.paused,
            self.game.stored_as if self.game else None,
            self.rules.suits_matter,
        )

    def summary(self) -> TableSummary:
        return TableSummary(
            self.code,
            self.stage,
            self.host.name if self.host else "",
            self.rules_name,
            len(self.seats),
            self.capacity,
            self.free_seats,
            self.game.match.round_number if self.game else 0,
            bool(self.password_digest),
            self.settings.locked,
            self.settings.solo,
        )

    # Telling the members

    def tell(self, message: replies.Reply) -> None:
        self.server.outbox.tell(self.audience, frame(message))

    def say(self, said: replies.Said) -> None:
        self.chat = [*self.chat[1 - _CHAT_KEPT :], said]
        self.tell(said)

    def notice(self, text: str) -> None:
        if self.paced and not self.settings.solo:
            self.say(replies.Said(text))

    def changed(self, stored: bool = True) -> None:
        """Works out what follows from who is here, and has everyone told once."""
        if self.closed:
            return
        self.audience = [member.session for member in self.members() if member.session]
        self.paced = any(member.session and member.is_person for member in self.members())
        people = [member for member in self.seats if member.is_person]
        deserted = bool(people) and not any(member.session for member in people)
        was_paused = self.paused
        self.paused = (
            (self.held or ("empty" if deserted else "")) if self.stage == "playing" else ""
        )
        if stored:
            self.server.journal.save_soon(self)
        self.server.outbox.before_flush(self._announce)
        if self.game and self.stage == "playing":
            self.game.questions.reconsider(afresh=bool(was_paused))

    def _announce(self) -> None:
        if not self.closed:
            self.tell(replies.Table(self.info()))

    def guarded(self, work: Callable[[], None]) -> None:
        """Runs a timer's work, so that a fault here stops nothing but this table."""
        if not self.closed and not self.server.survives(work):
            self.hold_for_fault()

    def hold_for_fault(self) -> None:
        self.held = "fault"
        self.notice("The server hit a fault at this table. No move is lost; the host can resume.")
        self.server.survives(self.changed)

    def close(self) -> None:
        self.closed = True
        for member in self.members():
            seating.detach(member, "closed", "The table has closed.")
        self.audience = []
        if self.game:
            self.game.questions.stop()
        self.server.lobby.forget(self)

    def set_away(self, member: Member, away: Away) -> None:
        if bool(away) != bool(member.away):
            self.notice(_AWAY_NOTICES[away].format(member.name))
        member.away, member.timeouts = away, 0
        self.changed()
        if self.game and away:
            self.game.show(member)  # Withdraws what they were asked.

    # Setting up and starting

    def configure(self, settings: Settings) -> None:
        rules, old = rules_from(settings.rules), self.settings
        fixed = (rules, settings.seats, settings.clock, settings.bank)
        if self.stage == "playing" and fixed != (self.rules, old.seats, old.clock, old.bank):
            raise Refused("in-play", "The rules, seats and clock cannot change during a match.")
        if settings.solo != old.solo:
            raise Refused("solo", "A table cannot change between solo and shared; open a new one.")
        if len(self.seats) > (settings.seats or rules.max_players):
            raise Refused("too-few-seats", f"{len(self.seats)} are seated; remove someone first.")
        self._adopt(settings, rules)
        self.changed()
        seating.seat_watchers(self)
        if settings.start_when_full:
            self.go_on_if_all_are_ready()

    def _adopt(self, settings: Settings, rules: Rules) -> None:
        _check_level(settings.level)
        if settings.seats:
            check_players(rules, settings.seats)
        if settings.password is not None:
            self.password_digest = settings.password and digest(settings.password)
        self.rules = self.server.lobby.shared(rules)
        self.rules_name = rules_name(rules)
        self.settings = structs.replace(settings, rules=briefly(rules), password=None)

    def add_bot(self, level: str) -> None:
        self.check_not_playing()
        _check_level(level)
        if len(self.seats) >= self.capacity:
            raise Refused("table-full", "Every seat is taken.")
        names = {member.name for member in self.members()}
        name = next((it for it in _BOT_NAMES if it not in names), _BOT_NAMES[0])
        self.seats.append(seating.new_member(self, name, level=level))
        self.changed()

    def check_not_playing(self) -> None:
        if self.stage == "playing":
            raise Refused("in-play", "That must wait until the match is over.")

    def start(self, fill: bool = False, shuffle: bool = False) -> None:
        self.check_not_playing()
        while len(self.seats) < (self.capacity if fill else self.rules.min_players):
            self.add_bot(self.settings.level)
        random = self.server.random
        if shuffle:
            random.shuffle(self.seats)
        for member in self.seats:
            member.ready, member.timeouts = False, 0
        names = [member.name for member in self.seats]
        match = Match(self.rules, names, dealer=random.randrange(len(names)))
        if self.game:
            self.game.questions.stop()
        self.game = Game(self, match, list(self.seats))
        self.matches_begun += 1
        self.held = ""
        self.changed()
        self._announce()
        for member in self.members():
            self.game.show(member)
        self.game.deal()

    def go_on_if_all_are_ready(self) -> None:
        if self.closed:
            return
        if self.game and self.stage == "playing":
            self.game.deal_if_all_are_ready()
            return
        # Those who sat down after the last match have no result to look at.
        staying = [it for it in self.seats if not it.level and it.player is not None]
        all_ready = all(member.ready for member in staying)
        if self.settings.start_when_full:
            if all_ready and len(self.seats) == self.capacity:
                self.start()
        elif all_ready and staying:
            self.start()

    def before_deal(self) -> None:
        if self.watchers:
            seating.seat_watchers(self)
        for member in self.seats:
            if member.bot and member.away == "idle":  # A bot cannot be expected to ask.
                self.set_away(member, "")
        if any(member.ready for member in self.seats):
            for member in self.seats:
                member.ready = False
            self.changed(stored=False)

    def match_is_over(self) -> None:
        assert self.game
        self.game.questions.stop()
        self.game.stored_as = self.server.archive.store(self.game)
        for member in self.seats:
            member.ready = False
        self.changed()
        # Bots alone can finish hundreds of matches a second.
        level = logging.INFO if self.paced else logging.DEBUG
        log.log(level, "table %s finished match %d", self.code, self.game.stored_as)
        seating.seat_watchers(self)


def _check_level(level: str) -> None:
    if level not in LEVELS:
        raise Refused("no-such-level", f"There is no bot {quoted(level)}; {suggest(level, LEVELS)}")
