"""What the commands that open the terminal client share."""

import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from president.engine.errors import Mistake, quoted, suggestion

if TYPE_CHECKING:
    from president.cli.local import LocalServer
    from president.client.connection import Connection
    from president.client.preferences import Preferences
    from president.client.terminal.app import App
    from president.client.terminal.local import Flow
    from president.protocol.models import Settings

plain_option = click.option("--plain", is_flag=True, help="Line by line, for a screen reader.")
name_option = click.option("--name", help="The name to play under; it is remembered.")
discovery_option = click.option(
    "--discovery/--no-discovery",
    default=True,
    envvar="PRESIDENT_DISCOVERY",
    show_envvar=True,
    help="Look for servers on the LAN, by mDNS.",
)


def _level(typed: str) -> str:
    from president.bots import LEVELS
    from president.words import say

    if (level := typed.strip().lower()) not in LEVELS:
        raise Mistake(f"There is no level {quoted(typed)}; {say(suggestion(level, LEVELS))}")
    return level


level_option = click.option(
    "--level",
    callback=lambda context, option, typed: None if typed is None else _level(typed),
    metavar="LEVEL",
    help="The bots' level, such as casual or expert.",
)


def preferences_for(name: str | None = None) -> "Preferences":
    from president.client.identity import play_as
    from president.client.preferences import Preferences
    from president.words import preferred_language, speak

    preferences = Preferences.load()
    speak(preferred_language(preferences.language))
    if name is not None:
        play_as(preferences, name)
    return preferences


def as_asked(settings: "Settings", rules: str | None, level: str | None) -> "Settings":
    """With the name of the `rules` that were asked for, and a level for this once."""
    from msgspec import structs

    from president.client.rule_files import name_of

    title = name_of(rules) if rules else ""
    return structs.replace(settings, rules_title=title, level=level or settings.level)


def connected(page: Callable[["App", "Connection"], Awaitable[None]]) -> "Flow":
    async def flow(app: "App") -> None:
        async with app.connected() as connection:
            await page(app, connection)

    return flow


def open_terminal(
    flow: "Flow",
    preferences: "Preferences",
    plain: bool,
    server: "LocalServer | None" = None,
    discovery: bool = False,
) -> None:
    from president.cli.local import LocalServer, private_config
    from president.client.terminal.local import run
    from president.server.config import Config
    from president.words import _

    logging.basicConfig(handlers=[logging.NullHandler()])  # A library's warning would tear it.
    with server or LocalServer(private_config(Config())) as server:
        if run(flow, preferences, server, plain, discovery).keeps_serving:
            serve_until_interrupted(
                server, _("The server is still running for the others; Ctrl-C stops it.")
            )


def serve_until_interrupted(server: "LocalServer", news: str) -> None:
    from president.client.address import Unreachable

    click.echo(news)
    with suppress(KeyboardInterrupt):
        while True:
            with suppress(Unreachable):  # It is changing hands.
                server.find()  # Takes it back if its new holder has gone, or says why it stopped.
            time.sleep(1)
