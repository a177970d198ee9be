"""The reactor serves, while a test plays the client on a thread."""

import asyncio
import socket
from contextlib import suppress
from functools import wraps
from inspect import iscoroutinefunction

import pytest_twisted
from twisted.internet import reactor
from twisted.internet.defer import gatherResults
from twisted.internet.task import deferLater
from twisted.internet.threads import blockingCallFromThread, deferToThread

from president.server.config import config_from
from president.server.hosting import Hosting

QUIET = {"listen": "127.0.0.1", "port": 0, "web_port": 0, "announce": False, "ssh": False}


def as_client(test):
    """The test may block, or be a coroutine for asyncio."""

    @pytest_twisted.inlineCallbacks
    @wraps(test)
    def on_a_thread(**fixtures):
        if iscoroutinefunction(test):
            yield deferToThread(asyncio.run, test(**fixtures))
        else:
            yield deferToThread(test, **fixtures)

    return on_a_thread


def on_the_reactor(function, *arguments, **keywords):
    return blockingCallFromThread(reactor, function, *arguments, **keywords)


class Hosts:
    def __init__(self, root):
        self._root = root
        self._all = []

    def open(self, folder="data", **config):
        """From a fixture."""
        self._all.append(Hosting(config_from(QUIET | config), self._root / folder))
        return self._all[-1]

    def serve(self, folder="data", **config):
        """From a test."""
        return on_the_reactor(self.open, folder, **config)

    def close(self):
        closed = gatherResults([it.close() for it in self._all])
        return closed.addCallback(lambda _: deferLater(reactor, 0.01))


def dial(port):
    return socket.create_connection(("127.0.0.1", port), timeout=60)


def read_to_the_end(connection):
    data = b""
    with suppress(ConnectionError):
        while piece := connection.recv(65536):
            data += piece
    return data
