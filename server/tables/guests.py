"""Who is in a room, who waits for a seat, and who is host."""

from collections.abc import Iterator
from itertools import chain, count

from president.protocol.text import LONGEST_NAME, skeleton
from president.server.tables import pacing
from president.server.tables.context import Context
from president.server.tables.effects import NEVER
from president.server.tables.member import Change, Kind, Member

_BOT_NAMES = ("Baron", "Duchess", "Earl", "Countess", "Marquis", "Dame", "Squire", "Jester", "Page")
_LEAVERS_KEPT = 200


class Guests:
    __slots__ = ("_context", "_deputy_since", "deputy", "host_id", "last_id", "members")

    def __init__(self, context: Context) -> None:
        self._context = context
        self._deputy_since = NEVER
        self.members: list[Member] = []  # In the order of their seats.
        self.last_id = 0
        self.host_id = 1
        self.deputy: Member | None = None  # Acts while the host is offline.

    def __iter__(self) -> Iterator[Member]:
        return iter(self.members)

    def with_id(self, id: int) -> Member | None:
        return next((member for member in self.members if member.id == id), None)

    def with_profile(self, profile: int) -> Member | None:
        return next((member for member in self.members if member.profile == profile), None)

    def seated(self, rung: int) -> list[Member]:
        return [it for it in self.members if it.place == "seated" and it.rung == rung]

    def holding_seats(self, rung: int) -> list[Member]:
        """A filler holds none, since it goes as soon as anyone comes."""
        return [member for member in self.seated(rung) if member.kind != "filler"]

    def taking_part(self) -> list[Member]:
        return [member for member in self.members if member.takes_part]

    def queue(self) -> list[Member]:
        """Whoever has waited longest is first, and the server's bots are last."""
        queued = [member for member in self.members if member.place == "queued"]
        return sorted(queued, key=lambda member: (member.is_house_bot, member.ticket))

    def add(self, name: str, kind: Kind, profile: int | None = None, level: str = "") -> Member:
        """Under a name that nobody could take for another's."""
        numbered = (f"{name[: LONGEST_NAME - 4]} {number}" for number in count(2))
        name = self._first_free(chain([name], numbered))
        self.last_id += 1
        self.members.append(Member(self.last_id, name, kind, profile, level))
        return self.members[-1]

    def add_bot(self, kind: Kind, level: str, rung: int = 0) -> Member:
        names = (f"{name} {n}".removesuffix(" 1") for n in count(1) for name in _BOT_NAMES)
        bot = self.add(self._first_free(names), kind, level=level)
        bot.place, bot.rung = "seated", rung
        return bot

    def _first_free(self, names: Iterator[str]) -> str:
        taken = {skeleton(member.name) for member in self.members if member.kind != "screen"}
        return next(name for name in names if skeleton(name) not in taken)

    def move(self, member: Member, change: Change) -> None:
        was_watching = not member.takes_part and not member.is_house_bot
        member.undergo(change)
        if member.place == "queued":
            tickets = [it.ticket for it in self.members if it.place == "queued"]
            member.ticket = min(tickets) - 1 if change == "is-called" else max(tickets) + 1
        if member.place == "gone" and not member.has_played:
            self.members.remove(member)
        # Watchers come and go too often to be worth a write each.
        self._context.changed(save=not was_watching or member.place not in ("watching", "gone"))

    def begin_match(self) -> None:
        """Clears what belonged to the last match, and forgets the earliest of many leavers."""
        leavers = [it for it in self.members if it.place == "gone" and it.profile]
        kept = set(leavers[-_LEAVERS_KEPT:])
        self.members = [it for it in self.members if it.place != "gone" or it in kept]
        for member in self.members:
            member.rung, member.player, member.visiting = 0, None, None
            member.ready, member.timeouts = False, 0

    def make_host(self, member: Member) -> None:
        self.host_id, self.deputy, self._deputy_since = member.id, None, NEVER
        self._context.notice("host", name=member.name)
        self._context.effects.save = True

    def review_host(self) -> None:
        """The role moves only when the host has gone: by leaving, or by staying offline."""
        now = self._context.now
        heirs = sorted(
            self.taking_part(), key=lambda it: (not it.connection, not it.is_person, it.id)
        )
        host = next((it for it in heirs if it.id == self.host_id), None)
        if host is None:
            if not heirs:
                return
            host = min(heirs, key=lambda it: not it.is_person)
            self.make_host(host)
        self.deputy = heirs[0] if heirs[0].connection and not host.connection else None
        if self.deputy and self.deputy.is_person:
            self._deputy_since = min(self._deputy_since, now)
            if now >= self.host_lapses_at:
                self.make_host(self.deputy)
        else:
            self._deputy_since = NEVER

    @property
    def host_lapses_at(self) -> float:
        return self._deputy_since + pacing.HOST_KEPT
