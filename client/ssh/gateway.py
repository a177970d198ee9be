"""Letting guests in: the server's word on an address, the key exchange, and one session."""

import asyncio
import socket
import struct
from contextlib import closing, suppress
from itertools import count

import asyncssh
from msgspec import structs

from president.client.ssh.guest import ENVIRONMENT, Guest
from president.client.ssh.link import Link
from president.protocol import gateway

_VERSION = "President"
_LOGIN_SECONDS = 120  # To compare a fingerprint, and to type a passphrase.
_SESSION_SECONDS = 10
_GOODBYE_SECONDS = 1
_KEEPALIVES = 3
_WINDOW = 64 * 1024


class _Doorkeeper(asyncssh.SSHServer):
    """Lets anyone in, and notes the key that they signed with, if they did."""

    def __init__(self) -> None:
        self.key = self._offered = ""

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Anyone can offer anyone's key, so it counts only if this try is the one that succeeds."""
        self._offered = key.get_fingerprint()
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._offered = ""
        return True

    def auth_completed(self) -> None:
        self.key = self._offered


class _Gateway:
    def __init__(self, link: Link, setup: gateway.Setup) -> None:
        self._link = link
        self._where = setup.where
        self._options = asyncssh.SSHServerConnectionOptions(
            server_version=_VERSION,
            server_host_keys=[asyncssh.import_private_key(setup.host_key)],
            gss_host=None,
            x509_trusted_certs=None,
            compression_algs=None,
            login_timeout=_LOGIN_SECONDS,
            max_startups=None,  # The server's limits have been applied.
            max_sessions=1,
            keepalive_interval=setup.silence_seconds / (_KEEPALIVES + 1),
            keepalive_count_max=_KEEPALIVES,
            agent_forwarding=False,
            accept_env=ENVIRONMENT,
            line_editor=False,
            errors="replace",
            window=_WINDOW,
        )

    async def accept(self, listener: socket.socket) -> None:
        loop, stays = asyncio.get_running_loop(), set[asyncio.Task[None]]()
        listener.setblocking(False)
        try:
            for number in count():
                try:
                    caller, address = await loop.sock_accept(listener)
                except OSError:  # Out of descriptors, or the caller has gone.
                    await asyncio.sleep(0.1)
                    continue
                stays.add(task := asyncio.create_task(self._receive(number, caller, address[0])))
                task.add_done_callback(stays.discard)
        finally:
            for task in stays:
                task.cancel()
            await asyncio.gather(*stays, return_exceptions=True)

    async def _receive(self, number: int, caller: socket.socket, address: str) -> None:
        try:
            with caller, suppress(OSError, asyncssh.Error):
                if refusal := await self._link.ask(gateway.Arrived(number, address)):
                    await _turn_away(caller, refusal)
                else:
                    await self._converse(number, caller)
        finally:
            self._link.send(gateway.Departed(number))

    async def _converse(self, number: int, caller: socket.socket) -> None:
        where = structs.replace(self._where, lan=[caller.getsockname()[0].removeprefix("::ffff:")])
        door, sessions = _Doorkeeper(), asyncio.Queue[asyncssh.SSHServerProcess[str]]()
        connection = await asyncssh.run_server(
            socket.socket(fileno=caller.detach()),
            options=self._options,
            server_factory=lambda: door,
            process_factory=sessions.put_nowait,
        )
        try:
            process = await asyncio.wait_for(sessions.get(), _SESSION_SECONDS)
            guest = Guest(self._link, number, where, process.get_extra_info("username"), door.key)
            await self._until_gone(number, guest, process)
        finally:
            with suppress(TimeoutError):
                await asyncio.wait_for(connection.wait_closed(), _GOODBYE_SECONDS)
            connection.abort()

    async def _until_gone(
        self, number: int, guest: Guest, process: asyncssh.SSHServerProcess[str]
    ) -> None:
        async with asyncio.TaskGroup() as tasks:
            playing = tasks.create_task(guest.attend(process))
            await process.channel.wait_closed()
            # The server hears first, or a client that is ending would give its seat up.
            self._link.send(gateway.Departed(number))
            playing.cancel()


async def _turn_away(caller: socket.socket, why: str) -> None:
    """With RFC 4253's disconnection message, which `ssh` shows, and no key exchange."""
    loop, words = asyncio.get_running_loop(), why.encode()
    message = struct.pack("!BII", 1, asyncssh.DISC_HOST_NOT_ALLOWED_TO_CONNECT, len(words))
    message += words + bytes(4)
    padding = 4 + -(len(message) + 9) % 8
    packet = struct.pack("!IB", 1 + len(message) + padding, padding) + message + bytes(padding)
    async with asyncio.timeout(_GOODBYE_SECONDS):
        await loop.sock_sendall(caller, f"SSH-2.0-{_VERSION}\r\n".encode() + packet)
        for _read in range(4):  # To close on unread input could lose the reason.
            if not await loop.sock_recv(caller, 4096):
                break


async def serve(listener: socket.socket, to_server: socket.socket) -> None:
    """Until the server has gone."""
    if to_server.family == socket.AF_INET:  # As on Windows.
        to_server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    reader, writer = await asyncio.open_connection(sock=to_server)
    with listener, closing(writer):
        link = Link(reader, writer)
        if setup := await link.setup():
            async with asyncio.TaskGroup() as tasks:
                accepting = tasks.create_task(_Gateway(link, setup).accept(listener))
                await link.listen()
                accepting.cancel()
