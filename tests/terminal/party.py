"""A host and guests, each at a `Terminal`."""

from contextlib import contextmanager

from tests.processes import COMMAND
from tests.terminal.screen import ESCAPE, stacked, terminal

PRIVATELY = "--listen", "127.0.0.1", "--port", 0, "--no-announce"
DEAL = stacked("3C 4H 9S KD", "5C 5D 8D QS", "6C 7C TH AS")


def invited(host):
    host.code, host.address = host.wait_for(r"(?s)Table code (\w+).*president join (\S+)").groups()
    return host


@contextmanager
def hosting(*flags, command=COMMAND):
    with terminal("host", *PRIVATELY, *flags, command=command) as host:
        yield invited(host)


@contextmanager
def guest(host, name, *flags, **environment):
    with terminal("join", host.address, "--name", name, *flags, **environment) as joined:
        joined.wait_for(f"[Tt]able {host.code}")
        yield joined


def menu(terminal, label):
    terminal.type(ESCAPE)
    terminal.choose(label)
