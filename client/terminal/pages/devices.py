"""The devices that share a profile."""

import asyncio
from functools import partial

from president.client.connection import Connection
from president.client.terminal.app import App
from president.client.terminal.kit.dialogs import Popup, Prompt, choose, confirm
from president.client.terminal.kit.menu import Item
from president.engine.errors import Mistake
from president.presentation.skins import SKINS
from president.protocol import replies, requests
from president.protocol.models import Device, ProfileInfo
from president.words import _, ngettext, when


async def show_devices(app: App, connection: Connection) -> None:
    def device_item(device: Device) -> Item:
        label = _("{device}, since {date}", device=_label(device), date=when(device.linked))
        state = _("this one") if device.current else _("unlink")
        return Item(label, partial(_unlink, app, connection, device), state)

    def items() -> list[Item]:
        give, take = (partial(it, app, connection) for it in (_give_code, take_code))
        return [
            Item(_("Get a code, to link another device"), give, key="c"),
            Item(_("Type a code from another device"), take, key="t"),
            Item(""),
            *map(device_item, connection.mirror.own_profile.devices),
        ]

    await app.fetch_profile(connection)
    await app.ui.show(Popup[None](_("Devices"), items, _("These share your profile here.")))


def _label(device: Device) -> str:
    """A browser names itself in English."""
    system = device.label.removeprefix("Browser on ")
    if system == device.label:
        return device.label or _("A device")
    if system == "a computer":
        return _("Browser on a computer")
    return _("Browser on {system}", system=system)


async def _give_code(app: App, connection: Connection) -> None:
    """The code is shown only for as long as it would work."""
    link = await app.request(connection, requests.GetLinkCode(), replies.LinkCode)
    before = {it.id for it in connection.mirror.own_profile.devices}
    advice = ngettext(
        "Type it into the profile page on the other device within {count} minute.",
        "Type it into the profile page on the other device within {count} minutes.",
        round(link.seconds / 60),
    )
    code = [Item([("accent", link.code)], lambda: popup.close())]
    popup: Popup[str] = Popup(_("Link code"), lambda: code, advice)

    def heard(reply: replies.Reply | None) -> None:
        if isinstance(reply, replies.Profile) and {it.id for it in reply.info.devices} - before:
            popup.close(_("The other device is linked."))

    expired = _("The code has expired; get another.")
    timer = asyncio.get_running_loop().call_later(link.seconds, popup.close, expired)
    connection.listeners.append(heard)
    try:
        news = await app.ui.show(popup)
    finally:
        timer.cancel()
        connection.listeners.remove(heard)
    if news:
        app.ui.notify(news)


async def take_code(app: App, connection: Connection) -> None:
    text = _("This profile is merged into the one that gave the code, and nothing is lost.")
    if code := await app.ui.show(Prompt(_("Link code"), text, str.strip)):
        before = await app.fetch_profile(connection)
        await app.request(connection, requests.Link(code), replies.Welcome)
        await _choose_name_and_skin(app, connection, before, await app.fetch_profile(connection))
        name = connection.mirror.own_profile.name
        app.ui.notify(_("This device now plays as {name}.", name=name))


async def _choose_name_and_skin(
    app: App, connection: Connection, own: ProfileInfo, other: ProfileInfo
) -> None:
    if own.name != other.name:
        names = {it.name: it.name for it in (other, own)}
        if await choose(app.ui, _("Which name do you keep?"), names) == own.name:
            await app.request(connection, requests.Rename(own.name), replies.Profile)
    if own.skin != other.skin and {own.skin, other.skin} <= SKINS.keys():
        skins = {_(SKINS[it.skin].title): it.skin for it in (other, own)}
        if await choose(app.ui, _("Which deck skin do you keep?"), skins) == own.skin:
            await app.request(connection, requests.SetSkin(own.skin), replies.Profile)


async def _unlink(app: App, connection: Connection, device: Device) -> None:
    if device.current:
        raise Mistake(_("Unlink this device from another one."))
    text = _("{device} will lose this profile.", device=_label(device))
    if await confirm(app.ui, _("Unlink?"), text, _("Unlink it")):
        await app.request(connection, requests.Unlink(device.id), replies.Profile)
