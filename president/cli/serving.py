"""`president serve`, and the commands that look after a server."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from president.cli.shared import password_option, together
from president.engine.errors import Mistake, quoted

if TYPE_CHECKING:
    from president.server.config import Config

_folder_options = together(
    click.option("--data", metavar="DIR", help="The folder for the server's database."),
    click.option("--config", type=click.Path(path_type=Path), help="A TOML file of settings."),
)

# A flag that is not given is None, and leaves the config file's setting alone.
server_options = together(
    click.option("--listen", metavar="ADDRESS", help="The interface; all of them by default."),
    click.option("--port", type=int, metavar="N", help="7452 by default; 0 picks a free one."),
    click.option("--web-port", type=int, metavar="N", help="By default, the port after --port."),
    click.option("--web/--no-web", default=None, help="Serve the page for browsers."),
    click.option("--announce/--no-announce", default=None, help="Tell the LAN, by mDNS."),
    click.option("--public", is_flag=True, default=None, help="Admit the whole internet."),
    click.option("--tls", is_flag=True, default=None, help="Use HTTPS, and refuse plain clients."),
    password_option(help="A password for the server."),
    _folder_options,
)


def server_config(config: Path | None, **flags: Any) -> "Config":
    """What `server_options` ask for."""
    from president.client.folders import toml_file
    from president.server.config import config_from

    written: dict[str, Any] = {}
    if config:
        with toml_file(config) as written:
            config_from(written)
    return config_from(written | {key: it for key, it in flags.items() if it is not None})


@click.command()
@server_options
def serve(**options: Any) -> None:
    """Run a server with no screen."""
    import logging

    from president.cli.handover import take_over
    from president.cli.local import LOG_FORMAT, server_folder
    from president.protocol.location import with_port
    from president.server.net import loop

    config = server_config(**options)
    logging.basicConfig(level=logging.INFO, format=LOG_FORMAT)
    hosting = take_over(config, server_folder(config), on_failure=loop.reactor.stop)
    here = hosting.location
    lines = [f"listening on {with_port(here.listen, here.port)}"]
    lines += [f"web page at {here.page()}"] if here.page() else []
    lines += [f"certificate fingerprint {here.fingerprint}"]
    loop.reactor.callWhenRunning(click.echo, "\n".join(lines))  # By then a signal stops it cleanly.
    loop.reactor.addSystemEventTrigger("before", "shutdown", hosting.close)
    loop.run()
    if hosting.server.failure:
        raise Mistake(hosting.server.failure)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@_folder_options
def backup(file: Path, **options: Any) -> None:
    """Copy a server's database to FILE, safely, even while it runs."""
    from president.cli.local import server_folder
    from president.server.database import back_up

    back_up(server_folder(server_config(**options)), file)
    click.echo(f"Backed up to {file}")


@click.command()
@click.argument("player")
@_folder_options
def link_code(player: str, **options: Any) -> None:
    """As a server's owner, give a link code to a PLAYER who has lost every device."""
    import time

    from president.cli.local import server_folder
    from president.server.database import visiting
    from president.server.profiles import LINK_CODE_SECONDS, Profiles

    config = server_config(**options)
    with visiting(server_folder(config)) as db:
        profiles = Profiles(db, time.time, config.limits)
        found = profiles.named(player)
        # A new device under the old name has a profile too, but nothing in it to get back.
        found = [it for it in found if it[2].won + it[2].lost] or found
        if not found:
            raise Mistake(
                f"No profile is named {quoted(player)}; check the leaderboard's spelling."
            )
        if len(found) > 1:
            choices = ", ".join(f"'#{id}' (won {it.won}, lost {it.lost})" for id, _, it in found)
            raise Mistake(f"Several profiles have that name; give one of {choices}.")
        code = profiles.new_link_code(found[0][0])
    click.echo(
        f"{code} links one device to {found[0][1]} within {LINK_CODE_SECONDS // 60} minutes."
    )


@click.command()
@_folder_options
def health(**options: Any) -> int:
    """Exit with 0 if this machine's server answers, and with 1 if not."""
    import asyncio

    from president.cli.local import server_folder
    from president.client.address import local_address, published
    from president.client.channel import greeting_of

    folder = server_folder(server_config(**options))
    try:
        asyncio.run(greeting_of(local_address(published(folder))))
    except Mistake as mistake:
        click.echo(mistake, err=True)
        return 1
    click.echo("ok")
    return 0
