"""The ssh gateway's process, as its server starts, restarts and stops it.

The server owns the port, so a guest who comes while the gateway is starting only waits. The
gateway is handed that socket and one end of a pair, so nothing else can speak for a guest.
"""

import logging
import os
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Thread
from typing import Any

from twisted.internet.defer import Deferred, succeed
from twisted.internet.protocol import Factory

from president.engine.errors import Mistake
from president.protocol import gateway
from president.server.net.loop import reactor
from president.server.net.ssh_link import GatewayLink
from president.server.server import Server

log = logging.getLogger(__name__)

_PROGRAM = "president.client.ssh"
_ACCEPT_BACKLOG = 128
_RESTART_SECONDS = (0.1, 1, 5, 30)
_PULSE_SECONDS = 30
_GOODBYE_SECONDS = 3


def ssh_listener(host: str, port: int) -> socket.socket:
    """As wide as the server's other ports, which take IPv4 on `::` except on Windows."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = family == socket.AF_INET6 and sys.platform != "win32"
    try:
        return socket.create_server(
            (host, port), family=family, backlog=_ACCEPT_BACKLOG, dualstack_ipv6=both
        )
    except OSError:
        raise Mistake(
            f"Port {port} is taken or forbidden; choose another with --ssh-port."
        ) from None


def _spawn(sockets: Sequence[socket.socket]) -> "subprocess.Popen[bytes]":
    """Out of reach of the host's Ctrl-C, and with no module that the server would not find."""
    command = [sys.executable, "-P", "-m", _PROGRAM]
    apart: dict[str, Any]
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW}
    else:
        apart = {"pass_fds": [it.fileno() for it in sockets], "start_new_session": True}
        command += map(str, apart["pass_fds"])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PRESIDENT_PASSWORD": ""}
    pipe = subprocess.PIPE
    return subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, stderr=pipe, **apart)


def _share(sockets: Sequence[socket.socket], process: "subprocess.Popen[bytes]") -> None:
    """Windows copies a socket to a process by its id, and in a venv ours is only its launcher's."""
    if sys.platform == "win32":
        assert process.stdin and process.stdout
        with suppress(OSError, ValueError), process.stdin:  # It has ended, or is being stopped.
            pid = int(process.stdout.readline())
            process.stdin.write(b" ".join(it.share(pid).hex().encode() for it in sockets))


class _Run:
    """One life of the process."""

    def __init__(self, server: Server, listener: socket.socket, on_end: Callable[[], None]) -> None:
        self.link = link = GatewayLink(server)
        ours, theirs = socket.socketpair()
        self._sockets = listener, theirs
        with ours:
            self.process = _spawn(self._sockets)
            if ours.family == socket.AF_INET:  # As on Windows.
                ours.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            ours.setblocking(False)
            factory = Factory.forProtocol(lambda: link)
            reactor.adoptStreamConnection(ours.fileno(), ours.family, factory)
        Thread(target=self._watch, args=(on_end,), name="gateway", daemon=True).start()

    def _watch(self, on_end: Callable[[], None]) -> None:
        with self.process, self._sockets[1]:
            _share(self._sockets, self.process)
            for line in self.process.stderr or ():
                log.error("ssh gateway: %s", line.decode(errors="replace").rstrip())
        reactor.callFromThread(on_end)


class Gateway:
    def __init__(self, server: Server, listener: socket.socket, setup: gateway.Setup) -> None:
        self._server = server
        self._listener = listener
        self._setup = setup
        self._run: _Run | None = None
        self._failures = 0  # In a row, without a steady spell.
        self._stopped: Deferred[None] | None = None
        self._next = reactor.callLater(0, self._start)

    def stop(self) -> Deferred[None]:
        """Fires once the port is free. The gateway first gives each guest their terminal back."""
        self._listener.close()
        self._cancel_next()
        if not (run := self._run):
            return succeed(None)
        self._stopped = Deferred()
        run.link.transport.loseConnection()
        self._next = reactor.callLater(_GOODBYE_SECONDS * bool(run.link.pulses), run.process.kill)
        return self._stopped

    def _start(self) -> None:
        try:
            self._run = run = _Run(self._server, self._listener, self._ended)
        except OSError as error:
            self._start_again(f"cannot start ({error.strerror})")
        else:
            run.link.send(self._setup)
            self._take_pulse(run, 0)

    def _take_pulse(self, run: _Run, sent: int) -> None:
        """A gateway that hangs would keep the port, and answer nobody."""
        if 0 < run.link.pulses < sent:  # A slow machine may take as long as it needs to start.
            run.process.kill()
            return
        if run.link.pulses:
            self._failures = 0
        run.link.send(gateway.Pulse())
        self._next = reactor.callLater(_PULSE_SECONDS, self._take_pulse, run, sent + 1)

    def _ended(self) -> None:
        run, self._run = self._run, None
        assert run
        self._cancel_next()
        run.link.transport.abortConnection()
        if self._stopped:
            self._stopped.callback(None)
        else:
            self._start_again(f"ended with status {run.process.returncode}")

    def _start_again(self, why: str) -> None:
        log.warning("the ssh gateway %s; starting it again", why)
        pause = _RESTART_SECONDS[min(self._failures, len(_RESTART_SECONDS) - 1)]
        self._failures += 1
        self._next = reactor.callLater(pause, self._start)

    def _cancel_next(self) -> None:
        if self._next.active():
            self._next.cancel()
