"""The gateway's end of its link to the server, which is all that a guest's client can reach."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from itertools import count

from president.client.address import Address
from president.client.channel import Channel, read_greeting
from president.client.connection import Connection
from president.client.identity import Identity
from president.protocol import gateway

_READ_SIZE = 256 * 1024


class Link:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.is_up = True
        self._writer = writer
        self._messages = _messages_from(reader)
        self._answers: dict[int, asyncio.Future[str]] = {}
        self._lines: dict[int, asyncio.StreamReader] = {}
        self._line_numbers = count()

    async def setup(self) -> gateway.Setup | None:
        """None if the server has already gone."""
        first = await anext(self._messages, None)
        return first if isinstance(first, gateway.Setup) else None

    async def listen(self) -> None:
        """Until the server has gone."""
        async for message in self._messages:
            match message:
                case gateway.Data(line, data) if line in self._lines:
                    self._lines[line].feed_data(data)
                case gateway.Closed(line) if line in self._lines:
                    self._lines.pop(line).feed_eof()
                case gateway.Answer(guest, text) if guest in self._answers:
                    if not (answer := self._answers.pop(guest)).done():
                        answer.set_result(text)
                case gateway.Pulse():
                    self.send(message)
        self.is_up = False

    def send(self, message: gateway.Message) -> None:
        if self.is_up and not self._writer.is_closing():
            self._writer.write(gateway.framed(message))

    async def ask(self, question: gateway.Arrived | gateway.GetSettings) -> str:
        answer = self._answers[question.guest] = asyncio.Future[str]()
        self.send(question)
        return await answer

    async def open_line(self, guest: int, key: str) -> Channel:
        line, reader = next(self._line_numbers), asyncio.StreamReader()
        self._lines[line] = reader
        self.send(gateway.Opened(line, guest, key))
        protocol, loop = asyncio.StreamReaderProtocol(reader), asyncio.get_running_loop()
        writer = asyncio.StreamWriter(_Line(self, line), protocol, reader, loop)
        try:
            return Channel(reader, writer, await read_greeting(reader.read), "", tls_first=False)
        except BaseException:
            writer.close()
            raise

    def close_line(self, line: int) -> None:
        if self._lines.pop(line, None):
            self.send(gateway.Closed(line))

    def has_line(self, line: int) -> bool:
        return line in self._lines


async def _messages_from(reader: asyncio.StreamReader) -> AsyncIterator[gateway.Message]:
    messages = gateway.MessageReader()
    with suppress(ConnectionError):
        while data := await reader.read(_READ_SIZE):
            for message in messages.feed(data):
                yield message


class _Line(asyncio.WriteTransport):
    def __init__(self, link: Link, number: int) -> None:
        super().__init__()
        self._link = link
        self._number = number

    def write(self, data: bytes | bytearray | memoryview) -> None:
        self._link.send(gateway.Data(self._number, bytes(data)))

    def is_closing(self) -> bool:
        return not self._link.has_line(self._number)

    def close(self) -> None:
        self._link.close_line(self._number)

    abort = close


class LinkedConnection(Connection):
    """It dials nothing, pins nothing and has no owner's pass."""

    def __init__(self, link: Link, guest: int, key: str, identity: Identity, password: str) -> None:
        super().__init__(lambda: self.address, identity, password)
        self._open_line = partial(link.open_line, guest, key)

    async def _reach(self) -> tuple[Address, Channel]:
        return self.address, await self._open_line()
