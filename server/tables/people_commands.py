"""What the host can do about someone, and how each is undone. A deputy can harm nobody."""

from collections.abc import Iterable
from typing import ClassVar, TypeVar

from president.protocol import replies, requests
from president.server.limits import Refused
from president.server.tables import arrivals, news, pacing, persons, seating, standing
from president.server.tables.guests import is_numbered
from president.server.tables.member import TAKING_PART, Member
from president.server.tables.registry import Command, Role, has_role, require
from president.server.tables.room import Room
from president.words import Phrase, phrase

R = TypeVar(
    "R",
    bound=requests.Remove
    | requests.Admit
    | requests.Seat
    | requests.Claim
    | requests.Disclaim
    | requests.HandSeat
    | requests.UndoHandSeat
    | requests.MakeHost,
)


class _AboutSomeone(Command[R]):
    needs: ClassVar[Role] = "host"

    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[R]:
        return (cls.kind(it.id) for it in room.guests.listed())

    @property
    def target(self) -> Member:
        return self.named(self.request.member)

    @property
    def target_here_or_gone(self) -> Member:
        if member := self.room.guests.with_id(self.request.member):
            return member
        raise Refused("no-such-member")


class _Remove(_AboutSomeone[requests.Remove], kind=requests.Remove):
    def check(self) -> None:
        self.require_no_practice()
        require(self.target is not self.member, "yourself")
        require(self.target.kind != "filler", "filler")
        require(
            not (self.target.is_owner and self.target.is_person), "owner", name=self.target.name
        )

    def carry_out(self) -> None:
        arrivals.leave(self.room, target := self.target, removed=True)
        standing.keep_bot(self.room, self.member, target)


class _Admit(_AboutSomeone[requests.Admit], kind=requests.Admit):
    needs = "deputy"

    def check(self) -> None:
        room, target = self.room, self.target_here_or_gone
        if target.place != "knocking":
            require(target.removed_from, "no-such-member")
            require(has_role(room, self.member, "host"), "not-host")
            has_room = target.removed_from not in TAKING_PART or arrivals.has_room_to_take_part(
                room
            )
            require(has_room, "table-full", "people")

    def carry_out(self) -> None:
        room, target = self.room, self.target_here_or_gone
        if not (place := target.removed_from):
            room.guests.move(target, "is-admitted")
            room.remember_admission(target)
            if target.connection:
                news.greet(room, target)
            return
        target.removed_from, target.dropped_at = None, room.context.now
        target.away = "" if target.player is None else "dropped"
        room.guests.put_back(target, place)
        seating.give_back_seat(room, target)
        room.context.effects.letters += ((target.device, replies.Readmitted(room.code)),)
        room.context.notice("readmitted", name=target.name)


class _Seat(_AboutSomeone[requests.Seat], kind=requests.Seat):
    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[requests.Seat]:
        listed = room.guests.listed()
        return (requests.Seat(it.id, seated) for it in listed for seated in (True, False))

    def check(self) -> None:
        room, target = self.room, self.target
        self.require_no_practice()
        require(target.kind != "screen", "not-a-person")
        require(target.kind != "filler", "filler")
        require(target is not self.member or not room.settings.solo, "not-a-person")
        if self.request.seated:
            is_first = target.is_house_bot or room.guests.queue()[:1] == [target]
            require(target.place != "seated" and not is_first, "already")
            has_room = target.takes_part or arrivals.has_room_to_take_part(room)
            require(has_room, "table-full", "people")
        else:
            require(target.place_as_told in ("seated", "queued"), "already")
            require(target is self.member or not target.is_owner, "owner", name=target.name)

    def carry_out(self) -> None:
        room, target = self.room, self.target
        if self.request.seated:
            target.is_benched = False
            room.guests.move(target, "is-called")
            seating.give_back_seat(room, target)
        elif target.is_house_bot:
            room.guests.move(target, "leaves")
            standing.keep_bot(room, self.member, target)
        elif target is self.member:
            room.guests.move(target, "sits-out")  # It is their own choice, so it dodges no loss.
        else:
            seating.bench(room, target)
            room.context.notice("benched", name=target.name)


class _MakeHost(_AboutSomeone[requests.MakeHost], kind=requests.MakeHost):
    def check(self) -> None:
        target = self.target
        require(target.is_person and target.takes_part, "not-a-person")
        require(target.connection, "offline", name=target.name)
        require(target is not self.member, "already")
        is_owners = self.room.kept and self.member.is_owner
        require(target.is_owner or not is_owners, "owner", "host")

    def carry_out(self) -> None:
        self.room.guests.make_host(self.target, handed_by=self.member)


class _UndoMakeHost(Command[requests.UndoMakeHost], kind=requests.UndoMakeHost):
    def check(self) -> None:
        guests, member = self.room.guests, self.member
        require(member is guests.last_host and member.takes_part, "not-host")
        host = guests.with_id(guests.host_id)
        require(member.is_owner or not (self.room.kept and host and host.is_owner), "not-host")

    def carry_out(self) -> None:
        self.room.guests.make_host(self.member)


class _TakeHost(Command[requests.TakeHost], kind=requests.TakeHost):
    needs = "owner"

    def check(self) -> None:
        require(self.member.takes_part, "not-a-person")
        require(self.member.id != self.room.guests.host_id, "already")

    def carry_out(self) -> None:
        self.room.guests.make_host(self.member)


# "Is that you?" takes two: the guest claims, and the host confirms.


class _Claim(_AboutSomeone[requests.Claim], kind=requests.Claim):
    needs, aftermath = "member", "settled"

    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[requests.Claim]:
        absent = [it for it in room.guests if not it.connection and it.takes_part]
        return map(requests.Claim, {it.id: None for it in (*absent, member.claimed) if it})

    def check(self) -> None:
        member, target = self.member, self.target_here_or_gone
        require(member.is_person and target.is_person and not member.same_as, "not-a-person")
        require(not target.connection, "still-online", name=target.name)
        is_known = target.takes_part or target is member.claimed
        require(is_known and persons.can_be_claimed(target), "no-such-member")
        require(not (member.claimed is target and member.has_claimed), "already")

    def carry_out(self) -> None:
        member, target = self.member, self.target_here_or_gone
        member.claimed, member.has_claimed = target, True
        self.room.context.notice("claim", name=member.name, other=target.name)
        if not self.room.context.people and arrivals.has_room_to_take_part(self.room):
            self._stand_by_to_confirm()

    def _stand_by_to_confirm(self) -> None:
        """When the host's address changes, everyone comes back as a stranger."""
        guests, now = self.room.guests, self.room.context.now
        guests.move(self.member, "asks")
        host = guests.with_id(guests.host_id)
        if host and not host.connection and now - host.dropped_at >= pacing.HOST_KEPT:
            guests.make_host(self.member)


class _Disclaim(_AboutSomeone[requests.Disclaim], kind=requests.Disclaim):
    needs, aftermath = "member", "settled"

    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[requests.Disclaim]:
        return (requests.Disclaim(it.id) for it in room.guests if it.claimed)

    def check(self) -> None:
        target = self.target
        require(target is self.member or has_role(self.room, self.member, "host"), "not-host")
        require(target.claimed and (target is self.member or target.has_claimed), "no-claim")

    def carry_out(self) -> None:
        room, target = self.room, self.target
        target.claimed = None
        if target.place == "watching" and arrivals.has_room_to_take_part(room):
            room.guests.move(target, "asks")


class _HandSeat(_AboutSomeone[requests.HandSeat], kind=requests.HandSeat):
    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[requests.HandSeat]:
        return (requests.HandSeat(it.claimed.id, it.id) for it in room.guests if it.claimed)

    def check(self) -> None:
        old, new = self.target_here_or_gone, self.named(self.request.to)
        require(not old.connection, "still-online", name=old.name)
        require(new.claimed is old and new.has_claimed, "no-claim")
        require(new.connection, "offline", name=new.name)
        has_room = old.takes_part or new.takes_part or arrivals.has_room_to_take_part(self.room)
        require(has_room, "table-full", "people")

    @property
    def merges_profiles(self) -> bool:
        """It cannot be undone, so it is only for a newcomer who came under the regular's name."""
        old, new, host = self.target_here_or_gone, self.named(self.request.to), self.member
        is_newcomer = not new.has_played and is_numbered(new.name, old.name)
        return bool(self.room.kept) and is_newcomer and host.is_owner and not host.is_overheard

    def effect(self) -> Phrase | None:
        name = self.target_here_or_gone.name
        return phrase("effect.merge", name=name) if self.merges_profiles else None

    def carry_out(self) -> None:
        old, new = self.target_here_or_gone, self.named(self.request.to)
        if self.merges_profiles and old.profile and new.profile:
            self.room.context.effects.merges += ((new.profile, old.profile),)
        persons.unite(self.room, old, new)


class _UndoHandSeat(_AboutSomeone[requests.UndoHandSeat], kind=requests.UndoHandSeat):
    @classmethod
    def candidates(cls, room: Room, member: Member) -> Iterable[requests.UndoHandSeat]:
        handed = {it.same_as.id: None for it in room.guests if it.same_as}
        return map(requests.UndoHandSeat, handed)

    def check(self) -> None:
        target = self.target_here_or_gone
        other = persons.last_handed_to(self.room, target)
        is_settled = other and other.places_before
        require(other and (target.is_present or not is_settled), "no-claim")

    def effect(self) -> Phrase:
        return phrase("effect.hand-back")

    def carry_out(self) -> None:
        room, target = self.room, self.target_here_or_gone
        other = persons.last_handed_to(room, target)
        assert other
        persons.separate(room, target, other)
        room.context.notice("handed-back", name=target.name)
