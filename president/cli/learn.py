"""`president learn`."""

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
