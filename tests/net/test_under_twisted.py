"""What `under_twisted.py` assumes of Twisted, against the real one."""

import socket

import pytest
import pytest_twisted
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.threads import deferToThread
from twisted.web.resource import Resource
from twisted.web.server import Site

from president.server.net.under_twisted import DirectSocket, close_after


class Accepted(Protocol):
    def connectionMade(self):
        self.factory.accepted.callback(self.transport)


def read_to_the_end(peer):
    return b"".join(iter(lambda: peer.recv(1 << 20), b""))


@pytest.fixture
def dial():
    opened = []

    def dial(factory):
        port = reactor.listenTCP(0, factory, interface="127.0.0.1")
        peer = socket.create_connection(("127.0.0.1", port.getHost().port), timeout=60)
        opened.extend([peer.close, port.stopListening])
        return peer

    yield dial
    for close in opened:
        close()


@pytest_twisted.ensureDeferred
async def test_the_socket_never_blocks_and_what_it_cannot_take_follows_in_order(dial):
    factory = Factory.forProtocol(Accepted)
    factory.accepted = Deferred()
    peer = dial(factory)
    transport = await factory.accepted
    assert transport.getHandle().gettimeout() == 0
    direct = DirectSocket(transport)
    direct.discard_input()
    direct.send(b"at once")
    assert peer.recv(100) == b"at once"  # The reactor has had no turn.
    pieces = [bytes([number]) * (1 << 20) for number in range(32)]
    for piece in pieces:
        direct.send(piece)
    transport.loseConnection()
    assert await deferToThread(read_to_the_end, peer) == b"".join(pieces)


@pytest_twisted.ensureDeferred
async def test_a_refused_request_is_the_last_on_its_connection(dial):
    class Refusing(Resource):
        isLeaf = True

        def render(self, request):
            close_after(request)
            return b"no"

    peer = dial(Site(Refusing()))
    peer.sendall(b"GET / HTTP/1.1\r\nHost: here\r\n\r\n")
    assert (await deferToThread(read_to_the_end, peer)).endswith(b"\r\n\r\nno")
