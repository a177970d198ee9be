"""What every screen shares: the terminal, the user's settings, and the way to a server."""

import asyncio
import signal
import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, Protocol, TypeVar

from prompt_toolkit.utils import is_dumb_terminal

from president.client.address import Address
from president.client.connection import Connection
from president.client.identity import StoredIdentity
from president.client.preferences import Preferences
from president.client.terminal.kit.dialogs import Prompt, choose, confirm
from president.client.terminal.kit.fullscreen import FullScreen
from president.client.terminal.kit.plain import Plain
from president.client.terminal.kit.text import explained
from president.client.terminal.kit.theme import DEFAULT_THEME, load_theme
from president.client.terminal.kit.ui import Ui
from president.client.trust import Doubt
from president.engine.errors import Mistake
from president.protocol.framing import tag_of
from president.protocol.location import ServerLocation
from president.protocol.models import ProfileInfo
from president.protocol.replies import Ping, Profile, Reply
from president.protocol.requests import GetProfile, Join, Open, Practise, Request, Retry
from president.words import _, ngettext, preferred_language, speak

R = TypeVar("R", bound=Reply)
T = TypeVar("T")
Entry = Open | Join | Practise | Retry  # A request that leads to a table.

_PASSWORD_REFUSALS = ("needs-password", "wrong-password")
# Left to their defaults, these would end the process with the terminal still raw.
_SIGNALS = [signal.SIGINT, signal.SIGTERM]
if sys.platform != "win32":
    _SIGNALS.append(signal.SIGHUP)


class Machine(Protocol):
    """This machine's server, which the command line provides. Its methods may block."""

    password: str

    def locate(self) -> Address: ...
    def share(self) -> ServerLocation: ...
    def guests(self, own_profile: int) -> int: ...


class App:
    def __init__(self, ui: Ui, preferences: Preferences, machine: Machine, discovers: bool) -> None:
        self.ui = ui
        self.preferences = preferences
        self.machine = machine
        self.discovers = discovers
        self.cost_of_quitting: Callable[[], str] = lambda: (
            ""
        )  # What quitting now would cost the user.
        self.keeps_serving = False
        self.awaited: list[str] = []  # The tags of requests whose refusals someone waits to hear.
        self._own_profile: int | None = None  # On this machine's server, once it has been used.
        self._asking_to_quit = False
        ui.on_interrupt = self._interrupted
        self.apply_settings()

    def apply_settings(self) -> None:
        """A theme whose file is gone or wrong must not lock the user out of the settings."""
        chosen, ui = self.preferences, self.ui
        speak(preferred_language(chosen.language))
        encoding = sys.stdout.encoding
        ascii = chosen.ascii or "utf" not in encoding.lower()
        try:
            ui.theme = load_theme(chosen.theme, ascii, ui.colourless, encoding)
        except Mistake as mistake:
            ui.theme = load_theme(DEFAULT_THEME, ascii, ui.colourless, encoding)
            ui.notify(explained(mistake), "alarm")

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
                answer()
            except Mistake as refusal:
                if refusal.code not in _PASSWORD_REFUSALS:
                    raise
                typed = await self.ui.show(
                    Prompt(_("Password"), explained(refusal), str, secret=True)
                )
                if typed is None:
                    raise
                given = typed

    @asynccontextmanager
    async def connected(
        self, address: Address | None = None, password: str = "", shared: bool = False
    ) -> AsyncIterator[Connection]:
        """To this machine's server by default. At `shared` tables each terminal is a player."""
        locate = (lambda: address) if address else self.machine.locate

        async def attempt(password: str) -> Connection:
            connection = Connection(
                locate, StoredIdentity(self.preferences, shared), password, searches=self.discovers
            )
            try:
                await self.ui.waiting(_("Connecting…"), connection.open())
            except BaseException:
                await connection.close()
                raise
            return connection

        if address is None:
            await self.ui.waiting(_("Shuffling…"), asyncio.to_thread(locate))
            password = self.machine.password
        connection = await self.with_password(attempt, password)
        connection.listeners.append(partial(self._follow, connection))
        if address is None:
            self._own_profile = connection.mirror.profile
        try:
            yield connection
        finally:
            await connection.close()

    def _follow(self, connection: Connection, reply: Reply | None) -> None:
        """Screens draw from the mirror, which may have missed something while offline."""
        if reply is None and connection.status == "online":
            connection.send(GetProfile())
        if not isinstance(reply, Ping):
            self.ui.present()

    @property
    def _guests(self) -> int:
        return 0 if self._own_profile is None else self.machine.guests(self._own_profile)

    async def may_quit(self) -> bool:
        """Asks first, if others are playing on this process's server."""
        if not (guests := self._guests):
            return True
        options = {
            _("Stay"): None,
            _("Quit, but leave the server running"): True,
            _("Stop the server"): False,
        }
        text = ngettext(
            "This machine is the server for {count} other player.",
            "This machine is the server for {count} other players.",
            guests,
        )
        keep = await choose(self.ui, _("Quit?"), options, text)
        self.keeps_serving = bool(keep)
        return keep is not None

    async def _interrupted(self) -> None:
        """A second Ctrl-C does not wait for the answer to the first."""
        if self._asking_to_quit:
            self.ui.quit()
            return
        self._asking_to_quit = True
        try:
            stake = "" if self._guests else self.cost_of_quitting()  # With guests, `may_quit` asks.
            sure = not stake or await confirm(self.ui, _("Quit?"), stake, _("Quit"), _("Stay"))
            if sure and await self.may_quit():
                self.ui.quit()
        finally:
            self._asking_to_quit = False


Flow = Callable[[App], Coroutine[Any, Any, None]]


def at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def run(flow: Flow, preferences: Preferences, machine: Machine, plain: bool, discover: bool) -> App:
    """Takes over the terminal until the flow ends, or the user quits."""

    async def main() -> App:
        can_draw = at_a_terminal() and not plain and not is_dumb_terminal()
        ui = (FullScreen if can_draw else Plain)(load_theme(DEFAULT_THEME))
        app, loop = App(ui, preferences, machine, discover), asyncio.get_running_loop()

        def signalled(number: int, frame: object) -> None:
            handler = ui.on_interrupt if number == signal.SIGINT else ui.quit
            loop.call_soon_threadsafe(ui.do, handler)

        before = {number: signal.signal(number, signalled) for number in _SIGNALS}
        try:
            await ui.run(flow(app))
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
        return app

    return asyncio.run(main())
