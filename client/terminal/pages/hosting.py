"""Hosting a table on this machine's server."""

import asyncio
from contextlib import suppress

from msgspec import structs

from president.client.channel import ServerError
from president.client.terminal.kit.dialogs import choose
from president.client.terminal.local import LocalApp
from president.client.terminal.pages.lobby import Lobby
from president.engine.errors import Mistake
from president.protocol.club import SetOwner
from president.protocol.location import ServerLocation
from president.protocol.models import Settings
from president.protocol.replies import Administered
from president.protocol.requests import Administer, Join, Open
from president.words import _

_LOOK_SECONDS = 1


async def host(
    app: LocalApp, settings: Settings, is_last_screen: bool = False, wants_new: bool = False
) -> None:
    """Opens a table, unless one is keeping the user's seat: then the lobby offers both.

    Unless the user `wants_new`, the standing table that was last used is offered first.
    """
    found = await app.ui.waiting(_("Opening to the LAN…"), asyncio.to_thread(app.machine.share))
    where = structs.replace(found, lan=[*found.lan])  # The invitation reorders its own copy.
    following = app.ui.in_background(_follow_addresses(app, where))
    try:
        async with app.hosting() as connection:
            with suppress(ServerError):
                act = SetOwner(f"#{connection.mirror.profile}")
                claim = Administer(act, owners_pass=where.owners_pass)
                await app.request(connection, claim, Administered)
            lobby = Lobby(app, connection, where, settings=settings)
            if all(table.solo for table in connection.mirror.seats):
                entry = Open(settings) if wants_new else await _usual_or(Open(settings), app, lobby)
                if entry:
                    await lobby.enter(entry)
            await lobby.show()
            while is_last_screen and not await app.may_quit():
                await lobby.show()
    finally:
        following.cancel()


async def _usual_or(new: Open, app: LocalApp, lobby: Lobby) -> Open | Join | None:
    await lobby.refresh()
    if not (code := next((it.code for it in lobby.tables if it.standing), "")):
        return new
    entries: dict[str, Open | Join] = {
        _("Open {code} again", code=code): Join(code),
        _("A new table"): new,
    }
    return await choose(app.ui, _("Host a game"), entries)


async def _follow_addresses(app: LocalApp, where: ServerLocation) -> None:
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        with suppress(Mistake):
            now = (await asyncio.to_thread(app.machine.locate)).own
            if now and set(now.lan) != set(where.lan):
                where.lan[:] = now.lan
                app.ui.present()
