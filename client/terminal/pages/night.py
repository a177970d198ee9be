"""Tonight's standings, and the other tables of a ladder."""

import math
from functools import partial

from president.client.terminal.kit.dialogs import Popup, read
from president.client.terminal.kit.menu import Item
from president.client.terminal.kit.screen import Command
from president.client.terminal.kit.text import Text, columns
from president.client.terminal.pages.club import show_club
from president.client.terminal.table_session import TableSession
from president.protocol import requests
from president.protocol.models import Rung, Standing
from president.words import _, listed
from president.words.figures import tenths


def standings(session: TableSession, room: float = math.inf) -> list[Text]:
    def row(it: Standing) -> list[Text]:
        ink = "accent" if it.member == session.mirror.member_id else ""
        cells = it.rank, it.name, tenths(it.score), it.rounds, it.crowns, it.wins
        return [[(ink, str(cell))] for cell in cells]

    if not session.mirror.standings:
        return [_("No round has ended yet.")]
    titles = "#", _("Name"), _("Score"), _("Rounds"), _("Crowns"), _("Wins")
    heads: list[Text] = [[("dim", title)] for title in titles]
    how = _("Each round that you play yourself adds the share of the players that you beat.")
    return [*columns([heads, *map(row, session.mirror.standings)], 2, room), "", [("dim", how)]]


def night_commands(session: TableSession) -> list[Command]:
    """They are on the toolbar once a match is over."""
    table, ui = session.table, session.app.ui
    if table.settings.solo:
        return []
    shown = table.stage != "playing" and bool(session.mirror.standings)
    title = _("Tonight's standings")
    reading = partial(read, ui, title, partial(standings, session))
    commands = [Command("#", reading, _("Tonight") * shown, title, "tonight")]
    club = table.code if table.standing else "" if session.mirror.standings else None
    season = partial(show_club, session.app, session.connection, club)
    commands.append(
        Command("%", season, _("Season") * shown, _("Season and past nights"), "season")
    )
    if session.offered(requests.WatchTable):
        watching = partial(_choose_table, session)
        commands.append(
            Command("w", watching, _("Tables") * shown, _("Watch another table"), "tables")
        )
    return commands


async def _choose_table(session: TableSession) -> None:
    def item(at: int, rung: Rung) -> Item:
        state = _("match over") if rung.over else _("round {round}", round=rung.round)
        label = _("Table {number}", number=at + 1)
        shown = [("accent" if at == session.table.rung else "dim", state)]
        watch = partial(popup.close, at) if session.may(requests.WatchTable(at)) else popup.close
        return Item(label, watch, shown, listed(rung.players), str(at + 1) * (at < 9))

    popup: Popup[int] = Popup(
        _("Watch another table"), lambda: [item(*it) for it in enumerate(session.table.rungs)]
    )
    rung = await session.app.ui.show(popup)
    if rung is not None:
        await session.change_table(requests.WatchTable(rung))
