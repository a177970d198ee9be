"""The home screen of the user's own machine, which can host a game or look for one."""

from president.client.connection import Connection
from president.client.terminal.local import LocalApp
from president.client.terminal.pages.home import Home, Way
from president.client.terminal.pages.hosting import host
from president.client.terminal.pages.joining import Finder, Wish
from president.protocol.models import TableSummary
from president.words import _


class LocalHome(Home):
    def __init__(self, app: LocalApp, connection: Connection) -> None:
        super().__init__(app, connection)
        self._local = app

    def ways_to_others(self) -> list[Way]:
        return [
            Way("h", _("Host a game"), self._host, _("Open a table for others on the LAN.")),
            Way("j", _("Join a game"), self._join, _("Find the tables on the LAN.")),
        ]

    async def resume_with_others(self, table: TableSummary) -> None:
        await self._host()

    async def _host(self) -> None:
        await host(self._local, self._settings(solo=False))

    async def _join(self) -> None:
        await Finder(self._local, Wish()).show()


async def home(app: LocalApp) -> None:
    async with app.connected() as connection:
        await app.fetch_profile(connection)
        await app.ui.show(LocalHome(app, connection))
