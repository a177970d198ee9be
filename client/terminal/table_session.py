"""A stay at one table: what the server says, turned into a log, moments and a bell."""

from collections.abc import Callable, Iterable

from msgspec import structs

from president.client.connection import Connection
from president.client.terminal.app import App
from president.client.terminal.kit.text import Line
from president.client.terminal.narration import narrate, story_of_round
from president.client.terminal.table.chooser import Chooser
from president.client.terminal.table.moments import Moment, moment_of
from president.engine.actions import Action
from president.engine.errors import Mistake
from president.engine.events import Dealt
from president.engine.moves import PASS
from president.engine.view import View
from president.protocol import replies, requests
from president.protocol.location import ServerLocation
from president.protocol.models import TableInfo

_LOG_KEPT = 1000
_CHAT_CARRIED_OVER = 20


class TableSession:
    def __init__(self, app: App, connection: Connection, where: ServerLocation | str) -> None:
        """`where` is all that a host knows of the server, or the address that a guest used."""
        self.app = app
        self.connection = connection
        self.mirror = connection.mirror
        self.where = where
        self.skin = ""
        self.muted: set[str] = set()
        self.log: list[Line] = []
        self.moment: Moment | None = None
        self.chooser: Chooser | None = None
        self.on_change: Callable[[], None] = lambda: None
        self._answered: int | None = None
        self._rung: int | None = None
        self._table: TableInfo | None = None

    @property
    def table(self) -> TableInfo:
        """As last seen, for whatever is still being drawn when the stay ends."""
        assert self._table
        return self._table

    @property
    def must_act(self) -> bool:
        view = self.mirror.view
        return bool(view and view.decision) and self._answered != self.mirror.asked_seq

    def chat_lines(self) -> list[Line]:
        return [line for said in self.mirror.chat if (line := self._chat_line(said))]

    def mute(self, name: str, muted: bool) -> None:
        """What they have already said goes from the log too."""
        before = self.chat_lines()
        self.muted = self.muted | {name} if muted else self.muted - {name}
        after = self.chat_lines()
        self.log = [line for line in self.log if line in after or line not in before]

    def automate(self) -> None:
        chosen = self.app.preferences
        self.connection.send(requests.Automate(chosen.automatic_passing, chosen.automatic_exchange))

    def check_online(self) -> None:
        if self.connection.status != "online":
            raise Mistake("The connection is down; wait for it to come back.")

    def act(self, action: Action, seq: int | None = None) -> None:
        self.check_online()
        if self.table.paused:
            raise Mistake("The match is paused.")
        self.connection.act(action, seq)
        if self.must_act:
            self._answered = self.mirror.asked_seq
        if self.chooser:
            self.chooser.clear()

    async def change_table(self, request: requests.Request) -> None:
        await self.app.request(self.connection, request, replies.Table)

    async def configure(self, **settings: object) -> None:
        changed = structs.replace(self.table.settings, **settings)
        await self.change_table(requests.Configure(changed))

    def hear(self, reply: replies.Reply | None) -> None:
        if isinstance(reply, replies.Ping):
            return
        ui, view = self.app.ui, self.mirror.view
        self._table = self.mirror.table or self._table
        match reply:
            case replies.Snapshot() if view:
                self.moment = self._answered = self._rung = None
                self._restart_log(story_of_round(view))
            case replies.Update() if view:
                self._updated(view, reply)
            case replies.Said() if line := self._chat_line(reply):
                self._add([line])
            case replies.Error(fatal=False) if reply.about not in self.app.awaited:
                self._answered = None
                ui.notify(reply.message, "alarm")
            case replies.Left(reason, message) if reason != "left":
                ui.notify(message, "alarm")
            case None if self.connection.status != "closed":
                online = self.connection.status == "online"
                ui.announce("Connected again." if online else "Connection lost; reconnecting.")
        if view:
            self.chooser = self.chooser or Chooser(view)
            self.chooser.follow(view)
        self._call_attention()
        self.on_change()
        ui.changed()

    def _updated(self, view: View, update: replies.Update) -> None:
        events, now = update.events, self.app.ui.clock()
        lines = list(narrate(events, view))
        if any(isinstance(event, Dealt) for event in events):
            self._restart_log(lines)
        else:
            self._add(lines)
        showing, new = self.moment, moment_of(events, view, now)
        keeps_its_place = showing and showing.has_banner and now < showing.end
        if new and (new.kind != "cleared" or not keeps_its_place):
            self.moment = new

    def _restart_log(self, lines: list[Line]) -> None:
        self.log = self.chat_lines()[-_CHAT_CARRIED_OVER:]
        self._add(lines)

    def _add(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self.log.append(line)
            self.app.ui.announce(line)
        del self.log[:-_LOG_KEPT]

    def _chat_line(self, said: replies.Said) -> Line:
        if said.member is None:
            return [("dim", said.text)]
        if said.name in self.muted:
            return []
        return [("talk strong", f"<{said.name}> "), ("talk", said.text)]

    def _call_attention(self) -> None:
        view, chosen = self.mirror.view, self.app.preferences
        done_for_them = chosen.automatic_passing and view and view.legal == (PASS,)
        ring = self.must_act and not done_for_them and self._rung != self.mirror.asked_seq
        if ring:
            self._rung = self.mirror.asked_seq
        title = "Your move - President" if self.must_act else "President"
        self.app.ui.call_attention(title, ring and chosen.bell)
