"""The line of JSON that a program reads: the view, with cards as they are typed."""

import re
from enum import Enum
from functools import lru_cache

import msgspec
from msgspec import Raw, Struct, structs

from president.engine.actions import Action
from president.engine.cards import Rank
from president.engine.moves import Move
from president.engine.view import View

_DERIVED = ("unseen", "scores", "titles", "passed", "places", "aside")
_FIELDS = [name for name in (*View.__struct_fields__, *_DERIVED) if name != "decision"]
_encode = msgspec.json.Encoder().encode


def choices(view: View) -> dict[str, Action]:
    """The answers that can be listed, by how they are typed. Cards to give cannot."""
    decision, suits_matter = view.decision, view.rules.suits_matter
    assert decision
    if decision.legal:
        return {move.name(suits_matter): move for move in decision.legal}
    return {
        str(Rank(option) if decision.kind == "ask" else option): decision.with_option(option)
        for option in decision.options
    }


def question(view: View, legal: list[str], seconds: float) -> bytes:
    assert view.decision
    fields = {name: _plain(getattr(view, name)) for name in _FIELDS} | {"time_left": seconds}
    kind, count = view.decision.kind, view.decision.count
    return _encode({"kind": kind, "legal": legal, "count": count, "view": fields}) + b"\n"


def _plain(value: object) -> object:
    if isinstance(value, Struct):
        return _written(value)
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if isinstance(value, Enum):
        return str(value)
    return sorted(value) if isinstance(value, frozenset) else value


@lru_cache(maxsize=4096)
def _written(record: Struct) -> Raw:
    fields = {name: _plain(value) for name, value in structs.asdict(record).items()}
    if record.__struct_config__.tag is not None:
        words = re.findall("[A-Z][a-z]*", type(record).__name__)
        fields = {"event": "-".join(words).lower(), **fields}
    elif isinstance(record, Move):
        fields["text"] = str(record)
        if not record.span:
            del fields["span"]
    return Raw(_encode(fields))
