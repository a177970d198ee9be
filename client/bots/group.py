"""Several headless bots at one table."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from random import Random

from president.bots.base import Bot
from president.client.address import Address
from president.client.bots.headless import HeadlessPlayer, TableGone
from president.client.connection import Connection
from president.client.identity import Identity
from president.engine.cards import counted
from president.engine.errors import Mistake
from president.engine.view import View
from president.protocol import replies, requests
from president.protocol.text import harmless

_GOODBYE_SECONDS = 2


async def play_together(
    bots: list[Callable[[Random], Bot]],
    name: str,
    address: Address,
    password: str,
    entry: requests.Open | requests.Join,
    matches: int | None,
    say: Callable[[str], None],
    note: Callable[[str], None],
) -> None:
    """The first bot enters by `entry`, and the rest follow it. Says one line for each match."""
    reported: set[int] = set()
    empty_seats = entry.settings.seats - len(bots) if isinstance(entry, requests.Open) else 0

    def report(number: int, view: View) -> None:
        if number not in reported:
            reported.add(number)
            say(f"match {len(reported)}: {_result(view)}")

    async with AsyncExitStack() as stack:
        players = []
        for new_bot in bots:
            connection = Connection(lambda: address, Identity(name, bot=True), password)
            await _open(connection)
            stack.push_async_callback(_leave, connection)
            players.append(HeadlessPlayer(connection, new_bot, report))
            joined = await connection.request(entry, replies.Joined)
            if isinstance(entry, requests.Open):
                say(f"table {harmless(joined.code)}")
                entry = requests.Join(joined.code, entry.settings.password or "")
        if empty_seats:
            note(f"Waiting for {counted(empty_seats, 'more player')}.")
        try:
            await asyncio.gather(*(player.play(matches) for player in players))
        except TableGone as gone:
            if matches:
                raise
            say(str(gone))


async def _open(connection: Connection) -> None:
    try:
        await connection.open()
    except Mistake as refusal:
        if refusal.code != "needs-password":
            raise
        raise Mistake("This server needs a password; give it with --password.") from None


def _result(view: View) -> str:
    names = [harmless(name) for name in view.players]
    winners = " and ".join(names[player] for player in view.ending.winners) if view.ending else ""
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, view.scores, strict=True))
    return f"{winners} won in {counted(view.round, 'round')} ({scores})"


async def _leave(connection: Connection) -> None:
    """Frees the seat, since a bot's secret does not outlive its process."""
    with suppress(Mistake, OSError):
        async with asyncio.timeout(_GOODBYE_SECONDS):
            await connection.request(requests.Leave(), replies.Left)
    await connection.close()
