"""What a Python file and a program have in common as bots: the clock, and faults."""

from collections import Counter
from collections.abc import Callable
from random import Random
from time import perf_counter
from typing import NamedTuple

from president.bots.base import MOVE_TIME, Bot
from president.engine.actions import Action
from president.engine.view import View
from president.runners.child import Child, Output, Process, Streams, to_standard_error
from president.runners.faults import (
    TOO_SLOW,
    BotFault,
    Fault,
    Faulted,
    describe_fault,
    saved_for_retry,
)
from president.runners.source import Source

LOADING_TIME = 20.0  # Enough to import a large library.
_SHARE_OF_THE_CLOCK = 0.9  # The rest is for the answer to reach the table.
_STOPS_ALLOWED = 3


class Terms(NamedTuple):
    """How a user's bot is run."""

    move_time: float = MOVE_TIME
    strict: bool = False  # Raises a fault as `BotFault`.
    on_fault: Callable[[str], None] | None = None
    reproduce: Callable[[Source, View], str] = saved_for_retry  # Words how to see a fault again.
    output: Output = to_standard_error
    debugger: Callable[[str], str] | None = None  # Shows a prompt, and gives the line typed.
    patient: bool = False  # Waits for as long as it takes, and never gives up on it.


class Runner:
    """One seat's process. Call it for each match's bot."""

    advice_when_slow = "look for an endless loop."

    def __init__(self, source: Source, terms: Terms) -> None:
        self.source, self.terms = source, terms
        self.stops = 0  # Of its process for a fault, since it last played on into a new round.
        self.closed = False
        self.child: Child | None = None

    def __call__(self, random: Random) -> "GuestBot":
        self.end_match()
        return GuestBot(random, self)

    def check(self) -> tuple[Source, list[str]]:
        """What loading it once shows, with any warnings. Raises `Faulted` if it cannot load."""
        raise NotImplementedError

    def load(self, seed: int) -> None:
        """Makes it ready for a match's questions."""
        raise NotImplementedError

    def answer(self, view: View, seconds: float) -> Action:
        """A legal answer. Raises `Faulted` if it gives none."""
        raise NotImplementedError

    def end_match(self) -> None:
        pass

    @property
    def running(self) -> bool:
        return self.child is not None and self.child.status is None

    def start(self, how: Callable[[Streams], Process]) -> Child:
        self.child = Child(how, self.terms.output, timed=not self.terms.patient)
        if self.closed:
            self.child.stop()
        return self.child

    def rest(self) -> None:
        """Frees its process until the next match."""
        if self.child:
            self.child.stop(gently=True)

    def close(self) -> None:
        """May be called while another thread waits for a decision."""
        self.closed = True
        self.rest()


class GuestBot(Bot):
    """A user's bot for one match. `decide` blocks, and returns a legal answer."""

    def __init__(self, random: Random, runner: Runner) -> None:
        super().__init__(random)
        self.faults: Counter[str] = Counter()  # By kind.
        self.reports: dict[str, str] = {}  # The first of each kind.
        self.seconds: list[float] = []  # Taken over each answer.
        self._runner, self._move_time = runner, runner.terms.move_time
        self._seed = random.getrandbits(53)  # All that JavaScript can hold.
        self._loaded = self._sitting_out = False
        self._stopped_in = 0

    def decide(self, view: View) -> Action:
        runner, seconds = self._runner, self._move_time
        if self._sitting_out:
            return view.timeout_action()
        if view.time_left is not None:
            seconds = max(0, min(seconds, view.time_left * _SHARE_OF_THE_CLOCK))
        try:
            if not self._loaded:
                runner.load(self._seed)
                self._loaded = True
            start = perf_counter()
            try:
                action = runner.answer(view, seconds)
            finally:
                self.seconds.append(perf_counter() - start)
        except Faulted as faulted:
            if not runner.closed:
                self._report(view, faulted.fault)
            return view.timeout_action()
        if view.round != self._stopped_in:
            runner.stops = 0
        return action

    def _report(self, view: View, fault: Fault) -> None:
        runner, terms = self._runner, self._runner.terms
        if fault.kind == TOO_SLOW:
            fault = fault._replace(cause=f"{fault.cause}; {runner.advice_when_slow}")
        if not runner.running:
            runner.stops += 1
            self._loaded, self._stopped_in = False, view.round
            self._sitting_out = runner.stops >= _STOPS_ALLOWED and not terms.patient
        if self._sitting_out:
            fault = fault._replace(cause=f"{fault.cause} It is not asked again in this match.")
        self.faults[fault.kind] += 1
        if fault.kind in self.reports and not (terms.on_fault or terms.strict):
            return
        report = describe_fault(runner.source, view, fault, terms.reproduce(runner.source, view))
        self.reports.setdefault(fault.kind, report)
        if terms.strict:
            raise BotFault(report)
        if terms.on_fault:
            terms.on_fault(report)
