"""What the host can do about a match, and about the night."""

from functools import partial

from president.client.terminal.kit.dialogs import confirm
from president.client.terminal.kit.menu import Item
from president.client.terminal.kit.screen import Command
from president.client.terminal.pages.table_settings import crowd_item, edit_rules
from president.client.terminal.table_session import TableSession
from president.protocol import requests
from president.words import _


def _asking_first(
    session: TableSession, label: str, key: str, effect: str, request: requests.Request
) -> Item:
    async def run() -> None:
        if await confirm(session.app.ui, label, effect, label, _("Cancel")):
            await session.change_table(request)

    return Item(label, run, help=effect, key=key)


def match_items(session: TableSession) -> list[Item]:
    """For a match in play."""
    table, mirror, asking_first = session.table, session.mirror, partial(_asking_first, session)
    if table.stage != "playing" or not mirror.may_set_up:
        return []
    pausing = partial(session.change_table, requests.SetPause(not table.paused))
    items = [
        Item(_("Resume the match") if table.paused else _("Pause the match"), pausing, key="p")
    ]
    if mirror.is_host and not table.settings.solo:
        effect = _("The scores after this round decide the match, at every table.")
        items.append(asking_first(_("End after this round"), "e", effect, requests.EndAfterRound()))
    if mirror.is_host:
        effect = _("This match is given up, and a new one is dealt.")
        items.append(asking_first(_("Restart the match"), "x", effect, requests.Restart()))
    if not table.practice:
        items.append(Item(_("Rules for the next match…"), partial(edit_rules, session), key="o"))
    return items


def night_items(session: TableSession) -> list[Item]:
    table, mirror = session.table, session.mirror
    if table.settings.solo or not (mirror.is_host and mirror.standings and table.night == "on"):
        return []
    effect = _("Any match ends after this round, and everyone sees the podium.")
    return [_asking_first(session, _("End the night"), "z", effect, requests.EndNight())]


def crowd_items(session: TableSession) -> list[Item]:
    table = session.table
    is_crowded = table.ladder or table.rungs or any(it.queue for it in session.members)
    if not session.mirror.may_set_up or not (is_crowded or session.next_settings.crowd != "turns"):
        return []
    decks = [Item(it.label, it.run, help=it.help, key=it.key) for it in deck_commands(session)]
    return [*decks, crowd_item(session)]


def deck_commands(session: TableSession) -> list[Command]:
    if not (session.table.offers_deck and session.mirror.may_set_up):
        return []
    adding = partial(session.change_table, requests.AddDeck())
    help = _("Two decks seat everyone, from the next match on.")
    return [Command("+", adding, _("Add a second deck"), help, "deck")]


def host_news(session: TableSession) -> str:
    """What is waiting for the host's word."""
    if not session.mirror.may_set_up:
        return ""
    if any(it.place == "knocking" for it in session.members):
        return _("A big screen asks to be let in; it is in the list of players.")
    if session.table.offers_deck:
        return _("There are more people than seats. Press + for a second deck.")
    return ""
