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
from president.engine.errors import Mistake
from president.engine.rules import USUAL_PLAYERS, players_for


@click.command()
@click.argument("given", metavar="BOT")
@click.option("--server", default="127.0.0.1", metavar="HOST[:PORT]", help="This one by default.")
@click.option(
    "--table", type=short_text, metavar="CODE", help="The table to join; by default, open one."
)
@click.option("--name", help="The name to play under.")
@click.option("--count", type=click.IntRange(1, 10), default=1, help="How many bots to seat.")
@click.option("--matches", type=click.IntRange(min=1), help="Stop after this many.")
@match_options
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

    from president.client.bots.faults import headline
    from president.client.bots.group import play_together
    from president.client.bots.loader import check_move_time, checked, open_bot
    from president.client.bots.runner import Terms
    from president.client.bots.source import source_of
    from president.protocol.models import Settings
    from president.protocol.requests import Join, Open
    from president.protocol.text import LONGEST_NAME, checked_name

    if table is not None and (rules, rounds, players) != (None, None, None):
        raise Mistake("--rules, --rounds and --players are for a new table; leave out --table.")
    table_password = password if table_password is None else table_password
    chosen = chosen_rules(rules, rounds, players)
    entry: Join | Open
    if table is None:
        seats = players or players_for(chosen, max(count, USUAL_PLAYERS))
        if count > seats:
            raise Mistake(f"{count} bots do not fit {seats} seats; lower --count, or add seats.")
        written = chosen.written_out()
        entry = Open(Settings(written, seats, password=table_password, start_when_full=True))
    else:
        entry = Join(table, table_password)
    address = chosen_address(server, tls, fingerprint)
    check_move_time(move_time)
    source, warnings = checked(source_of(given))
    name = checked_name(source.name[:LONGEST_NAME] if name is None else name)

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
        asyncio.run(play_together(bots, name, address, password, entry, matches, click.echo, note))
