"""What a server and its ssh gateway tell each other, over a socket that only they hold.

A `guest` is one ssh connection. A `line` is one conversation of that guest's client with the
server, in the usual frames. The gateway numbers both.
"""

from collections.abc import Iterator

from msgspec import Struct, msgpack

from president.protocol.framing import LARGEST_REPLY, FrameReader, frame_body
from president.protocol.location import ServerLocation


class _Message(Struct, frozen=True, array_like=True, tag=True):
    pass


class Setup(_Message, frozen=True):
    """The server's first. `where` has only what any guest may know."""

    host_key: bytes
    where: ServerLocation
    silence_seconds: int


class Pulse(_Message, frozen=True):
    """The gateway sends each one back."""


class Arrived(_Message, frozen=True):
    """Before the key exchange. It is answered with a refusal, or with nothing to say."""

    guest: int
    address: str


class Departed(_Message, frozen=True):
    guest: int


class GetSettings(_Message, frozen=True):
    guest: int
    key: str


class KeepSettings(_Message, frozen=True):
    key: str
    settings: str


class Answer(_Message, frozen=True):
    guest: int
    text: str


class Opened(_Message, frozen=True):
    """`key` is what the guest has proved that they hold."""

    line: int
    guest: int
    key: str


class Data(_Message, frozen=True):
    line: int
    data: bytes


class Closed(_Message, frozen=True):
    line: int


Message = (
    Setup
    | Pulse
    | Arrived
    | Departed
    | GetSettings
    | KeepSettings
    | Answer
    | Opened
    | Data
    | Closed
)

_decode = msgpack.Decoder(Message).decode


def framed(message: Message) -> bytes:
    return frame_body(msgpack.encode(message))


class MessageReader:
    def __init__(self) -> None:
        self._frames = FrameReader(2 * LARGEST_REPLY)

    def feed(self, data: bytes) -> Iterator[Message]:
        return map(_decode, self._frames.feed(data))
