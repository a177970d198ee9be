"""Requests about who you are."""

from __future__ import annotations

from typing import TYPE_CHECKING

from president.engine.rules import rule_set_name, rules_from
from president.protocol import VERSION, replies, requests
from president.protocol.text import checked_name, harmless
from president.server.handlers.registry import handles
from president.server.limits import Refused
from president.server.profiles import LINK_CODE_SECONDS

if TYPE_CHECKING:
    from president.server.net.session import Session
    from president.server.server import Server

_LONGEST_LABEL = 40


def hello(session: Session, request: requests.Hello) -> None:
    server = session.server
    if request.version != VERSION:
        raise Refused(
            "wrong-version",
            f"This server speaks protocol {VERSION}, not {request.version}; upgrade the older one.",
        )
    server.admission.check_password(
        session.address, request.password, server.password_digest, "server"
    )
    name, label = checked_name(request.name), harmless(request.device)[:_LONGEST_LABEL]
    session.name = name
    identity = server.profiles.identify(request.secret, name)
    if identity is None:
        server.admission.count_new_profile(session.address)
        identity = server.profiles.create(name, request.bot, label)
    session.profile, session.device, session.bot = identity.profile, identity.device, request.bot
    session.send(_welcome(session, identity.new_secret))


def _welcome(session: Session, secret: str = "") -> replies.Welcome:
    seats = session.server.lobby.seats_of(session.profile)
    return replies.Welcome(session.profile, session.name, seats, secret)


@handles(requests.Pong)
def _pong(session: Session, request: requests.Pong) -> None:
    """Hearing it is all that matters."""


@handles(requests.GetProfile)
def _profile(session: Session, request: requests.GetProfile) -> replies.Profile:
    return replies.Profile(session.server.profiles.info(session.profile, session.device))


@handles(requests.Rename)
def _rename(session: Session, request: requests.Rename) -> replies.Reply | None:
    session.name = checked_name(request.name)
    session.server.profiles.rename(session.profile, session.name)
    return _profile(session, requests.GetProfile())


@handles(requests.SetSkin)
def _set_skin(session: Session, request: requests.SetSkin) -> replies.Reply | None:
    session.server.profiles.set_skin(session.profile, request.skin)
    return _profile(session, requests.GetProfile())


@handles(requests.SaveRules, cost=2)
def _save_rules(session: Session, request: requests.SaveRules) -> replies.Reply | None:
    rules = None if request.rules is None else rules_from(request.rules)
    session.server.profiles.save_rules(session.profile, rule_set_name(request.name), rules)
    return _profile(session, requests.GetProfile())


@handles(requests.GetLinkCode)
def _link_code(session: Session, request: requests.GetLinkCode) -> replies.LinkCode:
    code = session.server.profiles.new_link_code(session.profile)
    return replies.LinkCode(code, LINK_CODE_SECONDS)


def _sessions_of(device: int, server: Server) -> list[Session]:
    return [it for it in server.sessions if it.device == device]


@handles(requests.Link, cost=5)
def _link(session: Session, request: requests.Link) -> None:
    server = session.server
    on_this_device = _sessions_of(session.device, server)
    if any(it.table for it in on_this_device):
        raise Refused("at-a-table", "Leave the table before you link this device.")
    server.admission.allow_guess(session.address)
    linked = server.profiles.link(session.device, request.code)
    if linked is None:
        server.admission.count_wrong_guess(session.address)
        raise Refused("wrong-code", "That code is wrong, used or too old; ask for a new one.")
    for moved in on_this_device:
        moved.profile, moved.name = linked
        moved.send(_welcome(moved))


@handles(requests.Unlink, cost=5)
def _unlink(session: Session, request: requests.Unlink) -> replies.Reply | None:
    if request.device == session.device:
        raise Refused("this-device", "Unlink this device from another one.")
    session.server.profiles.unlink(session.profile, request.device)
    for other in _sessions_of(request.device, session.server):
        other.end("refused", "unlinked", "This device was unlinked from its profile.")
    return _profile(session, requests.GetProfile())
