"""Opening rooms, finding them, and getting in."""

from heapq import nsmallest
from random import Random

from twisted.internet.defer import DeferredLock
from twisted.internet.interfaces import IReactorTime

from president.protocol.models import Settings, TableSummary
from president.protocol.text import CODE_LENGTH, CODE_LETTERS, harmless
from president.server.limits import Limits, Refused
from president.server.runtime.admission import Admission
from president.server.runtime.caller import Caller
from president.server.runtime.committer import Committer
from president.server.runtime.rooms import Rooms
from president.server.runtime.saved_rooms import SavedRooms
from president.server.store.journal import Journal
from president.server.tables import commands
from president.server.tables.arrivals import Arrived, has_seat_for_a_program, is_known
from president.server.tables.descriptions import summary
from president.server.tables.member import Kind
from president.server.tables.news import Visit
from president.server.tables.room import Kept, Position, Room

_TABLES_LISTED = 100
# Nobody types a solo table's code, and saved matches must not use up the short ones.
_SOLO_CODE_LENGTH = 8


class Lobby:
    def __init__(
        self,
        rooms: Rooms,
        saved: SavedRooms,
        committer: Committer,
        journal: Journal,
        admission: Admission,
        limits: Limits,
        clock: IReactorTime,
        random: Random,
    ) -> None:
        self._rooms = rooms
        self._saved = saved
        self._committer = committer
        self._journal = journal
        self._admission = admission
        self._limits = limits
        self._clock = clock
        self._random = random
        self._fetching = DeferredLock()  # Or a second, older copy could replace the first.

    def recover(self) -> None:
        for room in self._saved.recover():
            self._rooms.add(room, is_stored=True)
            self._rooms.react(room, commands.Resumed())

    def set_up(self, code: str, kept: Kept) -> None:
        """A standing table from the server's file. An owner's changes last until its entry's."""
        if code in self._saved.codes:
            return  # It cannot be read, which the log has said.
        if not (room := self._rooms.get(code)):
            room = Room(code, kept.settings, self._random, self._clock.seconds())
            self._rooms.add(room)
        if not room.kept or room.kept.from_file != kept.from_file:
            self._rooms.react(room, commands.SetUp(kept))

    def has(self, code: str) -> bool:
        return bool(self._rooms.get(code)) or code in self._saved.codes

    def forget_saved(self, codes: list[str]) -> None:
        self._saved.codes.difference_update(codes)

    async def open(
        self, caller: Caller, settings: Settings, position: Position | None = None
    ) -> Room | None:
        """None if the caller has gone meanwhile."""
        await self._check_seats_held(caller)
        return self._open(caller, settings, position)

    def _open(self, caller: Caller, settings: Settings, position: Position | None) -> Room | None:
        if len(self._rooms) >= self._limits.tables:
            raise Refused("too-many-tables")
        room = Room(self._new_code(settings.solo), settings, self._random, self._clock.seconds())
        room.check_playable_by(caller.version)
        if caller.ending:
            return None
        room.opened_by_program, room.position = not caller.is_person, position
        self._rooms.add(room)
        self._rooms.react(room, self._arrival(caller))
        return room

    async def join(self, caller: Caller, code: str, password: str, watch: bool) -> None:
        if not code.strip():
            await self._join_any(caller, watch)
            return
        room = await self._find(caller, code)
        if not (caller.is_owner or is_known(room, caller.profile)):
            if room.settings.locked:
                raise Refused("locked")
            self._admission.check_password(caller.address, password, room.password_digest, "table")
            await self._check_seats_held(caller)
        self._enter(caller, room, self._arrival(caller, watch))

    async def show_on_screen(self, caller: Caller, code: str) -> None:
        room = await self._find(caller, code)
        is_open = not (room.settings.locked or room.password_digest)
        invited = caller.is_owner or is_known(room, caller.profile, as_screen=True) or is_open
        self._enter(caller, room, self._arrival(caller, True, "screen", invited))

    def listing(self) -> tuple[tuple[TableSummary, ...], int]:
        """Standing tables, then those that wait, then those with people; the latest first."""

        def order(room: Room) -> tuple[float, bool, bool]:
            return -room.kept.used_at if room.kept else 1, bool(room.games), not room.context.paced

        listed = [room for room in self._rooms if not room.settings.solo][::-1]
        best = nsmallest(_TABLES_LISTED, listed, key=order)
        return tuple(map(summary, best)), len(listed)

    async def seats_of(self, profile: int) -> tuple[TableSummary, ...]:
        """The newest first."""
        shelved = await self._committer.run(lambda: self._journal.seats_of(profile))
        return self.with_open_seats(profile, shelved)

    def with_open_seats(
        self, profile: int, shelved: list[TableSummary]
    ) -> tuple[TableSummary, ...]:
        rooms = [*self._saved.in_transit(profile), *self._rooms.held_by(profile)]
        fresh = {
            it.code: summary(it) for it in rooms[::-1] if not (it.is_disposable or it.is_practice)
        }
        on_disk = [it for it in shelved if it.code in self._saved.codes and it.code not in fresh]
        return (*fresh.values(), *on_disk)

    async def _join_any(self, caller: Caller, watch: bool) -> None:
        """Where people are waiting, or else playing with a seat free."""
        await self._check_seats_held(caller)
        inviting = (
            room
            for room in self._rooms
            if (room.context.everyone or room.kept)
            and (watch or (room.free_seats if caller.is_person else has_seat_for_a_program(room)))
            and not (room.settings.solo or room.settings.locked or room.password_digest)
            and not any(it.removed_from for it in room.guests.with_profile(caller.profile))
        )
        room = min(
            inviting, key=lambda it: (it.stage == "playing", not it.context.paced), default=None
        )
        if room:
            self._enter(caller, room, self._arrival(caller, watch))
        elif watch:
            raise Refused("no-such-table", "to-watch")
        else:
            self._open(caller, Settings(), None)

    async def _find(self, caller: Caller, typed: str) -> Room:
        code = typed.strip().upper()
        if code in self._saved.codes:
            await self._fetching.run(self._fetch, caller, code)
        room = self._rooms.get(code)
        if room is None or (room.settings.solo and not is_known(room, caller.profile)):
            raise Refused("no-such-table", code=harmless(typed)[:20])
        return room

    async def _fetch(self, caller: Caller, code: str) -> None:
        """Only for its own player, who is about to arrive."""
        if code not in self._saved.codes:
            return
        room = await self._committer.run(lambda: self._saved.fetch(code))
        if room is None:
            raise Refused("unreadable")
        if room.guests.with_profile(caller.profile) and not caller.ending:
            self._saved.codes.remove(code)
            self._rooms.add(room)

    def _enter(self, caller: Caller, room: Room, arrival: Arrived) -> None:
        if self._rooms.get(room.code) is not room:  # It closed while they waited for the disk.
            raise Refused("no-such-table", code=room.code)
        if not caller.ending:
            self._rooms.react(room, arrival)

    def _arrival(
        self, caller: Caller, watches: bool = False, kind: Kind | None = None, invited: bool = True
    ) -> Arrived:
        return Arrived(
            Visit(
                caller,
                caller.device,
                caller.version,
                caller.automation,
                caller.is_owner,
                caller.is_overheard,
            ),
            caller.profile,
            caller.name,
            kind or ("person" if caller.is_person else "program"),
            watches,
            self._limits.watchers_per_table,
            invited,
        )

    async def _check_seats_held(self, caller: Caller) -> None:
        for room in self._rooms.held_by(caller.profile):
            if room.is_disposable:
                self._rooms.react(room, commands.Discarded())
        held = await self.seats_of(caller.profile)
        if len(held) >= self._limits.seats_per_profile:
            raise Refused("too-many-seats", count=len(held))

    def _new_code(self, solo: bool) -> str:
        length = _SOLO_CODE_LENGTH if solo else CODE_LENGTH
        while True:
            code = "".join(self._random.choices(CODE_LETTERS, k=length))
            if not self.has(code):
                return code
