"""A user's Python file as a bot."""

import os
import random
import re
import sys
import traceback
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path
from types import FunctionType, ModuleType
from typing import get_args

from president.engine.actions import Action, Kind
from president.engine.errors import Mistake, quoted
from president.engine.view import View
from president.folders import read_at_most
from president.runners.answers import legal_action
from president.runners.faults import ILLEGAL, Fault
from president.runners.source import MAX_SOURCE_BYTES

_MODULE = "president_bot"
_FUNCTIONS: dict[str, str] = {kind: kind.replace("-", "_") for kind in get_args(Kind)}
_OTHER_WORDS = {"exchange": "give", "swap": "give", "trade": "give"}
_ALIKE = 0.8
_DEEPEST_TRACE = 8
_LONGEST_CAUSE = 300


class BotFile:
    """Runs the file in this process, which should have no other work, and in the file's folder."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._source = source = read_at_most(path, MAX_SOURCE_BYTES)
        if len(source) > MAX_SOURCE_BYTES:
            raise Mistake("it is too large to be Python; is it the right file?")
        if source.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            raise Mistake("it is UTF-16 text; save it with the encoding UTF-8.")
        self._code = compile(source, self._path, "exec", dont_inherit=True)
        self._not_the_bots = set(sys.modules)
        # Last, so that a classmate's `queue.py` hides no library.
        sys.path.append(str(self._path.parent))
        sys.argv = [str(self._path)]
        os.chdir(self._path.parent)

    def start(self, seed: int) -> None:
        """Runs the file from the top, and any file beside it that it imports."""
        for name in sys.modules.keys() - self._not_the_bots:
            if self._is_beside(name):
                del sys.modules[name]
            else:
                self._not_the_bots.add(name)
        random.seed(seed)
        self._module = sys.modules[_MODULE] = ModuleType(_MODULE)
        self._module.__file__ = str(self._path)
        exec(self._code, vars(self._module))
        if not callable(getattr(self._module, "play", None)):
            raise Mistake("it has no function play; add one that starts def play(view):")

    def answer(self, view: View) -> Action:
        """A legal answer to the view's decision. Raises `Mistake` if the file gives none."""
        decision = view.decision
        assert decision
        name = _FUNCTIONS[decision.kind]
        function = getattr(self._module, name, None)
        if not callable(function):
            return view.timeout_action()
        returned = (
            function(view) if decision.legal else function(view, decision.options or decision.count)
        )
        try:
            return legal_action(returned, view)
        except Mistake as mistake:
            raise Mistake(f"{name} returned {quoted(returned)}. {mistake}") from None

    def misnamed(self) -> Iterator[str]:
        """A warning for each function that nothing calls, and that looks meant for a decision."""
        names = vars(self._module)
        for name, value in names.items():
            if not isinstance(value, FunctionType) or value.__module__ != _MODULE:
                continue
            meant = _function_meant(name)
            uses = re.findall(rb"\b%b\b" % re.escape(name.encode()), self._source)
            if meant and meant not in names and len(uses) == 1:
                yield f"{name} is never called; if it is meant for a decision, name it {meant}."

    def _is_beside(self, module: str) -> bool:
        file = getattr(sys.modules[module], "__file__", None)
        home = self._path.parent / module.partition(".")[0]
        return bool(file and (Path(file).with_suffix("") == home or home in Path(file).parents))


def _function_meant(name: str) -> str | None:
    letters = name.lower().replace("_", "")
    for word, function in ({it.replace("_", ""): it for it in _FUNCTIONS.values()}).items():
        if letters.startswith(word) or SequenceMatcher(None, letters, word).ratio() >= _ALIKE:
            return function
    return next((it for word, it in _OTHER_WORDS.items() if letters.startswith(word)), None)


def fault_from(error: BaseException) -> Fault:
    """Leaves out the frames that are not the bot's: those from the one that caught it to here."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    ours = [at for at, frame in enumerate(frames) if frame.filename == __file__]
    del frames[: max(ours, default=-1) + 1]
    if isinstance(error, Mistake) and not frames:
        return Fault(ILLEGAL, _sendable(str(error)))
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    name = type(error).__name__
    cause = f"{name}: {error}".removesuffix(": ")[:_LONGEST_CAUSE] + where
    trace = "\n".join(
        f'File "{it.filename}", line {it.lineno}, in {it.name}: {it.line}'
        for it, _ in groupby(frames[-_DEEPEST_TRACE:])
    )
    return Fault(*map(_sendable, [name + where, " ".join(cause.split()) + ".", trace]))


def _sendable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
