"""Messages as bytes: a four-byte big-endian length, then that much msgpack."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from struct import Struct as Layout
from typing import Any, NoReturn

import msgpack
import msgspec

from president.protocol import VERSION
from president.protocol.replies import Reply
from president.protocol.requests import LARGEST_ID, Hello, Request
from president.protocol.text import harmless
from president.protocol.tolerance import known_part

LARGEST_REQUEST = 8 * 1024
LARGEST_REPLY = 16 * 1024 * 1024

HEADER = Layout("!I")
_pack_length, _unpack_length = HEADER.pack, HEADER.unpack_from
# msgpack makes room for an array on its header's word alone.
_LONGEST_REPLY_ARRAY = 256 * 1024
_UNREADABLE = (ValueError, TypeError, OverflowError, RecursionError)


class _ThisThread(threading.local):
    """`packb` would allocate a packer's large buffer for each message."""

    def __init__(self) -> None:
        self.pack = msgpack.Packer().pack


_this_thread = _ThisThread()


class Malformed(ValueError):
    """Bytes that are not a message. The stream cannot be trusted after them."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def packed(fields: object) -> bytes:
    """`fields` is made of plain values alone."""
    body: bytes = _this_thread.pack(fields)
    return body


def frame_body(body: bytes) -> bytes:
    return _pack_length(len(body)) + body


def frame_fields(fields: object) -> bytes:
    return frame_body(packed(fields))


def frame(message: Request | Reply) -> bytes:
    return frame_fields(msgspec.to_builtins(message))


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


# msgspec prepares a struct's types once, but a bare union's at every call.
class _OneReply(msgspec.Struct, array_like=True, gc=False):
    message: Reply


def _malformed(error: Exception) -> Malformed:
    # The library's message can quote the sender's own text.
    why = harmless(str(error))[:200] or type(error).__name__
    return Malformed("bad-message", f"That is not a message: {why}.")


def _no_extensions(code: int, data: bytes) -> NoReturn:
    raise ValueError("it holds an extension type")


def _request_reader(codec: Any) -> Callable[[bytes | str], Request]:
    """`codec` is one of msgspec's, which check a message as they read it."""
    decode: Callable[[bytes | str], Request] = codec.Decoder(Request).decode

    def read(body: bytes | str) -> Request:
        try:
            return decode(body)
        except _UNREADABLE as error:
            with suppress(*_UNREADABLE):
                match codec.decode(body):
                    case ["hello", int(version), *_] if VERSION < version < LARGEST_ID:
                        return Hello(
                            version, ""
                        )  # Only its version can be understood, and refused.
            raise _malformed(error) from None

    return read


read_request, read_json_request = _request_reader(msgspec.msgpack), _request_reader(msgspec.json)


def read_reply(body: bytes) -> Reply | None:
    """Leaves out whatever only a newer version knows. None if that is the whole message."""
    try:
        fields = msgpack.unpackb(body, max_array_len=_LONGEST_REPLY_ARRAY, ext_hook=_no_extensions)
        try:
            return msgspec.convert((fields,), _OneReply).message
        except msgspec.ValidationError:
            known = known_part([fields], list[Reply])
            return msgspec.convert(known, _OneReply).message if known else None
    except (*_UNREADABLE, msgpack.UnpackException) as error:
        raise _malformed(error) from None


class LongFrame(bytes):
    """One that would take too long to turn into JSON when it is sent."""

    as_json: str


def frame_as_json(framed: bytes) -> str:
    """The same message for a WebSocket."""
    if isinstance(framed, LongFrame):
        return framed.as_json
    return msgspec.json.encode(msgpack.unpackb(framed[HEADER.size :])).decode()
