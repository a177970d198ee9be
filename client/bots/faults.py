"""Telling a bot's author what went wrong, and how to see it again."""

import zlib
from pathlib import Path

import msgspec

from president.client.folders import data_folder, read_at_most, write_privately
from president.engine.cards import spell
from president.engine.errors import Mistake
from president.engine.record import MAX_RECORD_BYTES
from president.engine.view import View
from president.protocol.text import harmless

_SAVED_VIEWS = 256


class BotFault(Mistake):
    """A bot raised, stalled or answered illegally, under `--strict`."""


def describe_fault(path: Path, view: View, cause: str, trace: str, *advice: str) -> str:
    assert view.decision
    details = [
        *trace.splitlines(),
        f"Round {view.round}, asked to {view.decision.kind}, holding {spell(view.hand)}",
    ]
    if view.legal:
        details.append(f"Pile: {view.pile or 'empty'}. Legal: {' '.join(map(str, view.legal))}")
    return "\n  ".join(map(harmless, [f"{path.name}: {cause}", *details, *advice]))


def headline(report: str) -> str:
    """Names the file and the cause, and is the same whenever that fault recurs."""
    return report.partition("\n")[0]


def saved_for_retry(path: Path, view: View) -> str:
    data = msgspec.json.encode(view)
    # Names recur, so that a bot which fails all night cannot fill the disk.
    file = data_folder() / "faults" / f"{path.stem}-{zlib.crc32(data) % _SAVED_VIEWS}.json"
    try:
        write_privately(file, data.decode())
    except Mistake as mistake:
        return str(mistake)
    return f'To reproduce: president retry "{path}" "{file}"'


def saved_view(file: Path) -> View:
    try:
        view = msgspec.json.decode(read_at_most(file, MAX_RECORD_BYTES), type=View)
    except (msgspec.DecodeError, UnicodeDecodeError):
        view = None
    if not (view and view.decision):
        raise Mistake(f"{file} is not a saved decision; use the file named in a fault's report.")
    return view
