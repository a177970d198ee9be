"""A bot at a table over the network."""

import asyncio
import time
from collections.abc import Callable
from random import Random, SystemRandom

from msgspec.structs import replace

from president.bots.base import Bot
from president.client.channel import ServerError
from president.client.connection import Connection
from president.engine.errors import Mistake
from president.engine.view import View
from president.protocol import replies, requests
from president.protocol.text import harmless

# A race lost to another player or to the clock is no fault of the bot's.
_HARMLESS = {"stale", "paused"}


class TableGone(Mistake):
    pass


class HeadlessPlayer:
    """Plays whatever its connection is asked, with a new bot for each match."""

    def __init__(
        self,
        connection: Connection,
        new_bot: Callable[[Random], Bot],
        on_match: Callable[[int, View], None],
    ) -> None:
        self._connection = connection
        self._new_bot = new_bot
        self._on_match = on_match
        self._news = asyncio.Event()
        self._answered: tuple[int, int] | None = None
        self._ready_for = 0
        self._finished: set[int] = set()
        self._trouble: Mistake | None = None
        connection.listeners.append(self._hear)

    def _hear(self, reply: replies.Reply | None) -> None:
        match reply:
            case replies.Snapshot() | replies.Error(code="paused"):
                self._answered, self._ready_for = None, 0  # What was sent has been lost.
            case replies.Left(message=message):
                self._trouble = TableGone(harmless(message))
            case replies.Error() if reply.code not in _HARMLESS:
                self._trouble = ServerError(reply)
        # Here and not in `play`, since the next match or the table's end can follow at once.
        view, number = self._connection.mirror.view, self._connection.mirror.match_number
        if view and view.ending and view.me is not None and number not in self._finished:
            self._finished.add(number)
            self._on_match(number, view)
        self._news.set()

    async def play(self, matches: int | None) -> None:
        """Until that many are finished. Raises `TableGone` if the table closes first."""
        connection, mirror = self._connection, self._connection.mirror
        bot, bot_is_for = None, None
        while matches is None or len(self._finished) < matches:
            view, number = mirror.view, mirror.match_number
            if view and view.ending:
                # One who has only waited so far is asked about a rematch too.
                playing_on = mirror.me is not None and mirror.me.place in ("seated", "queued")
                if playing_on and self._ready_for != number:
                    self._ready_for = number
                    connection.send(requests.Ready())
            elif view and self._must_answer(view):
                seq = mirror.asked_seq
                self._answered = number, seq
                # A round on the bench keeps the bot, but a move to another table is a new match.
                seat = number, mirror.table and mirror.table.rung
                if bot is None or bot_is_for != seat:
                    random = Random(SystemRandom().getrandbits(64))
                    bot, bot_is_for = await asyncio.to_thread(self._new_bot, random), seat
                view = replace(view, time_left=self._time_left(view))
                # On a thread, so that the connection answers pings while a slow bot thinks.
                connection.act(await asyncio.to_thread(bot.decide, view), seq)
                continue
            if trouble := self._trouble or connection.failure:
                raise trouble
            await self._news.wait()
            self._news.clear()

    def _time_left(self, view: View) -> float | None:
        """In the exchange, the question can come with no word of its clock, which is then full."""
        mirror = self._connection.mirror
        assert view.decision and mirror.table
        left = mirror.time_left(view.decision.player, time.monotonic())
        return sum(left) if left else mirror.table.settings.clock or None

    def _must_answer(self, view: View) -> bool:
        mirror = self._connection.mirror
        paused = mirror.table is not None and mirror.table.paused
        asked = mirror.match_number, mirror.asked_seq
        return view.decision is not None and not paused and self._answered != asked
