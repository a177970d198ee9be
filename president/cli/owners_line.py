"""The way by which `president admin` reaches a folder's server, with no profile."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import msgspec

from president.cli.local import LocalServer, private_config, server_folder
from president.client.address import Address, Unreachable
from president.client.channel import ServerError, dial
from president.engine.errors import Mistake
from president.protocol import replies, requests
from president.protocol.club import Act
from president.protocol.framing import frame
from president.server.config import Config
from president.server.store.database import visiting

_PATIENCE_SECONDS = 300  # A deletion rewrites the whole database.


@contextmanager
def owners_line(config: Config) -> Iterator[Callable[[Act, bool], replies.Administered]]:
    """A stopped server runs meanwhile, for this machine alone, so that its tables follow too."""
    with visiting(server_folder(config)):
        pass  # A mistyped folder must not become a new server.
    with LocalServer(msgspec.structs.replace(private_config(config), table=())) as server:
        yield lambda act, confirmed: asyncio.run(_send(server.locate(), act, confirmed))


async def _send(address: Address, act: Act, confirmed: bool) -> replies.Administered:
    assert address.own
    try:
        framed = frame(requests.Administer(act, confirmed, address.own.owners_pass))
    except UnicodeError:
        raise Mistake("That is not text in this terminal's encoding; type it again.") from None
    with closing(await dial(address)) as channel:
        channel.writer.write(framed)
        async for reply in channel.listen(lambda: _PATIENCE_SECONDS):
            if isinstance(reply, replies.Error):
                raise ServerError(reply)
            if isinstance(reply, replies.Administered):
                return reply
    raise Unreachable("The server stopped before it answered; look whether that was done.")
