"""Shorter frames for the two messages that each move sends.

An array may leave out trailing fields that are at their defaults. That saves a sixth of the
bytes, and since moves and their events recur, each is shortened and packed only once.
"""

from functools import lru_cache

import msgpack
import msgspec
from msgspec import Struct, structs

from president.engine.actions import Decision
from president.engine.events import Event
from president.engine.memo import Memo
from president.engine.moves import Move
from president.protocol.framing import LongFrame, frame, frame_body, frame_fields, packed, tag_of
from president.protocol.replies import Ask, Update

_ASK = tag_of(Ask(0, Decision(0)))
_MOST_RECURRING_EVENTS = 2


def _shortened(value: object) -> object:
    if isinstance(value, list):
        return list(map(_shortened, value))
    if not isinstance(value, Struct) or not value.__struct_config__.array_like:
        return value
    fields, defaults = list(structs.astuple(value)), list(value.__struct_defaults__)
    while defaults and fields[-1] == defaults.pop():
        fields.pop()
    tag = value.__struct_config__.tag
    return [*([] if tag is None else [tag]), *map(_shortened, fields)]


_packed_move = Memo[Move, bytes](lambda it: packed(msgspec.to_builtins(_shortened(it)))).__getitem__
_list_headers = Memo[int, bytes](lambda length: msgpack.Packer().pack_array_header(length))


@lru_cache(maxsize=8192)
def _recurring_update(turn: int | None, *events: Event) -> bytes:
    return frame_fields(msgspec.to_builtins(_shortened(Update(turn, list(events)))))


def frame_update(turn: int | None, events: list[Event]) -> bytes:
    if len(events) <= _MOST_RECURRING_EVENTS:
        return _recurring_update(turn, *events)
    return frame(Update(turn, events))


def frame_ask(seq: int, decision: Decision) -> bytes:
    if decision.kind != "play" or decision.fouls or decision.prompt:
        return frame(Ask(seq, decision))
    legal = decision.legal
    moves = b"".join(map(_packed_move, legal))
    opening = packed((_ASK, seq, (decision.player, ())))[:-1]  # Less its empty list of moves.
    return frame_body(opening + _list_headers[len(legal)] + moves)


class PackedMoves:
    """Thousands of them. They are packed one at a time, which lets other threads run."""

    def __init__(self, moves: tuple[Move, ...]) -> None:
        header = msgpack.Packer().pack_array_header(len(moves))
        self._as_msgpack = header + b"".join([msgspec.msgpack.encode(it) for it in moves])
        self._as_json = b"[%b]" % b",".join([msgspec.json.encode(it) for it in moves])

    def frame_ask(self, seq: int, decision: Decision) -> bytes:
        def ask(legal: bytes) -> Ask:
            return Ask(seq, structs.replace(decision, legal=msgspec.Raw(legal)))

        framed = LongFrame(frame_body(msgspec.msgpack.encode(ask(self._as_msgpack))))
        framed.as_json = msgspec.json.encode(ask(self._as_json)).decode()
        return framed


class LongAsk(Ask, frozen=True):
    """An `ask` that comes with its frame."""

    framed: bytes
