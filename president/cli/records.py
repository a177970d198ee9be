"""`president replay` and `president stats`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from president.cli.shared import password_option
from president.cli.terminal import open_terminal, plain_option, preferences_for

if TYPE_CHECKING:
    from president.client.preferences import Preferences
    from president.client.terminal.timeline import Timeline

_ILLEGAL_ACTION = 1


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Referee the record and print a report.")
@plain_option
def replay(file: Path, as_json: bool, plain: bool) -> int:
    """Step through a match record. Into a pipe, list it."""
    from president.engine.record import MAX_RECORD_BYTES, read_record, report
    from president.folders import read_at_most

    record = read_record(read_at_most(file, MAX_RECORD_BYTES))
    if as_json:
        found = report(record)
        click.echo(json.dumps(found))
        return _ILLEGAL_ACTION if found["error"] else 0

    from president.client.terminal.app import at_a_terminal
    from president.client.terminal.kit.plain import write_line
    from president.client.terminal.timeline import Timeline

    preferences = preferences_for()
    timeline = Timeline(record)
    if at_a_terminal():
        _view(timeline, preferences, plain)
    else:
        for line in timeline.listing():
            write_line(line)
    return _ILLEGAL_ACTION if timeline.fault else 0


def _view(timeline: "Timeline", preferences: "Preferences", plain: bool) -> None:
    import asyncio

    from president.bots.coach import review
    from president.client.terminal.app import App, Entry
    from president.client.terminal.pages.replay import ReplayViewer
    from president.client.terminal.pages.seat import sit
    from president.protocol import replies, requests
    from president.protocol.models import PACES

    async def reviewer(player: int) -> replies.Review:
        return replies.Review(0, player, *await asyncio.to_thread(review, timeline.record, player))

    def retrier(player: int, round: int, index: int) -> Entry:
        record, seat = timeline.round_alone(player, round, index)
        return requests.Practise(record.to_json(), seat, "expert", PACES[preferences.bot_speed])

    async def practise(app: App, entry: Entry) -> None:
        async with app.connected() as connection:
            await sit(app, connection, entry)

    async def flow(app: App) -> None:
        viewer = ReplayViewer(app, timeline, None, reviewer, retrier)
        while entry := await app.ui.show(viewer):
            await app.ui.noticing(practise(app, entry))

    open_terminal(flow, preferences, plain)


@click.command()
@password_option(default="", help="If the server has one.")
def stats(password: str) -> None:
    """Show your profile and the leaderboard of this machine's server."""
    from president.cli.local import LocalServer, private_config
    from president.client.terminal.kit.plain import write_line
    from president.client.terminal.pages.profile import summary
    from president.protocol import replies, requests
    from president.server.config import Config

    preferences = preferences_for()
    with LocalServer(private_config(Config(password=password))) as server:
        profile = server.ask(preferences, requests.GetProfile(), replies.Profile)
        board = server.ask(preferences, requests.GetLeaderboard(), replies.Leaderboard)
        history = server.ask(preferences, requests.GetHistory(), replies.History)
    for line in summary(profile.info, board.rankings, history.matches):
        write_line(line)
