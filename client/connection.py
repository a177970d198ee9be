"""A connection to a server that mends itself, and keeps a mirror of what it is told."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, TypeVar

from msgspec import structs

from president.client import trust
from president.client.address import Address, Unreachable
from president.client.channel import CONNECT_SECONDS, Channel, ServerError
from president.client.identity import Identity
from president.client.mirror import Mirror
from president.engine.actions import Action
from president.engine.errors import Mistake
from president.engine.moves import Move
from president.protocol import VERSION, replies, requests
from president.protocol.framing import LARGEST_REQUEST, Malformed, frame, tag_of
from president.protocol.text import BadName, checked_name
from president.words import _

R = TypeVar("R", bound=replies.Reply)

# A server pings a quiet client every five seconds, so this much silence means that it is gone.
SILENCE_SECONDS = 15.0
_RETRY_SECONDS = (0.05, 0.2, 0.5, 1.0, 2.0)

Status = Literal["connecting", "online", "reconnecting", "closed"]


class Connection:
    """`await open()`, then `send` or `request`. Listeners hear each reply after the mirror has
    taken it in, and None when `status` changes.
    """

    def __init__(
        self,
        locate: Callable[[], Address],
        identity: Identity,
        password: str = "",
        searches: bool = False,
        pins: bool = True,
    ) -> None:
        """`locate` is asked before each attempt, since a local server may have moved.

        If it `searches`, a lost server is also looked for on the LAN. One that only looks in
        on a server, and has no secret or password to lose, neither `pins` its key nor doubts it.
        """
        self.identity = identity
        self.mirror = Mirror()
        self.status: Status = "connecting"
        self.failure: Exception | None = None  # Why it closed, if it was not asked to.
        self.listeners: list[Callable[[replies.Reply | None], None]] = []
        self.address = Address("")  # Where it last reached the server.
        self.fingerprint = ""  # Of the certificate that the server first showed.
        self._locate = locate
        self._password = password
        self._searches = searches
        self._pins = pins
        self._key = ""  # Of the server that it first reached, and no other will do after that.
        self._moved_to: Address | None = None
        self._writer: asyncio.StreamWriter | None = None
        self._task: asyncio.Task[None] | None = None
        self._waiting: list[tuple[str, type, asyncio.Future[Any]]] = []
        # What to say again after reconnecting.
        self._joined_with = requests.Join()
        self._unasked_join: requests.Join | None = None  # With the password that was held back.
        self._automation: requests.Automate | None = None
        self._was_stopped = False

    @property
    def stop_notice(self) -> str:
        """While it is waiting for a server that said that it was stopping."""
        if not self._was_stopped:
            return ""
        if self.mirror.table and self.mirror.table.stage == "playing":
            return _("The server was stopped; your match is saved.")
        return _("The server was stopped.")

    async def open(self) -> None:
        """Returns once welcomed. Raises `Mistake`, perhaps a `Doubt`, if this first try fails."""
        welcomed = self._expect("hello", replies.Welcome)
        self._task = asyncio.create_task(self._stay_connected())
        await welcomed

    async def close(self) -> None:
        """Drops the connection. A seat is kept unless `Leave` was sent first."""
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def send(self, request: requests.Request) -> None:
        """What is sent while offline is dropped, since the state that it answered may be gone."""
        framed = frame(request)
        if len(framed) > LARGEST_REQUEST:
            raise Mistake(_("That is too long to send."))
        if isinstance(request, requests.Join):
            self._joined_with = request
            framed = self._join_frame(request.code)
        elif isinstance(request, requests.Automate):
            self._automation = request
        elif isinstance(request, requests.WantSeat):
            self._joined_with = structs.replace(self._joined_with, watch=not request.wanted)
        if self.status == "online":
            self._write(framed)

    def _write(self, framed: bytes) -> None:
        if self._writer and not self._writer.is_closing():
            self._writer.write(framed)

    def _join_frame(self, code: str) -> bytes:
        """Without the table's password, until that is asked for."""
        join = structs.replace(self._joined_with, code=code)
        self._unasked_join = join if join.password else None
        return frame(structs.replace(join, password=""))

    def _go_by(self, name: str) -> None:
        """Adopts the name that the server has for this profile."""
        if name != self.identity.name:
            with suppress(BadName):
                self.identity.rename(checked_name(name), self._key)

    def act(self, action: Action, seq: int | None = None) -> None:
        seq = self.mirror.answering_seq if seq is None else seq
        if isinstance(action, Move):
            self.send(requests.Play(seq, action))
        else:
            self.send(requests.Choose(seq, action))

    async def request(self, request: requests.Request, answer: type[R]) -> R:
        """Raises `ServerError` if it is refused, and `Unreachable` if the connection drops."""
        if self.status != "online":
            raise self.failure or Unreachable(_("The server cannot be reached just now."))
        self.send(request)
        return await self._expect(tag_of(request), answer)

    def _expect(self, tag: str, answer: type[R]) -> "asyncio.Future[R]":
        future: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._waiting.append((tag, answer, future))
        return future

    async def _stay_connected(self) -> None:
        attempts = 0
        try:
            while True:
                try:
                    await self._converse()
                except Mistake as mistake:
                    passing = (
                        isinstance(mistake, Unreachable) or mistake.code in replies.PASSING_REFUSALS
                    )
                    if self.status == "connecting" or not passing:
                        self.failure = mistake
                        return
                    self._fail_waiting(mistake)
                attempts = 0 if self.status == "online" else attempts + 1
                self._set_status("reconnecting")
                await asyncio.sleep(_RETRY_SECONDS[min(attempts, len(_RETRY_SECONDS) - 1)])
        except Exception as error:  # A listener's: whoever waits on this connection must hear.
            self.failure = error
        finally:
            self._fail_waiting(self.failure or Unreachable(_("The connection is closed.")))
            self.identity.release()
            self._set_status("closed")

    async def _converse(self) -> None:
        """One connection, from dialling to the `Mistake` that says how it ended."""
        address, channel = await self._reach()
        self.address, self._writer = address, channel.writer
        try:
            self._say_hello(address, channel.greeting)
            self._receive(channel.greeting)
            async for reply in channel.listen(self._patience):
                self._receive(reply)
        except Malformed:
            raise Mistake(
                _("{address} is not a President server of this version.", address=str(address))
            ) from None
        finally:
            channel.close()
            self._writer = None
        raise Unreachable(_("The server cannot be reached just now."))

    def _patience(self) -> float:
        return SILENCE_SECONDS if self.status == "online" else CONNECT_SECONDS

    async def _reach(self) -> tuple[Address, Channel]:
        return await (self._reach_again() if self._key else self._reach_first())

    async def _reach_first(self) -> tuple[Address, Channel]:
        address, channel = await trust.reach(self._locate())
        try:
            if self._pins:
                trust.recognise(address, channel, self.identity)
        except BaseException:
            channel.close()
            raise
        self._key, self.fingerprint = trust.key_of(address, channel), channel.fingerprint
        return address, channel

    async def _reach_again(self) -> tuple[Address, Channel]:
        """Nothing that another server at the address says or does can end the search."""
        address = self._moved_to or self._locate()
        with suppress(Mistake):
            address, channel = await trust.reach(address)
            if trust.key_of(address, channel) == self._key:
                return address, channel
            channel.close()
        self._moved_to = None
        if self._searches and not address.is_on_this_machine:
            from president.client.discovery import search_for

            self._moved_to = await search_for(self.fingerprint)
        raise Unreachable(_("The server cannot be reached just now."))

    def _say_hello(self, address: Address, greeting: replies.Greeting) -> None:
        me, password = self.identity, ""
        if greeting.needs_password:
            password = (address.own and address.own.owners_pass) or self._password
        secret = me.secret_for(self._key)
        self._write(frame(requests.Hello(VERSION, me.name, me.bot, secret, password, me.device)))

    def _receive(self, reply: replies.Reply) -> None:
        if isinstance(reply, replies.Error) and reply.code == "needs-password":
            join, self._unasked_join = self._unasked_join, None
            if join and reply.about == tag_of(join):
                self._write(frame(join))
                return
        code = self.mirror.code
        self.mirror.apply(reply, time.monotonic())
        match reply:
            case replies.Ping():
                self._write(frame(requests.Pong()))
            case replies.Welcome():
                self._welcomed(reply, code)
            case replies.Profile(info):
                self._go_by(info.name)
            case replies.Error(fatal=True):
                self._was_stopped = reply.code == "stopping"
                if reply.code == "deleted":
                    self.identity.keep(self._key, "")
                raise ServerError(reply)
        if self._waiting:
            self._answer_waiting(reply)
        for listener in self.listeners:
            listener(reply)

    def _welcomed(self, welcome: replies.Welcome, code: str) -> None:
        self._was_stopped = False
        if welcome.secret:
            self.identity.keep(self._key, welcome.secret)
        self._go_by(welcome.name)
        if self._automation:
            self._write(frame(self._automation))
        if code:
            self._write(self._join_frame(code))
        self._set_status("online")

    def _answer_waiting(self, reply: replies.Reply) -> None:
        self._waiting = [entry for entry in self._waiting if not entry[2].done()]
        for tag, answer, future in self._waiting:
            if isinstance(reply, replies.Error) and reply.about == tag:
                future.set_exception(ServerError(reply))
                return
            if isinstance(reply, answer):
                future.set_result(reply)
                return

    def _fail_waiting(self, mistake: Exception) -> None:
        waiting, self._waiting = self._waiting, []
        for _tag, _answer, future in waiting:
            if not future.done():
                future.set_exception(mistake)

    def _set_status(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            for listener in self.listeners:
                listener(None)
