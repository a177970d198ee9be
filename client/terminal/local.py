"""The app of whoever runs this process: it has their files, their server, and the LAN."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, Protocol

from prompt_toolkit.utils import is_dumb_terminal

from president.client.address import Address
from president.client.connection import Connection
from president.client.disk import Disk
from president.client.doubt import Doubt
from president.client.identity import Identity, StoredIdentity, VisitorIdentity
from president.client.preferences import Preferences
from president.client.terminal.app import App, at_a_terminal
from president.client.terminal.kit.dialogs import Prompt, choose
from president.client.terminal.kit.fullscreen import FullScreen
from president.client.terminal.kit.plain import PlainConsole
from president.client.terminal.kit.theme import DEFAULT_THEME, load_theme
from president.client.terminal.kit.ui import Ui
from president.protocol.location import ServerLocation
from president.protocol.text import checked_name
from president.words import _, ngettext, preferred_language

log = logging.getLogger(__name__)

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


class LocalApp(App):
    def __init__(self, ui: Ui, preferences: Preferences, machine: Machine, discovers: bool) -> None:
        def connect(password: str) -> Connection:
            identity = StoredIdentity(preferences)
            return Connection(machine.locate, identity, password)

        super().__init__(ui, preferences, preferred_language, connect, Disk())
        self.machine = machine
        self.discovers = discovers
        self.keeps_serving = False
        self._own_profile: int | None = None  # On this machine's server, once it has been used.

    def connected(self) -> AbstractAsyncContextManager[Connection]:
        return self._on_own_server(self._connected_by(self._connect, self.machine.password))

    def hosting(self) -> AbstractAsyncContextManager[Connection]:
        return self._on_own_server(self._sharing(self.machine.locate, self.machine.password))

    def visiting(self, address: Address, password: str) -> AbstractAsyncContextManager[Connection]:
        return self._sharing(lambda: address, password)

    @asynccontextmanager
    async def _on_own_server(
        self, connecting: AbstractAsyncContextManager[Connection]
    ) -> AsyncIterator[Connection]:
        await self.ui.waiting(_("Shuffling…"), asyncio.to_thread(self.machine.locate))
        async with connecting as connection:
            self._own_profile = connection.mirror.profile
            yield connection

    def _sharing(
        self, locate: Callable[[], Address], password: str
    ) -> AbstractAsyncContextManager[Connection]:
        """At shared tables, a second window may be the same person or another."""

        def doubt() -> Doubt:
            question = _(
                "{name} is already playing there, in another window.",
                name=self.preferences.player_name,
            )
            answers = {_("Carry on here"): carry_on, _("Play as a guest"): play_as_guest}
            return Doubt(_("Who is playing?"), question, answers)

        identity: Identity = StoredIdentity(self.preferences, if_in_use=doubt)

        def carry_on() -> None:
            nonlocal identity
            identity = StoredIdentity(self.preferences)

        async def play_as_guest() -> None:
            nonlocal identity
            prompt = Prompt(_("Your name"), _("What the others at a table see."), checked_name)
            if name := await self.ui.show(prompt):
                identity = VisitorIdentity(name)

        def connect(password: str) -> Connection:
            return Connection(locate, identity, password, searches=self.discovers)

        return self._connected_by(connect, password)

    async def may_quit(self, cost: str = "") -> bool:
        """Others who are playing on this process's server count for more than the user's cost."""
        guests = 0 if self._own_profile is None else self.machine.guests(self._own_profile)
        if not guests:
            return await super().may_quit(cost)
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


Flow = Callable[[LocalApp], Coroutine[Any, Any, None]]


def _own_terminal(plain: bool) -> Ui:
    theme = load_theme(DEFAULT_THEME)
    if at_a_terminal() and not plain and not is_dumb_terminal():
        return FullScreen(theme, os.environ, sys.stdout.encoding)
    return PlainConsole(theme)


def run(
    flow: Flow, preferences: Preferences, machine: Machine, plain: bool, discover: bool
) -> LocalApp:
    """Takes over the terminal until the flow ends, or the user quits."""

    async def main() -> LocalApp:
        ui, loop = _own_terminal(plain), asyncio.get_running_loop()
        app = LocalApp(ui, preferences, machine, discover)

        def signalled(number: int, frame: object) -> None:
            loop.call_soon_threadsafe(ui.interrupt if number == signal.SIGINT else ui.quit)

        def overheard(loop: object, context: dict[str, Any]) -> None:
            """On Windows, asyncio's closing of a socket that was reset raises into the loop."""
            error = context.get("exception")
            if error and not isinstance(error, OSError):
                ui.quit(error)
            else:
                log.debug("%s (%s)", context["message"], error)

        loop.set_exception_handler(overheard)
        before = {number: signal.signal(number, signalled) for number in _SIGNALS}
        try:
            await ui.run(flow(app))
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
        return app

    return asyncio.run(main())
