"""Which key is whose. The first contact with an address pins its key."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from president.client.address import Address, Unreachable, published
from president.client.channel import Channel, dial
from president.client.doubt import Doubt
from president.client.identity import Identity, bind_secrets
from president.client.preferences import Preferences
from president.engine.errors import Mistake
from president.folders import data_folder, file_name, own_server_folder, write_privately
from president.protocol.location import short_fingerprint
from president.words import _

_NO_PROFILE = "none"  # A server replaces a secret that it does not know.


class Pin(msgspec.Struct, frozen=True):
    fingerprint: str  # Empty for a publicly trusted certificate, which may be renewed.
    tls_first: bool


def _path(address: Address) -> Path:
    return data_folder() / "pins" / file_name(str(address))


def _pin_in_settings(address: Address) -> Pin | None:
    """Only `--tls` and `--fingerprint` made these, before secrets were filed by key."""
    fingerprint = Preferences.load().tls_servers.get(str(address))
    return None if fingerprint is None else Pin(fingerprint, tls_first=True)


def pin_at(address: Address) -> Pin | None:
    try:
        return msgspec.json.decode(_path(address).read_bytes(), type=Pin)
    except (FileNotFoundError, msgspec.DecodeError):
        return _pin_in_settings(address)


def _as_last_reached(address: Address) -> Address:
    """Unless the user has said how to reach it."""
    pin = None if address.own or address.voucher != "nobody" else pin_at(address)
    if pin is None or (address.tls is False and not address.fingerprint):
        return address
    return address._replace(tls=pin.tls_first, voucher="nobody" if pin.fingerprint else "authority")


async def reach(address: Address) -> tuple[Address, Channel]:
    """A stranger with a publicly trusted certificate is known by that, and may then renew it."""
    address = _as_last_reached(address)
    channel = await dial(address)
    is_stranger = address.voucher == "nobody" and not (address.own or pin_at(address))
    if channel.tls_first and is_stranger:
        channel.close()
        address = address._replace(tls=True)
        with suppress(Mistake):
            vouched = address._replace(voucher="authority")
            return vouched, await dial(vouched)
        channel = await dial(address)
    return address, channel


def _shown(address: Address, channel: Channel) -> Pin:
    return Pin("" if address.voucher == "authority" else channel.fingerprint, channel.tls_first)


def _own_key(address: Address, channel: Channel) -> str:
    """This machine's server is one server, whichever certificate it has been given to show."""
    with suppress(Unreachable):
        own = address.own or published(own_server_folder())
        if own.fingerprint == channel.fingerprint:
            return own.folder_key
    return ""


def key_of(address: Address, channel: Channel) -> str:
    """What the server has proved that it is. Secrets are filed under this."""
    return _own_key(address, channel) or _shown(address, channel).fingerprint or str(address)


def recognise(address: Address, channel: Channel, identity: Identity) -> None:
    """Comes before the first hello. Raises `Doubt` if the user must decide."""
    key, server_id = key_of(address, channel), channel.greeting.server_id
    if not (is_own := bool(_own_key(address, channel))):
        _check_pin(address, channel)
    pin = _pin_in_settings(address)
    if is_own or (pin and pin.fingerprint == _shown(address, channel).fingerprint):
        bind_secrets(server_id, key)
    elif identity.has_unbound_secret(server_id, key):
        question = _(
            "{address} says that it is a server where you have a profile. If so, the host's "
            "screen shows a key that begins {key}. You are asked only once.",
            address=str(address),
            key=short_fingerprint(channel.fingerprint),
        )
        answers: dict[str, Callable[[], object]] = {
            _("Join as a new player"): partial(identity.keep, key, _NO_PROFILE),
            _("Use my profile here"): partial(bind_secrets, server_id, key),
        }
        raise Doubt(_("Trust this server?"), question, answers)


def _check_pin(address: Address, channel: Channel) -> None:
    pin, shown = pin_at(address), _shown(address, channel)
    keep = partial(write_privately, _path(address), msgspec.json.encode(shown).decode())
    if pin and pin.fingerprint != shown.fingerprint and address.voucher == "nobody":
        place, key = str(address), short_fingerprint(channel.fingerprint)
        question = _(
            "The server at {address} is not the one that you met there before. It may be another "
            "host's, or an impostor. Its key begins {key}, which the host's screen should show.",
            address=place,
            key=key,
        )
        message = _(
            "The server at {address} has a new key; if its host confirms it, add --fingerprint "
            "{fingerprint}",
            address=place,
            fingerprint=channel.fingerprint,
        )
        raise Doubt(_("Trust this server?"), question, {_("Trust the new key"): keep}, message)
    if pin != shown:
        keep()
