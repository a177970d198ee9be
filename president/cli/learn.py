"""`president learn`, `daily` and `puzzles`."""

from functools import partial

import click

from president.cli.terminal import (
    connected,
    name_option,
    open_terminal,
    plain_option,
    preferences_for,
)


@click.command()
@name_option
@plain_option
def learn(name: str | None, plain: bool) -> None:
    """Learn the game by playing a few short rounds with a guide."""
    from president.client.terminal.pages.learn import learn

    open_terminal(connected(learn), preferences_for(name), plain)


@click.command()
@click.option("--date", default="", metavar="DATE", help="An earlier day's, like 2027-01-31.")
@name_option
@plain_option
def daily(date: str, name: str | None, plain: bool) -> None:
    """Play today's deal: three rounds against three experts. Only the first try counts."""
    from president.client.terminal.pages.daily import show_daily

    page = partial(show_daily, when=date, at_once=True)
    open_terminal(connected(page), preferences_for(name), plain)


@click.command()
@name_option
@plain_option
def puzzles(name: str | None, plain: bool) -> None:
    """Find the one way to become President, with all hands open."""
    from president.client.terminal.pages.puzzles import show_puzzles

    open_terminal(connected(show_puzzles), preferences_for(name), plain)
