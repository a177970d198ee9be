"""What can be done at a table besides playing."""

from collections.abc import Callable
from functools import partial

from president.client.terminal.kit.canvas import Deed
from president.client.terminal.kit.dialogs import Popup, choose, confirm
from president.client.terminal.kit.menu import Item
from president.client.terminal.pages.chat import show_muting
from president.client.terminal.pages.settings import show_settings
from president.client.terminal.sitting import Sitting
from president.protocol import replies, requests
from president.protocol.models import PACES


def at_stake(sitting: Sitting) -> str:
    """What becomes of a match in play if the player goes now."""
    me = sitting.mirror.me
    if not (me and me.player is not None and sitting.table.stage == "playing"):
        return ""
    if sitting.table.settings.solo:
        return "Once you have made a move, the match is saved, to resume from the home screen."
    return "The match goes on, and a bot plays for you until you come back."


async def leave(sitting: Sitting, close: Callable[[], None]) -> None:
    keep_seat: bool | None = False
    if stake := at_stake(sitting):
        solo = sitting.table.settings.solo
        keep = "Save and leave" if solo else "Leave, and keep my seat"
        quit = "Abandon the match" if solo else "Leave for good"
        options = {"Stay": None, keep: True, quit: False}
        keep_seat = await choose(sitting.app.ui, "Leave the match?", options, stake)
    elif sitting.table.stage == "waiting" and len(sitting.table.seats) > 1:
        sure = await confirm(sitting.app.ui, "Leave the table?", "", "Leave", "Stay")
        keep_seat = False if sure else None
    if keep_seat is None:
        return
    if sitting.connection.status == "online":
        await sitting.app.request(sitting.connection, requests.Leave(keep_seat), replies.Left)
    else:
        # The server cannot be told, so it keeps the seat; but a new connection must not rejoin.
        sitting.mirror.apply(replies.Left("left", ""), 0)
        close()


async def change_settings(sitting: Sitting) -> None:
    async def apply(name: str) -> None:
        sitting.automate()
        if name == "bot_speed" and sitting.mirror.is_host:
            await sitting.configure(pace=PACES[sitting.app.preferences.bot_speed])

    await show_settings(sitting.app, apply)


async def show_table_menu(sitting: Sitting, show_room: Deed, leave: Deed) -> None:
    def item(label: str, deed: Deed, key: str, help: str = "") -> Item:
        return Item(label, partial(popup.close, deed), help=help, key=key)

    def sending(request: requests.Request) -> Deed:
        return partial(sitting.change_table, request)

    def items() -> list[Item]:
        table, me = sitting.table, sitting.mirror.me
        playing, shared = table.stage == "playing", not table.settings.solo
        found = [Item("Back to the table", popup.close)]
        if me and me.player is not None and playing:
            label = "Take your seat back" if me.away else "Hand your seat to a bot"
            found.append(item(label, sending(requests.SetAway(not me.away)), "b"))
        elif me not in table.seats:
            wants = bool(me and me.wants_seat)
            label = "Stop waiting for a seat" if wants else "Ask for a seat"
            found.append(item(label, sending(requests.WantSeat(not wants)), "b"))
        if sitting.mirror.is_host and playing:
            label = "Resume the match" if table.paused else "Pause the match"
            found.append(item(label, sending(requests.SetPause(not table.paused)), "p"))
        if shared or not playing:
            found.append(item("Players, rules and invitation", show_room, "t"))
        if shared:
            found.append(item("Mute someone", partial(show_muting, sitting), "m"))
        found.append(item("Settings", partial(change_settings, sitting), "s"))
        return [*found, item("Leave the table", leave, "q")]

    popup: Popup[Deed] = Popup("Menu", items)
    if deed := await sitting.app.ui.show(popup):
        sitting.app.ui.do(deed)
