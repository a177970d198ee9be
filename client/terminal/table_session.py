"""A stay at one table: what the server says, turned into a log, moments and a bell."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from msgspec import structs

from president.client.connection import Connection
from president.client.terminal.app import App, Entry
from president.client.terminal.kit.text import Line
from president.client.terminal.narration import narrate, story_of_round
from president.client.terminal.table.chooser import Chooser
from president.client.terminal.table.moments import Moment, moment_of
from president.engine.actions import Action
from president.engine.errors import Mistake
from president.engine.moves import PASS
from president.engine.view import View
from president.protocol import replies, requests
from president.protocol.location import ServerLocation
from president.protocol.models import MemberInfo, Settings, TableInfo
from president.protocol.text import REACTIONS
from president.words import _, say

R = TypeVar("R", bound=requests.Request)

_LOG_KEPT = 1000
_CHAT_CARRIED_OVER = 20


class _Entry(NamedTuple):
    line: Line
    speaker: int | None = None


class TableSession:
    def __init__(self, app: App, connection: Connection, where: ServerLocation) -> None:
        self.app = app
        self.connection = connection
        self.mirror = connection.mirror
        self.where = where
        self.muted: set[int] = set()
        self.unsent_chat = ""
        self.is_leaving = False
        self.was_removed = False
        self.is_moving = False  # To another table, with this one on show meanwhile.
        self.accuracies: dict[int, int | None] = {}  # By match.
        self.moment: Moment | None = None
        self.chooser: Chooser | None = None
        self.advice: list[str] = []  # The coach's, until the decision is made.
        self.jump_missed_at = -math.inf
        self.on_change: Callable[[], None] = lambda: None
        self._log: list[_Entry] = []
        self._told: tuple[object, int] | None = None  # The state that the log has reached.
        self._answered: int | None = None
        self._last_answer: tuple[object, Action] | None = None  # With the question.
        self._bell_rang_for: int | None = None
        self._is_back = False  # Whether nothing has been asked since the connection was lost.
        self._table: TableInfo | None = None

    @property
    def table(self) -> TableInfo:
        """As last seen, for whatever is still being drawn when the stay ends."""
        assert self._table
        return self._table

    @property
    def members(self) -> tuple[MemberInfo, ...]:
        return *self.table.seats, *self.table.watchers

    def member(self, id: int) -> MemberInfo | None:
        return next((it for it in (*self.members, *self.table.removed) if it.id == id), None)

    def offered(self, kind: type[R]) -> list[R]:
        return [it.request for it in self.mirror.offers.offers if isinstance(it.request, kind)]

    def may(self, request: requests.Request) -> bool:
        return request in self.offered(type(request))

    def effect_of(self, request: requests.Request) -> str:
        offers = self.mirror.offers.offers
        return next((say(it.effect, "") for it in offers if it.request == request), "")

    @property
    def next_settings(self) -> Settings:
        return self.table.next_settings or self.table.settings

    @property
    def must_act(self) -> bool:
        view = self.mirror.view
        return bool(view and view.decision) and self._answered != self.mirror.asked_seq

    @property
    def log(self) -> list[Line]:
        return [it.line for it in self._log if it.speaker not in self.muted]

    def chat_lines(self) -> list[Line]:
        return [_chat_line(said) for said in self.mirror.chat if said.member not in self.muted]

    def mute(self, member: int, muted: bool) -> None:
        self.muted = self.muted | {member} if muted else self.muted - {member}

    def automate(self) -> None:
        chosen = self.app.preferences
        self.connection.send(requests.Automate(chosen.automatic_passing, chosen.automatic_exchange))

    def arrange_hand(self) -> None:
        if self.chooser:
            self.chooser.arrange(self.app.preferences.sort_by_suit)

    def send(self, request: requests.Request) -> None:
        """For a request with no answer. A refusal becomes a notice."""
        self._check_online()
        self.connection.send(request)

    def act(self, action: Action, seq: int | None = None) -> None:
        self._check_online()
        if self.table.paused:
            raise Mistake(_("The match is paused."))
        self.connection.act(action, seq)
        if self.must_act:
            self._answered, self._last_answer = self.mirror.asked_seq, (self._question, action)
        if self.chooser:
            self.chooser.clear()

    async def change_table(self, request: requests.Request) -> None:
        await self.app.request(self.connection, request, replies.Table)

    async def move_to(self, entry: Entry) -> None:
        self.is_moving = True
        try:
            self.send(requests.Leave())
            await self.app.request(self.connection, entry, replies.Snapshot)
        finally:
            self.is_moving = False
            self.on_change()

    async def configure(self, **settings: object) -> None:
        changed = structs.replace(self.next_settings, **settings)
        await self.change_table(requests.Configure(changed, next_match=True))

    def _check_online(self) -> None:
        if self.connection.status != "online":
            raise Mistake(_("The connection is down; wait for it to come back."))

    def hear(self, reply: replies.Reply | None) -> None:
        if isinstance(reply, replies.Ping):
            return
        ui, view = self.app.ui, self.mirror.view
        self._table = self.mirror.table or self._table
        match reply:
            case replies.Snapshot() if view:
                self._caught_up(view)
            case replies.Update() if view:
                self._updated(view, reply)
            case replies.Ask() if self._is_back:
                self._answer_again()
            case replies.Said():
                self._add([_chat_line(reply)], reply.member)
            case replies.Error(fatal=False) if reply.about not in self.app.awaited:
                self._answered = self._last_answer = None
                ui.notify(say(reply.phrase, reply.message), "alarm")
            case replies.Left(reason, message) if reason != "left":
                self.was_removed = reason == "removed"
                ui.notify(say(reply.phrase, message), "alarm")
            case None if self.connection.status == "online":
                ui.announce(_("Connected again."))
            case None if self.connection.status != "closed":
                self._answered, self._is_back = self.mirror.asked_seq, True
                ui.announce(self.connection.stop_notice or _("Connection lost; reconnecting."))
        if view:
            if not self.chooser:
                self.chooser = Chooser(view)
                self.arrange_hand()
            self.chooser.follow(view)
        self._call_attention()
        self.on_change()
        ui.changed()

    @property
    def _state(self) -> tuple[object, int]:
        return (self.table.code, self.mirror.match_number, self.table.rung), self.mirror.seq

    @property
    def _question(self) -> object:
        view = self.mirror.view
        return self.mirror.match_number, self.mirror.asked_seq, view and view.decision

    def _answer_again(self) -> None:
        """An answer may have been on its way when the connection was lost."""
        self._is_back = False
        if self._last_answer and self._last_answer[0] == self._question and not self.table.paused:
            self.act(self._last_answer[1])

    def _caught_up(self, view: View) -> None:
        """A snapshot also comes when only the roster has changed, and then nothing was missed."""
        self._answered = self._bell_rang_for = None
        if self._told == self._state:
            return
        if self.chooser and self._told and self._told[0] != self._state[0]:
            self.chooser.clear()
        talk = list(self.mirror.chat)[-_CHAT_CARRIED_OVER:]
        self._log = [_Entry(_chat_line(said), said.member) for said in talk]
        self._told, self.moment, self.advice = self._state, None, []
        self._add(story_of_round(view))

    def _updated(self, view: View, update: replies.Update) -> None:
        events, now = update.events, self.app.ui.clock()
        self._told, self.advice = self._state, self.advice if view.decision else []
        self._add(narrate(events, view))
        self._withdraw_jump_in(now)
        showing, new = self.moment, moment_of(events, view, now)
        keeps_its_place = showing and showing.has_banner and now < showing.end
        if new and (new.kind != "cleared" or not keeps_its_place):
            self.moment = new

    def _withdraw_jump_in(self, now: float) -> None:
        """A pass that was typed for a chance must not be left lying for a real turn."""
        chooser = self.chooser
        if not (chooser and chooser.view.decision and chooser.view.decision.kind == "jump-in"):
            return
        if self._answered != self.mirror.asked_seq:
            self.jump_missed_at = now
        if chooser.intent().actions == (PASS,):
            chooser.clear()

    def _add(self, lines: Iterable[Line], speaker: int | None = None) -> None:
        for line in lines:
            self._log.append(_Entry(line, speaker))
            if speaker not in self.muted:
                self.app.ui.announce(line)
        del self._log[:-_LOG_KEPT]

    def _call_attention(self) -> None:
        view, chosen = self.mirror.view, self.app.preferences
        done_for_them = chosen.automatic_passing and view and view.legal == (PASS,)
        ring = self.must_act and not done_for_them and self._bell_rang_for != self.mirror.asked_seq
        if ring:
            self._bell_rang_for = self.mirror.asked_seq
            self.app.ui.dismiss_notice()  # A refusal was about the table as it was.
        title = _("Your move - President") if self.must_act else "President"
        self.app.ui.call_attention(title, ring and chosen.bell)


def _chat_line(said: replies.Said) -> Line:
    if said.member is None:
        return [("dim", say(said.phrase, said.text))]
    text = _(said.text) if said.text in REACTIONS else said.text
    return [("talk strong", f"<{said.name}> "), ("talk", text)]
