"""What a user means by BOT: a level, a Python file, `exec:COMMAND`, or a student's folder."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from president.bots import LEVELS
from president.engine.errors import Mistake, quoted, suggest
from president.folders import completions, names_a_file, read_at_most

EXEC = "exec:"
MAX_SOURCE_BYTES = 16 * 1024 * 1024
ENTRY_NAMES = ("command.txt", "bot.py")  # The first wins.

_DEEPEST_ENTRY = 4
_LONGEST_COMMAND = 4096
_NOT_A_STUDENTS = ("node_modules", "venv")
_DEFINES_PLAY = re.compile(rb"^(?:\xef\xbb\xbf)?(?:def\s+play\b|play\s*=)", re.MULTILINE)
_UNPACK = "is an archive; unpack it into the student's folder."
_HOW_TO_ENTER = {
    **dict.fromkeys([".zip", ".7z", ".rar", ".tar", ".gz", ".tgz"], _UNPACK),
    ".ipynb": "is a notebook; export it as bot.py.",
    ".py.txt": "is named as text; rename it to bot.py.",
    ".txt.txt": "ends in .txt twice; rename it to command.txt.",
    **{
        suffix: f"is not Python; give the student's folder a command.txt that says: {command}"
        for suffixes, command in {
            ".js .mjs .cjs .ts": "node {}",
            ".java": "java {}",
            ".jar": "java -jar {}",
            ".rb": "ruby {}",
            ".sh": "sh {}",
            ".c .cc .cpp .cs .go .hs .kt .rs .swift": "./bot (once it is compiled to that)",
        }.items()
        for suffix in suffixes.split()
    },
}


class Source(NamedTuple):
    name: str
    given: str  # As it can be typed again.
    file: Path | None = None
    command: str = ""
    folder: Path | None = None  # Where it runs.
    startup: float = 0  # Seconds that the command took to start reading, once that is known.

    @property
    def is_level(self) -> bool:
        return self.given in LEVELS

    @property
    def label(self) -> str:
        return self.file.name if self.file and self.file.stem == self.name else self.name


def is_folder(given: str) -> bool:
    is_path = given and given.lower() not in LEVELS and not given.startswith(EXEC)
    return bool(is_path) and Path(given).is_dir()


def source_of(given: str) -> Source:
    if given.lower() in LEVELS:
        return Source(given.lower(), given.lower())
    if given.startswith(EXEC):
        return _from_command(given)
    path = Path(given)
    if is_folder(given):
        return folder_source(path)
    if not names_a_file(path):
        nearest = suggest(given, [*LEVELS, *completions(path, ".py")])
        raise Mistake(f"There is no level or file {quoted(given)}; {nearest}")
    read_at_most(path, 0)
    if advice := how_to_enter(path):
        raise Mistake(advice)
    is_command = path.name.lower() == ENTRY_NAMES[0]
    return _from_file(path, path.absolute().parent.name if is_command else path.stem)


def folder_source(folder: Path) -> Source:
    return _from_file(_entry_of(folder), folder.absolute().name)


def how_to_enter(file: Path) -> str:
    """For what looks like a bot but cannot run as it is. Empty for any other file."""
    for suffix, advice in _HOW_TO_ENTER.items():
        if file.name.lower().endswith(suffix):
            return f"{file.name} {advice.format(file.name)}"
    return ""


def is_python(file: Path) -> bool:
    return file.suffix.lower() == ".py" and file.is_file()


def defines_play(file: Path) -> bool:
    return bool(_DEFINES_PLAY.search(read_at_most(file, MAX_SOURCE_BYTES)))


def contents(folder: Path) -> list[Path]:
    """Without what tools leave behind, such as `.git` and `__MACOSX`."""
    try:
        names = sorted(path.name for path in folder.iterdir())
    except OSError as error:
        raise Mistake(f"Cannot read {folder}: {error.strerror}.") from None
    return [folder / it for it in names if it[0] not in "._" and it not in _NOT_A_STUDENTS]


def _from_command(given: str) -> Source:
    command = given.removeprefix(EXEC).strip()
    words = ["".join(it) for it in re.findall(r"\"([^\"]+)\"|'([^']+)'|(\S+)", command)]
    if not words:
        raise Mistake('Put a command after exec:, as in "exec:node bot.js".')
    scripts = [it for it in map(Path, words) if it.suffix == ".py" or how_to_enter(it)]
    return Source((scripts or [Path(words[0])])[0].stem, given, None, command, Path.cwd())


def _from_file(file: Path, name: str) -> Source:
    whole = file.absolute()
    if file.name.lower() != ENTRY_NAMES[0]:
        return Source(name, str(file), whole, folder=whole.parent)
    data = read_at_most(file, _LONGEST_COMMAND)
    encoding = "utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"
    lines = map(str.strip, data.decode(encoding, "replace").splitlines())
    commands = [line for line in lines if line and not line.startswith("#")]
    if len(commands) != 1 or len(data) > _LONGEST_COMMAND or "\0" in commands[0]:
        raise Mistake(f"{file.name} must hold one line, the command, such as: node bot.js")
    return Source(name, str(file), None, commands[0].removeprefix(EXEC), whole.parent)


def _entry_of(folder: Path) -> Path:
    """The file that starts a student's bot, however deep their archive put it."""
    files: list[Path] = []
    for layer in _layers(folder):
        for name in ENTRY_NAMES:
            if found := [file for file in layer if file.name.lower() == name]:
                return _only(found, folder)
        files += layer
    python = list(filter(is_python, files))
    if python:
        return _only(list(filter(defines_play, python)) or python, folder)
    advice = next(filter(None, map(how_to_enter, files)), "")
    raise Mistake(advice or f"There is no bot in {folder}; put a bot.py or a command.txt in it.")


def _layers(folder: Path) -> Iterator[list[Path]]:
    folders = [folder]
    for _ in range(_DEEPEST_ENTRY):
        paths = [path for it in folders for path in contents(it)]
        yield [path for path in paths if path.is_file()]
        folders = [path for path in paths if path.is_dir()]


def _only(files: list[Path], folder: Path) -> Path:
    if len(files) > 1:
        one, other = (file.relative_to(folder) for file in files[:2])
        raise Mistake(
            f"The bot could be {one} or {other}; put the right one in {folder} as bot.py."
        )
    return files[0]
