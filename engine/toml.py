"""TOML as people write it, with mistakes explained."""

import json
import tomllib
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from president.engine.errors import Mistake, quoted, suggest
from president.words import phrase

MAX_TOML_BYTES = 16 * 1024

S = TypeVar("S", bound=Struct)


def read_toml(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_TOML_BYTES:
        raise Mistake(phrase("file.too-big", size=MAX_TOML_BYTES // 1024))
    try:
        # JSON's way to tell the encoding knows the BOMs that Notepad and PowerShell write.
        return tomllib.loads(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError:
        raise Mistake(phrase("file.not-text")) from None
    except RecursionError:
        raise Mistake(phrase("file.too-deep")) from None
    except ValueError as error:
        raise Mistake(phrase("file.not-toml", error=str(error))) from None


def check_keys(written: Mapping[str, object], shape: type[Struct]) -> None:
    for key in written:
        if key not in shape.__struct_fields__:
            nearest = suggest(key, shape.__struct_fields__)
            raise Mistake(f"There is no setting {quoted(key)}; {nearest}")


def settings_from(written: Mapping[str, object], shape: type[S]) -> S:
    check_keys(written, shape)
    try:
        return msgspec.convert(written, shape)
    except msgspec.ValidationError as error:
        if isinstance(error.__cause__, Mistake):  # From the shape's own checks.
            raise error.__cause__ from None
        problem = str(error).replace("$.", "")
        fix = "; put it in quotes" if problem.startswith("Expected `str`, got") else ""
        raise Mistake(f"A setting is wrong: {problem}{fix}.") from None
