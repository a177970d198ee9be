"""`president learn`, `daily` and `puzzles`."""

import click

from president.cli.terminal import name_option, open_terminal, plain_option, preferences_for


@click.command()
@name_option
@plain_option
def learn(name: str | None, plain: bool) -> None:
    """Learn the game by playing a few short rounds with a guide."""
    from president.client.terminal.app import App
    from president.client.terminal.pages.learn import learn

    async def flow(app: App) -> None:
        async with app.connected() as connection:
            await learn(app, connection)

    open_terminal(flow, preferences_for(name), plain)


@click.command()
@click.option("--date", default="", metavar="DATE", help="An earlier day's, like 2027-01-31.")
@name_option
@plain_option
def daily(date: str, name: str | None, plain: bool) -> None:
    """Play today's deal: three rounds against three experts. Only the first try counts."""
    from president.client.terminal.app import App
    from president.client.terminal.pages.daily import show_daily

    async def flow(app: App) -> None:
        async with app.connected() as connection:
            await show_daily(app, connection, date, at_once=True)

    open_terminal(flow, preferences_for(name), plain)


@click.command()
@name_option
@plain_option
def puzzles(name: str | None, plain: bool) -> None:
    """Find the one way to become President, with all hands open."""
    from president.client.terminal.app import App
    from president.client.terminal.pages.puzzles import show_puzzles

    async def flow(app: App) -> None:
        async with app.connected() as connection:
            await show_puzzles(app, connection)

    open_terminal(flow, preferences_for(name), plain)
