"""`president serve`, and `president health`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec import structs

from president.cli.shared import password_option, together
from president.engine.errors import Mistake

if TYPE_CHECKING:
    from president.server.config import Config, Table

folder_options = together(
    click.option("--data", metavar="DIR", help="The folder for the server's database."),
    click.option("--config", type=click.Path(path_type=Path), help="A TOML file of settings."),
)

# A flag that is not given is None, and leaves the config file's setting alone.
server_options = together(
    click.option("--listen", metavar="ADDRESS", help="The interface; all of them by default."),
    click.option("--port", type=int, metavar="N", help="7452 by default; 0 picks a free one."),
    click.option("--web-port", type=int, metavar="N", help="By default, the port after --port."),
    click.option("--web/--no-web", default=None, help="Serve the page for browsers."),
    click.option("--ssh-port", type=int, metavar="N", help="By default, two after --port."),
    click.option(
        "--ssh/--no-ssh",
        default=None,
        envvar="PRESIDENT_SSH",
        show_envvar=True,
        help="Let guests join with ssh; on by default on a LAN.",
    ),
    click.option("--announce/--no-announce", default=None, help="Tell the LAN, by mDNS."),
    click.option("--public", is_flag=True, default=None, help="Admit the whole internet."),
    click.option("--tls", is_flag=True, default=None, help="Use HTTPS, and refuse plain clients."),
    password_option(help="A password for the server."),
    folder_options,
)


def server_config(config: Path | None, **flags: Any) -> "Config":
    """What `server_options` ask for."""
    from president.folders import toml_file
    from president.server.config import config_from

    written: dict[str, Any] = {}
    tables: tuple[Table, ...] = ()
    if config:
        with toml_file(config) as written:
            tables = tuple(_with_its_rules(it, config.parent) for it in config_from(written).table)
    chosen = config_from(written | {key: it for key, it in flags.items() if it is not None})
    return structs.replace(chosen, table=tables)


def _with_its_rules(table: "Table", folder: Path) -> "Table":
    """A rule file is looked for beside the config file."""
    from president.client.rule_files import load_rules, name_of
    from president.engine.rules import briefly

    if not isinstance(source := table.rules, str):
        return table
    source = str(folder / source) if (folder / source).is_file() else source
    title = table.rules_title or name_of(source)
    return structs.replace(table, rules=briefly(load_rules(source)), rules_title=title)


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
    if here.ssh_port is not None:
        lines += [f"ssh key {here.ssh_fingerprint}"]
        lines += [f"ssh at {with_port(here.best_host, here.ssh_port)}"]
    loop.reactor.callWhenRunning(click.echo, "\n".join(lines))  # By then a signal stops it cleanly.
    loop.reactor.addSystemEventTrigger("before", "shutdown", hosting.close)
    loop.run()
    if hosting.server.failure:
        raise Mistake(hosting.server.failure)


@click.command()
@folder_options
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
