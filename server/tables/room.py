"""Everything under one code: its settings, its guests, and its table or tables."""

from difflib import get_close_matches
from functools import lru_cache
from random import Random
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from president.bots import LEVELS
from president.engine.options import Rules
from president.engine.record import Record
from president.engine.rules import briefly, check_players, rules_from, rules_name
from president.protocol import OLDEST_VERSION
from president.protocol.models import Night, Pause, Settings, Stage
from president.protocol.text import harmless
from president.server.limits import Refused
from president.server.passwords import password_digest
from president.server.tables.context import Context
from president.server.tables.game import Game
from president.server.tables.guests import Guests
from president.server.tables.member import Member
from president.server.tables.trial import Trial

NightChange = Literal["is-ended", "match-ends", "match-begins", "is-over"]
_NIGHT: dict[Night, dict[NightChange, Night]] = {
    "on": {"is-ended": "ending", "match-ends": "on", "match-begins": "on", "is-over": "on"},
    "ending": {"match-ends": "podium", "match-begins": "on", "is-over": "on"},
    "podium": {"match-begins": "on", "is-over": "on"},
}


class Position(NamedTuple):
    """Where a practice table begins."""

    record: Record
    player: int
    trial: Trial | None = None


class Daily(Struct, frozen=True):
    date: str
    counts: bool


class Kept(Struct):
    """How a standing table is at the start of each night."""

    settings: Settings
    password_digest: str = ""
    bots: list[str] = []  # Their levels.
    from_file: str = ""  # The digest of the entry in the server's file that last set it up.
    used_at: float = 0


class Room:
    """Only state. `commands.py` is the way in, and the modules between hold what it does."""

    __slots__ = (
        "attended_at",
        "closed",
        "code",
        "context",
        "daily",
        "games",
        "guests",
        "held",
        "is_replaying",
        "kept",
        "last_night_began",
        "matches_begun",
        "next_settings",
        "night",
        "night_began",
        "opened_by_program",
        "password_digest",
        "position",
        "rules",
        "to_show",
    )

    def __init__(self, code: str, settings: Settings, random: Random, now: float) -> None:
        self.code = code
        self.context = Context(settings, random, now)
        self.guests = Guests(self.context)
        self.games: list[Game] = []  # By table. There is one, unless a ladder is played.
        self.next_settings: Settings | None = None
        self.password_digest = ""
        self.matches_begun = 0
        self.opened_by_program = False
        self.held: Pause = ""  # A pause that lasts until the host ends it.
        self.night: Night = "on"
        self.night_began: float | None = None
        self.last_night_began: float | None = None  # It has any match that nobody came back to.
        self.attended_at: float | None = None  # When a person was last known to be here.
        self.kept: Kept | None = None
        self.position: Position | None = None
        self.daily: Daily | None = None
        self.is_replaying = False  # On another thread, to reach that position again.
        self.to_show: dict[Member, None] = {}  # Those who are due a snapshot.
        self.closed = False
        self.adopt(settings)

    def adopt(self, settings: Settings) -> None:
        self.context.settings, self.rules = checked(settings)
        if settings.password is not None:
            self.password_digest = password_digest(settings.password)

    @property
    def settings(self) -> Settings:
        return self.context.settings

    @property
    def coming(self) -> Settings:
        """Those of the next match to begin."""
        return self.next_settings or self.settings

    @property
    def coming_rules(self) -> Rules:
        return rules_from(self.next_settings.rules) if self.next_settings else self.rules

    def check_playable_by(self, version: int) -> None:
        if version == OLDEST_VERSION:
            rules = self.rules, self.coming_rules, *(game.match.rules for game in self.games)
            if not all(it.suits_protocol_1 for it in rules):
                raise Refused("too-old")

    @property
    def trial(self) -> Trial | None:
        return self.position.trial if self.position else None

    @property
    def is_set_piece(self) -> bool:
        """Its seats, rules and cards were chosen for its player."""
        return bool(self.position or self.daily)

    @property
    def is_first_try(self) -> bool:
        """At a daily deal."""
        return bool(self.daily and self.daily.counts)

    @property
    def is_practice(self) -> bool:
        """Nothing is at stake, so nothing is kept for a player who goes."""
        return self.is_set_piece and not self.is_first_try

    @property
    def allows_hints(self) -> bool:
        return (self.settings.hints or self.settings.solo) and not self.is_first_try

    def may_guard(self, member: Member) -> bool:
        """Whether, as its host, they could change the lock and the password."""
        return member.is_owner or not self.kept

    def remember_admission(self, member: Member) -> None:
        if self.kept and member.let_in_under != self.password_digest:
            member.let_in_under, self.context.effects.save = self.password_digest, True

    def night_undergoes(self, change: NightChange) -> None:
        self.night = _NIGHT[self.night][change]

    def is_holding_cards(self, member: Member) -> bool:
        return any(game.is_holding_cards(member) for game in self.games)

    @property
    def rules_name(self) -> str:
        return self.settings.rules_title or rules_name(self.rules)

    @property
    def stage(self) -> Stage:
        if not self.games:
            return "waiting"
        return "over" if all(game.match.ending for game in self.games) else "playing"

    @property
    def capacity(self) -> int:
        """Of each table."""
        return self.settings.seats or self.rules.max_players

    @property
    def table_numbers(self) -> range:
        return range(len(self.games) or 1)

    @property
    def games_in_play(self) -> list[Game]:
        return [game for game in self.games if not game.match.ending]

    @property
    def free_seats(self) -> int:
        """Those that a person could have, which includes any of the server's bots'."""
        taken = sum(it.place == "seated" for it in self.guests.taking_part())
        return max(0, self.capacity * len(self.table_numbers) - taken)

    @property
    def is_deserted(self) -> bool:
        people = [member for member in self.guests.taking_part() if member.is_person]
        is_theirs = any(member.has_played or member.place == "seated" for member in people)
        return is_theirs and not any(member.connection for member in people)

    @property
    def is_saved_solo_match(self) -> bool:
        """One in which the player has moved, so that it waits for them however long."""
        if not self.settings.solo or self.is_practice or self.stage != "playing":
            return False
        if self.is_first_try:  # There is no other, so it waits from the deal on.
            return True
        own = [member.player for member in self.guests.taking_part()]
        return any(actor in own for round in self.games[0].match.log for actor in round.actors)

    @property
    def is_disposable(self) -> bool:
        """A solo table whose player has gone and left nothing to resume. A reload can return."""
        return self.settings.solo and not self.context.everyone and not self.is_saved_solo_match


def checked(settings: Settings) -> tuple[Settings, Rules]:
    """Settings as everyone may see them, and their rules."""
    rules = _shared(rules_from(settings.rules))
    check_level(settings.level)
    if settings.seats:
        check_players(rules, settings.seats)
    title = harmless(settings.rules_title)
    return structs.replace(settings, rules=briefly(rules), password=None, rules_title=title), rules


def check_level(level: str) -> None:
    if level not in LEVELS:
        level = harmless(level)[:40]
        for near in get_close_matches(level.lower(), LEVELS, n=1):
            raise Refused("no-such-level", "near", level=level, near=near)
        raise Refused("no-such-level", level=level, levels=list(LEVELS))


@lru_cache(maxsize=64)
def _shared(rules: Rules) -> Rules:
    """One copy of a rule set, however many rooms use it."""
    return rules
