"""A connection to a server that mends itself, and keeps a mirror of what it is told."""

import asyncio
import hashlib
import socket
import ssl
import time
from collections.abc import Callable
from typing import Any, Literal, TypeVar

from msgspec import structs

from president.client.address import Address
from president.client.identity import Identity
from president.client.mirror import Mirror
from president.engine.actions import Action
from president.engine.errors import Mistake
from president.engine.moves import Move
from president.protocol import VERSION, replies, requests
from president.protocol.framing import (
    LARGEST_REPLY,
    LARGEST_REQUEST,
    FrameReader,
    Malformed,
    frame,
    read_reply,
    tag_of,
)
from president.protocol.text import harmless

R = TypeVar("R", bound=replies.Reply)

# A server pings a quiet client every five seconds, so this much silence means that it is gone.
SILENCE_SECONDS = 15.0
_CONNECT_SECONDS = 5.0
_RETRY_SECONDS = (0.05, 0.2, 0.5, 1.0, 2.0)
_READ_SIZE = 256 * 1024

Status = Literal["connecting", "online", "reconnecting", "closed"]


class Unreachable(Mistake):
    code = "unreachable"


class ServerError(Mistake):
    """The server's refusal of a request."""

    def __init__(self, error: replies.Error) -> None:
        super().__init__(harmless(error.message))
        self.code = error.code


class Connection:
    """`await open()`, then `send` or `request`. Listeners hear each reply after the mirror has
    taken it in, and None when `status` changes.
    """

    def __init__(
        self, locate: Callable[[], Address], identity: Identity, password: str = ""
    ) -> None:
        """`locate` is asked before each attempt, since a local server may have moved."""
        self.identity = identity
        self.mirror = Mirror()
        self.status: Status = "connecting"
        self.failure: Exception | None = None  # Why it closed, if it was not asked to.
        self.listeners: list[Callable[[replies.Reply | None], None]] = []
        self._locate = locate
        self._password = password
        self._server_id = ""
        self._writer: asyncio.StreamWriter | None = None
        self._task: asyncio.Task[None] | None = None
        self._waiting: list[tuple[str, type, asyncio.Future[Any]]] = []
        # What to say again after reconnecting.
        self._joined_with = requests.Join()
        self._automation: requests.Automate | None = None

    async def open(self) -> None:
        """Returns once welcomed. Raises `Mistake` if this first attempt fails."""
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
            raise Mistake("That is too long to send.")
        if isinstance(request, requests.Join):
            self._joined_with = request
        elif isinstance(request, requests.Automate):
            self._automation = request
        elif isinstance(request, requests.WantSeat):
            self._joined_with = structs.replace(self._joined_with, watch=not request.wanted)
        if self.status == "online":
            self._write(framed)

    def _write(self, framed: bytes) -> None:
        if self._writer and not self._writer.is_closing():
            self._writer.write(framed)

    def go_by(self, name: str) -> None:
        """Adopts the name that the server now has for this profile."""
        self.identity.rename(name, self._server_id)

    def act(self, action: Action, seq: int | None = None) -> None:
        seq = self.mirror.answering_seq if seq is None else seq
        if isinstance(action, Move):
            self.send(requests.Play(seq, action))
        else:
            self.send(requests.Choose(seq, action))

    async def request(self, request: requests.Request, answer: type[R]) -> R:
        """Raises `ServerError` if it is refused, and `Unreachable` if the connection drops."""
        if self.status != "online":
            raise self.failure or Unreachable("The server cannot be reached just now.")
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
            self._fail_waiting(self.failure or Unreachable("The connection is closed."))
            self.identity.release()
            self._set_status("closed")

    async def _converse(self) -> None:
        """One connection, from dialling to the `Mistake` that says how it ended."""
        address = self._locate()
        reader, self._writer = await _dial(address)
        frames = FrameReader(LARGEST_REPLY)
        try:
            while data := await _read(reader, self.status):
                for body in frames.feed(data):
                    if reply := read_reply(body):
                        self._receive(reply)
        except Malformed:
            raise Mistake(f"{address} is not a President server of this version.") from None
        finally:
            self._writer.close()
            self._writer = None
        hint = "" if address.tls or self._server_id else "; check the port, or add --tls"
        raise Unreachable(f"{address} does not answer as a President server{hint}.")

    def _receive(self, reply: replies.Reply) -> None:
        code = self.mirror.code
        self.mirror.apply(reply, time.monotonic())
        match reply:
            case replies.Ping():
                self._write(frame(requests.Pong()))
            case replies.Greeting():
                self._server_id, me = reply.server_id, self.identity
                secret, device = me.secret_for(reply.server_id), socket.gethostname()
                hello = requests.Hello(VERSION, me.name, me.bot, secret, self._password, device)
                self._write(frame(hello))
            case replies.Welcome():
                self._welcomed(reply, code)
            case replies.Error(fatal=True):
                raise ServerError(reply)
        if self._waiting:
            self._answer_waiting(reply)
        for listener in self.listeners:
            listener(reply)

    def _welcomed(self, welcome: replies.Welcome, code: str) -> None:
        if welcome.secret:
            self.identity.keep(self._server_id, welcome.secret)
        if self._automation:
            self._write(frame(self._automation))
        if code:
            self._write(frame(structs.replace(self._joined_with, code=code)))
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
        for _, _, future in waiting:
            if not future.done():
                future.set_exception(mistake)

    def _set_status(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            for listener in self.listeners:
                listener(None)


async def greeting_of(address: Address) -> replies.Greeting:
    """Checks that a server answers, without saying hello."""
    reader, writer = await _dial(address)
    try:
        for body in FrameReader(LARGEST_REPLY).feed(await _read(reader, "connecting")):
            if isinstance(reply := read_reply(body), replies.Greeting):
                return reply
    except Malformed:
        pass
    finally:
        writer.close()
    raise Unreachable(f"{address} does not greet as a President server.")


async def _read(reader: asyncio.StreamReader, status: Status) -> bytes:
    """Empty when the server is gone, whether or not it said so."""
    try:
        async with asyncio.timeout(SILENCE_SECONDS if status == "online" else _CONNECT_SECONDS):
            return await reader.read(_READ_SIZE)
    except OSError:
        return b""


async def _dial(address: Address) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    context = ssl.create_default_context() if address.tls else None
    if context and address.fingerprint:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE  # The pin decides.
    try:
        async with asyncio.timeout(_CONNECT_SECONDS):
            reader, writer = await asyncio.open_connection(address.host, address.port, ssl=context)
    except ssl.SSLCertVerificationError as error:
        raise Mistake(
            f"The certificate of {address} is not trusted ({error.verify_message}); if it is "
            "self-signed, add --fingerprint with the one that its server prints."
        ) from None
    except ssl.SSLError:
        raise Unreachable(f"{address} does not speak TLS; try --no-tls.") from None
    except OSError:
        raise Unreachable(
            f"Cannot reach {address}; check the address, that the server is running, and that "
            "its firewall lets the port through."
        ) from None
    if address.fingerprint:
        certificate = writer.get_extra_info("ssl_object").getpeercert(binary_form=True)
        if hashlib.sha256(certificate).hexdigest() != address.fingerprint:
            writer.close()
            raise Mistake(
                f"The certificate of {address} is not the pinned one; if its owner changed it, "
                "give the new --fingerprint."
            )
    return reader, writer
