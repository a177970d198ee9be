"""All the tables of a server."""

from __future__ import annotations

from functools import lru_cache
from heapq import nsmallest
from typing import TYPE_CHECKING

from president.engine.errors import quoted
from president.engine.options import Rules
from president.protocol.models import Settings, TableSummary
from president.protocol.text import CODE_LENGTH, CODE_LETTERS
from president.server import seating
from president.server.limits import Refused
from president.server.member import Member
from president.server.table import Table

if TYPE_CHECKING:
    from president.server.net.session import Session
    from president.server.server import Server

_TABLES_LISTED = 100

_PAUSED_MATCH_KEPT = 24 * 3600
_SEAT_KEPT = 15 * 60  # Outside a match.
_BOT_SEAT_KEPT = 60


class Lobby:
    def __init__(self, server: Server) -> None:
        self._server = server
        self.tables: dict[str, Table] = {}
        self._seats: dict[int, list[Table]] = {}  # By profile, oldest first.

    @staticmethod
    @lru_cache(maxsize=64)
    def shared(rules: Rules) -> Rules:
        """One copy of a rule set, however many tables use it."""
        return rules

    def open(self, session: Session, settings: Settings) -> None:
        if len(self.tables) >= self._server.limits.tables:
            raise Refused("too-many-tables", "This server has no room for another table.")
        table = Table(self._server, self._new_code(), settings)
        self._make_room(session)
        table.opened_by_bot = session.bot
        table.chosen_host = 1
        self.tables[table.code] = table
        seating.admit(table, session, watch=False)

    def join(self, session: Session, code: str, password: str, watch: bool) -> None:
        wanted = code.strip().upper()
        table = self.tables.get(wanted) if wanted else self._pick(session, watch)
        if table is None and not wanted:
            if watch:
                raise Refused("no-such-table", "There is no table to watch.")
            self.open(session, Settings())
            return
        is_member = table is not None and table.member_of(session.profile) is not None
        if table is None or (table.settings.solo and not is_member):
            raise Refused("no-such-table", f"There is no table {quoted(code)}; check the code.")
        if not is_member:
            if session.profile in table.barred:
                raise Refused("removed", "The host removed you from that table.")
            if not any(it.profile == session.profile for it in table.dropped_watchers):
                self._check_entry(session, table, password)
            self._make_room(session)
        seating.admit(table, session, watch)

    def _check_entry(self, session: Session, table: Table, password: str) -> None:
        if table.settings.locked:
            raise Refused("locked", "That table is locked; ask its host to unlock it.")
        self._server.admission.check_password(
            session.address, password, table.password_digest, "table"
        )

    def listing(self) -> tuple[tuple[TableSummary, ...], int]:
        """Those that are waiting come first, then those with people, the newest first."""
        listed = [table for table in reversed(self.tables.values()) if not table.settings.solo]
        best = nsmallest(_TABLES_LISTED, listed, key=lambda it: (bool(it.game), not it.paced))
        return tuple(table.summary() for table in best), len(listed)

    def seats_of(self, profile: int) -> tuple[TableSummary, ...]:
        """The newest first."""
        held = reversed(self._seats.get(profile, []))
        return tuple(table.summary() for table in held if not table.is_disposable)

    def holds_seat_for(self, profile: int) -> bool:
        return profile in self._seats

    def hold_seat(self, member: Member, table: Table) -> None:
        if member.profile is not None:
            self._seats.setdefault(member.profile, []).append(table)

    def release_seat(self, member: Member, table: Table) -> None:
        if member.profile is not None:
            self._seats[member.profile].remove(table)
            if not self._seats[member.profile]:
                del self._seats[member.profile]

    def forget(self, table: Table) -> None:
        for member in table.seats:
            if member.profile is not None and table in self._seats.get(member.profile, ()):
                self.release_seat(member, table)
        del self.tables[table.code]
        self._server.journal.save_soon(table)

    def expire(self, table: Table) -> None:
        """Lets go of what nobody has come back to."""
        now = self._server.clock.seconds()
        dropped = [it for it in table.seats if not it.level and it.session is None]
        recent = (it for it in table.dropped_watchers if now - it.dropped_at < _SEAT_KEPT)
        table.dropped_watchers = tuple(recent)
        if not dropped or (table.settings.solo and not table.is_disposable):
            return
        if table.stage != "playing" or table.settings.solo:
            for member in dropped:
                kept = _BOT_SEAT_KEPT if member.bot else _SEAT_KEPT
                if now - member.dropped_at > kept and not table.closed:
                    seating.remove(table, member, "left")
            return
        deserted = table.paused and not any(it.session for it in table.seats if it.is_person)
        if deserted and now - max(it.dropped_at for it in dropped) > _PAUSED_MATCH_KEPT:
            table.close()

    def _pick(self, session: Session, watch: bool) -> Table | None:
        """For a quick join: where people are waiting, or else playing beside a bot."""
        inviting = (
            table
            for table in self.tables.values()
            if table.audience
            and (watch or table.free_seats)
            and not (table.settings.solo or table.settings.locked or table.password_digest)
            and session.profile not in table.barred
        )
        return min(inviting, key=lambda it: (it.stage == "playing", not it.paced), default=None)

    def _make_room(self, session: Session) -> None:
        for table in [it for it in self._seats.get(session.profile, []) if it.is_disposable]:
            table.close()
        held = self._seats.get(session.profile, [])
        if len(held) >= self._server.limits.seats_per_profile:
            raise Refused(
                "too-many-seats",
                f"You have {len(held)} unfinished matches; resume one, and finish or leave it.",
            )

    def _new_code(self) -> str:
        while True:
            code = "".join(self._server.random.choices(CODE_LETTERS, k=CODE_LENGTH))
            if code not in self.tables:
                return code
