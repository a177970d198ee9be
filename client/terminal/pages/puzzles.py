"""The way to the puzzles."""

from president.client.connection import Connection
from president.client.terminal.app import App
from president.client.terminal.pages.exercise import next_puzzle
from president.client.terminal.pages.seat import sit


async def show_puzzles(app: App, connection: Connection) -> None:
    await sit(app, connection, await next_puzzle(app, connection))
