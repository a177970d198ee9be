"""The messages' shapes for the web page, which keeps no copy of its own.

`python -m president.protocol.schema` prints the types that the page is checked against.
"""

import json
from typing import Any

import msgspec
from msgspec import inspect

from president.protocol import VERSION
from president.protocol.framing import LARGEST_REQUEST
from president.protocol.models import BANKS, CLOCKS, LONGEST_FIELD, PACES
from president.protocol.replies import PASSING_REFUSALS, Reply
from president.protocol.requests import Request
from president.protocol.rule_text import RULE_CONSTANTS
from president.protocol.text import LONGEST_CHAT, LONGEST_NAME

_CONSTANTS = {
    "VERSION": ("number", VERSION),
    "LARGEST_REQUEST": ("number", LARGEST_REQUEST),
    "LONGEST_NAME": ("number", LONGEST_NAME),
    "LONGEST_CHAT": ("number", LONGEST_CHAT),
    "LONGEST_FIELD": ("number", LONGEST_FIELD),
    "CLOCKS": ("number[]", CLOCKS),
    "BANKS": ("number[]", BANKS),
    "PACES": ("Record<string, number>", PACES),
    "PASSING_REFUSALS": ("string[]", sorted(PASSING_REFUSALS)),
    **RULE_CONSTANTS,
}
_SCALARS = {
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.EnumType: "number",
    inspect.StrType: "string",
    inspect.NoneType: "null",
}
_LISTS = (inspect.ListType, inspect.VarTupleType)
_REQUEST, _REPLY = inspect.multi_type_info([Request, Reply])


def _parts(type: inspect.Type) -> list[inspect.Type]:
    match type:
        case inspect.UnionType():
            return list(type.types)
        case inspect.StructType():
            return [field.type for field in type.fields]
        case inspect.ListType() | inspect.VarTupleType():
            return [type.item_type]
    return []


def structs() -> dict[str, inspect.StructType]:
    found: dict[str, inspect.StructType] = {}
    waiting = [_REQUEST, _REPLY]
    for type in waiting:
        if isinstance(type, inspect.StructType):
            assert found.setdefault(type.cls.__name__, type).cls is type.cls, "a name is used twice"
        waiting += _parts(type)
    return dict(sorted(found.items()))


def _shape(type: inspect.Type) -> Any:
    """Null for plain JSON, `{each}` for a list of records, and `{oneOf}` for a record."""
    if isinstance(type, _LISTS):
        each = _shape(type.item_type)
        return each and {"each": each}
    choices = type.types if isinstance(type, inspect.UnionType) else [type]
    names = [it.cls.__name__ for it in choices if isinstance(it, inspect.StructType)]
    return {"oneOf": names} if names else None


def _field(field: inspect.Field) -> dict[str, Any]:
    described = {"name": field.name, "shape": _shape(field.type)}
    if not field.required:
        made = field.default_factory is not msgspec.NODEFAULT
        described["default"] = field.default_factory() if made else field.default
    return described


def script() -> bytes:
    """The JavaScript module that the server gives the page."""
    records = {
        name: {"tag": it.tag, "isArray": it.array_like, "fields": [*map(_field, it.fields)]}
        for name, it in structs().items()
    }
    values = {name: value for name, (_, value) in _CONSTANTS.items()}
    values |= {"RECORDS": records, "REQUEST": _shape(_REQUEST), "REPLY": _shape(_REPLY)}
    lines = [
        b"export const %b = %b;" % (n.encode(), msgspec.json.encode(v)) for n, v in values.items()
    ]
    return b"\n".join(lines)


def typescript(type: inspect.Type) -> str:
    match type:
        case inspect.StructType():
            return type.cls.__name__
        case inspect.UnionType():
            return " | ".join(map(typescript, type.types))
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, type.values))
        case inspect.ListType() | inspect.VarTupleType():
            return f"Array<{typescript(type.item_type)}>"
        case inspect.TupleType():
            return f"[{', '.join(map(typescript, type.item_types))}]"
        case inspect.DictType():
            return f"Record<string, {typescript(type.value_type)}>"
    return _SCALARS[type.__class__]


def declarations() -> str:
    """TypeScript for `script`, and for each record as the page reads and writes it."""
    lines = [
        "// Made by `python -m president.protocol.schema`. The server makes shapes.js to match.",
        "export as namespace Wire;",
        "export type Shape = null | { each: Shape } | { oneOf: string[] };",
        "export type Field = { name: string; shape: Shape; default?: unknown };",
        "export type Layout = { tag: string | number | null; isArray: boolean; fields: Field[] };",
        "export const RECORDS: Record<string, Layout>;",
        "export const REQUEST: Shape;",
        "export const REPLY: Shape;",
        *(f"export const {name}: {type};" for name, (type, _) in _CONSTANTS.items()),
        f"export type Request = {typescript(_REQUEST)};",
        f"export type Reply = {typescript(_REPLY)};",
    ]
    for name, struct in structs().items():
        # A record that is read has all its fields, but a request may leave out its defaults.
        optional = "?" if struct in _parts(_REQUEST) else ""
        fields = [] if struct.tag is None else [f'type: "{name}"']
        fields += [
            f"{it.name}{'' if it.required else optional}: {typescript(it.type)}"
            for it in struct.fields
        ]
        lines.append(f"export type {name} = {{ {'; '.join(fields)} }};")
    return "\n".join(lines)


if __name__ == "__main__":
    print(declarations())
