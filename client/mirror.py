"""A client's copy of what the server has told it. No I/O."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import structs

from president.engine.events import Event, Gave, Owes
from president.engine.view import View
from president.protocol import replies
from president.protocol.models import (
    Clock,
    MemberInfo,
    ProfileInfo,
    Standing,
    TableInfo,
    TableSummary,
)

_CHAT_KEPT = 200


class TimeLeft(NamedTuple):
    seconds: float
    bank: float


def _question_stands(view: View, events: Iterable[Event]) -> bool:
    """Several are asked at once in an exchange, and one's answer leaves the others' questions."""
    return view.phase == "exchange" and all(
        (isinstance(it, Gave) and view.me not in (it.giver, it.taker))
        or (isinstance(it, Owes) and it.player != view.me)
        for it in events
    )


class Mirror:
    def __init__(self) -> None:
        self.server_name = ""
        self.profile = 0
        self.namesake = ""  # The name, if this profile is new and another has played under it.
        self._own_profile: ProfileInfo | None = None
        self.seats: tuple[TableSummary, ...] = ()  # Tables that hold a seat for this player.
        self._leave_table()

    def _leave_table(self) -> None:
        self.code = ""
        self.member_id = 0
        self.table: TableInfo | None = None
        self.offers = replies.Offers(())
        self.standings: tuple[Standing, ...] = ()
        self.view: View | None = None
        self.match_number = 0
        self.seq = 0
        self.asked_seq = 0
        self.chat: deque[replies.Said] = deque(maxlen=_CHAT_KEPT)
        self.next_deal_at: float | None = None
        self._clocks: tuple[Clock, ...] = ()
        self._clocks_from = 0.0

    @property
    def own_profile(self) -> ProfileInfo:
        """Once it has been asked for."""
        assert self._own_profile
        return self._own_profile

    @property
    def me(self) -> MemberInfo | None:
        """None also for a watcher too far down the list to be named."""
        members = (*self.table.seats, *self.table.watchers) if self.table else ()
        return next((member for member in members if member.id == self.member_id), None)

    @property
    def is_host(self) -> bool:
        return self.table is not None and self.table.host == self.member_id

    def scored(self, view: View) -> View:
        """For showing scores, in which a person who has had two seats has one row."""
        sheet = self.table.sheet if self.table else ()
        is_current = sheet and len(sheet[-1].totals) == len(view.players)
        return structs.replace(view, results=sheet) if is_current else view

    @property
    def answering_seq(self) -> int:
        """The state that an action sent now would answer."""
        decision = self.view and self.view.decision
        return self.asked_seq if decision and decision.kind != "jump-in" else self.seq

    def time_left(self, player: int, now: float) -> TimeLeft | None:
        """None if that player has no clock running."""
        clock = next((it for it in self._clocks if it.player == player), None)
        if clock is None or (self.table and self.table.paused):
            return None
        left = clock.seconds - (now - self._clocks_from)
        return TimeLeft(max(0, left), max(0, clock.bank + min(0, left)))

    def apply(self, reply: replies.Reply, now: float) -> None:
        match reply:
            case replies.Update(turn, events) if self.view:
                before, self.view = self.view, self.view.after(events, turn)
                if _question_stands(before, events):
                    self.view = structs.replace(self.view, decision=before.decision)
                self.seq += 1
                seconds = self.table.settings.clock if self.table else 0
                self._clocks = (Clock(turn, seconds),) if seconds and turn is not None else ()
                self._clocks_from, self.next_deal_at = now, None
            case replies.Ask(seq, decision) if self.view:
                self.asked_seq = seq
                left = self.time_left(decision.player, now)
                time_left = None if left is None else sum(left)
                self.view = structs.replace(self.view, decision=decision, time_left=time_left)
            case replies.Clocks(clocks, next_deal):
                self._clocks, self._clocks_from = clocks, now
                self.next_deal_at = None if next_deal is None else now + next_deal
            case replies.Snapshot(seq, number, view):
                self.seq, self.match_number, self.view = seq, number, view
            case replies.Table(info):
                self.table = info
            case replies.Offers():
                self.offers = reply
            case replies.Standings(rows):
                self.standings = rows
            case replies.Said():
                self.chat.append(reply)
            case replies.Joined(code, member):
                self._leave_table()
                self.code, self.member_id = code, member
            case replies.Left():
                self._leave_table()
            case replies.Error(about="join") if reply.code != "at-a-table":
                self._leave_table()  # The table went while the connection was down.
            case replies.Error(code="stopping"):
                self._clocks, self.next_deal_at = (), None
            case replies.Greeting(name=name):
                self.server_name = name
            case replies.Welcome(profile=profile, seats=seats):
                self.profile, self.seats = profile, seats
                self.namesake = reply.name if reply.has_namesake else ""
            case replies.Profile(profile_info):
                self._own_profile = profile_info
            case replies.Lobby(seats=seats):
                self.seats = seats
