"""The commands that look after a server's data."""

from pathlib import Path
from typing import Any

import click

from president.cli.serving import folder_options, server_config
from president.engine.errors import Mistake, quoted


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@folder_options
def backup(file: Path, **options: Any) -> None:
    """Copy a server's database and key to FILE, safely, even while it runs."""
    from president.cli.local import server_folder
    from president.server.store.backups import back_up

    back_up(server_folder(server_config(**options)), file)
    click.echo(f"Backed up to {file}")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@folder_options
def restore(file: Path, **options: Any) -> None:
    """Put the backup in FILE in place of a stopped server's data, which is kept beside it."""
    from president.cli.local import server_folder
    from president.server.store import backups

    aside = backups.restore(file, server_folder(server_config(**options)))
    click.echo(f"Restored {file}" + (f"; what it replaced is in {aside}" if aside else ""))


@click.command()
@click.argument("player")
@folder_options
def link_code(player: str, **options: Any) -> None:
    """As a server's owner, give a link code to a PLAYER who has lost every device."""
    import time

    from president.cli.local import server_folder
    from president.server.store.database import visiting
    from president.server.store.devices import LINK_CODE_SECONDS, Devices
    from president.server.store.profiles import Profiles

    config = server_config(**options)
    with visiting(server_folder(config)) as db:
        found = Profiles(db, time.time, config.limits).named(player)
        # A new device under the old name has a profile too, but nothing in it to get back.
        found = [it for it in found if it[2].won + it[2].lost] or found
        if not found:
            raise Mistake(
                f"No profile is named {quoted(player)}; check the leaderboard's spelling."
            )
        if len(found) > 1:
            choices = ", ".join(f"'#{id}' (won {it.won}, lost {it.lost})" for id, _, it in found)
            raise Mistake(f"Several profiles have that name; give one of {choices}.")
        code = Devices(db, time.time, config.limits).new_link_code(found[0][0])
    click.echo(
        f"{code} links one device to {found[0][1]} within {LINK_CODE_SECONDS // 60} minutes."
    )
