"""Taking a seat, and staying at the table until it is left."""

from functools import partial

from msgspec import structs

from president.client.connection import Connection
from president.client.preferences import Preferences
from president.client.terminal.app import App
from president.client.terminal.kit.screen import Screen
from president.client.terminal.pages.live_table import LiveTable
from president.client.terminal.pages.profile import fetch_profile
from president.client.terminal.pages.room import Room
from president.client.terminal.pages.table_menu import cost_of_quitting
from president.client.terminal.table_session import TableSession
from president.engine.options import Rules
from president.engine.rules import briefly, players_for
from president.protocol import replies, requests
from president.protocol.location import ServerLocation
from president.protocol.models import PACES, Settings


def table_settings(preferences: Preferences, rules: Rules, seats: int | None) -> Settings:
    pace = PACES[preferences.bot_speed]
    return Settings(briefly(rules), seats or 0, pace=pace, level=preferences.level)


def solo_settings(preferences: Preferences, rules: Rules, seats: int | None) -> Settings:
    shared = table_settings(preferences, rules, seats or players_for(rules))
    return structs.replace(shared, clock=0, solo=True)


async def sit(
    app: App,
    connection: Connection,
    entry: requests.Open | requests.Join,
    where: ServerLocation | str = "",
) -> None:
    """A new solo table starts at once."""
    session = TableSession(app, connection, where)
    connection.listeners.append(session.hear)

    async def enter(password: str) -> None:
        joining = isinstance(entry, requests.Join)
        request = structs.replace(entry, password=password) if joining else entry
        await app.request(connection, request, replies.Table)

    try:
        session.automate()
        await app.with_password(enter, entry.password if isinstance(entry, requests.Join) else "")
        if isinstance(entry, requests.Open) and entry.settings.solo:
            await app.request(connection, requests.Start(fill=True), replies.Update)
        # By the time that this is answered, so is all that comes with a seat.
        session.skin = (await fetch_profile(app, connection)).skin
        app.cost_of_quitting = partial(cost_of_quitting, session)
        await _stay(session)
    finally:
        table = connection.mirror.table
        if table and table.stage != "playing":
            connection.send(requests.Leave())  # One who quits here is not to be dealt in.
        app.cost_of_quitting = lambda: ""
        app.ui.call_attention("President")
        connection.listeners.remove(session.hear)
    if connection.failure:
        raise connection.failure


async def _stay(session: TableSession) -> None:
    """Shows the waiting room or the table, whichever fits."""
    mirror = session.mirror

    def is_seated() -> bool:
        return bool(mirror.code) and session.connection.status != "closed"

    def close_if_stale(screen: Screen[None], match: int) -> None:
        # A rejoin empties the mirror for a moment, and that is no change of match.
        if not is_seated() or mirror.match_number not in (0, match):
            screen.close()

    while is_seated():
        screen = LiveTable(session, session.chooser) if session.chooser else Room(session)
        session.on_change = partial(close_if_stale, screen, mirror.match_number)
        await session.app.ui.show(screen)
