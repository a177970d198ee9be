"""The web listener."""

from twisted.internet.interfaces import IProtocolFactory
from twisted.web.resource import Resource
from twisted.web.server import Site

from president.server.server import Server


def web_factory(server: Server, secure: bool) -> IProtocolFactory:
    return Site(Resource())
