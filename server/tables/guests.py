"""Who is in a room, who waits for a seat, and who is host."""

from collections.abc import Iterator
from itertools import chain, count
from typing import Any

from president.protocol.text import FORMER_PLAYER, LONGEST_NAME, skeleton
from president.server.tables import pacing
from president.server.tables.context import Context
from president.server.tables.effects import NEVER
from president.server.tables.member import TAKING_PART, Change, Kind, Member, Place

BOT_NAMES = ("Baron", "Duchess", "Earl", "Countess", "Marquis", "Dame", "Squire", "Jester", "Page")
_STEM = LONGEST_NAME - 4  # Of a name that is given a number.
_LEAVERS_KEPT = 200
_WATCHERS_LISTED = 12


def is_numbered(name: str, taken: str) -> bool:
    """Whether it is what someone is called who came under a name that was taken."""
    stem, _space, number = name.rpartition(" ")
    return number.isdigit() and skeleton(stem) == skeleton(taken[:_STEM])


class Guests:
    __slots__ = (
        "_context",
        "_deputy_since",
        "_host_since",
        "deputy",
        "host_id",
        "last_host",
        "last_id",
        "members",
    )

    def __init__(self, context: Context) -> None:
        self._context = context
        self._deputy_since = NEVER
        self._host_since = NEVER
        self.members: list[Member] = []  # In the order of their seats.
        self.last_id = 0
        self.host_id = 1
        self.deputy: Member | None = None  # Acts while the host is offline.
        self.last_host: Member | None = None  # Has just handed the role on, and can take it back.

    def __iter__(self) -> Iterator[Member]:
        return iter(self.members)

    def with_id(self, id: int) -> Member | None:
        return next((member for member in self.members if member.id == id), None)

    def with_profile(self, profile: int) -> list[Member]:
        """As a player and as a screen; and for the rest of a round, from before a link."""
        return [it for it in self.members if it.profile == profile and not it.places_before]

    def listed(self) -> list[Member]:
        """Those who are named to everyone, which is only the first few who merely watch."""
        claims = {m for it in self.members if it.claimed for m in (it, it.claimed)}
        claims |= {it.same_as for it in self.members if it.same_as and not it.places_before}
        watchers = [it for it in self.members if it.place == "watching" and it.connection]
        named = claims.union(watchers[:_WATCHERS_LISTED])
        return [
            it
            for it in self.members
            if it in named
            or it.removed_from
            or it.place in TAKING_PART
            or (it.place == "knocking" and it.connection)
        ]

    def seated(self, table: int) -> list[Member]:
        return [it for it in self.members if it.place == "seated" and it.table == table]

    def holding_seats(self, table: int) -> list[Member]:
        """A filler holds none, since it goes as soon as anyone comes."""
        return [member for member in self.seated(table) if member.kind != "filler"]

    def taking_part(self) -> list[Member]:
        return [member for member in self.members if member.takes_part]

    def queue(self) -> list[Member]:
        """Whoever has waited longest is first, and the server's bots are last."""
        queued = [member for member in self.members if member.place_as_told == "queued"]
        return sorted(queued, key=lambda member: (member.is_house_bot, member.ticket))

    def add(self, name: str, kind: Kind, profile: int) -> Member:
        return self._add(self._unlike_any_other(name), kind, profile=profile)

    def rename(self, member: Member, name: str) -> None:
        """With the seats that they have had before."""
        seats = [it for it in self.members if member in (it, it.person)]
        for seat in seats:
            seat.name = ""  # So that their old name is free.
        name = name if name == FORMER_PLAYER else self._unlike_any_other(name)
        for seat in seats:
            seat.name = name

    def _unlike_any_other(self, name: str) -> str:
        numbered = (f"{name[:_STEM]} {number}" for number in count(2))
        return self._first_free(chain([name], numbered))

    def add_bot(self, kind: Kind, level: str, table: int = 0) -> Member:
        names = (f"{name} {n}".removesuffix(" 1") for n in count(1) for name in BOT_NAMES)
        return self._add(self._first_free(names), kind, level=level, place="seated", table=table)

    def _add(self, name: str, kind: Kind, **rest: Any) -> Member:
        self.last_id += 1
        self.members.append(Member(self.last_id, name, kind, **rest))
        return self.members[-1]

    def _first_free(self, names: Iterator[str]) -> str:
        taken = {skeleton(it.name) for it in self.members if it.kind != "screen"}
        return next(name for name in names if skeleton(name) not in taken)

    def move(self, member: Member, change: Change) -> None:
        was_watching = not member.takes_part and not member.is_house_bot
        member.undergo(change)
        if member.place in ("queued", "seated"):
            tickets = [it.ticket for it in self.members]
            member.ticket = min(tickets) - 1 if change == "is-called" else max(tickets) + 1
        if member.place == "gone" and not self._is_remembered(member):
            self.members.remove(member)
        # Watchers come and go too often to be worth a write each.
        self._context.changed(save=not was_watching or member.place in TAKING_PART)

    def _is_remembered(self, member: Member) -> bool:
        if member.has_played or member.removed_from or member.is_benched or member.same_as:
            return True
        if member.let_in_under is not None and member.kind != "program":
            return True
        return any(member in (it.same_as, it.claimed) for it in self.members)

    def put_back(self, member: Member, place: Place) -> None:
        """As near as can be: one who had a seat is the first in the queue."""
        if member.can("returns"):
            self.move(member, "returns")
        changes: dict[Place, Change] = {
            "seated": "is-called",
            "queued": "asks",
            "resting": "sits-out",
        }
        if place in changes and member.can(changes[place]):
            self.move(member, changes[place])

    def end_benching(self) -> None:
        for member in self.members:
            if member.place_as_told == "benched":
                self.move(member, "is-called")
            member.is_benched = False

    def begin_match(self) -> None:
        """Clears what belonged to the last match, and forgets the earliest of many leavers."""
        leavers = [it for it in self.members if not (it.is_present or it.same_as) and it.profile]
        leavers.sort(key=lambda it: it.has_played)
        kept = set(leavers[-_LEAVERS_KEPT:])
        self.members = [
            it
            for it in self.members
            if it.is_present or it.person.is_present or it.person.removed_from or it.person in kept
        ]
        for member in self.members:
            member.table, member.player, member.visiting = 0, None, None
            member.ready, member.timeouts, member.has_lost_seat = False, 0, False

    def make_host(self, member: Member, handed_by: Member | None = None) -> None:
        self.host_id, self.deputy, self._deputy_since = member.id, None, NEVER
        self.last_host, self._host_since = handed_by, self._context.now if handed_by else NEVER
        self._context.notice("host", name=member.name)
        self._context.effects.save = True

    def review_host(self, is_standing: bool) -> None:
        """The role moves when the host has gone, or an owner comes to a standing table."""
        now = self._context.now
        if now >= self._host_since + pacing.UNDO_MAKE_HOST:
            self.last_host, self._host_since = None, NEVER
        heirs = [it for it in self.taking_part() if it.is_person or not is_standing]
        heirs.sort(key=lambda it: (not it.connection, not it.is_person, it.id))
        host = next((it for it in heirs if it.id == self.host_id), None)
        owners = [it for it in heirs if is_standing and it.is_owner and it.connection]
        if owners and not (host and host.is_owner):
            self.make_host(host := owners[0])
        if host is None:
            if not heirs:
                self.host_id, self.deputy, self._deputy_since = 0, None, NEVER
                return
            host = min(heirs, key=lambda it: not it.is_person)
            self.make_host(host)
        self.deputy = heirs[0] if heirs[0].connection and not host.connection else None
        if self.deputy and self.deputy.is_person:
            self._deputy_since = min(self._deputy_since, now)
            if now >= self._deputy_since + pacing.HOST_KEPT:
                self.make_host(self.deputy)
        else:
            self._deputy_since = NEVER

    @property
    def next_change_of_role(self) -> float:
        return min(self._deputy_since + pacing.HOST_KEPT, self._host_since + pacing.UNDO_MAKE_HOST)
