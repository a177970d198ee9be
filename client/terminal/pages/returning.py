"""Coming back: under a name that is in use, or after the host has undone a removal."""

from functools import partial

from president.client.connection import Connection
from president.client.terminal.app import App
from president.client.terminal.kit.dialogs import Popup, confirm
from president.client.terminal.kit.menu import Item
from president.client.terminal.pages.devices import take_code
from president.client.terminal.table_session import TableSession
from president.protocol import replies, requests
from president.words import _


async def ask_about_namesake(app: App, connection: Connection) -> None:
    """Once, for a new profile whose name has played on this server."""
    name, connection.mirror.namesake = connection.mirror.namesake, ""
    text = _(
        "{name} has played on this server before. If that is you, a link code from your other "
        "device keeps your record in one piece.",
        name=name,
    )
    yes, no = _("Yes, type a link code"), _("No, or not now")
    if name and app.ui.is_live and await confirm(app.ui, _("Is that you?"), text, yes, no):
        await app.ui.noticing(take_code(app, connection))


class ClaimQuestion:
    """It is open for as long as the table is asking."""

    def __init__(self, session: TableSession) -> None:
        self._session = session
        self._popup: Popup[requests.Request] | None = None
        self._is_answered = False

    def follow(self) -> None:
        session, me = self._session, self._session.mirror.me
        is_asked = me is not None and me.claim == "asked"
        if self._popup and not is_asked:
            self._popup.close()
        elif me and is_asked and not (self._popup or self._is_answered):
            self._popup = self._question(me.id, me.claimed)
            session.app.ui.do(self._ask)

    def _question(self, me: int, claimed: int) -> Popup[requests.Request]:
        def items() -> list[Item]:
            yes, no = requests.Claim(claimed), requests.Disclaim(me)
            return [
                Item(_("That is me, on another device"), partial(popup.close, yes), key="y"),
                Item(_("I am someone else"), partial(popup.close, no), key="n"),
            ]

        other = self._session.member(claimed)
        text = _(
            "{name} has played at this table, and is offline. If that is you, the host can give "
            "you back your seat and your points.",
            name=other.name if other else "",
        )
        popup: Popup[requests.Request] = Popup(_("Is that you?"), items, text)
        return popup

    async def _ask(self) -> None:
        assert self._popup
        answer = await self._session.app.ui.show(self._popup)
        self._popup, self._is_answered = None, True
        if answer:
            await self._session.change_table(answer)


async def wait_to_be_readmitted(app: App, connection: Connection, code: str) -> bool:
    def heard(reply: replies.Reply | None) -> None:
        if reply == replies.Readmitted(code):
            popup.close(True)

    text = _("The host removed you. If the host undoes that, you are back at once.")
    popup: Popup[bool] = Popup(
        _("Table {code}", code=code), lambda: [Item(_("Leave"), popup.close)], text
    )
    connection.listeners.append(heard)
    try:
        return app.ui.is_live and await app.ui.show(popup) is True
    finally:
        connection.listeners.remove(heard)
