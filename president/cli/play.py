"""`president play`."""

from functools import partial
from typing import TYPE_CHECKING

import click

from president.cli.shared import chosen_rules, match_options
from president.cli.terminal import (
    as_asked,
    connected,
    level_option,
    name_option,
    open_terminal,
    plain_option,
    preferences_for,
    serve_until_interrupted,
)
from president.engine.errors import Mistake

if TYPE_CHECKING:
    from president.client.preferences import Preferences
    from president.protocol.models import Settings


@click.command()
@match_options
@level_option
@name_option
@plain_option
@click.option("--web", is_flag=True, help="Play in your browser instead.")
def play(
    rules: str | None,
    rounds: int | None,
    players: int | None,
    level: str | None,
    name: str | None,
    plain: bool,
    web: bool,
) -> None:
    """Play a match against bots, at once."""
    from president.client.terminal.pages.seat import sit, solo_settings
    from president.protocol.requests import Open

    chosen = chosen_rules(rules, rounds, players)
    preferences = preferences_for(name)
    settings = as_asked(solo_settings(preferences, chosen, players), rules, level)
    if web:
        _play_in_browser(preferences, settings)
    else:
        open_terminal(connected(partial(sit, entry=Open(settings))), preferences, plain)


def _usual_web_port(preferences: "Preferences") -> int:
    """Last time's, if it is free: to a browser, a new port is a new site and a new device."""
    import socket

    try:
        probe = socket.create_server(("127.0.0.1", preferences.web_port))
    except (OSError, OverflowError):
        probe = socket.create_server(("127.0.0.1", 0))
    with probe:
        preferences.web_port = probe.getsockname()[1]
    preferences.save()
    return preferences.web_port


def _play_in_browser(preferences: "Preferences", settings: "Settings") -> None:
    import webbrowser
    from threading import Thread
    from urllib.parse import quote

    import msgspec

    from president.cli.local import LocalServer, private_config
    from president.protocol.replies import LinkCode
    from president.protocol.requests import GetLinkCode
    from president.server.config import Config
    from president.words import _

    with LocalServer(private_config(Config(), _usual_web_port(preferences))) as server:
        page = server.page()
        if not page:
            raise Mistake(_("Another president on this machine has no web page; quit it first."))
        link = server.ask(preferences, GetLinkCode(), LinkCode)
        written = quote(msgspec.json.encode(settings), safe="")
        url = f"{page}#solo&code={quote(link.code)}&settings={written}"
        click.echo(_("Your table is at {link}", link=url))
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=(url,), daemon=bool(server.hosting)).start()
        if server.hosting:
            serve_until_interrupted(server, _("The game runs here; Ctrl-C stops it."))
