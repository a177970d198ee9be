"""`president bot`."""

from contextlib import ExitStack
from functools import partial

import click

from president.cli.arena import bot_options
from president.cli.shared import (
    chosen_address,
    chosen_rules,
    connection_options,
    match_options,
    short_text,
)
from president.cli.terminal import discovery_option
from president.engine.errors import Mistake
from president.engine.rules import USUAL_PLAYERS, players_for
from president.protocol.models import PACES, Settings

_LONGEST_CLOCK = 3600


@click.command()
@click.argument("given", metavar="BOT")
@click.option("--server", default="127.0.0.1", metavar="HOST[:PORT]", help="This one by default.")
@click.option(
    "--table", type=short_text, metavar="CODE", help="The table to join; by default, open one."
)
@click.option("--name", help="With one, it is the same bot in every run, and keeps its rating.")
@click.option("--count", type=click.IntRange(1, 10), default=1, help="How many bots to seat.")
@click.option("--matches", type=click.IntRange(min=1), help="Stop after this many.")
@match_options
@click.option(
    "--clock",
    type=click.IntRange(0, _LONGEST_CLOCK),
    metavar="SECONDS",
    help="For each decision at a new table; 0 for none.",
)
@click.option(
    "--pace", type=click.Choice(PACES, case_sensitive=False), help="Of bots, while people look on."
)
@click.option("--hints/--no-hints", default=None, help="Whether people may ask the coach.")
@discovery_option
@connection_options
@bot_options
def bot(
    given: str,
    server: str,
    table: str | None,
    name: str | None,
    count: int,
    matches: int | None,
    rules: str | None,
    rounds: int | None,
    players: int | None,
    clock: int | None,
    pace: str | None,
    hints: bool | None,
    discovery: bool,
    password: str,
    table_password: str | None,
    tls: bool | None,
    fingerprint: str | None,
    move_time: float,
    strict: bool,
) -> None:
    """Seat a bot at a table.

    BOT is a level, a Python file, exec:COMMAND, or a folder with a bot.py or a command.txt.
    """
    import asyncio

    from msgspec.structs import replace

    from president.client.bots.group import Voice, play_together
    from president.client.connection import Connection
    from president.client.identity import BotIdentity, Identity
    from president.protocol.requests import Join, Open
    from president.protocol.text import LONGEST_NAME, checked_name
    from president.runners.faults import headline
    from president.runners.loader import check_move_time, checked, open_bot
    from president.runners.runner import Terms
    from president.runners.source import source_of

    timing = {"clock": clock, "pace": PACES[pace] if pace else None, "hints": hints}
    for flag, value in {"rules": rules, "rounds": rounds, "players": players, **timing}.items():
        if table is not None and value is not None:
            raise Mistake(f"--{flag} is for a new table; leave it out, or leave out --table.")
    chosen = chosen_rules(rules, rounds, players)
    entry: Join | Open
    if table is None:
        seats = players or players_for(chosen, max(count, USUAL_PLAYERS))
        if count > seats:
            raise Mistake(f"{count} bots do not fit {seats} seats; lower --count, or add seats.")
        written = chosen.written_out()
        settings = Settings(written, seats, password=table_password or "", start_when_full=True)
        entry = Open(replace(settings, **{key: it for key, it in timing.items() if it is not None}))
    else:
        entry = Join(table, password if table_password is None else table_password)
    address = chosen_address(server, tls, fingerprint)
    check_move_time(move_time)
    source, warnings = checked(source_of(given))
    shown = checked_name(source.name[:LONGEST_NAME] if name is None else name)

    def connect(copy: int) -> Connection:
        number = f" {copy}" if copy > 1 else ""  # So that the leaderboard tells them apart.
        own = shown[: LONGEST_NAME - len(number)] + number
        identity = Identity(own, bot=True) if name is None else BotIdentity(own)
        return Connection(lambda: address, identity, password, searches=discovery)

    causes: set[str] = set()
    note = partial(click.echo, err=True)
    for warning in warnings:
        note(f"{source.label}: {warning}")

    def on_fault(fault: str) -> None:
        cause = headline(fault)
        note(cause if cause in causes else fault)
        causes.add(cause)

    with ExitStack() as stack:
        terms = Terms(move_time, strict, on_fault)
        bots = [stack.enter_context(open_bot(source, terms)) for _ in range(count)]
        asyncio.run(play_together(bots, connect, entry, matches, Voice(click.echo, note)))
