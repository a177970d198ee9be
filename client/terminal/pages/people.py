"""Who is at a table, where each stands, and what can be done about them."""

from functools import partial

from president.client.terminal.kit.dialogs import choose
from president.client.terminal.kit.menu import Item, heading
from president.client.terminal.pages.offers import label_of, take_offer
from president.client.terminal.table_session import TableSession
from president.protocol import requests
from president.protocol.models import MemberInfo
from president.words import N_, _, ngettext
from president.words.names import level_name, ordinal

_PROSPECTS = {
    "next-round": N_("in next round"),
    "next-match": N_("in next match"),
    "not-tonight": N_("waiting"),
}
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
    named = (it for it in table.watchers if it.place != "gone")
    unlisted = table.watching - sum(not (it.elsewhere or it.screen) for it in named)
    if unlisted > 0:
        items.append(
            Item(ngettext("and {count} more watcher", "and {count} more watchers", unlisted))
        )
    removed = (it for it in table.removed if it not in table.seats)
    return items + [item(it) for it in removed if _actions(session, it)]


def _member_item(session: TableSession, member: MemberInfo) -> Item:
    table, is_me = session.table, member.id == session.mirror.member_id
    tags = [
        is_me and _("tag|you"),
        member.id == table.host and _("tag|host"),
        member.owner and _("tag|owner"),
        member.level and _("{level} bot", level=level_name(member.level)),
        member.bot and not member.level and _("tag|bot"),
        member.screen and _("big screen"),
        member.place in ("seated", "queued") and not member.connected and _("offline"),
        member.connected and member.away and _("away"),
        member.ready and _("tag|ready"),
        _place(session, member),
    ]
    said = [("dim", ", ".join(tag for tag in tags if tag))]
    manage = partial(_manage, session, member) if _actions(session, member) else None
    return Item([("strong", member.name)], manage, said, _("Choose them to see what you can do."))


def _place(session: TableSession, member: MemberInfo) -> str:
    if member.claim in ("made", "granted") and (other := session.member(member.claimed)):
        return _("says: I am {name}", name=other.name)
    if member.elsewhere:
        return _("at another table")
    if member.prospect == "in-turn":
        return _("{place} in the queue", place=ordinal(member.queue - 1))
    said = _PROSPECTS.get(member.prospect) or _PLACES.get(member.place)
    return _(said) if said else ""


def _actions(session: TableSession, member: MemberInfo) -> dict[str, requests.Request]:
    """By label. The user's own seat is for the menu."""
    return {
        label_of(session, request): request
        for request in (it.request for it in session.mirror.offers.offers)
        if member.id == getattr(request, "to", getattr(request, "member", None))
        and not (member.id == session.mirror.member_id and isinstance(request, requests.Seat))
    }


async def _manage(session: TableSession, member: MemberInfo) -> None:
    options = {_("Nothing"): None, **_actions(session, member)}
    if request := await choose(session.app.ui, member.name, options):
        await take_offer(session, request)
