"""Messages as bytes: a four-byte big-endian length, then that much msgpack."""

from collections.abc import Callable, Iterator
from functools import cache
from struct import Struct as Layout
from typing import Any

import msgspec

from president.protocol.replies import Reply
from president.protocol.requests import Request
from president.protocol.text import harmless

LARGEST_REQUEST = 8 * 1024
LARGEST_REPLY = 16 * 1024 * 1024

HEADER = Layout("!I")
_pack_length, _unpack_length = HEADER.pack, HEADER.unpack_from
_encode = msgspec.msgpack.Encoder().encode


class Malformed(ValueError):
    """Bytes that are not a message. The stream cannot be trusted after them."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def frame_fields(fields: object) -> bytes:
    body = _encode(fields)
    return _pack_length(len(body)) + body


frame: Callable[[Request | Reply], bytes] = frame_fields


def tag_of(message: Request | Reply) -> str:
    return str(message.__struct_config__.tag)


def check_size(size: int, largest: int) -> None:
    if size > largest:
        raise Malformed("too-large", f"A message may be at most {largest} bytes.")


class FrameReader:
    """Cuts a stream of bytes into the bodies of frames."""

    __slots__ = ("_largest", "_rest")

    def __init__(self, largest: int) -> None:
        self._largest = largest
        self._rest = b""

    def feed(self, data: bytes) -> Iterator[bytes]:
        """Raises `Malformed` on reaching the header of an oversized frame. Take every body."""
        data = self._rest + data
        start, size = 0, len(data)
        while size - start >= 4:
            (length,) = _unpack_length(data, start)
            if length > self._largest:
                check_size(length, self._largest)
            end = start + 4 + length
            if end > size:
                break
            yield data[start + 4 : end]
            start = end
        self._rest = data[start:]


_decode_request = msgspec.msgpack.Decoder(Request).decode


@cache
def _reply_decoder() -> Callable[[bytes], Any]:
    return msgspec.msgpack.Decoder(Reply).decode


@cache
def _json_request_decoder() -> Callable[[str], Any]:
    return msgspec.json.Decoder(Request).decode


def _malformed(error: Exception) -> Malformed:
    # The library's message can quote the sender's own text.
    return Malformed("bad-message", f"That is not a message: {harmless(str(error))[:200]}.")


_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


def read_request(body: bytes) -> Request:
    try:
        request: Request = _decode_request(body)
    except _UNREADABLE as error:
        raise _malformed(error) from None
    return request


def read_json_request(text: str) -> Request:
    try:
        request: Request = _json_request_decoder()(text)
    except _UNREADABLE as error:
        raise _malformed(error) from None
    return request


def read_reply(body: bytes) -> Reply:
    try:
        reply: Reply = _reply_decoder()(body)
    except _UNREADABLE as error:
        raise _malformed(error) from None
    return reply


def frame_as_json(framed: bytes) -> str:
    """The same message for a WebSocket."""
    return msgspec.json.encode(msgspec.msgpack.decode(framed[HEADER.size :])).decode()
