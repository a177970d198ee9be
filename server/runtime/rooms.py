"""Gives each room its commands and the time, and carries out the effects."""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.python.failure import Failure

from president.engine.errors import Mistake
from president.protocol.compact import LongAsk, frame_ask, frame_update
from president.protocol.framing import frame
from president.protocol.replies import Ask, Update
from president.server.limits import Refused
from president.server.runtime.caller import Caller
from president.server.runtime.committer import Committer
from president.server.runtime.outbox import Outbox
from president.server.runtime.saved_rooms import SavedRooms
from president.server.runtime.workers import Workers, log_fault
from president.server.store.nights import store_night
from president.server.store.store import Store
from president.server.tables import commands
from president.server.tables.arrivals import Arrived
from president.server.tables.credit import Finished
from president.server.tables.effects import NEVER, Effects, Work
from president.server.tables.member import Member
from president.server.tables.room import Room

log = logging.getLogger(__name__)

# The server checks in twice a second, so after this long it has been asleep.
_SLEPT_SECONDS = 3.0


@dataclass(slots=True)
class _Running:
    room: Room
    timer: IDelayedCall | None = None  # It is lazy: it is moved only to make it earlier.
    wake_at: float = NEVER
    holders: frozenset[int] = frozenset()  # The profiles that take part.
    has_unsaved_steps: bool = False


class Rooms:
    def __init__(
        self,
        clock: IReactorTime,
        outbox: Outbox,
        committer: Committer,
        workers: Workers,
        store: Store,
        saved: SavedRooms,
        callers: Iterable[Caller],
    ) -> None:
        self.on_merge: Callable[[int, int], object] = lambda old, new: None
        self._callers = callers
        self._clock = clock
        self._outbox = outbox
        self._committer = committer
        self._workers = workers
        self._store = store
        self._saved = saved
        self._last_match_id: int = store.archive.last_id
        self._running: dict[str, _Running] = {}
        self._by_profile: dict[int, tuple[Room, ...]] = {}
        self._awake_at = clock.seconds()

    def __len__(self) -> int:
        return len(self._running)

    def __iter__(self) -> Iterator[Room]:
        """The oldest first. Rooms may come and go meanwhile."""
        return iter([running.room for running in self._running.values()])

    def get(self, code: str) -> Room | None:
        running = self._running.get(code)
        return running.room if running else None

    def held_by(self, profile: int) -> list[Room]:
        return list(self._by_profile.get(profile, ()))

    @property
    def holders(self) -> set[int]:
        return set(self._by_profile)

    def add(self, room: Room, is_stored: bool = False) -> None:
        """The caller then gives it its first event."""
        self._running[room.code] = running = _Running(room, has_unsaved_steps=is_stored)
        self._index(running)
        room.context.changed(save=not is_stored)

    def obey(self, room: Room, member: Member, request: object) -> bool:
        """Returns whether the room was waiting for this. Raises `Mistake` if it refuses."""
        try:
            effects = commands.obey(room, member, request, self._clock.seconds())
        except Mistake:
            raise
        except Exception:
            self._hold_for_fault(room)
            raise
        self._carry_out(room, effects)
        if effects.steps and member.connection:
            self._outbox.answer(member.connection)
        return effects.was_expected

    def react(self, room: Room, event: object) -> None:
        """A fault here stops nothing but this room. Only an arrival can be refused."""
        if self.get(room.code) is not room:
            return
        try:
            effects = commands.react(room, event, self._clock.seconds())
        except Exception as error:
            if isinstance(error, Mistake) and isinstance(event, Arrived):
                raise
            log_fault(error)
            self._hold_for_fault(room)
        else:
            self._carry_out(room, effects)

    def check_in(self) -> bool:
        """Returns whether the machine has just slept, in which case clocks start afresh."""
        before, self._awake_at = self._awake_at, self._clock.seconds()
        has_slept = abs(self._awake_at - before) > _SLEPT_SECONDS
        if has_slept:
            self.resume()
        return has_slept

    def resume(self) -> None:
        for room in self:
            self.react(room, commands.Resumed())

    def save_if_behind(self, room: Room) -> bool:
        running = self._running.get(room.code)
        if running and running.has_unsaved_steps:
            self._save(running)
            return True
        return False

    def stop(self) -> None:
        for running in self._running.values():
            _cancel_timer(running)
        self._running = {}

    def _hold_for_fault(self, room: Room) -> None:
        try:
            effects = commands.react(room, commands.Faulted(), self._clock.seconds())
        except Exception as error:
            log_fault(error)
            effects, room.context.effects = room.context.effects, Effects()
        self._carry_out(room, effects)

    def _carry_out(self, room: Room, effects: Effects) -> None:
        running, outbox = self._running[room.code], self._outbox
        if effects.steps and not room.position:
            self._committer.steps.append((room.code, effects.steps))
            running.has_unsaved_steps = True
            outbox.flush_soon()
        for recipients, message in effects.messages:
            if type(message) is Update:
                outbox.tell(recipients, frame_update(message.turn, message.events))
            elif type(message) is Ask:
                outbox.send(recipients[0], frame_ask(message.seq, message.decision))
                if message.decision.kind == "jump-in":
                    recipients[0].budget.tokens += 1  # Losing the race must cost nothing.
            elif type(message) is LongAsk:
                outbox.send(recipients[0], message.framed)
            elif recipients:
                framed = frame(message)
                for recipient in recipients:
                    outbox.send(recipient, framed)
        if effects.wake_at < running.wake_at:
            _cancel_timer(running)
            wait = max(0, effects.wake_at - self._clock.seconds())
            running.wake_at = effects.wake_at
            running.timer = self._clock.callLater(wait, self._wake, running)
        is_usual = not (effects.save or effects.bindings or effects.probes or effects.work)
        if not (is_usual and room.context.everyone):
            self._carry_out_the_rest(running, effects)

    def _carry_out_the_rest(self, running: _Running, effects: Effects) -> None:
        room = running.room
        for caller, member in effects.bindings:
            caller.room, caller.member = member and room, member
        for caller in effects.probes:
            caller.ping()
        if effects.save:
            self._index(running)
            self._save(running)
        for night in effects.nights:
            self._committer.write(partial(store_night, self._store.db, night))
        if tried := effects.puzzle_tried:
            self._committer.write(partial(self._store.profiles.add_puzzle, tried))
        archived = [commands.Archived(it.table, self._archive(room, it)) for it in effects.finished]
        if room.closed or (not room.context.everyone and room.is_saved_solo_match):
            self._unload(running)
        for event in archived:
            self.react(room, event)
        for device, letter in effects.letters:
            for caller in self._callers:
                if caller.device == device and not caller.room:
                    caller.send(letter)
        for old, new in effects.merges:
            self.on_merge(old, new)
        for work in effects.work:
            self._set_going(room, work)

    def _wake(self, running: _Running) -> None:
        due, running.timer, running.wake_at = running.wake_at, None, NEVER
        # While nobody can be told anything no clock runs out, and `resume` sets the timer again.
        if not self._committer.is_stalled and not self.check_in():
            self.react(running.room, commands.Woken(due))

    def _set_going(self, room: Room, work: Work) -> None:
        def is_wanted() -> bool:
            return self.get(room.code) is room and work.is_wanted()

        def fail(failure: Failure) -> None:
            assert failure.value
            if not isinstance(failure.value, Refused):
                log_fault(failure.value)
                self.react(room, commands.Faulted())

        working = self._workers.play.run(room, work.do, is_wanted)
        working.addCallbacks(partial(self.react, room), fail)

    def _archive(self, room: Room, finished: Finished) -> int:
        self._last_match_id = id = self._last_match_id + 1
        self._committer.write(partial(self._store.archive.store, id, room.code, finished))
        # Bots alone can finish hundreds of matches a second.
        level = logging.INFO if room.context.paced else logging.DEBUG
        log.log(level, "table %s finished match %d", room.code, id)
        return id

    def _save(self, running: _Running) -> None:
        running.has_unsaved_steps = False
        self._saved.save(running.room)

    def _unload(self, running: _Running) -> None:
        room = running.room
        _cancel_timer(running)
        del self._running[room.code]
        self._index(running)
        if not room.closed:
            self._saved.put_away(room)

    def _index(self, running: _Running) -> None:
        room = running.room
        members = room.guests.taking_part() if room.code in self._running else []
        holders = frozenset(member.profile for member in members if member.profile)
        for profile in holders - running.holders:
            self._by_profile[profile] = (*self.held_by(profile), room)
        for profile in running.holders - holders:
            if others := tuple(it for it in self._by_profile.pop(profile) if it is not room):
                self._by_profile[profile] = others
        running.holders = holders


def _cancel_timer(running: _Running) -> None:
    if running.timer:
        running.timer.cancel()
    running.timer, running.wake_at = None, NEVER
