"""Hosting a table on this machine's server."""

import asyncio

from president.client.terminal.app import App
from president.client.terminal.pages.lobby import Lobby
from president.protocol.models import Settings
from president.protocol.requests import Open


async def host(app: App, settings: Settings, is_last_screen: bool = False) -> None:
    """Opens a table, unless one is keeping the user's seat: then the lobby offers both."""
    where = await app.ui.waiting("Opening to the LAN…", asyncio.to_thread(app.machine.share))
    async with app.connected(shared=True) as connection:
        lobby = Lobby(app, connection, where, settings=settings)
        if all(table.solo for table in connection.mirror.seats):
            await lobby.enter(Open(settings))
        await lobby.show()
        while is_last_screen and not await app.may_quit():
            await lobby.show()
