"""The page's files, each read and compressed once."""

import gzip
import hashlib
import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from president.presentation import lessons
from president.protocol import schema
from president.words.page import language_files

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mp4": "video/mp4",
    ".svg": "image/svg+xml",
}
_IMPORT = re.compile(rb'@import "(.+)";')


class File(NamedTuple):
    content_type: str
    plain: bytes
    compressed: bytes
    etag: str


def _course() -> bytes:
    return b"export const course = %b;" % lessons.as_json()


@cache
def _sources() -> dict[str, Callable[[], bytes]]:
    """A request's path is only ever a key here, so it cannot lead out of the folder."""
    root = Path(str(files("president.client.web")))
    return (
        {"/protocol/shapes.js": schema.script, "/course.js": _course}
        | language_files()
        | {
            f"/{path.relative_to(root).as_posix()}": path.read_bytes
            for path in root.rglob("*")
            if path.suffix in _TYPES
        }
    )


@cache
def _load(path: str) -> File:
    plain = _sources()[path]()
    if path.endswith(".css"):  # Each request would cost a phone a round trip.
        plain = _IMPORT.sub(lambda sheet: _sources()[f"/styles/{sheet[1].decode()}"](), plain)
    etag = f'W/"{hashlib.sha256(plain).hexdigest()[:20]}"'
    return File(_TYPES[Path(path).suffix], plain, gzip.compress(plain), etag)


def file_at(path: str) -> File | None:
    path = "/index.html" if path == "/" else path
    return _load(path) if path in _sources() else None
