"""Who is at a table, where each stands, and what can be done about them."""

from functools import partial

from president.client.terminal.kit.dialogs import Popup, choose, confirm
from president.client.terminal.kit.menu import Item, heading
from president.client.terminal.table_session import TableSession
from president.protocol import requests
from president.protocol.models import MemberInfo
from president.words import N_, _, ngettext
from president.words.names import level_name, ordinal

_PLACES = {
    "benched": N_("benched"),
    "resting": N_("sitting out"),
    "watching": N_("watching"),
    "knocking": N_("asks to be let in"),
    "gone": N_("has left"),
    "removed": N_("removed"),
}


def people_items(session: TableSession) -> list[Item]:
    table, item = session.table, partial(_member_item, session)
    seated = _("Players: {count} of {most}", count=len(table.seats), most=table.capacity)
    others = sorted(table.watchers, key=lambda it: (it.place != "seated", not it.queue, it.queue))
    items = [heading(seated), *map(item, (*table.seats, *others))]
    unlisted = table.watching - sum(not (it.elsewhere or it.screen) for it in table.watchers)
    if unlisted > 0:
        items.append(
            Item(ngettext("and {count} more watcher", "and {count} more watchers", unlisted))
        )
    if session.mirror.is_host:
        items += [item(it) for it in table.removed if it not in table.seats]
    return items


def _member_item(session: TableSession, member: MemberInfo) -> Item:
    table, is_me = session.table, member.id == session.mirror.member_id
    tags = [
        is_me and _("tag|you"),
        member.id == table.host and _("tag|host"),
        member.level and _("{level} bot", level=level_name(member.level)),
        member.bot and not member.level and _("tag|bot"),
        member.screen and _("big screen"),
        member.place in ("seated", "queued") and not member.connected and _("offline"),
        member.connected and member.away and _("away"),
        _place(session, member),
    ]
    said = [("dim", ", ".join(tag for tag in tags if tag) or _("tag|ready"))]
    can_act = not is_me and _actions(session, member)
    manage = partial(_manage, session, member) if can_act else None
    return Item([("strong", member.name)], manage, said, _("Choose them to see what you can do."))


def _place(session: TableSession, member: MemberInfo) -> str:
    if member.elsewhere:
        return _("at another table")
    if member.place == "queued":
        return _("{place} in the queue", place=ordinal(member.queue - 1))
    if member.place == "seated":
        return "" if member in session.table.seats else _("in next round")
    return _(_PLACES[member.place])


def _actions(session: TableSession, member: MemberInfo) -> dict[str, requests.Request]:
    """By label. Handing a seat on has no `to` yet."""
    mirror, id = session.mirror, member.id
    if member.place == "knocking" and mirror.may_set_up:
        return {_("Let it in"): requests.Admit(id), _("Turn it away"): requests.Remove(id)}
    if not mirror.is_host:
        return {}
    if member.place == "removed":
        return {_("Let them back in"): requests.Admit(id)}
    actions: dict[str, requests.Request] = {}
    is_person = not (member.level or member.bot or member.screen)
    if member.place in ("seated", "queued") and not member.filler:
        actions[_("Bench from the next deal")] = requests.Seat(id, seated=False)
    if member.place not in ("seated", "gone") and not member.screen:
        actions[_("Seat at the next deal")] = requests.Seat(id)
    if is_person and not member.connected:
        actions[_("Give this seat to their new device…")] = requests.HandSeat(id, id)
    elif is_person and member.place != "watching":
        actions[_("Make the host")] = requests.MakeHost(id)
    return actions | {_("Remove from the table"): requests.Remove(id)}


async def _manage(session: TableSession, member: MemberInfo) -> None:
    ui = session.app.ui
    request = await choose(ui, member.name, {_("Nothing"): None, **_actions(session, member)})
    if isinstance(request, requests.HandSeat):
        request = await _new_device(session, member)
    elif isinstance(request, requests.MakeHost):
        text = _("Only {name} will be able to hand the role back.", name=member.name)
        request = request if await confirm(ui, member.name, text, _("Make the host")) else None
    if request:
        await session.change_table(request)


async def _new_device(session: TableSession, member: MemberInfo) -> requests.HandSeat | None:
    def items() -> list[Item]:
        return [
            Item(it.name, partial(popup.close, requests.HandSeat(member.id, it.id)))
            for it in reversed(session.members)
            if it.connected
            and not (it.level or it.bot or it.screen)
            and it.id != session.table.host
        ] or [Item(_("Nobody else is here."))]

    text = _(
        "Which of these is {name} now? They get the seat, the name and the points.",
        name=member.name,
    )
    popup: Popup[requests.HandSeat] = Popup(member.name, items, text)
    return await session.app.ui.show(popup)


def seat_wish(session: TableSession) -> tuple[str, requests.WantSeat] | None:
    """How the user can change their own place, and what that is called."""
    table, me = session.table, session.mirror.me
    place = me.place if me else "watching"
    if table.settings.solo or place == "benched":
        return None
    if place == "seated":
        return _("Sit out from the next deal"), requests.WantSeat(False)
    if place == "queued":
        return _("Leave the queue"), requests.WantSeat(False)
    return _("Take a seat"), requests.WantSeat()
