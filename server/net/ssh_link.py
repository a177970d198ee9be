"""The server's end of the link to its ssh gateway. Each guest has a session like any other."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from twisted.internet.protocol import Protocol

from president.protocol import gateway
from president.server.limits import Refused
from president.server.net.loop import reactor
from president.server.net.session import Session
from president.server.server import Server


@dataclass
class _Guest:
    """A guest is one connection to `Admission`: it holds the place whenever no session does."""

    address: str
    holds_place: bool = True
    line: int | None = None


class _Line:
    """A session's transport. The gateway reads all that it is sent, so this never pushes back."""

    def __init__(self, link: "GatewayLink", number: int) -> None:
        self._link = link
        self._number = number

    def write(self, data: bytes) -> None:
        self._link.send(gateway.Data(self._number, data))

    def loseConnection(self) -> None:
        self._link.send(gateway.Closed(self._number))
        reactor.callLater(0, self._link.close_line, self._number)

    abortConnection = loseConnection

    def registerProducer(self, producer: object, streaming: bool) -> None:
        pass


class GatewayLink(Protocol):
    transport: Any

    def __init__(self, server: Server) -> None:
        self.pulses = 0  # That the gateway has sent back.
        self._server = server
        self._reader = gateway.MessageReader()
        self._guests: dict[int, _Guest] = {}
        self._lines: dict[int, tuple[_Guest, Any]] = {}

    def send(self, message: gateway.Message) -> None:
        self.transport.write(gateway.framed(message))

    def dataReceived(self, data: bytes) -> None:
        for message in self._reader.feed(data):
            self._obey(message)

    def connectionLost(self, reason: object = None) -> None:
        for guest in list(self._guests):
            self._depart(guest)

    def _obey(self, message: gateway.Message) -> None:
        server, devices = self._server, self._server.store.devices
        match message:
            case gateway.Data(line, data) if line in self._lines:
                self._lines[line][1].dataReceived(data)
            case gateway.Arrived(guest, address):
                self.send(gateway.Answer(guest, self._admit(guest, address)))
            case gateway.Departed(guest):
                self._depart(guest)
            case gateway.Opened(line, guest, key) if guest in self._guests:
                self._open_line(line, self._guests[guest], key)
            case gateway.Closed(line):
                self.close_line(line)
            case gateway.GetSettings(guest, key):
                reading = server.stored(lambda: devices.settings_of(key))
                reading.addCallback(lambda settings: self.send(gateway.Answer(guest, settings)))
            case gateway.KeepSettings(key, settings):
                server.stored(lambda: devices.keep_settings(key, settings))
            case gateway.Pulse():
                self.pulses += 1

    def _admit(self, guest: int, address: str) -> str:
        try:
            if len(self._guests) >= self._server.limits.ssh_guests:
                raise Refused("server-full")
            self._server.admission.enter(address)
        except Refused as refusal:
            return str(refusal)
        self._guests[guest] = _Guest(address)
        return ""

    def _depart(self, number: int) -> None:
        if guest := self._guests.pop(number, None):
            self._give_up_place(guest)

    def _give_up_place(self, guest: _Guest) -> None:
        if guest.line is not None:
            self.close_line(guest.line)
        if guest.holds_place:
            guest.holds_place = False
            self._server.admission.leave(guest.address)

    def _open_line(self, line: int, guest: _Guest, key: str) -> None:
        self._give_up_place(guest)
        session: Any = Session(self._server, guest.address)
        session.ssh_key = key
        guest.line, self._lines[line] = line, (guest, session)
        session.makeConnection(_Line(self, line))

    def close_line(self, line: int) -> None:
        if line in self._lines:
            guest, session = self._lines.pop(line)
            guest.line = None
            session.connectionLost()
            with suppress(Refused):  # Then so will its next session be.
                self._server.admission.enter(guest.address)
                guest.holds_place = True
