"""What every screen shares: the terminal, the user's settings, and the way to a server."""

import inspect
import sys
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from president.client.connection import Connection
from president.client.disk import Disk
from president.client.doubt import Doubt
from president.client.preferences import Preferences
from president.client.terminal.kit.dialogs import Prompt, choose, confirm
from president.client.terminal.kit.text import explained
from president.client.terminal.kit.theme import DEFAULT_THEME, load_theme
from president.client.terminal.kit.ui import Ui
from president.engine.errors import Mistake
from president.engine.options import Rules
from president.engine.rules import rules_from, rules_name
from president.presentation.rule_names import name_among
from president.protocol.framing import tag_of
from president.protocol.models import ProfileInfo, WrittenRules
from president.protocol.replies import Ping, Profile, Reply, Said
from president.protocol.requests import GetProfile, Join, Open, PlayDaily, Practise, Request, Retry
from president.words import _, say, speak

if TYPE_CHECKING:
    from pathlib import Path

R = TypeVar("R", bound=Reply)
T = TypeVar("T")
Entry = Open | Join | Practise | Retry | PlayDaily  # A request that leads to a table.

_PASSWORD_REFUSALS = ("needs-password", "wrong-password")


class App:
    """It reaches nothing that it is not handed, since its user may be a guest of this machine."""

    def __init__(
        self,
        ui: Ui,
        preferences: Preferences,
        language_for: Callable[[str], str],
        connect: Callable[[str], Connection],
        disk: Disk | None = None,
    ) -> None:
        """`language_for` is given the user's setting, and `connect` the server's password."""
        self.ui = ui
        self.preferences = preferences
        self.disk = disk
        self.cost_of_quitting: Callable[[], str] = lambda: ""
        self.awaited: list[str] = []  # The tags of requests whose refusals someone waits to hear.
        self._language_for = language_for
        self._connect = connect
        self._asking_to_quit = False
        ui.on_interrupt = self._interrupted
        self.apply_settings()

    @property
    def own_themes(self) -> "Path | None":
        return self.disk.themes if self.disk else None

    def apply_settings(self) -> None:
        """A theme whose file is gone or wrong must not lock the user out of the settings."""
        chosen, ui = self.preferences, self.ui
        speak(self._language_for(chosen.language))
        look = chosen.ascii or "utf" not in ui.encoding.lower(), ui.colourless, ui.encoding
        try:
            ui.theme = load_theme(chosen.theme, *look, self.own_themes)
        except Mistake as mistake:
            ui.theme = load_theme(DEFAULT_THEME, *look)
            ui.notify(explained(mistake), "alarm")

    def saved_name(self, rules: Rules, in_profile: Mapping[str, WrittenRules] = {}) -> str:
        saved = {name: rules_from(it) for name, it in in_profile.items()}
        on_disk = self.disk.rule_sets() if self.disk else {}
        named = {name: rules_from(it) for name, it in self.preferences.rules_named.items()}
        return name_among(named | saved | on_disk | saved | named, rules)

    def rules_title(self, rules: Rules, connection: Connection) -> str:
        """Such as "Mum's rules", or else "parlor +2"."""
        return self.saved_name(rules, connection.mirror.own_profile.rule_sets) or rules_name(rules)

    async def ask(self, connection: Connection, request: Request, answer: type[R]) -> R:
        self.awaited.append(tag_of(request))
        try:
            return await connection.request(request, answer)
        finally:
            self.awaited.remove(tag_of(request))

    async def request(self, connection: Connection, request: Request, answer: type[R]) -> R:
        """`ask`, saying so if it takes long."""
        asking = self.ask(connection, request, answer)
        return await self.ui.waiting(_("Waiting for the server…"), asking)

    async def fetch_profile(self, connection: Connection) -> ProfileInfo:
        return (await self.request(connection, GetProfile(), Profile)).info

    async def with_password(
        self, attempt: Callable[[str], Coroutine[Any, Any, T]], given: str
    ) -> T:
        """Tries again for as long as the user gives a password, or settles a doubt."""
        while True:
            try:
                return await attempt(given)
            except Doubt as doubt:
                answers = {_("Go back"): None, **doubt.answers}
                answer = await choose(self.ui, doubt.title, answers, doubt.question)
                if answer is None:
                    raise
                if inspect.isawaitable(settling := answer()):
                    await settling
            except Mistake as refusal:
                if refusal.code not in _PASSWORD_REFUSALS:
                    raise
                typed = await self.ui.show(
                    Prompt(_("Password"), explained(refusal), str, secret=True)
                )
                if typed is None:
                    raise
                given = typed

    def connected(self) -> AbstractAsyncContextManager[Connection]:
        """To the server that keeps the user's solo matches."""
        return self._connected_by(self._connect, "")

    @asynccontextmanager
    async def _connected_by(
        self, connect: Callable[[str], Connection], password: str
    ) -> AsyncIterator[Connection]:
        async def attempt(password: str) -> Connection:
            connection = connect(password)
            try:
                await self.ui.waiting(_("Connecting…"), connection.open())
            except BaseException:
                await connection.close()
                raise
            return connection

        connection = await self.with_password(attempt, password)
        connection.listeners.append(partial(self._follow, connection))
        try:
            yield connection
        finally:
            await connection.close()

    def _follow(self, connection: Connection, reply: Reply | None) -> None:
        """Screens draw from the mirror, which may have missed something while offline."""
        if reply is None:
            self.ui.is_cut_off = connection.status == "reconnecting"
            if connection.status == "online":
                connection.send(GetProfile())
            self.ui.changed()
        elif isinstance(reply, Said) and not connection.mirror.code:  # By the server's owner.
            self.ui.notify(say(reply.phrase, reply.text))
        elif not isinstance(reply, Ping):
            self.ui.present()

    async def may_quit(self, cost: str = "") -> bool:
        return not cost or await confirm(self.ui, _("Quit?"), cost, _("Quit"), _("Stay"))

    async def _interrupted(self) -> None:
        """A second Ctrl-C does not wait for the answer to the first."""
        if self._asking_to_quit:
            self.ui.quit()
            return
        self._asking_to_quit = True
        try:
            if await self.may_quit(self.cost_of_quitting()):
                self.ui.quit()
        finally:
            self._asking_to_quit = False


def at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
