"""Requests about who you are."""

import hmac
from collections.abc import Callable

from president.engine.rules import rule_set_name, rules_from
from president.protocol import OLDEST_VERSION, VERSION, replies, requests
from president.protocol.models import ProfileInfo, TableSummary
from president.protocol.text import checked_name, harmless
from president.server.handlers.registry import handles
from president.server.limits import Refused
from president.server.runtime.caller import Caller
from president.server.server import Server
from president.server.store.devices import LINK_CODE_SECONDS, Identity
from president.server.tables.commands import ProfilesMerged

_LONGEST_LABEL = 40


@handles(requests.Hello, cost=0)
async def _hello(server: Server, caller: Caller, request: requests.Hello) -> replies.Welcome:
    store, address = server.store, caller.address
    if not OLDEST_VERSION <= request.version <= VERSION:
        raise Refused("wrong-version", ours=VERSION, theirs=request.version)
    if not hmac.compare_digest(request.password.encode(), server.owners_pass.encode()):
        server.admission.check_password(address, request.password, server.password_digest, "server")
    name, label = checked_name(request.name), harmless(request.device)[:_LONGEST_LABEL]

    key = caller.ssh_key

    def identify() -> tuple[Identity | None, list[TableSummary]]:
        found = store.devices.identify(request.secret, name, key)
        return found, store.journal.seats_of(found.profile) if found else []

    def create() -> tuple[Identity, bool]:
        made = store.devices.create(name, request.bot, label, key)
        return made, not request.bot and store.profiles.has_played_as(name)

    identity, shelved = await server.stored(identify) if request.secret or key else (None, [])
    has_namesake = False
    if identity is None:
        server.admission.count_new_profile(address)
        made, has_namesake = await server.stored(create)
        identity = made
    if identity.is_renamed:
        await _tell_devices(server, identity.profile)
    caller.profile, caller.device, caller.name = identity.profile, identity.device, identity.name
    caller.is_person, caller.version = not request.bot, request.version
    seats = server.lobby.with_open_seats(caller.profile, shelved)
    return replies.Welcome(caller.profile, caller.name, seats, identity.new_secret, has_namesake)


async def _tell_devices(
    server: Server, profile: int, change: Callable[[int], None] = lambda profile: None
) -> None:
    """Makes a change to a profile, and shows it on every device that is connected."""
    store, sessions = server.store, server.sessions_of(profile)
    devices = {session.device for session in sessions}

    def look() -> dict[int, ProfileInfo]:
        current = store.profiles.successor(profile)  # It may have been merged a moment ago.
        change(current)
        infos = {device: store.profiles.info(current, device) for device in devices}
        for device, info in infos.items():
            store.devices.note_name_told(device, info.name)
        return infos

    infos = await server.stored(look)
    for session in sessions:
        session.name = infos[session.device].name
        session.send(replies.Profile(infos[session.device]))


@handles(requests.GetProfile)
async def _profile(server: Server, caller: Caller, request: requests.GetProfile) -> replies.Profile:
    profiles = server.store.profiles
    info = await server.stored(
        lambda: profiles.info(profiles.successor(caller.profile), caller.device)
    )
    return replies.Profile(info)


@handles(requests.Rename)
async def _rename(server: Server, caller: Caller, request: requests.Rename) -> None:
    name, profiles = checked_name(request.name), server.store.profiles
    await _tell_devices(server, caller.profile, lambda it: profiles.rename(it, name))


@handles(requests.SetSkin)
async def _set_skin(server: Server, caller: Caller, request: requests.SetSkin) -> None:
    skin, profiles = request.skin, server.store.profiles
    await _tell_devices(server, caller.profile, lambda it: profiles.set_skin(it, skin))


@handles(requests.SaveRules, cost=2)
async def _save_rules(server: Server, caller: Caller, request: requests.SaveRules) -> None:
    rules = None if request.rules is None else rules_from(request.rules)
    # A name that a later preset has taken can still be forgotten.
    name, profiles = rule_set_name(request.name) if rules else request.name, server.store.profiles
    await _tell_devices(server, caller.profile, lambda it: profiles.save_rules(it, name, rules))


@handles(requests.GetLinkCode)
async def _link_code(
    server: Server, caller: Caller, request: requests.GetLinkCode
) -> replies.LinkCode:
    code = await server.stored(lambda: server.store.devices.new_link_code(caller.profile))
    return replies.LinkCode(code, LINK_CODE_SECONDS)


@handles(requests.Link, cost=5)
async def _link(server: Server, caller: Caller, request: requests.Link) -> None:
    store, old = server.store, caller.profile
    if any(it.room for it in server.sessions_of(old) if it.device == caller.device):
        raise Refused("at-a-table", "link")
    server.admission.allow_guess(caller.address)

    def merge() -> ProfileInfo | None:
        new = store.devices.redeem(request.code, old)
        if new is None:
            return None
        store.profiles.merge(old, new)
        return store.profiles.info(new, caller.device)

    merged = await server.stored(merge)
    if merged is None:
        server.admission.count_wrong_guess(caller.address)
        raise Refused("wrong-code")
    moved = server.sessions_of(old)
    for session in moved:
        session.profile, session.name = merged.id, merged.name
    for room in server.rooms:
        server.rooms.react(room, ProfilesMerged(old, merged.id))
    await _tell_devices(server, merged.id)
    welcome = replies.Welcome(merged.id, merged.name, await server.lobby.seats_of(merged.id))
    for session in moved:
        if not session.room:  # One at a table would take it for a reconnection.
            session.send(welcome)


@handles(requests.Unlink, cost=5)
async def _unlink(server: Server, caller: Caller, request: requests.Unlink) -> None:
    if request.device == caller.device:
        raise Refused("this-device")
    await server.stored(lambda: server.store.devices.unlink(caller.profile, request.device))
    for other in server.sessions_of(caller.profile):
        if other.device == request.device:
            other.end(Refused("unlinked"))
    await _tell_devices(server, caller.profile)
