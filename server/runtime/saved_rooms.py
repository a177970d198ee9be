"""Rooms on their way to the disk and back."""

import logging
from collections.abc import Callable
from functools import partial
from random import Random

import msgspec

from president.protocol.models import TableSummary
from president.server.runtime.committer import Committer
from president.server.store.journal import Seats, StoredRoom, encode
from president.server.store.store import Store
from president.server.tables.descriptions import summary
from president.server.tables.persons import relabel
from president.server.tables.room import Room
from president.server.tables.saved import SavedRoom, restored, saved

log = logging.getLogger(__name__)

_decode = msgspec.msgpack.Decoder(SavedRoom).decode
_UNREADABLE = (ValueError, LookupError, TypeError, AssertionError)


class SavedRooms:
    """`codes` are of those that are only on the disk, which the journal calls shelved."""

    def __init__(
        self, store: Store, committer: Committer, random: Random, now: Callable[[], float]
    ) -> None:
        self._store = store
        self._journal = store.journal
        self._committer = committer
        self._random = random
        self._now = now
        self.codes = store.journal.shelved_codes()
        self._in_transit: set[Room] = set()

    def save(self, room: Room) -> None:
        if not room.position:
            self._committer.snapshot(room.code, partial(self._snapshot, room))

    def put_away(self, room: Room) -> None:
        self.codes.add(room.code)
        self.save(room)
        self._in_transit.add(room)
        self._committer.run(lambda: None).addCallback(lambda _: self._in_transit.discard(room))

    def in_transit(self, profile: int) -> list[Room]:
        """Put away so lately that a look at the disk, begun before, may have missed them."""
        return [room for room in self._in_transit if room.guests.with_profile(profile)]

    def recover(self) -> list[Room]:
        """Before the server starts: every room that was open."""
        found = map(self._open, self._journal.to_recover())
        return [it for it in found if it]

    def fetch(self, code: str) -> Room | None:
        """As a job. None if this version cannot open it."""
        return self._open(self._journal.load(code))

    def _open(self, stored: StoredRoom) -> Room | None:
        try:
            state = _decode(stored.state)
            room = restored(stored.code, state, stored.steps, self._random, self._now())
        except _UNREADABLE as error:
            # Only the kind of error: its text could name cards that are still in play.
            log.error(
                "table %s cannot be opened (%s); it is kept", stored.code, type(error).__name__
            )
            self.codes.add(stored.code)
            self._journal.save(stored, "unreadable", self._seats_in(stored))
            return None
        for profile in [member.profile for member in room.guests if member.profile]:
            if (successor := self._store.profiles.successor(profile)) != profile:
                relabel(room, profile, successor)
        return room

    def _snapshot(self, room: Room) -> Callable[[], None]:
        if room.closed:
            return partial(self._journal.forget, room.code)
        stored = StoredRoom(room.code, encode(saved(room)), [])
        if room.code not in self.codes:
            return partial(self._journal.save, stored, "open")
        profiles = [member.profile for member in room.guests.taking_part() if member.profile]
        seats = Seats(map(self._store.profiles.successor, profiles), summary(room))
        return partial(self._journal.save, stored, "shelved", seats)

    def _seats_in(self, stored: StoredRoom) -> Seats | None:
        """So that the players of an unreadable room are told of it, if they can be made out."""
        try:
            state = _decode(stored.state)
        except _UNREADABLE:
            return None
        seated = [member for member in state.members if member.place == "seated"]
        host = next((it.name for it in state.members if it.id == state.host_id), "")
        rules, size = str(state.settings.rules.get("preset", "")), len(seated)
        listed = TableSummary(
            stored.code,
            "playing",
            host,
            rules,
            size,
            size,
            0,
            solo=state.settings.solo,
            paused="fault",
        )
        successor = self._store.profiles.successor
        return Seats([successor(member.profile) for member in seated if member.profile], listed)
