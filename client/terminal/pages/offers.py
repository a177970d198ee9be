"""The table's offers, as lines of a menu. The server says which there are, and this names them."""

from functools import partial

from president.client.terminal.kit.dialogs import confirm
from president.client.terminal.kit.menu import Item
from president.client.terminal.table_session import TableSession
from president.protocol import requests
from president.protocol.requests import Request
from president.words import _, ngettext

_FINAL = (
    requests.Start
    | requests.Restart
    | requests.EndAfterRound
    | requests.EndNight
    | requests.HandSeat
)


def offer_items(session: TableSession, *kinds: type[Request]) -> list[Item]:
    return [offer_item(session, it) for kind in kinds for it in session.offered(kind)]


def offer_item(session: TableSession, request: Request) -> Item:
    label, key = _label_and_key(session, request)
    return Item(label, partial(take_offer, session, request), "", _effect(session, request), key)


def label_of(session: TableSession, request: Request) -> str:
    return _label_and_key(session, request)[0]


async def take_offer(session: TableSession, request: Request) -> None:
    """It asks first, if that cannot be taken back."""
    label, effect = label_of(session, request), _effect(session, request)
    is_final = isinstance(request, _FINAL)
    if not (is_final and effect) or await confirm(
        session.app.ui, label, effect, label, _("Cancel")
    ):
        await session.change_table(request)


def _effect(session: TableSession, request: Request) -> str:
    match request:
        case requests.EndAfterRound():
            return _("The scores after this round decide the match, at every table.")
        case requests.EndNight():
            return _("Any match ends after this round, and everyone sees the podium.")
        case requests.AddDeck():
            return _("Two decks seat everyone, from the next match on.")
    return session.effect_of(request)


def _label_and_key(session: TableSession, request: Request) -> tuple[str, str]:
    me = session.mirror.me
    match request:
        case requests.Start(afresh=True):
            return _("Start a new night"), "a"
        case requests.Start(fill=True):
            return _("Fill with bots and start"), "f"
        case requests.Start(shuffle=True):
            return _("Rematch in new seats"), "x"
        case requests.Start():
            return _("Play on") if session.table.night == "podium" else _("Start the match"), "s"
        case requests.SetPause(paused):
            return _("Pause the match") if paused else _("Resume the match"), "p"
        case requests.EndAfterRound():
            return _("End after this round"), "e"
        case requests.Restart():
            return _("Restart the match"), "x"
        case requests.EndNight():
            return _("End the night"), "z"
        case requests.AddDeck():
            return _("Add a second deck"), "+"
        case requests.Arrange(count):
            return ngettext("{count} table", "{count} tables", count), ""
        case requests.SetAway(away):
            return _("Hand your seat to a bot") if away else _("Take my seat back"), "b"
        case requests.WantSeat(True):
            return _("Take a seat"), "i"
        case requests.WantSeat() if me and me.place == "queued":
            return _("Leave the queue"), "i"
        case requests.WantSeat():
            return _("Sit out from the next deal"), "i"
        case requests.TakeHost():
            return _("Take the host's role"), "h"
        case requests.KeepTable(kept):
            return _("Keep this table") if kept else _("Stop keeping this table"), ""
        case requests.UndoMakeHost():
            return _("Be the host again"), "u"
    return _label_about_someone(session, request), ""


def _label_about_someone(session: TableSession, request: Request) -> str:
    member = session.member(getattr(request, "member", 0))
    is_knocking = member and member.place == "knocking"
    match request:
        case requests.Admit():
            return _("Let it in") if is_knocking else _("Let them back in")
        case requests.Remove():
            return _("Turn it away") if is_knocking else _("Remove from the table")
        case requests.Seat(seated=seated):
            return _("Seat at the next deal") if seated else _("Bench from the next deal")
        case requests.MakeHost():
            return _("Make the host")
        case requests.Claim():
            return _("That is me, on another device")
        case requests.Disclaim(id) if id == session.mirror.member_id:
            return _("I am someone else")
        case requests.Disclaim():
            return _("They are someone else")
        case requests.HandSeat() if member:
            return _("Yes, that is {name}", name=member.name)
        case requests.UndoHandSeat():
            return _("Give the seat back to its first device")
    return ""
