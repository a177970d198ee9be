"""An encrypted stream to a server, opened as far as its greeting."""

import asyncio
import errno
import hashlib
import socket
import ssl
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import NamedTuple

from president.client.address import Address, Unreachable
from president.engine.errors import Mistake
from president.protocol import replies
from president.protocol.framing import (
    HEADER,
    LARGEST_REPLY,
    FrameReader,
    Malformed,
    check_size,
    read_reply,
)
from president.protocol.text import harmless
from president.words import _, say

CONNECT_SECONDS = 5.0
_BRIEF_SECONDS = 0.75
_READ_SIZE = 256 * 1024
_LARGEST_GREETING = 8 * 1024


class ServerError(Mistake):
    """The server's refusal of a request."""

    def __init__(self, error: replies.Error) -> None:
        super().__init__(harmless(say(error.phrase, error.message)))
        self.code = error.code


class Channel(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    greeting: replies.Greeting  # Its sender is not proved, unless `tls_first`.
    fingerprint: str  # Of the certificate whose key the server has proved that it holds.
    tls_first: bool

    async def listen(self, patience: Callable[[], float]) -> AsyncIterator[replies.Reply]:
        """Until the server is gone, whether or not it said so. Raises `Malformed`."""
        frames = FrameReader(LARGEST_REPLY)
        while data := await self._read(patience()):
            for body in frames.feed(data):
                if reply := read_reply(body):
                    yield reply

    async def _read(self, seconds: float) -> bytes:
        try:
            async with asyncio.timeout(seconds):
                return await self.reader.read(_READ_SIZE)
        except OSError:
            return b""

    def close(self) -> None:
        """Without waiting for the goodbye of TLS, which a silent server would never answer."""
        self.writer.close()
        self.writer.transport.abort()


async def dial(address: Address) -> Channel:
    """TLS may come before the greeting or after it, so both are tried."""
    tries = [(True, CONNECT_SECONDS), (False, CONNECT_SECONDS)]
    if not address.tls:  # Only its silence shows that a server is waiting for TLS.
        tries.insert(0, (False, _BRIEF_SECONDS))
    for tls_first, patience in tries:
        with suppress(OSError, EOFError, Malformed):
            plain = await _connect(address)
            async with asyncio.timeout(patience):
                return await _encrypt(plain, address, tls_first)
    raise Unreachable(
        _("{address} does not answer as a President server; check the port.", address=str(address))
    )


async def greeting_of(address: Address) -> replies.Greeting:
    """Checks that a server answers, without saying hello."""
    channel = await dial(address)
    channel.close()
    return channel.greeting


async def _connect(address: Address) -> socket.socket:
    """A bare socket, since a stream's buffer could carry plain bytes over into TLS."""
    loop, failure = asyncio.get_running_loop(), OSError()
    with suppress(OSError):
        async with asyncio.timeout(CONNECT_SECONDS):
            places = await loop.getaddrinfo(address.host, address.port, type=socket.SOCK_STREAM)
            for place in places:
                try:
                    with ExitStack() as undo:
                        plain = undo.enter_context(socket.socket(*place[:3]))
                        plain.setblocking(False)
                        await loop.sock_connect(plain, place[4])
                        undo.pop_all()
                        return plain
                except OSError as error:
                    failure = error
    raise Unreachable(advice(address, failure, sys.platform))


def advice(address: Address, failure: OSError, platform: str) -> str:
    if platform == "darwin" and failure.errno == errno.EHOSTUNREACH:
        return _(
            "Cannot reach {address}; if the address is right, allow this terminal under System "
            "Settings, Privacy & Security, Local Network.",
            address=str(address),
        )
    return _(
        "Cannot reach {address}; check the address, that the server is running, and that its "
        "firewall lets the port through.",
        address=str(address),
    )


async def _encrypt(plain: socket.socket, address: Address, tls_first: bool) -> Channel:
    with ExitStack() as undo:
        undo.enter_context(plain)
        greeting = None
        if not tls_first:
            greeting = await read_greeting(partial(asyncio.get_running_loop().sock_recv, plain))
            if not greeting.fingerprint:
                raise Mistake(
                    _(
                        "The server at {address} cannot encrypt; ask its host to upgrade it.",
                        address=str(address),
                    )
                )
        undo.pop_all()  # From here asyncio closes the socket, even if the handshake is given up.
        reader, writer = await _handshake(plain, address)
        undo.callback(writer.transport.abort)
        certificate = writer.get_extra_info("ssl_object").getpeercert(binary_form=True)
        fingerprint = hashlib.sha256(certificate).hexdigest()
        if address.fingerprint not in ("", fingerprint):
            raise Unreachable(
                _(
                    "The certificate of {address} is not the pinned one; ask its host for the "
                    "new fingerprint.",
                    address=str(address),
                )
            )
        greeting = greeting or await read_greeting(reader.read)
        undo.pop_all()
    return Channel(reader, writer, greeting, fingerprint, tls_first)


async def _handshake(
    plain: socket.socket, address: Address
) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    context: ssl.SSLContext
    if address.voucher == "authority":
        import truststore  # Python's own builds for macOS come with no authorities.

        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    else:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE  # The pin decides.
    try:
        return await asyncio.open_connection(sock=plain, ssl=context, server_hostname=address.host)
    except ssl.SSLCertVerificationError as error:
        raise Mistake(
            _(
                "The certificate of {address} is not trusted ({reason}); if it is self-signed, "
                "add --fingerprint with the one that its server prints.",
                address=str(address),
                reason=error.verify_message,
            )
        ) from None


async def read_greeting(read: Callable[[int], Awaitable[bytes]]) -> replies.Greeting:
    """Takes not a byte more than the first frame."""

    async def exactly(size: int) -> bytes:
        data = b""
        while len(data) < size:
            if not (more := await read(size - len(data))):
                raise EOFError
            data += more
        return data

    (size,) = HEADER.unpack(await exactly(HEADER.size))
    check_size(size, _LARGEST_GREETING)
    match read_reply(await exactly(size)):
        case replies.Greeting() as greeting:
            return greeting
        case replies.Error() as refusal:
            raise ServerError(refusal)
    raise Malformed("bad-order", "A server greets first.")
