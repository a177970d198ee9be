"""Options that several commands share."""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import click

from president.engine.errors import Mistake
from president.engine.options import Rules
from president.engine.rules import changed, check_players
from president.protocol.models import LONGEST_FIELD

if TYPE_CHECKING:
    from president.client.address import Address

Command = TypeVar("Command", bound=Callable[..., Any])


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def short_text(typed: str) -> str:
    """The type of an option that a message will carry."""
    if len(typed) > LONGEST_FIELD or not typed.isprintable():
        raise ValueError(f"use at most {LONGEST_FIELD} printable characters.")
    return typed


password_option = partial(
    click.option, "--password", type=short_text, metavar="TEXT", envvar="PRESIDENT_PASSWORD"
)

match_options = together(
    click.option("--rules", metavar="RULES", help="A preset, a saved rule set or a TOML file."),
    click.option("--rounds", type=int, metavar="N", help="The number of rounds."),
    click.option("--players", type=int, metavar="N", help="The number of seats."),
)


def chosen_rules(rules: str | None, rounds: int | None, players: int | None) -> Rules:
    """The rule set that `match_options` ask for, checked against the number of players."""
    from president.client.rule_files import load_rules

    chosen = load_rules("standard" if rules is None else rules)
    if rounds is not None:
        chosen = changed(chosen, {"rounds": rounds})
    if players is not None:
        check_players(chosen, players)
    return chosen


connection_options = together(
    password_option(default="", help="The server's or the table's password."),
    click.option(
        "--table-password",
        type=short_text,
        metavar="TEXT",
        help="The table's, if the server has another.",
    ),
    click.option("--tls/--no-tls", default=None, help="Encrypt, and check the certificate."),
    click.option("--fingerprint", metavar="SHA256", help="Trust only this certificate."),
)


def chosen_address(server: str, tls: bool | None, fingerprint: str | None) -> "Address":
    """The server that `connection_options` ask for. How to secure it is remembered."""
    from president.client.address import parse_address, secured
    from president.client.preferences import Preferences

    address, preferences = parse_address(server), Preferences.load()
    if fingerprint is not None:
        digits = fingerprint.strip().lower().replace(":", "")
        if not re.fullmatch("[0-9a-f]{64}", digits):
            raise Mistake("A fingerprint is 64 hexadecimal digits; copy the one the server prints.")
        preferences.tls_servers[str(address)] = digits
    elif tls:
        preferences.tls_servers.setdefault(str(address), "")
    elif tls is False:
        preferences.tls_servers.pop(str(address), None)
    if fingerprint is not None or tls is not None:
        preferences.save()
    return secured(address, preferences)
