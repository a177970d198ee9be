"""`president host` and `president join`, and the home screen that leads to both."""

from typing import Any

import click

from president.cli.serving import server_config, server_options
from president.cli.shared import (
    chosen_address,
    chosen_rules,
    connection_options,
    match_options,
    short_text,
)
from president.cli.terminal import (
    as_asked,
    discovery_option,
    level_option,
    name_option,
    open_terminal,
    plain_option,
    preferences_for,
)


@click.command()
@name_option
@plain_option
@discovery_option
@server_options
def home(name: str | None, plain: bool, discovery: bool, **options: Any) -> None:
    """The home screen, which is also what `president` alone opens.

    It opens no port to the LAN unless you host from it, and then the server's flags apply.
    """
    from president.cli.local import LocalServer, private_config
    from president.client.terminal.pages.local_home import home

    config = server_config(**options)
    server = LocalServer(private_config(config), shared=config)
    open_terminal(home, preferences_for(name), plain, server, discovery)


@click.command()
@match_options
@level_option
@name_option
@plain_option
@server_options
def host(
    rules: str | None,
    rounds: int | None,
    players: int | None,
    level: str | None,
    name: str | None,
    plain: bool,
    **options: Any,
) -> None:
    """Start a server on the LAN, open a table, and sit down at it."""
    from president.cli.local import LocalServer, private_config
    from president.client.terminal.local import LocalApp
    from president.client.terminal.pages.hosting import host
    from president.client.terminal.pages.seat import table_settings

    chosen = chosen_rules(rules, rounds, players)
    preferences = preferences_for(name)
    settings = as_asked(table_settings(preferences, chosen, players), rules, level)
    config = server_config(**options)
    server = LocalServer(private_config(config), shared=config)
    server.open_to_others()

    async def flow(app: LocalApp) -> None:
        wants_new = (rules, rounds, players, level) != (None,) * 4
        await host(app, settings, is_last_screen=True, wants_new=wants_new)

    open_terminal(flow, preferences, plain, server)


@click.command()
@click.argument("server", metavar="[HOST[:PORT]]", required=False)
@click.option("--table", type=short_text, metavar="CODE", default="", help="The table to join.")
@click.option("--watch", is_flag=True, help="Look on, without taking a seat.")
@name_option
@plain_option
@discovery_option
@connection_options
def join(
    server: str | None,
    table: str,
    watch: bool,
    name: str | None,
    plain: bool,
    discovery: bool,
    password: str,
    table_password: str | None,
    tls: bool | None,
    fingerprint: str | None,
) -> None:
    """Join a game on the LAN, or at HOST. If just one table waits, sit down at it.

    A table's code, in capitals, will do for HOST.
    """
    from president.client.terminal.local import LocalApp
    from president.client.terminal.pages.joining import Finder, Wish, visit
    from president.engine.errors import Mistake
    from president.protocol.text import CODE_LENGTH, CODE_LETTERS

    if server and not table and len(server) == CODE_LENGTH and set(server) <= set(CODE_LETTERS):
        table, server = server, None
    if server is None and (tls is not None or fingerprint):
        raise Mistake("--tls and --fingerprint are for one server; give its HOST too.")
    address = None if server is None else chosen_address(server, tls, fingerprint)
    table_password = password if table_password is None else table_password
    wish = Wish(table, watch, password, table_password, eager=True)

    async def flow(app: LocalApp) -> None:
        await (visit(app, address, wish) if address else Finder(app, wish).show())

    open_terminal(flow, preferences_for(name), plain, discovery=discovery)
