"""Chat. It has a box of its own, so a mistyped play is never said aloud."""

from functools import partial

from president.client.terminal.kit.dialogs import Popup, Prompt, choose
from president.client.terminal.kit.menu import Item, switch
from president.client.terminal.kit.screen import Command
from president.client.terminal.table_session import TableSession
from president.engine.errors import Mistake
from president.protocol.requests import Say
from president.protocol.text import LONGEST_CHAT, REACTIONS
from president.words import _


def _send(session: TableSession, text: str | None) -> bool:
    if text and len(text) > LONGEST_CHAT:
        raise Mistake(_("A line of chat has at most {most} characters.", most=LONGEST_CHAT))
    if text and text.strip():
        session.send(Say(text))
    return bool(text)


def said_in_line(session: TableSession, line: str) -> bool:
    """In plain mode, what follows a slash is chat."""
    return line.startswith("/") and _send(session, line[1:])


def chat_commands(session: TableSession) -> list[Command]:
    ui = session.app.ui

    async def chat() -> None:
        text = _("Everyone at the table reads this.")
        prompt = Prompt(_("Chat"), text, partial(_send, session), session.unsent_chat)
        session.unsent_chat = "" if await ui.show(prompt) else prompt.line.text

    async def react() -> None:
        _send(session, await choose(ui, _("React"), {_(it): it for it in REACTIONS}))

    if session.table.settings.solo:
        return []
    return [
        Command("/", chat, _("Chat"), _("Say something to the table"), "chat"),
        Command("e", react, _("React"), _("A quick reaction"), "react"),
    ]


async def show_muting(session: TableSession) -> None:
    def items() -> list[Item]:
        names = {it.member: it.name for it in session.mirror.chat if it.member is not None}
        names |= {it.id: it.name for it in session.members if not (it.level or it.screen)}
        return [
            switch(_("Mute {name}", name=name), it in session.muted, partial(session.mute, it))
            for it, name in names.items()
            if it != session.mirror.member_id
        ] or [Item(_("Nobody else is here."))]

    await session.app.ui.show(Popup[None](_("Mute someone"), items))
