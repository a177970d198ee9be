"""One server's tables."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from president.client.connection import Connection
from president.client.terminal.app import App
from president.client.terminal.kit.canvas import Handler
from president.client.terminal.kit.dialogs import Prompt
from president.client.terminal.kit.menu import Item, Menu, heading, switch
from president.client.terminal.kit.text import Text
from president.client.terminal.pages.profile import show_profile
from president.client.terminal.pages.seat import sit, table_settings
from president.engine.errors import Mistake
from president.engine.rules import STANDARD
from president.protocol import replies, requests
from president.protocol.location import ServerLocation
from president.protocol.models import Settings, TableSummary

_POLL_SECONDS = 1.5


def table_item(table: TableSummary, enter: Handler, key: str = "") -> Item:
    stage = f"round {table.round}" if table.stage == "playing" else table.stage
    door = "locked" if table.locked else "password" if table.has_password else ""
    owner = "Solo" if table.solo else f"{table.host}'s table"
    label = [("accent", table.code), ("", f"  {owner}  "), ("dim", table.rules_name)]
    state = [("bad", door and f"{door}  "), ("", f"{table.seated}/{table.capacity}  ")]
    help = "Take a seat." if table.free else "It is full, but you can watch."
    if table.stage == "playing" and table.free:
        help = "Watch, and take over a bot's seat between rounds."
    return Item(label, enter, [*state, ("good" if table.free else "dim", stage)], help, key)


async def keep_listing(connection: Connection, heard: Callable[[replies.Lobby], None]) -> None:
    """Until the connection closes."""
    while connection.status != "closed":
        if not connection.mirror.code:
            with suppress(Mistake):  # It is reconnecting.
                heard(await connection.request(requests.ListTables(), replies.Lobby))
        await asyncio.sleep(_POLL_SECONDS)


class Lobby(Menu[None]):
    aside_share = 0

    def __init__(
        self,
        app: App,
        connection: Connection,
        where: ServerLocation | str,
        watch: bool = False,
        settings: Settings | None = None,
    ) -> None:
        """`settings` are for a table that is opened from here."""
        super().__init__()
        self._app = app
        self._connection = connection
        self._where = where
        self._watch = watch
        self._settings = settings or table_settings(app.preferences, STANDARD, None)
        self.tables: tuple[TableSummary, ...] = ()
        self.title = f"Tables on {connection.mirror.server_name}"

    async def refresh(self) -> None:
        if self._connection.status == "online":
            asking = requests.ListTables()
            self._heard(await self._app.request(self._connection, asking, replies.Lobby))

    async def show(self) -> None:
        await self.refresh()

        async def keep_fresh() -> None:
            await keep_listing(self._connection, self._heard)
            self.close()

        listing = self._app.ui.in_background(keep_fresh())
        try:
            await self._app.ui.show(self)
        finally:
            listing.cancel()
        if self._connection.failure:
            raise self._connection.failure

    def _heard(self, lobby: replies.Lobby) -> None:
        self.tables = lobby.tables
        self._app.ui.present()

    def items(self) -> list[Item]:
        held = [it for it in self._connection.mirror.seats if not it.solo]
        others = [it for it in self.tables if it.code not in {seat.code for seat in held}]

        def listed(tables: list[TableSummary]) -> list[Item]:
            return [table_item(it, partial(self.join, it.code)) for it in tables]

        kept = [it._replace(help="Go back to your seat.") for it in listed(held)]
        quick = "Sit down at any open table, or at a new one if there is none."
        return [
            *([heading("Your seat is kept at"), *kept, Item("")] if held else []),
            Item("Quick join", partial(self.join, ""), help=quick, key="j"),
            Item("Open a table", self._open, help="You choose its rules.", key="o"),
            Item("Join by code…", self._join_by_code, key="c"),
            switch("Only watch", self._watch, partial(setattr, self, "_watch"))._replace(key="w"),
            Item(
                "Profile and replays", partial(show_profile, self._app, self._connection), key="p"
            ),
            Item(""),
            heading("Tables"),
            *(listed(others) or [Item([("dim", "None yet.")])]),
        ]

    def footnote(self, item: Item) -> Text:
        return item.help if self._connection.status == "online" else [("bad", "Reconnecting…")]

    async def join(self, code: str, password: str = "") -> None:
        await self.enter(requests.Join(code, password, self._watch))

    async def enter(self, entry: requests.Join | requests.Open) -> None:
        await sit(self._app, self._connection, entry, self._where)
        await self.refresh()

    async def _open(self) -> None:
        await self.enter(requests.Open(self._settings))

    async def _join_by_code(self) -> None:
        text = "The four letters on the host's screen."
        if code := await self._app.ui.show(Prompt("Table code", text, str.strip)):
            await self.join(code)
