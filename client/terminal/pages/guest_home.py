"""Where a guest who comes by ssh arrives: the table that they named, the lobby, and then home."""

from contextlib import suppress
from typing import NamedTuple

from president.client.connection import Connection
from president.client.terminal.app import App
from president.client.terminal.kit.dialogs import Prompt
from president.client.terminal.kit.menu import Item, heading
from president.client.terminal.pages.home import Home, Way
from president.client.terminal.pages.lobby import Lobby
from president.protocol import replies, requests
from president.protocol.location import ServerLocation
from president.protocol.models import Settings, TableSummary
from president.protocol.text import CODE_LENGTH, CODE_LETTERS, LONGEST_NAME, BadName, checked_name
from president.words import _


class Arrival(NamedTuple):
    login: str  # A table's code, or else what `ssh` sends by itself: the guest's name at home.
    where: ServerLocation
    way_back: str  # The command, for a guest with no key.

    @property
    def names_a_table(self) -> bool:
        code = self.login.upper()
        is_drawn = len(code) == CODE_LENGTH and set(code) <= set(CODE_LETTERS)
        return is_drawn or self.login.isupper()

    @property
    def reminder(self) -> str:
        return self.way_back and _("To come back as yourself: {command}", command=self.way_back)

    @property
    def name(self) -> str:
        with suppress(BadName):
            if not self.names_a_table:
                return checked_name(self.login.capitalize()[:LONGEST_NAME])
        return ""


class _GuestLobby(Lobby):
    def __init__(
        self, app: App, connection: Connection, arrival: Arrival, settings: Settings
    ) -> None:
        super().__init__(app, connection, arrival.where, settings=settings)
        self._arrival = arrival

    def other_items(self) -> list[Item]:
        help = _("Play against bots, learn the game, or change the settings.")
        items = [*super().other_items(), Item(_("Home screen"), self.close, help=help, key="h")]
        if way_back := self._arrival.way_back:
            items += [
                Item(""),
                heading(_("To come back as yourself")),
                Item([("accent", way_back)]),
            ]
        return items


class _GuestHome(Home):
    def __init__(self, app: App, connection: Connection, arrival: Arrival) -> None:
        super().__init__(app, connection)
        self._arrival = arrival

    def ways_to_others(self) -> list[Way]:
        help = _("Join a table on this server, or open one.")
        return [Way("j", _("Play with others"), self.visit_lobby, help)]

    async def resume_with_others(self, table: TableSummary) -> None:
        await self._lobby().join(table.code)

    def _lobby(self) -> Lobby:
        return _GuestLobby(self._app, self._connection, self._arrival, self._settings(solo=False))

    async def visit_lobby(self) -> None:
        await self._lobby().show()

    async def arrive(self, is_named_by_login: bool) -> None:
        app, lobby, code = self._app, self._lobby(), self._arrival.login.upper()
        await lobby.refresh()
        is_listed = any(it.code == code for it in lobby.tables)
        # A standing table's code can be any word, so it may have been taken for a name.
        if is_listed and is_named_by_login and (name := await _ask_name(app)):
            await app.request(self._connection, requests.Rename(name), replies.Profile)
        if is_listed or self._arrival.names_a_table:
            await app.ui.noticing(lobby.join(code))
        await lobby.show()


async def stay(app: App, arrival: Arrival) -> None:
    chosen = app.preferences
    is_named_by_login = bool(arrival.name and not chosen.name)
    chosen.name = chosen.name or arrival.name or await _ask_name(app)
    if not chosen.name:
        return
    async with app.connected() as connection:
        chosen.save()
        await app.fetch_profile(connection)
        if arrival.way_back and arrival.names_a_table:
            app.ui.notify(arrival.reminder)
        home = _GuestHome(app, connection, arrival)
        await home.arrive(is_named_by_login)
        await app.ui.show(home)


async def _ask_name(app: App) -> str:
    def accept(typed: str) -> str:
        return checked_name(typed.strip() or _("Guest"))

    asking = Prompt(_("Your name"), _("What the others at a table see."), accept)
    return await app.ui.show(asking) or ""
