"""Hosting a table on this machine's server."""

import asyncio
from contextlib import suppress

from msgspec import structs

from president.client.terminal.local import LocalApp
from president.client.terminal.pages.lobby import Lobby
from president.engine.errors import Mistake
from president.protocol.location import ServerLocation
from president.protocol.models import Settings
from president.protocol.requests import Open
from president.words import _

_LOOK_SECONDS = 1


async def host(app: LocalApp, settings: Settings, is_last_screen: bool = False) -> None:
    """Opens a table, unless one is keeping the user's seat: then the lobby offers both."""
    found = await app.ui.waiting(_("Opening to the LAN…"), asyncio.to_thread(app.machine.share))
    where = structs.replace(found, lan=[*found.lan])  # The invitation reorders its own copy.
    following = app.ui.in_background(_follow_addresses(app, where))
    try:
        async with app.hosting() as connection:
            lobby = Lobby(app, connection, where, settings=settings)
            if all(table.solo for table in connection.mirror.seats):
                await lobby.enter(Open(settings))
            await lobby.show()
            while is_last_screen and not await app.may_quit():
                await lobby.show()
    finally:
        following.cancel()


async def _follow_addresses(app: LocalApp, where: ServerLocation) -> None:
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        with suppress(Mistake):
            now = (await asyncio.to_thread(app.machine.locate)).own
            if now and set(now.lan) != set(where.lan):
                where.lan[:] = now.lan
                app.ui.present()
