"""Changes to a profile that reach its connections and its tables too."""

import logging
from collections.abc import Callable, Iterable

from twisted.internet.defer import Deferred

from president.protocol import replies
from president.protocol.models import ProfileInfo
from president.protocol.text import FORMER_PLAYER
from president.server.limits import Refused
from president.server.runtime.caller import Caller
from president.server.runtime.committer import Committer
from president.server.runtime.lobby import Lobby
from president.server.runtime.rooms import Rooms
from president.server.store.store import Store
from president.server.tables import commands

log = logging.getLogger(__name__)


class People:
    def __init__(
        self,
        store: Store,
        committer: Committer,
        rooms: Rooms,
        lobby: Lobby,
        callers: Iterable[Caller],
    ) -> None:
        self._store = store
        self._stored = committer.run
        self._rooms = rooms
        self._lobby = lobby
        self._callers = callers
        rooms.on_merge = lambda old, new: Deferred.fromCoroutine(self._merge_for_a_host(old, new))

    def callers_of(self, profile: int) -> list[Caller]:
        return [caller for caller in self._callers if caller.profile == profile]

    def tell_rooms(self, event: commands.AboutAProfile) -> None:
        for room in self._rooms:
            if any(member.profile == event.profile for member in room.guests):
                self._rooms.react(room, event)

    async def tell_devices(
        self, profile: int, change: Callable[[int], None] = lambda profile: None
    ) -> None:
        """Makes a change to a profile, and shows it on every device that is connected."""
        store, callers = self._store, self.callers_of(profile)
        devices = {caller.device for caller in callers}

        def look() -> dict[int, ProfileInfo]:
            current = store.profiles.successor(profile)  # It may have been merged a moment ago.
            change(current)
            infos = {device: store.profiles.info(current, device) for device in devices}
            for device, info in infos.items():
                store.devices.note_name_told(device, info.name)
            return infos

        infos = await self._stored(look)
        for caller in callers:
            caller.name, caller.is_owner = infos[caller.device].name, infos[caller.device].owner
            caller.send(replies.Profile(infos[caller.device]))

    async def merge(self, old: int, new: int, name: str) -> None:
        await self._stored(lambda: self._store.roll.merge(old, new))
        await self.follow_merge(old, new)
        self.tell_rooms(commands.Renamed(new, name))

    async def _merge_for_a_host(self, old: int, new: int) -> None:
        try:
            await self._stored(lambda: self._store.roll.merge(old, new))
        except Refused:  # One of them has just gone. The seat has been handed over all the same.
            return
        log.info("an owner merged profile #%d into #%d at a table", old, new)
        await self.follow_merge(old, new)

    async def follow_merge(self, old: int, new: int) -> None:
        moved = self.callers_of(old)
        for caller in moved:
            caller.profile = new
        self.tell_rooms(commands.ProfilesMerged(old, new))
        await self.tell_devices(new)
        seats = await self._lobby.seats_of(new)
        for caller in moved:
            if not caller.room:  # One at a table would take it for a reconnection.
                caller.send(replies.Welcome(new, caller.name, seats))

    def send_away(self, profile: int, why: Refused) -> None:
        """They leave every table, as a former player."""
        self.tell_rooms(commands.Renamed(profile, FORMER_PLAYER))
        self.tell_rooms(commands.Expelled(profile))
        for caller in self.callers_of(profile):
            caller.end(why)

    async def delete(self, profile: int) -> None:
        """Their tables are stored first, so that scrubbing finds no name left in them."""
        self.send_away(profile, Refused("deleted"))
        self._lobby.forget_saved(await self._stored(lambda: self._store.roll.delete(profile)))
        self.send_away(profile, Refused("deleted"))  # One may have connected meanwhile.
