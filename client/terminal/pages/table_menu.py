"""What can be done at a table besides playing."""

from collections.abc import Callable
from functools import partial

from president.client.terminal.kit.canvas import Handler
from president.client.terminal.kit.dialogs import Popup, choose, confirm
from president.client.terminal.kit.menu import Item
from president.client.terminal.pages.chat import show_muting
from president.client.terminal.pages.host_controls import crowd_items, match_items, night_items
from president.client.terminal.pages.night import night_commands
from president.client.terminal.pages.people import seat_wish
from president.client.terminal.pages.settings import show_settings
from president.client.terminal.table_session import TableSession
from president.protocol import replies, requests
from president.protocol.models import PACES
from president.words import _, in_a_row


def cost_of_quitting(session: TableSession) -> str:
    """What becomes of a match in play if the player goes now."""
    table = session.table
    if table.practice or table.stage != "playing" or session.mirror.me not in table.seats:
        return ""
    if table.settings.solo:
        return _("Once you have made a move, the match is saved, to resume from the home screen.")
    return _("The match goes on, and a bot plays for you until you come back.")


async def _keeps_seat(session: TableSession) -> bool | None:
    """None for a player who would rather stay."""
    ui, table, me = session.app.ui, session.table, session.mirror.me
    if cost := cost_of_quitting(session):
        keep, quit = _("Leave, and keep my seat"), _("Give up my seat")
        loss = _(
            "If you give up your seat, a bot finishes the round, and your points wait for you."
        )
        if table.settings.solo:
            keep, quit = _("Save and leave"), _("Abandon the match")
            loss = _("Abandoning it can count as a loss.")
        options = {_("Stay"): None, keep: True, quit: False}
        return await choose(ui, _("Leave the match?"), options, in_a_row(cost, loss))
    if table.settings.solo or not (me and me.place in ("seated", "queued")):
        return False
    return False if await confirm(ui, _("Leave the table?"), "", _("Leave"), _("Stay")) else None


async def leave(session: TableSession, close: Callable[[], None]) -> None:
    if session.is_leaving:
        return
    session.is_leaving = True
    try:
        keep_seat = await _keeps_seat(session)
    finally:
        session.is_leaving = False
    if keep_seat is None:
        return
    if session.connection.status == "online":
        await session.app.request(session.connection, requests.Leave(keep_seat), replies.Left)
    else:
        # The server cannot be told, so it keeps the seat; but a new connection must not rejoin.
        session.mirror.apply(replies.Left("left", ""), 0)
        close()


async def change_settings(session: TableSession) -> None:
    async def apply(name: str) -> None:
        session.automate()
        if name == "bot_speed" and session.mirror.is_host:
            await session.configure(pace=PACES[session.app.preferences.bot_speed])

    await show_settings(session.app, apply)


async def show_table_menu(session: TableSession, show_room: Handler, leave: Handler) -> None:
    def sending(request: requests.Request) -> Handler:
        return partial(session.change_table, request)

    def choices() -> list[Item]:
        table, me = session.table, session.mirror.me
        playing, shared = table.stage == "playing", not table.settings.solo
        found = []
        if me and me in table.seats and playing:
            label = _("Take my seat back") if me.away else _("Hand your seat to a bot")
            found.append(Item(label, sending(requests.SetAway(not me.away)), key="b"))
        if wish := seat_wish(session):
            found.append(Item(wish[0], sending(wish[1]), key="i"))
        found += [*match_items(session), *crowd_items(session), *night_items(session)]
        found += [Item(it.help, it.run, key=it.key) for it in night_commands(session)]
        if shared or not playing:
            found.append(Item(_("Players, rules and invitation"), show_room, key="t"))
        if shared:
            found.append(Item(_("Mute someone"), partial(show_muting, session), key="m"))
        found.append(Item(_("Settings"), partial(change_settings, session), key="s"))
        return [*found, Item(_("Leave the table"), leave, key="q")]

    def items() -> list[Item]:
        closing = (it._replace(run=it.run and partial(popup.close, it.run)) for it in choices())
        return [Item(_("Back to the table"), popup.close), *closing]

    popup: Popup[Handler] = Popup(_("Menu"), items)
    if handler := await session.app.ui.show(popup):
        session.app.ui.do(handler)
