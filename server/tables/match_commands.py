"""What the host can do about the settings, a match and the night. A deputy keeps things going."""

from collections.abc import Iterable

from msgspec import structs

from president.bots import LEVELS
from president.protocol import OLDEST_VERSION, requests
from president.protocol.models import Settings
from president.server.tables import crowds, flow, news, nights, standing
from president.server.tables.member import Member
from president.server.tables.registry import Command, has_role, require
from president.server.tables.room import Room, check_level, checked
from president.words import Phrase, phrase

_FIXED_IN_PLAY = ("rules", "seats", "clock", "bank", "rules_title")


class _Configure(Command[requests.Configure], kind=requests.Configure):
    needs = "deputy"

    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[requests.Configure]:
        return [requests.Configure(room.coming, next_match=True)]

    def carry_out(self) -> None:
        _change_settings(self.room, self.member, self.request.settings, self.request.next_match)


class _AddDeck(Command[requests.AddDeck], kind=requests.AddDeck):
    needs = "deputy"

    def check(self) -> None:
        require(crowds.with_second_deck(self.room), "no-deck")

    def carry_out(self) -> None:
        _change_settings(
            self.room, self.member, crowds.with_second_deck(self.room) or self.room.coming
        )


class _Arrange(Command[requests.Arrange], kind=requests.Arrange):
    needs = "deputy"

    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[requests.Arrange]:
        return map(requests.Arrange, crowds.arrangements(room))

    def check(self) -> None:
        self.require_shared()
        require(self.request.tables in crowds.arrangements(self.room), "no-arrangement")
        require(self.request.tables != len(crowds.coming_tables(self.room)), "already")

    def effect(self) -> Phrase:
        settings = crowds.arrangements(self.room)[self.request.tables]
        if self.request.tables == 1:
            return phrase("effect.one-table")
        return phrase("effect.ladder", sizes=[*crowds.table_sizes(self.room, settings)])

    def carry_out(self) -> None:
        _change_settings(
            self.room, self.member, crowds.arrangements(self.room)[self.request.tables]
        )


def _change_settings(room: Room, host: Member, typed: Settings, next_match: bool = True) -> None:
    (settings, rules), now, before = checked(typed), room.settings, room.coming
    require(settings.solo == now.solo, "solo", "change")
    has_new_password = typed.password is not None
    require(
        room.may_guard(host) or not (has_new_password or settings.locked != now.locked), "not-owner"
    )
    for member in () if rules.suits_protocol_1 else room.guests:
        require(
            not member.connection or member.version > OLDEST_VERSION,
            "too-old",
            "guest",
            name=member.name,
        )
    if room.stage != "playing" and not room.is_set_piece:
        room.next_settings = None
        room.adopt(typed)
    else:
        if _fixed(settings) != _fixed(now):
            require(not room.is_set_piece, "solo", "practice")
            require(next_match, "in-play", "rules")
        # Without `next_match`, whatever was kept for then still stands.
        coming = settings if next_match else structs.replace(settings, **_fixed(before))
        room.adopt(structs.replace(typed, **_fixed(now)))
        room.next_settings = None if coming == room.settings else coming
    standing.keep_settings(room, host, before, has_new_password)
    if room.games and room.coming.rules != before.rules:
        room.context.notice("next-rules")
    if room.games and (room.coming.seats, room.coming.crowd) != (before.seats, before.crowd):
        sizes = crowds.coming_tables(room)
        room.context.notice("next-tables", count=len(sizes), sizes=[*sizes])


def _fixed(settings: Settings) -> dict[str, object]:
    return {name: getattr(settings, name) for name in _FIXED_IN_PLAY}


class _KeepTable(Command[requests.KeepTable], kind=requests.KeepTable):
    needs = "owner"

    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[requests.KeepTable]:
        return [requests.KeepTable(not room.kept)]

    def check(self) -> None:
        self.require_shared()
        require(self.member.takes_part, "not-a-person")
        require(self.request.kept != bool(self.room.kept), "already")

    def effect(self) -> Phrase:
        return phrase("effect.keep" if self.request.kept else "effect.let-go", code=self.room.code)

    def carry_out(self) -> None:
        if self.request.kept:
            standing.keep(self.room)
        else:
            self.room.kept = None
        nights.store(self.room)


class _AddBot(Command[requests.AddBot], kind=requests.AddBot):
    needs = "deputy"

    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[requests.AddBot]:
        return map(requests.AddBot, LEVELS)

    def check(self) -> None:
        self.require_no_practice()
        check_level(self.request.level)
        seats = self.room.guests.holding_seats(self.member.table_in_view)
        require(len(seats) < self.room.capacity, "table-full", "seat")

    def carry_out(self) -> None:
        bot = self.room.guests.add_bot("bot", self.request.level, self.member.table_in_view)
        standing.keep_bot(self.room, self.member, bot)


class _Start(Command[requests.Start], kind=requests.Start):
    needs = "deputy"

    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[requests.Start]:
        """`fill` and `shuffle` are harmless at any start, and offered where they would matter."""
        yield from (requests.Start(), requests.Start(afresh=True))
        if not room.position and len(room.guests.holding_seats(0)) < room.capacity:
            yield requests.Start(fill=True)
        if not room.position and room.games:
            yield requests.Start(shuffle=True)

    def check(self) -> None:
        room = self.room
        require(room.stage != "playing", "in-play", "match")
        require(not room.daily, "daily")
        require(room.night != "podium" or has_role(room, self.member, "host"), "not-host")
        require(room.night == "podium" or not self.request.afresh, "not-now")

    def effect(self) -> Phrase | None:
        return phrase("effect.afresh") if self.request.afresh else None

    def carry_out(self) -> None:
        room, self.member.away = self.room, ""
        if self.request.afresh:
            nights.end(room)
            news.announce_standings(room)
        flow.start(room, self.request.fill, self.request.shuffle)


class _SetPause(Command[requests.SetPause], kind=requests.SetPause):
    needs = "deputy"

    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[requests.SetPause]:
        return [requests.SetPause(not room.held)]

    def check(self) -> None:
        require(self.room.stage == "playing", "not-started")
        require(self.request.paused != bool(self.room.held), "already")

    def carry_out(self) -> None:
        self.room.held = "host" if self.request.paused else ""


class _EndAfterRound(Command[requests.EndAfterRound], kind=requests.EndAfterRound):
    needs = "host"

    def check(self) -> None:
        self.require_shared()
        require(self.room.stage == "playing", "not-started")
        require(not all(it.notes.is_cut_short for it in self.room.games_in_play), "already")

    def carry_out(self) -> None:
        flow.cut_all_short(self.room)


class _EndNight(Command[requests.EndNight], kind=requests.EndNight):
    needs = "host"

    def check(self) -> None:
        self.require_shared()
        require(self.room.games, "not-started")
        require(self.room.night == "on", "already")

    def carry_out(self) -> None:
        room = self.room
        room.night_undergoes("is-ended")
        room.context.notice("night-ends", name=self.member.name)
        if room.stage == "over":
            flow.reach_podium_if_due(room)
        flow.cut_all_short(room)


class _Restart(Command[requests.Restart], kind=requests.Restart):
    needs = "host"

    def check(self) -> None:
        room = self.room
        require(room.stage == "playing" or (room.position and room.games), "not-started")
        require(not room.daily, "daily")

    def effect(self) -> Phrase | None:
        return None if self.room.position else flow.cost_of_giving_up(self.room)

    def carry_out(self) -> None:
        room, self.member.away = self.room, ""
        flow.give_up(room)
        room.context.notice("restarted", name=self.member.name)
        flow.start(room)
