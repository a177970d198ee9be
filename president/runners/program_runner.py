"""Asking a program in any language: a line of JSON in, and a line as a person would type it out."""

import os
import tempfile
import time
from functools import partial
from random import Random
from subprocess import Popen

from president.bots.base import MOVE_TIME
from president.engine.actions import Action
from president.engine.errors import Illegal, Mistake, quoted
from president.engine.match import Match
from president.engine.rules import STANDARD
from president.engine.view import View
from president.runners.answers import legal_action
from president.runners.child import Process, Streams, spawn
from president.runners.faults import ENDED, ILLEGAL, TOO_SLOW, Fault, Faulted
from president.runners.program_input import choices, question
from president.runners.runner import LOADING_TIME, Runner
from president.runners.source import Source

_POLL = 0.005
_STARTUP_MARGIN = 3  # Times what it took when it was checked, and a second more.


class ProgramRunner(Runner):
    """The program is started afresh for each match."""

    advice_when_slow = "look for an endless loop, and end each answer with a newline and a flush."
    _allowance = 0.0

    def check(self) -> tuple[Source, list[str]]:
        """It has loaded once it reads or writes, which shows in a file as it does not in a pipe."""
        with tempfile.TemporaryFile() as asked, tempfile.TemporaryFile() as said:
            asked.write(_any_question())
            asked.flush()
            files = asked.fileno(), said.fileno()
            os.lseek(files[0], 0, os.SEEK_SET)
            start = time.monotonic()
            child = self.start(lambda streams: self._spawn(0, (*files, streams[2])))
            assert isinstance(child.process, Popen)
            while True:
                ended, seconds = child.process.poll() is not None, time.monotonic() - start
                if any(os.lseek(file, 0, os.SEEK_CUR) for file in files):
                    child.stop()
                    return self.source._replace(startup=seconds), []
                if ended or seconds > LOADING_TIME:
                    break
                time.sleep(_POLL)
        child.stop()
        if not ended:
            raise Faulted(Fault(TOO_SLOW, f"it read none of its input in {LOADING_TIME:g} s"))
        cause = f"{quoted(self.source.command)} ended at once, with status {child.status}"
        raise Faulted(Fault(ENDED, f"{cause}: {_complaint(child.tail)}".removesuffix(": ")))

    def load(self, seed: int) -> None:
        self.start(partial(self._spawn, seed))
        self._allowance = _STARTUP_MARGIN * self.source.startup + 1

    def answer(self, view: View, seconds: float) -> Action:
        assert self.child
        offered = choices(view)
        allowed, self._allowance = seconds + self._allowance, 0
        line = self.child.ask(question(view, list(offered), seconds), allowed)
        text = line.decode("utf-8-sig", "replace").strip()
        try:
            return offered.get(text) or (
                legal_action(text, view) if text else view.timeout_action()
            )
        except Illegal as illegal:
            raise Faulted(Fault(ILLEGAL, f"it answered {quoted(text)}. {illegal}")) from None
        except Mistake:
            self.child.stop()  # Its real answer may follow, and would be taken for the next one.
            cause = (
                f"it wrote {quoted(text)}, which is no answer; print all else to standard error."
            )
            raise Faulted(Fault(ILLEGAL, cause)) from None

    def end_match(self) -> None:
        self.rest()

    def _spawn(self, seed: int, streams: Streams) -> Process:
        environment = os.environ | {"PRESIDENT_SEED": str(seed)}
        return spawn(self.source.command, streams, cwd=self.source.folder, env=environment)


def _any_question() -> bytes:
    match = Match(STANDARD, ["Ann", "Bo", "Cy"])
    match.deal(match.shuffled(Random(0)))
    view = match.view(match.decisions[0].player)
    return question(view, list(choices(view)), MOVE_TIME)


def _complaint(errors: bytes) -> str:
    """The line that a compiler or an interpreter most wants read."""
    lines = [line for line in errors.decode(errors="replace").splitlines() if line.strip()]
    named = [line for line in lines if "error:" in line.lower()]
    return named[0] if named else lines[-1] if lines else ""
