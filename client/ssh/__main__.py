"""A server runs this with two sockets: the one that guests dial, and its link to the server."""

import asyncio
import gc
import logging
import os
import socket
import sys

from president.client.ssh.gateway import serve


def _sockets() -> list[socket.socket]:
    if sys.platform == "win32":
        print(os.getpid(), flush=True)
        return [socket.fromshare(bytes.fromhex(it)) for it in sys.stdin.read().split()]
    return [socket.socket(fileno=int(it)) for it in sys.argv[1:]]


if __name__ == "__main__":
    logging.basicConfig(level=logging.ERROR, format="%(message)s")  # The server logs each line.
    gc.freeze()  # What exists by now lasts, so the collector need not keep walking it.
    gc.set_threshold(10_000, 5, 5)  # Or each guest's last frame would count as old.
    sockets = _sockets()
    # Windows' usual loop would claim the listening socket for good, and from the next gateway.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        if sockets:  # If not, the server has already gone.
            runner.run(serve(*sockets))
