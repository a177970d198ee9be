"""One server's tables."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from unicodedata import normalize
from urllib.parse import unquote

from president.client.connection import Connection
from president.client.terminal.app import App
from president.client.terminal.kit.canvas import Handler
from president.client.terminal.kit.dialogs import Prompt
from president.client.terminal.kit.menu import Item, Menu, heading, switch
from president.client.terminal.kit.text import Text
from president.client.terminal.pages.club import show_club
from president.client.terminal.pages.profile import show_profile
from president.client.terminal.pages.seat import sit, table_settings
from president.engine.errors import Mistake
from president.engine.rules import STANDARD
from president.protocol import replies, requests
from president.protocol.location import ServerLocation
from president.protocol.models import Settings, TableSummary
from president.words import _, in_a_row

_POLL_SECONDS = 1.5


def table_item(table: TableSummary, enter: Handler) -> Item:
    stages = {"waiting": _("table|waiting"), "over": _("match over")}
    stage = stages.get(table.stage) or _("round {round}", round=table.round)
    stage = _("table|paused") if table.paused else stage
    bar = _("table|locked") if table.locked else _("password") if table.has_password else ""
    owner = _("Solo") if table.solo else _("{name}'s table", name=table.host)
    owner = _("Standing table") if table.standing else _("Daily deal") if table.daily else owner
    code = "" if table.solo else f"{table.code}  "
    label = [("accent", code), ("", f"{owner}  "), ("dim", table.rules_name)]
    state = [("bad", bar and f"{bar}  "), ("", f"{table.seated}/{table.capacity}  ")]
    help = _("Take a seat.") if table.free else _("It is full, but you can watch and queue.")
    if table.stage == "playing" and table.free:
        help = _("You are dealt in at the next round.")
    is_inviting = table.free and not table.paused
    return Item(label, enter, [*state, ("good" if is_inviting else "dim", stage)], help)


def _typed_code(typed: str) -> str:
    """An invitation's link will do."""
    code = "".join(normalize("NFKC", unquote(typed)).rpartition("#")[2].split())
    if not code.isalnum():
        raise Mistake(_("Type the table's code, or paste its link."))
    return code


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
        where: ServerLocation,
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
        self.title = _("Tables on {server}", server=connection.mirror.server_name)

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

        kept = [it._replace(help=_("Go back to your seat.")) for it in listed(held)]
        quick = _("Sit down at any open table, or at a new one if there is none.")
        return [
            *([heading(_("Your seat is kept at")), *kept, Item("")] if held else []),
            Item(_("Quick join"), partial(self.join, ""), help=quick, key="j"),
            Item(_("Open a table"), self._open, help=_("You choose its rules."), key="o"),
            Item(_("Join by code…"), self._join_by_code, key="c"),
            switch(_("Only watch"), self._watch, partial(setattr, self, "_watch"))._replace(
                key="w"
            ),
            *self.other_items(),
            Item(""),
            heading(_("Tables")),
            *(listed(others) or [Item([("dim", _("None yet."))])]),
        ]

    def other_items(self) -> list[Item]:
        profile = partial(show_profile, self._app, self._connection)
        club = partial(show_club, self._app, self._connection)
        return [
            Item(_("Profile and replays"), profile, key="p"),
            Item(_("Season and past nights"), club, key="s"),
        ]

    def footnote(self, item: Item) -> Text:
        if self._connection.status == "online":
            return item.help
        return [("bad", in_a_row(self._connection.stop_notice, _("Reconnecting…")))]

    async def join(self, code: str, password: str = "") -> None:
        await self.enter(requests.Join(code, password, self._watch))

    async def enter(self, entry: requests.Join | requests.Open) -> None:
        await sit(self._app, self._connection, entry, self._where)
        await self.refresh()

    async def _open(self) -> None:
        await self.enter(requests.Open(self._settings))

    async def _join_by_code(self) -> None:
        text = _("The code on the host's screen.")
        if code := await self._app.ui.show(Prompt(_("Table code"), text, _typed_code)):
            await self.join(code)
