"""Several headless bots at one table."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from random import Random
from typing import NamedTuple

from president.bots.base import Bot
from president.client.bots.headless import HeadlessPlayer, TableGone
from president.client.connection import Connection
from president.client.identity import BotIdentity
from president.client.mirror import Mirror
from president.engine.cards import counted
from president.engine.errors import Mistake
from president.engine.view import View
from president.protocol import replies, requests
from president.protocol.text import harmless

_GOODBYE_SECONDS = 2
_PLACES = {
    "seated": "{name} has a seat at table {code}.",
    "queued": "{name} is waiting for a seat at table {code}.",
    "benched": "The host has benched {name}.",
}


class Voice(NamedTuple):
    say: Callable[[str], None]  # For scripts: a new table's code, and one line a match.
    note: Callable[[str], None]  # For people.


async def play_together(
    bots: list[Callable[[Random], Bot]],
    connect: Callable[[int], Connection],
    entry: requests.Open | requests.Join,
    matches: int | None,
    voice: Voice,
) -> None:
    """The first bot enters by `entry`, and the rest follow it."""
    reported: set[int] = set()
    guests = isinstance(entry, requests.Join)
    empty_seats = entry.settings.seats - len(bots) if isinstance(entry, requests.Open) else 0

    def report(connection: Connection, number: int, view: View) -> None:
        if number not in reported:
            reported.add(number)
            voice.say(f"match {len(reported)}: {_result(view)}")
        if isinstance(connection.identity, BotIdentity):
            connection.send(requests.GetProfile())

    async with AsyncExitStack() as stack:
        players = []
        for copy, new_bot in enumerate(bots, 1):
            connection = connect(copy)
            await _open(connection)
            stack.push_async_callback(_leave, connection)
            players.append(HeadlessPlayer(connection, new_bot, partial(report, connection)))
            connection.listeners.append(_Commentary(connection.mirror, voice.note, guests))
            joined = await connection.request(entry, replies.Joined)
            if isinstance(entry, requests.Open):
                voice.say(f"table {harmless(joined.code)}")
                entry = requests.Join(joined.code, entry.settings.password or "")
        if empty_seats:
            voice.note(f"Waiting for {counted(empty_seats, 'more player')}.")
        try:
            await asyncio.gather(*(player.play(matches) for player in players))
        except TableGone as gone:
            if matches:
                raise
            voice.say(str(gone))


class _Commentary:
    """Tells of one bot's seat whenever that changes, and of its rating."""

    def __init__(self, mirror: Mirror, note: Callable[[str], None], guest: bool) -> None:
        self._mirror, self._note = mirror, note
        self._place = "" if guest else "seated"  # A table's code says as much for its opener.

    def __call__(self, reply: replies.Reply | None) -> None:
        if isinstance(reply, replies.Profile):
            name, stats = harmless(reply.info.name), reply.info.stats
            self._note(f"{name} is rated {reply.info.rating}: won {stats.won}, lost {stats.lost}.")
        elif isinstance(reply, replies.Table) and (me := self._mirror.me):
            if me.place != self._place and me.place in _PLACES:
                self._note(harmless(_PLACES[me.place].format(name=me.name, code=reply.info.code)))
            self._place = me.place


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
    """Frees the seat, so that nobody waits for a bot that has stopped."""
    with suppress(Mistake, OSError):
        async with asyncio.timeout(_GOODBYE_SECONDS):
            await connection.request(requests.Leave(), replies.Left)
    await connection.close()
