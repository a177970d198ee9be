"""TOML as people write it, with mistakes explained."""

import json
import tomllib
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from president.engine.errors import Mistake, quoted, suggest

MAX_TOML_BYTES = 16 * 1024

S = TypeVar("S", bound=Struct)


def read_toml(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_TOML_BYTES:
        raise Mistake(f"The file is over {MAX_TOML_BYTES // 1024} KB; is it the right one?")
    try:
        # JSON's way to tell the encoding knows the BOMs that Notepad and PowerShell write.
        return tomllib.loads(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError:
        raise Mistake("The file is not UTF-8 text; save it with the encoding UTF-8.") from None
    except RecursionError:
        raise Mistake("The file nests too deeply; write one key = value on each line.") from None
    except ValueError as error:
        raise Mistake(
            f'The file is not TOML: {error}; write lines like key = "word", key = 2 or key = true.'
        ) from None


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
