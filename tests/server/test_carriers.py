"""What both listeners do for a connection."""

import pytest
from twisted.internet.address import IPv4Address

from president.server.net.tcp import TcpFactory
from president.server.net.web.connection import WebFactory
from tests.server.rig import Transport


@pytest.mark.parametrize("web", [False, True])
def test_small_messages_are_not_held_back_by_nagles_algorithm(rig, web):
    factory = WebFactory(rig.server, rig.config) if web else TcpFactory(rig.server, False)
    connection, transport = factory.buildProtocol(IPv4Address("TCP", "127.0.0.1", 1)), Transport()
    connection.makeConnection(transport)
    assert transport.no_delay
    connection.connectionLost(None)
