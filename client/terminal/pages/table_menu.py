"""What can be done at a table besides playing."""

from collections.abc import Callable
from functools import partial

from president.client.terminal.kit.canvas import Handler
from president.client.terminal.kit.dialogs import Popup, choose, confirm
from president.client.terminal.kit.menu import Item
from president.client.terminal.pages.chat import show_muting
from president.client.terminal.pages.coming import show_coming_rules
from president.client.terminal.pages.night import night_commands
from president.client.terminal.pages.offers import offer_items
from president.client.terminal.pages.settings import show_settings
from president.client.terminal.pages.table_settings import edit_rules, tables_items
from president.client.terminal.table_session import TableSession
from president.protocol import replies, requests
from president.protocol.models import PACES
from president.words import _, in_a_row

_IN_THE_MENU = (
    requests.SetAway,
    requests.WantSeat,
    requests.UndoMakeHost,
    requests.TakeHost,
    requests.SetPause,
    requests.EndAfterRound,
    requests.Restart,
    requests.AddDeck,
)


def cost_of_quitting(session: TableSession) -> str:
    """What becomes of a match in play if the player goes now."""
    return session.effect_of(requests.Leave(keep_seat=True))


async def _keeps_seat(session: TableSession) -> bool | None:
    """None for a player who would rather stay."""
    ui, table, me = session.app.ui, session.table, session.mirror.me
    if cost := cost_of_quitting(session):
        keep, quit = _("Leave, and keep my seat"), _("Give up my seat")
        if table.settings.solo:
            keep, quit = _("Save and leave"), _("Abandon the match")
        loss = session.effect_of(requests.Leave())
        options = {_("Stay"): None, keep: True, quit: False}
        return await choose(ui, _("Leave the match?"), options, in_a_row(cost, loss))
    if table.settings.solo and (cost := session.effect_of(requests.Leave())):
        leaves = await confirm(ui, _("Leave the match?"), cost, _("Leave"), _("Stay"))
        return False if leaves else None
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
        session.arrange_hand()
        if name == "bot_speed" and session.offered(requests.Configure):
            await session.configure(pace=PACES[session.app.preferences.bot_speed])

    await show_settings(session.app, apply)


async def show_table_menu(session: TableSession, show_room: Handler, leave: Handler) -> None:
    def choices() -> list[Item]:
        table = session.table
        playing, shared = table.stage == "playing", not table.settings.solo
        found = offer_items(session, *_IN_THE_MENU)
        if session.offered(requests.Configure) and not (table.practice or table.daily):
            found.append(
                Item(_("Rules for the next match…"), partial(edit_rules, session), key="o")
            )
        if table.rule_changes:
            found.append(
                Item(_("What changes next match"), partial(show_coming_rules, session), key="n")
            )
        found += [*tables_items(session), *offer_items(session, requests.EndNight)]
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
