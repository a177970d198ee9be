"""What can be done at a table besides playing."""

from collections.abc import Callable
from functools import partial

from president.client.terminal.kit.canvas import Handler
from president.client.terminal.kit.dialogs import Popup, choose, confirm
from president.client.terminal.kit.menu import Item
from president.client.terminal.pages.chat import show_muting
from president.client.terminal.pages.settings import show_settings
from president.client.terminal.table_session import TableSession
from president.protocol import replies, requests
from president.protocol.models import PACES


def cost_of_quitting(session: TableSession) -> str:
    """What becomes of a match in play if the player goes now."""
    me = session.mirror.me
    if not (me and me.player is not None and session.table.stage == "playing"):
        return ""
    if session.table.settings.solo:
        return "Once you have made a move, the match is saved, to resume from the home screen."
    return "The match goes on, and a bot plays for you until you come back."


async def leave(session: TableSession, close: Callable[[], None]) -> None:
    keep_seat: bool | None = False
    if stake := cost_of_quitting(session):
        solo = session.table.settings.solo
        keep = "Save and leave" if solo else "Leave, and keep my seat"
        quit = "Abandon the match" if solo else "Leave for good"
        options = {"Stay": None, keep: True, quit: False}
        keep_seat = await choose(session.app.ui, "Leave the match?", options, stake)
    elif session.table.stage == "waiting" and len(session.table.seats) > 1:
        sure = await confirm(session.app.ui, "Leave the table?", "", "Leave", "Stay")
        keep_seat = False if sure else None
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
    def item(label: str, handler: Handler, key: str, help: str = "") -> Item:
        return Item(label, partial(popup.close, handler), help=help, key=key)

    def sending(request: requests.Request) -> Handler:
        return partial(session.change_table, request)

    def items() -> list[Item]:
        table, me = session.table, session.mirror.me
        playing, shared = table.stage == "playing", not table.settings.solo
        found = [Item("Back to the table", popup.close)]
        if me and me.player is not None and playing:
            label = "Take your seat back" if me.away else "Hand your seat to a bot"
            found.append(item(label, sending(requests.SetAway(not me.away)), "b"))
        elif me not in table.seats:
            wants = bool(me and me.wants_seat)
            label = "Stop waiting for a seat" if wants else "Ask for a seat"
            found.append(item(label, sending(requests.WantSeat(not wants)), "b"))
        if session.mirror.is_host and playing:
            label = "Resume the match" if table.paused else "Pause the match"
            found.append(item(label, sending(requests.SetPause(not table.paused)), "p"))
        if shared or not playing:
            found.append(item("Players, rules and invitation", show_room, "t"))
        if shared:
            found.append(item("Mute someone", partial(show_muting, session), "m"))
        found.append(item("Settings", partial(change_settings, session), "s"))
        return [*found, item("Leave the table", leave, "q")]

    popup: Popup[Handler] = Popup("Menu", items)
    if handler := await session.app.ui.show(popup):
        session.app.ui.do(handler)
