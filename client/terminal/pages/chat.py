"""Chat. It has a box of its own, so a mistyped play is never said aloud."""

from functools import partial

from president.client.terminal.kit.dialogs import Popup, Prompt, choose
from president.client.terminal.kit.menu import Item, switch
from president.client.terminal.kit.screen import Command
from president.client.terminal.table_session import TableSession
from president.engine.errors import Mistake
from president.protocol.requests import Say
from president.protocol.text import LONGEST_CHAT, REACTIONS


def say(session: TableSession, text: str | None) -> None:
    if text and len(text) > LONGEST_CHAT:
        raise Mistake(f"A line of chat has at most {LONGEST_CHAT} characters.")
    if text and text.strip():
        session.check_online()
        session.connection.send(Say(text))


def said_in_line(session: TableSession, line: str) -> bool:
    """In plain mode, what follows a slash is chat."""
    text = line[1:] if line.startswith("/") else ""
    say(session, text)
    return bool(text)


def chat_commands(session: TableSession) -> list[Command]:
    ui = session.app.ui

    async def chat() -> None:
        await ui.show(Prompt("Chat", "Everyone at the table reads this.", partial(say, session)))

    async def react() -> None:
        say(session, await choose(ui, "React", {reaction: reaction for reaction in REACTIONS}))

    if session.table.settings.solo:
        return []
    return [
        Command("/", chat, "Chat", "Say something to the table", "chat"),
        Command("e", react, "React", "A quick reaction", "react"),
    ]


async def show_muting(session: TableSession) -> None:
    def items() -> list[Item]:
        table, me = session.table, session.mirror.me
        names = [it.name for it in (*table.seats, *table.watchers) if not it.level and it != me]
        names += [it.name for it in session.mirror.chat if it.member not in (None, me and me.id)]
        return [
            switch(f"Mute {name}", name in session.muted, partial(session.mute, name))
            for name in dict.fromkeys(names)
        ] or [Item("Nobody else is here.")]

    await session.app.ui.show(Popup[None]("Mute", items))
