"""`president replay` and `president stats`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from president.cli.serving import folder_options, server_config
from president.cli.terminal import open_terminal, plain_option, preferences_for

if TYPE_CHECKING:
    from president.client.preferences import Preferences
    from president.client.terminal.timeline import Timeline
    from president.server.store.reading import Overview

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
@folder_options
def stats(**options: Any) -> None:
    """Show your profile and the leaderboard of a server on this machine."""
    from president.cli.local import server_folder
    from president.client.terminal.kit.plain import write_line
    from president.client.terminal.pages.profile import leaderboard, summary
    from president.server.store.database import FILE_NAME
    from president.server.store.reading import Overview
    from president.words import _

    preferences, folder = preferences_for(), server_folder(server_config(**options))
    if any(options.values()) or (folder / FILE_NAME).exists():
        profile, rankings, matches = _overview(folder, preferences)
    else:
        profile, rankings, matches = Overview()
        click.echo(f"Nobody has played in {folder}; name another folder with --data.", err=True)
    if profile:
        lines = summary(profile, rankings, matches)
    else:
        lines = [preferences.player_name, "", _("Leaderboard"), *leaderboard(rankings, 0)]
    for line in lines:
        write_line(line)


def _overview(folder: Path, preferences: "Preferences") -> "Overview":
    from president.client.identity import StoredIdentity
    from president.server.folder import KEY_FILE
    from president.server.net.tls import folder_key
    from president.server.store.reading import overview, reading, server_id

    me, has_key = StoredIdentity(preferences), (folder / KEY_FILE).exists()
    with reading(folder) as db:
        secret = me.secret_for(folder_key(folder).fingerprint) if has_key else ""
        return overview(db, secret or me.unbound_secret(server_id(db)))
