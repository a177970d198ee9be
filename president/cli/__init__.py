"""The `president` command. Each command imports what it needs when it runs, to start quickly."""

import sys

import click

from president.cli import (
    arena,
    bot,
    club,
    lan,
    learn,
    play,
    records,
    retry,
    rules,
    serving,
    storage,
)
from president.cli.output import write_any_character
from president.engine.errors import Mistake

_USERS_MISTAKE = 2
_INTERRUPTED = 130
_OWN_FLAGS = ("-h", "--help", "--version")


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="president-lan")
def president() -> None:
    """The card game President, on your LAN."""


for command in (
    arena.arena,
    retry.retry,
    bot.bot,
    lan.home,
    lan.host,
    lan.join,
    learn.learn,
    learn.daily,
    learn.puzzles,
    play.play,
    records.replay,
    records.stats,
    rules.rules,
    serving.serve,
    storage.backup,
    storage.restore,
    storage.link_code,
    serving.health,
    club.admin,
    club.results,
):
    president.add_command(command)


def main() -> None:
    write_any_character()
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _OWN_FLAGS):
        arguments.insert(0, "home")
    try:
        sys.exit(president.main(arguments, prog_name="president", standalone_mode=False))
    except (Mistake, OSError, click.ClickException) as mistake:
        text = mistake.format_message() if isinstance(mistake, click.ClickException) else mistake
        click.echo(text, err=True)
        sys.exit(_USERS_MISTAKE)
    except click.Abort:
        sys.exit(_INTERRUPTED)
