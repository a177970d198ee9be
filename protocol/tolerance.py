"""What a client does with the parts of a message that only a newer version knows."""

from functools import cache
from typing import Any

from msgspec import inspect

_type_info = cache(inspect.type_info)


def known_part(value: Any, type: Any) -> Any:
    """Plain values, less the unknown keys of maps and the items of lists with unknown tags."""
    return _pruned(value, _type_info(type))


def _choices(type: inspect.Type) -> list[inspect.Type]:
    return list(type.types) if isinstance(type, inspect.UnionType) else [type]


def _has_unknown_tag(value: Any, type: inspect.Type) -> bool:
    tags = [it.tag for it in _choices(type) if isinstance(it, inspect.StructType) and it.array_like]
    match value:
        case [int() | str() as tag, *_] if tags and None not in tags:
            return tag not in tags
    return False


def _pruned(value: Any, type: inspect.Type) -> Any:
    for choice in _choices(type):
        match choice, value:
            case inspect.ListType(item_type=each) | inspect.VarTupleType(item_type=each), list():
                return [_pruned(it, each) for it in value if not _has_unknown_tag(it, each)]
            case inspect.StructType(array_like=False, fields=fields), dict():
                given = (it for it in fields if it.encode_name in value)
                return {it.encode_name: _pruned(value[it.encode_name], it.type) for it in given}
            case inspect.StructType(array_like=True, tag=tag, fields=fields), list():
                head = [] if tag is None else [tag]
                if value[: len(head)] == head:
                    pairs = zip(value[len(head) :], fields, strict=False)
                    return head + [_pruned(it, field.type) for it, field in pairs]
    return value
