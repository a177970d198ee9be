"""Telling a bot's author what went wrong, and how to see it again."""

import re
import shlex
import sys
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from president.engine.cards import spell
from president.engine.errors import Mistake
from president.engine.view import View
from president.folders import data_folder, write_privately
from president.protocol.text import harmless
from president.runners.source import Source

ILLEGAL, TOO_SLOW, ENDED = "illegal answer", "out of time", "process ended"

_SAVED_VIEWS = 256


class Fault(NamedTuple):
    kind: str  # What faults are counted by: one of the above, or an exception and its place.
    cause: str  # In one line.
    trace: str = ""


class Faulted(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class BotFault(Mistake):
    """A bot raised, stalled or answered illegally, under `--strict`."""


def describe_fault(source: Source, view: View, fault: Fault, advice: str = "") -> str:
    lines = [f"{source.label}: {fault.cause}", *fault.trace.splitlines(), *situation(view), advice]
    return "\n  ".join(filter(None, map(harmless, lines)))


def situation(view: View) -> Iterator[str]:
    assert view.decision
    yield f"Round {view.round}, asked to {view.decision.kind}, holding {spell(view.hand)}"
    if view.legal:
        legal = (move.name(view.rules.suits_matter).replace(" ", "") for move in view.legal)
        yield f"Pile: {view.pile or 'empty'}. Legal: {' '.join(legal)}"


def headline(report: str) -> str:
    """Names the bot and the cause, and is the same whenever that fault recurs."""
    return report.partition("\n")[0]


def saved_for_retry(source: Source, view: View) -> str:
    data = msgspec.json.encode(view)
    # Names recur, so that a bot which fails all night cannot fill the disk.
    number = zlib.crc32(data) % _SAVED_VIEWS
    file = data_folder() / "faults" / f"{file_name(source.name)}-{number}.json"
    try:
        write_privately(file, data.decode())
    except Mistake as mistake:
        return str(mistake)
    return f"To reproduce: president retry {argument(source.given)} {argument(str(file))}"


def file_name(name: str) -> str:
    """A bot's name, fit for any file system."""
    return re.sub(r'[<>:"/\\|?*%]', lambda found: f"%{ord(found[0]):02X}", name)


def argument(text: str) -> str:
    """As it must be typed in this system's shell."""
    return f'"{text}"' if sys.platform == "win32" else shlex.quote(text)


def saved_view(data: bytes) -> View | None:
    """None if the data is something else."""
    try:
        view = msgspec.json.decode(data, type=View)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
    return view if view.decision else None
