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
    click.option("--tls/--no-tls", default=None, help="Require a publicly trusted certificate."),
    click.option("--fingerprint", metavar="SHA256", help="Trust only this certificate."),
)


def chosen_address(server: str, tls: bool | None, fingerprint: str | None) -> "Address":
    """The server that `connection_options` ask for."""
    from president.client.address import parse_address

    digits = re.sub(r"[\s:]", "", fingerprint or "").lower()
    if fingerprint is not None and not re.fullmatch("[0-9a-f]{64}", digits):
        raise Mistake("A fingerprint is 64 hexadecimal digits; copy the one the server prints.")
    address = parse_address(server)
    if digits:
        return address._replace(tls=tls is not False, fingerprint=digits, voucher="user")
    return address._replace(tls=tls, voucher="authority" if tls else "nobody")
