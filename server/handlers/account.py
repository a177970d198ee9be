"""Requests about who you are."""

import hmac
import logging

from president.engine.rules import rule_set_name, rules_from
from president.protocol import OLDEST_VERSION, VERSION, replies, requests
from president.protocol.models import TableSummary
from president.protocol.text import checked_name, harmless
from president.server.handlers.registry import handles
from president.server.limits import Refused
from president.server.runtime.caller import Caller
from president.server.server import Server
from president.server.store.devices import LINK_CODE_SECONDS, Identity

log = logging.getLogger(__name__)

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
        await server.people.tell_devices(identity.profile)
    caller.profile, caller.device, caller.name = identity.profile, identity.device, identity.name
    caller.is_person, caller.version = not request.bot, request.version
    caller.is_owner = identity.is_owner
    log.info("%r (#%d) arrived from %s", caller.name, caller.profile, address)
    seats = server.lobby.with_open_seats(caller.profile, shelved)
    return replies.Welcome(caller.profile, caller.name, seats, identity.new_secret, has_namesake)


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
    await server.people.tell_devices(caller.profile, lambda it: profiles.rename(it, name))


@handles(requests.SetSkin)
async def _set_skin(server: Server, caller: Caller, request: requests.SetSkin) -> None:
    skin, profiles = request.skin, server.store.profiles
    await server.people.tell_devices(caller.profile, lambda it: profiles.set_skin(it, skin))


@handles(requests.SaveRules, cost=2)
async def _save_rules(server: Server, caller: Caller, request: requests.SaveRules) -> None:
    rules = None if request.rules is None else rules_from(request.rules)
    # A name that a later preset has taken can still be forgotten.
    name, profiles = rule_set_name(request.name) if rules else request.name, server.store.profiles
    await server.people.tell_devices(
        caller.profile, lambda it: profiles.save_rules(it, name, rules)
    )


@handles(requests.GetLinkCode)
async def _link_code(
    server: Server, caller: Caller, request: requests.GetLinkCode
) -> replies.LinkCode:
    code = await server.stored(lambda: server.store.devices.new_link_code(caller.profile))
    return replies.LinkCode(code, LINK_CODE_SECONDS)


@handles(requests.Link, cost=5)
async def _link(server: Server, caller: Caller, request: requests.Link) -> None:
    store, old = server.store, caller.profile
    if any(it.room for it in server.people.callers_of(old) if it.device == caller.device):
        raise Refused("at-a-table", "link")
    server.admission.allow_guess(caller.address)

    def merge() -> int | None:
        if new := store.devices.redeem(request.code, old):
            store.profiles.merge(old, new)
        return new

    new = await server.stored(merge)
    if new is None:
        server.admission.count_wrong_guess(caller.address)
        raise Refused("wrong-code")
    await server.people.follow_merge(old, new)


@handles(requests.Unlink, cost=5)
async def _unlink(server: Server, caller: Caller, request: requests.Unlink) -> None:
    if request.device == caller.device:
        raise Refused("this-device")
    unlink = server.store.devices.unlink
    await server.stored(lambda: unlink(caller.profile, request.device, caller.is_owner))
    for other in server.people.callers_of(caller.profile):
        if other.device == request.device:
            other.end(Refused("unlinked"))
    await server.people.tell_devices(caller.profile)
