"""What an owner can do. `president admin` and both clients send the same acts."""

import hmac
import logging
from dataclasses import dataclass

from president.protocol import club, replies, requests
from president.protocol.club import Visitor
from president.protocol.text import FORMER_PLAYER, checked_line, checked_name, harmless
from president.server.handlers.registry import handles
from president.server.limits import Refused
from president.server.runtime.caller import Caller
from president.server.server import Server
from president.server.store import nights
from president.server.tables import commands
from president.words import Arg, english, phrase

log = logging.getLogger(__name__)

_LONGEST_SEASON = 40
_NOT_IF_OVERHEARD = club.SetOwner | club.MergePeople | club.DeletePerson


@handles(requests.Administer, cost=5)
async def _administer(
    server: Server, caller: Caller, request: requests.Administer
) -> replies.Administered:
    act = request.act
    is_about_self = isinstance(act, club.ExportPerson | club.DeletePerson) and not act.name
    if not (is_about_self and caller.profile):
        _check_owner(server, caller, request)
    deed = _Deed(server, caller, request.confirmed)
    if request.owners_pass and act == club.SetOwner(f"#{caller.profile}"):
        return await deed.own_this_device()
    return await deed.do(act)


def _check_owner(server: Server, caller: Caller, request: requests.Administer) -> None:
    has_pass = hmac.compare_digest(request.owners_pass.encode(), server.owners_pass.encode())
    if not (caller.is_owner or (has_pass and caller.is_local)):
        raise Refused("not-owner")
    if isinstance(request.act, _NOT_IF_OVERHEARD) and caller.is_overheard:
        raise Refused("overheard")


@dataclass
class _Deed:
    server: Server
    caller: Caller
    is_confirmed: bool

    async def do(self, act: club.Act) -> replies.Administered:
        server, store = self.server, self.server.store
        match act:
            case club.Who():
                return replies.Administered(people=self._who())
            case club.FindPeople(text):
                people = await server.stored(lambda: store.roll.search(text))
                return replies.Administered(people=people)
            case club.Announce(text):
                return self._announce(checked_line(text))
            case club.SetOwner(name, is_owner):
                return await self._set_owner(await self._find(name), is_owner)
            case club.RenamePerson(name, new):
                return await self._rename(await self._find(name), checked_name(new))
            case club.MergePeople(name, into):
                return await self._merge(await self._find(name), await self._find(into))
            case club.SetBan(name, is_banned):
                return await self._set_ban(await self._find(name), is_banned)
            case club.ExportPerson(name):
                person = await self._find(name or f"#{self.caller.profile}")
                file = await server.stored(lambda: store.roll.export(person.person))
                return self._done("exported", person, file=file)
            case club.DeletePerson(name):
                return await self._delete(await self._find(name or f"#{self.caller.profile}"))
            case club.CloseSeason(name, table):
                return await self._close_season(harmless(name), table)
            case club.StrikeNight(night, struck):
                date = await server.stored(lambda: nights.strike_night(store.db, night, struck))
                return self._done("struck" if struck else "unstruck", date=date)

    async def _find(self, name: str) -> Visitor:
        return await self.server.stored(lambda: self.server.store.roll.find(name))

    def _done(
        self, key: str, person: Visitor | None = None, file: str = "", **args: Arg
    ) -> replies.Administered:
        said = phrase(f"admin.{key}", **({"name": person.name} if person else {}), **args)
        by = f"{self.caller.name!r} (#{self.caller.profile})" if self.caller.profile else "admin"
        log.info("%s at %s: %s", by, self.caller.address, english(said))
        return replies.Administered(english(said), said, file=file)

    def _ask(self, key: str, **args: Arg) -> replies.Administered:
        question = phrase(f"admin.ask.{key}", **args)
        return replies.Administered(english(question), question, asks=True)

    def _who(self) -> tuple[Visitor, ...]:
        """People first, since programs can be thousands."""
        callers = sorted(self.server.sessions, key=lambda it: not it.is_person)
        return tuple(
            Visitor(
                it.profile,
                it.name,
                it.is_owner,
                bot=not it.is_person,
                address=it.address,
                table=it.room.code if it.room else "",
            )
            for it in callers
            if it.profile and not it.ending
        )

    def _announce(self, text: str) -> replies.Administered:
        notice = phrase("notice.owner", text=text)
        people = [it for it in self.server.sessions if it.profile and it.is_person]
        for caller in people:
            caller.send(replies.Said(english(notice), phrase=notice))
        return self._done("said", count=len(people), text=text)

    async def own_this_device(self) -> replies.Administered:
        """As `president host` asks each time, which must not reach a device merged in since."""
        caller = self.caller
        if caller.is_owner:
            return replies.Administered()
        return await self._set_owner(Visitor(caller.profile, caller.name), True, caller.device)

    async def _set_owner(
        self, person: Visitor, is_owner: bool, device: int = 0
    ) -> replies.Administered:
        if is_owner and (person.banned or person.bot):
            raise Refused("not-a-person") if person.bot else Refused("banned", "owner")
        people, roll = self.server.people, self.server.store.roll
        await people.tell_devices(person.person, lambda it: roll.set_owner(it, is_owner, device))
        people.tell_rooms(commands.OwnerChanged(person.person, is_owner, device))
        return self._done("owner" if is_owner else "unowner", person)

    async def _rename(self, person: Visitor, new: str) -> replies.Administered:
        people, roll = self.server.people, self.server.store.roll
        people.tell_rooms(commands.Renamed(person.person, FORMER_PLAYER if person.banned else new))
        await people.tell_devices(person.person, lambda it: roll.rename(person, new))
        return self._done("renamed", person, new=new)

    async def _merge(self, person: Visitor, into: Visitor) -> replies.Administered:
        server, ids = self.server, (person.person, into.person)
        if person.person == into.person:
            raise Refused("already")
        are_together = any(all(map(it.guests.with_profile, ids)) for it in server.rooms)
        have_met = await server.stored(lambda: server.store.roll.have_shared_a_table(*ids))
        if (are_together or have_met) and not self.is_confirmed:
            return self._ask("merge", name=person.name, other=into.name)
        await server.people.merge(*ids, into.name)
        return self._done("merged", person, other=into.name)

    async def _set_ban(self, person: Visitor, is_banned: bool) -> replies.Administered:
        server = self.server
        if person.banned == is_banned:
            raise Refused("already")
        if person.owner:
            raise Refused("owner", name=person.name)
        if is_banned:
            server.people.send_away(person.person, Refused("banned"))
        await server.stored(lambda: server.store.roll.set_ban(person, is_banned))
        if is_banned:  # One may have connected meanwhile.
            server.people.send_away(person.person, Refused("banned"))
        else:
            server.people.tell_rooms(commands.Renamed(person.person, person.name))
        return self._done("banned" if is_banned else "unbanned", person)

    async def _delete(self, person: Visitor) -> replies.Administered:
        caller = self.caller
        if person.owner and person.person == caller.profile and not caller.is_owner:
            raise Refused("not-owner")  # Another of its devices is one.
        if not self.is_confirmed:
            return self._ask("delete", name=person.name)
        await self.server.people.delete(person.person)
        return self._done("deleted", person)

    async def _close_season(self, name: str, table: str | None) -> replies.Administered:
        store = self.server.store
        if not 0 < len(name) <= _LONGEST_SEASON:
            raise Refused("bad-name", "season", most=_LONGEST_SEASON)
        season = await self.server.stored(
            lambda: store.pages.season(None, nights.close_season(store.db, name, table))
        )
        champions = [it or FORMER_PLAYER for it in season.summary.leaders]
        return self._done("season", season=name, count=len(champions), names=[*champions])
