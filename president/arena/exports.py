"""Who handed in what, by the names that each course system gives to its files."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from president.engine.errors import Mistake
from president.folders import read_at_most

_CANVAS = re.compile(
    r"(?P<name>.*?)_?(?i:(?<![^_])late_)?(?P<id>(?<=_)\d+|anon_[^\W_]+)_"
    r"(?:\d{3,}_(?P<file>.+)|(?:text|link)\.html)"
)
_RESUBMITTED = re.compile(r"-\d+(?=\.\w+$)")
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
# The word before the time is "attempt", in the teacher's language.
_BLACKBOARD = re.compile(
    r"(?P<id>.+_.+?)_[^_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|(?P<receipt>\.txt))"
)
_RECEIPT = re.compile(r"[^:：\n]+[:：] *(.+) \((.+)\)\s")  # Name: Ann Lee (alee)
_GRADESCOPE_INDEX = "submission_metadata.yml"
_LARGEST_INDEX = 64 * 1024 * 1024


class Upload(NamedTuple):
    student: str  # An id.
    name: str  # Theirs.
    path: Path
    file: str  # What they called it. Empty for a folder of their files.


def uploads_in(paths: list[Path]) -> tuple[list[Upload], list[Path]]:
    """With the paths that are no part of the export. No uploads, unless it is mostly an export."""
    for system in (_gradescope, _moodle, _blackboard, _canvas):
        found = dict(system(paths))
        if found and 2 * len(found) >= len(paths):
            uploads = [upload for own in found.values() for upload in own]
            return _told_apart(uploads), [path for path in paths if path not in found]
    return [], paths


_Found = Iterator[tuple[Path, list[Upload]]]


def _canvas(paths: list[Path]) -> _Found:
    """Canvas renames a file that is handed in again: `utils.py` becomes `utils-1.py`."""
    for path in paths:
        if (found := _CANVAS.fullmatch(path.name)) and path.is_file():
            file = found["file"] or "text.html"
            first = _RESUBMITTED.sub("", file)
            if path.suffix.lower() in (".py", ".zip"):
                files = [first]
            else:  # The bot may open it by either name.
                files = list(dict.fromkeys([first, file]))
            yield (
                path,
                [Upload(found["id"], found["name"] or found["id"], path, it) for it in files],
            )


def _moodle(paths: list[Path]) -> _Found:
    for path in paths:
        if found := _MOODLE.fullmatch(path.name):
            file = found["file"] or ("" if path.is_dir() else path.name)
            yield path, [Upload(found["id"], found["name"], path, file)]


def _blackboard(paths: list[Path]) -> _Found:
    """Only the last attempt counts. Its receipt has the student's name."""
    matches = {path: it for path in paths if (it := _BLACKBOARD.fullmatch(path.name))}
    words = zip(*(it["id"].split("_")[:-1] for it in matches.values()), strict=False)
    assignment = "".join(f"{it[0]}_" for it in takewhile(lambda it: len(set(it)) == 1, words))
    last, names = dict[str, str](), dict[str, str]()
    for path, found in matches.items():
        last[found["id"]] = max(found["time"], last.get(found["id"], ""))
        heading = read_at_most(path, 1000).decode(errors="replace") if found["receipt"] else ""
        if named := _RECEIPT.match(heading):
            names[found["id"]] = named[1]
    for path, found in matches.items():
        user = found["id"].removeprefix(assignment)
        upload = Upload(user, names.get(found["id"], user), path, found["file"] or "receipt.txt")
        yield path, [upload] * (found["time"] == last[found["id"]])


def _gradescope(paths: list[Path]) -> _Found:
    for index in (path for path in paths if path.name == _GRADESCOPE_INDEX):
        names = _submitters(index)
        yield index, []
        for path in paths:
            if path.name in names:
                id, file = path.stem.removeprefix("submission_"), "" if path.is_dir() else path.name
                yield path, [Upload(id, names[path.name] or id, path, file)]


def _submitters(index: Path) -> dict[str, str]:
    import yaml

    # A base loader builds nothing but text, lists and dicts, whatever Ruby tags there are.
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    try:
        entries = yaml.load(read_at_most(index, _LARGEST_INDEX), loader)
        return {
            folder: " & ".join(person[":name"] for person in entry[":submitters"])
            for folder, entry in entries.items()
        }
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, RecursionError):
        raise Mistake(
            f"{index.name} is not as Gradescope writes it; delete it to go by the folders' names."
        ) from None


def _told_apart(uploads: list[Upload]) -> list[Upload]:
    bearers = Counter(name for _, name in {(it.student, it.name.casefold()) for it in uploads})
    return [
        it._replace(name=f"{it.name} ({it.student})") if bearers[it.name.casefold()] > 1 else it
        for it in uploads
    ]
