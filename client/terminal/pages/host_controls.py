"""What is waiting for the host's word, and the keys that give it."""

from functools import partial

from president.client.terminal.kit.screen import Command
from president.client.terminal.pages.offers import offer_item, take_offer
from president.client.terminal.table_session import TableSession
from president.protocol import requests
from president.words import _


def host_commands(session: TableSession) -> list[Command]:
    """The first claim, and the second deck."""
    commands = []
    for hand_over in session.offered(requests.HandSeat)[:1]:
        label = str(offer_item(session, hand_over).label)
        commands.append(Command("=", partial(hand_seat, session, hand_over), label, label, "yes"))
    for request in session.offered(requests.AddDeck):
        deck = offer_item(session, request)
        adding = partial(session.change_table, request)
        commands.append(Command("+", adding, str(deck.label), deck.help, "deck"))
    return commands


async def hand_seat(session: TableSession, request: requests.HandSeat) -> None:
    is_for_good = bool(session.effect_of(request))
    await take_offer(session, request)
    if session.may(requests.UndoHandSeat(request.member)) and not is_for_good:
        session.app.ui.notify(_("If that was a mistake, undo it in the list of players."))


def host_news(session: TableSession) -> str:
    for hand_over in session.offered(requests.HandSeat):
        if member := session.member(hand_over.member):
            return _("Is that {name}, back on another device? Press = if so.", name=member.name)
    admitted = (session.member(it.member) for it in session.offered(requests.Admit))
    if any(it and it.place == "knocking" for it in admitted):
        return _("A big screen asks to be let in; it is in the list of players.")
    if session.offered(requests.AddDeck):
        return _("There are more people than seats. Press + for a second deck.")
    return ""
