"""Finding a game: the servers on the LAN with their tables, or an address."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from president.client.address import Address, parse_address
from president.client.connection import Connection
from president.client.identity import Identity
from president.client.terminal.kit.dialogs import Prompt
from president.client.terminal.kit.menu import Item, Menu, heading
from president.client.terminal.kit.text import Text
from president.client.terminal.local import LocalApp
from president.client.terminal.pages.lobby import Lobby, keep_listing, table_item
from president.client.terminal.pages.settings import remember
from president.client.trust import pin_at
from president.engine.errors import Mistake
from president.protocol import replies
from president.protocol.location import ServerLocation
from president.protocol.models import TableSummary
from president.words import _

if TYPE_CHECKING:
    from president.client.discovery import Found

_SETTLE_SECONDS = 0.7  # For other servers to answer, before one is taken for the only one.
_RETRY_SECONDS = 5


class Wish(NamedTuple):
    """What the user asked for. If `eager`, an obvious table is joined without asking."""

    table: str = ""
    watch: bool = False
    password: str = ""
    table_password: str = ""
    eager: bool = False


def _obvious(tables: Sequence[TableSummary]) -> TableSummary | None:
    """The only table that is waiting for players, or else the only table."""
    likely = [table for table in tables if table.stage == "waiting"] or tables
    return likely[0] if len(likely) == 1 else None


def _as_guests_know_it(connection: Connection) -> ServerLocation:
    """For passing on the invitation. It follows the server if that moves."""
    where = ServerLocation("0.0.0.0", 0, None, [], connection.fingerprint)

    def follow(reply: replies.Reply | None) -> None:
        if reply is None:
            where.lan[:], where.port = [connection.address.host], connection.address.port

    follow(None)
    connection.listeners.append(follow)
    return where


async def visit(app: LocalApp, address: Address, wish: Wish) -> None:
    async with app.visiting(address, wish.password) as connection:
        remember(app, "last_server", str(address))
        lobby = Lobby(app, connection, _as_guests_know_it(connection), wish.watch)
        await lobby.refresh()
        tables = [it for it in connection.mirror.seats if not it.solo] or lobby.tables
        if wish.table:
            await lobby.join(wish.table, wish.table_password)
        elif wish.eager and (table := _obvious(tables)):
            await app.ui.noticing(lobby.join(table.code, wish.table_password))
        await lobby.show()


class Finder(Menu[None]):
    aside_share = 0

    def __init__(self, app: LocalApp, wish: Wish) -> None:
        super().__init__()
        self.title = _("Join a game")
        self._app = app
        self._wish = wish
        self._servers: list[Found] = []
        self._tables: dict[Address, tuple[TableSummary, ...] | str] = {}  # Or why they are unknown.
        self._trouble = "" if app.discovers else _("Looking on the LAN is turned off.")

    async def show(self) -> None:
        searches = [self._app.ui.in_background(self._search())] if self._app.discovers else []
        try:
            await self._app.ui.show(self)
        finally:
            for search in searches:
                search.cancel()

    async def _search(self) -> None:
        from president.client.discovery import Discovery

        changed = asyncio.Event()
        watches: dict[Address, asyncio.Task[None]] = {}
        try:
            async with Discovery(changed.set) as discovery:
                while await changed.wait():
                    changed.clear()
                    self._servers = list(discovery.servers.values())
                    addresses = {server.address for server in self._servers}
                    for gone in watches.keys() - addresses:
                        watches.pop(gone).cancel()
                    for new in addresses - watches.keys():
                        watches[new] = self._app.ui.in_background(self._watch(new))
                    self._app.ui.present()
        except OSError as error:
            self._trouble = _(
                "This machine cannot search the LAN ({reason}).", reason=str(error.strerror)
            )
        finally:
            for watch in watches.values():
                watch.cancel()

    async def _watch(self, address: Address) -> None:
        """As a stranger, so that no secret goes to a server that the user has not chosen."""

        def heard(lobby: replies.Lobby) -> None:
            self._tables[address] = lobby.tables
            self._app.ui.present()
            if self._wish.eager:
                asyncio.get_running_loop().call_later(_SETTLE_SECONDS, self._join_if_obvious)

        while True:
            connection = Connection(lambda: address, Identity("Guest", bot=True), pins=False)
            try:
                with suppress(Mistake):
                    await connection.open()
                    await keep_listing(connection, heard)
            finally:
                await connection.close()
            self._tables[address] = str(connection.failure or "")
            self._app.ui.present()
            await asyncio.sleep(_RETRY_SECONDS)

    def _found_tables(self) -> Iterator[tuple[Address, TableSummary]]:
        for server in self._servers:
            tables = self._tables.get(server.address, "")
            yield from () if isinstance(tables, str) else ((server.address, it) for it in tables)

    def _join_if_obvious(self) -> None:
        code, ui = self._wish.table.strip().upper(), self._app.ui
        places = {table: at for at, table in self._found_tables() if code in ("", table.code)}
        table = _obvious(list(places))
        if table and self._wish.eager and ui.is_settled and ui.screens[-1] is self:
            ui.do(partial(self._visit, places[table], table.code))

    def items(self) -> list[Item]:
        items = [heading(_("On this network"))]
        for name, address in self._servers:
            known = self._tables.get(address, "")
            help = known if isinstance(known, str) else _("Its lobby, where you can open a table.")
            opening = partial(self._visit, address, self._wish.table)
            items.append(Item([("strong", name)], opening, [("dim", str(address))], help))
            tables = (table for at, table in self._found_tables() if at == address)
            items += [table_item(it, partial(self._visit, address, it.code)) for it in tables]
        if not self._servers:
            items.append(Item([("dim", self._trouble or _("Looking… Games appear as they open."))]))
        items += [Item(""), Item(_("Type an address…"), self._type_address, key="a")]
        if last := self._app.preferences.last_server:
            again = partial(self._visit_again, last)
            items.append(Item(_("The last server"), again, [("dim", last)], key="l"))
        return items

    def footnote(self, item: Item) -> Text:
        return item.help or _("If the game is not listed, type the address on the host's screen.")

    async def _visit(self, address: Address, code: str) -> None:
        wish, self._wish = self._wish, self._wish._replace(eager=False, table="")
        await visit(self._app, address, wish._replace(table=code))

    async def _visit_again(self, typed: str) -> None:
        """If that server has moved, its key leads to it."""
        address = parse_address(typed)
        pin = pin_at(address)
        found = (it for _name, it in self._servers if pin and it.fingerprint == pin.fingerprint)
        await self._visit(next(found, address), self._wish.table)

    async def _type_address(self) -> None:
        text = _("As on the host's screen, such as 192.168.1.20.")
        if address := await self._app.ui.show(Prompt(_("Address"), text, parse_address)):
            await self._visit(address, self._wish.table)
