"""The product's own connection, for tests on real sockets."""

import asyncio
from contextlib import asynccontextmanager

from president.bots import LEVELS
from president.client.address import Address
from president.client.bots.headless import HeadlessPlayer
from president.client.connection import Connection
from president.client.identity import Identity
from president.protocol import replies, requests
from president.protocol.models import Settings


@asynccontextmanager
async def connected(port, name="Ann", bot=False, password=""):
    connection = Connection(lambda: Address("127.0.0.1", port), Identity(name, bot), password)
    await connection.open()
    try:
        yield connection
    finally:
        await connection.close()


async def seat_bots(stack, port, rules, count=4):
    """Connections at a new table that plays match after match, and a task that plays each."""
    entry = requests.Open(Settings(rules, count, start_when_full=True))
    connections, tasks = [], []
    for _ in range(count):
        connection = await stack.enter_async_context(connected(port, "Bot", bot=True))
        player = HeadlessPlayer(connection, LEVELS["random"], lambda number, view: None)
        entry = requests.Join((await connection.request(entry, replies.Joined)).code)
        connections.append(connection)
        tasks.append(asyncio.create_task(player.play(None)))
        stack.callback(tasks[-1].cancel)
    return connections, tasks


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.01)
