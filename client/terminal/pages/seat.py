"""Taking a seat, and staying at the table until it is left."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from president.client.connection import Connection
from president.client.preferences import Preferences
from president.client.terminal.app import App, Entry
from president.client.terminal.kit.screen import Screen
from president.client.terminal.pages.exercise import ExerciseTable
from president.client.terminal.pages.live_table import LiveTable
from president.client.terminal.pages.podium import Podium
from president.client.terminal.pages.returning import (
    ClaimQuestion,
    ask_about_namesake,
    wait_to_be_readmitted,
)
from president.client.terminal.pages.room import Room
from president.client.terminal.pages.table_menu import cost_of_quitting
from president.client.terminal.table.chooser import Chooser
from president.client.terminal.table_session import TableSession
from president.engine.options import Rules
from president.engine.rules import briefly, players_for
from president.protocol import replies, requests
from president.protocol.location import ServerLocation
from president.protocol.models import PACES, Settings
from president.words import _

_THIS_MACHINE = ServerLocation("127.0.0.1", 0, None, [])  # A solo table invites nobody.
_TableScreen = Callable[[TableSession, Chooser], LiveTable]


def table_settings(preferences: Preferences, rules: Rules, seats: int | None) -> Settings:
    pace = PACES[preferences.bot_speed]
    return Settings(briefly(rules), seats or 0, pace=pace, level=preferences.level)


def solo_settings(preferences: Preferences, rules: Rules, seats: int | None) -> Settings:
    shared = table_settings(preferences, rules, seats or players_for(rules))
    return structs.replace(shared, clock=0, solo=True)


async def sit(
    app: App,
    connection: Connection,
    entry: Entry,
    where: ServerLocation = _THIS_MACHINE,
    table_screen: _TableScreen = LiveTable,
) -> None:
    """A new solo table starts at once."""
    await ask_about_namesake(app, connection)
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
        await app.fetch_profile(connection)
        app.cost_of_quitting = partial(cost_of_quitting, session)
        await _stay(session, table_screen)
    finally:
        table = connection.mirror.table
        if table and (table.stage != "playing" or table.practice):
            connection.send(requests.Leave())  # One who quits here is not to be dealt in.
        app.cost_of_quitting = lambda: ""
        app.ui.call_attention("President")
        connection.listeners.remove(session.hear)
    if connection.failure:
        raise connection.failure
    if session.was_removed and await wait_to_be_readmitted(app, connection, session.table.code):
        app.ui.notify(_("The host has let you back in."))
        await sit(app, connection, requests.Join(session.table.code), where, table_screen)


async def _stay(session: TableSession, table_screen: _TableScreen) -> None:
    """Shows the waiting room, the table or the podium, whichever fits."""
    mirror, ui = session.mirror, session.app.ui

    def is_seated() -> bool:
        return bool(mirror.code) and session.connection.status != "closed"

    def occasion() -> object:
        if session.table.stage == "waiting":
            return "waiting"
        return (
            "podium"
            if session.table.night == "podium"
            else mirror.match_number and (mirror.code, mirror.match_number)
        )

    def fitting() -> Screen[None]:
        if session.table.night == "podium":
            return Podium(session)
        if session.chooser and session.table.stage != "waiting":
            kind = ExerciseTable if session.table.exercise else table_screen
            return kind(session, session.chooser)
        return Room(session)

    screen, shown, claim = fitting(), occasion(), ClaimQuestion(session)

    def follow() -> None:
        nonlocal screen, shown
        if session.is_moving:
            return
        if not is_seated():
            screen.close()
        # A rejoin empties the mirror for a moment, and that is no change of match.
        elif occasion() not in (0, shown) and screen in ui.screens:
            old, screen, shown = screen, fitting(), occasion()
            ui.replace(old, screen)
        if isinstance(screen, LiveTable):
            screen.follow()
        claim.follow()

    if is_seated():
        session.on_change = follow
        follow()
        await ui.show(screen)
