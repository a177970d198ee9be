"""The game's port, plain and encrypted."""

import hashlib
import socket
import ssl
import time
from contextlib import suppress

import msgpack
import pytest

from president.protocol import VERSION, replies, requests
from president.protocol.framing import (
    HEADER,
    LARGEST_REPLY,
    FrameReader,
    frame,
    frame_fields,
    read_reply,
)
from tests.net.hosts import as_client, dial, on_the_reactor, read_to_the_end

HELLO = frame(requests.Hello(VERSION, "Ann"))


def next_reply(peer):
    with peer.makefile("rb", buffering=0) as file:
        (size,) = HEADER.unpack(file.read(HEADER.size))
        return read_reply(file.read(size))


def all_replies(peer):
    return [*map(read_reply, FrameReader(LARGEST_REPLY).feed(peer.makefile("rb").read()))]


def encrypted(peer):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context.wrap_socket(peer)


def still_serves(server):
    with dial(server.location.port) as peer:
        next_reply(peer)
        peer.sendall(HELLO)
        return isinstance(next_reply(peer), replies.Welcome)


@as_client
def test_the_greeting_is_plain_and_names_the_key_that_tls_then_shows(parlor, hosts, stack):
    plain = stack.enter_context(dial(parlor.location.port))
    greeting = next_reply(plain)
    peer = stack.enter_context(encrypted(plain))
    assert hashlib.sha256(peer.getpeercert(binary_form=True)).hexdigest() == greeting.fingerprint
    peer.sendall(HELLO)
    assert isinstance(next_reply(peer), replies.Welcome)
    assert still_serves(parlor)  # A plain client, that is.
    on_the_reactor(parlor.close)
    assert next_reply(peer).code == "stopping"
    assert hosts.serve().location.fingerprint == greeting.fingerprint
    assert hosts.serve("other").location.fingerprint != greeting.fingerprint


@pytest.mark.parametrize(
    "data", [b"\x16" + bytes(50), b"\x16\x03\x01\x00\x02hi", b"\x16", HELLO + b"\x16\x03\x01\x00"]
)
@as_client
def test_a_broken_stalled_or_late_handshake_costs_only_that_connection(hosts, data):
    server = hosts.serve(limits={"hello_seconds": 1})
    with dial(server.location.port) as peer:
        next_reply(peer)
        peer.sendall(data)
        read_to_the_end(peer)
    assert still_serves(server)


@as_client
def test_a_newer_hello_is_told_of_the_version(parlor):
    with dial(parlor.location.port) as peer:
        peer.sendall(frame_fields(["hello", VERSION + 1, "Ann", False, "", "", "", "more"]))
        assert all_replies(peer)[-1].code == "wrong-version"


@pytest.mark.parametrize("web", [False, True])
@as_client
def test_small_messages_are_not_held_back_by_nagles_algorithm(parlor, web):
    with dial(parlor.location.web_port if web else parlor.location.port) as peer:
        peer.sendall(b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n" if web else b"")
        peer.recv(1)
        (wire,) = parlor._ports[web].factory.protocols
        assert wire.transport.getHandle().getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.parametrize("body", [0, 10_000, 100_000])
@as_client
def test_an_oversized_frame_gets_its_error_and_a_close_without_a_reset(parlor, body):
    with dial(parlor.location.port) as peer:
        on_the_reactor(peer.sendall, b"\x7f\xff\xff\xff" + bytes(body))
        assert all_replies(peer)[-1].code == "too-large"
        assert still_serves(parlor)
        assert not peer.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR)


@pytest.mark.parametrize("tls", [False, True])
@as_client
def test_a_client_that_does_not_read_is_cut_off_and_a_slow_one_gets_every_byte(hosts, stack, tls):
    server = hosts.serve(limits={"request_burst": 99999, "backlog_bytes": 8_000_000})

    def catalogues_received(asked):
        peer = stack.enter_context(socket.socket())
        peer.settimeout(30)
        peer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        peer.connect(("127.0.0.1", server.location.port))
        next_reply(peer)
        peer = stack.enter_context(encrypted(peer)) if tls else peer
        with suppress(ConnectionError, ssl.SSLError):
            peer.sendall(HELLO)
            for _ in range(asked // 50):
                peer.sendall(frame(requests.GetCatalogue()) * 50)
                time.sleep(0.01)
            peer.sendall(b"\xff" * 4)
            bodies = FrameReader(LARGEST_REPLY).feed(peer.makefile("rb").read())
            return sum(msgpack.unpackb(body)[0] == "catalogue" for body in bodies)
        return 0

    assert catalogues_received(300) == 300
    assert catalogues_received(5000) < 5000
    assert still_serves(server)
