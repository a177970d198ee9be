"""A bot for one seat, from whatever the user named."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from random import Random

from president.bots import LEVELS
from president.bots.base import Bot
from president.engine.errors import Mistake
from president.protocol.text import harmless
from president.runners.child import Output, to_standard_error
from president.runners.faults import TOO_SLOW, Faulted
from president.runners.file_runner import FileRunner
from president.runners.program_runner import ProgramRunner
from president.runners.runner import Runner, Terms
from president.runners.source import Source

_LONGEST_MOVE_TIME = 86400


class Unloadable(Mistake):
    def __init__(self, given: str, cause: str) -> None:
        super().__init__(harmless(f"Cannot load {given}: {cause}"))
        self.args = given, cause
        self.cause = harmless(cause)


def check_move_time(seconds: float) -> None:
    if not 0 < seconds <= _LONGEST_MOVE_TIME:
        raise Mistake(f"--move-time must be above 0 seconds and at most {_LONGEST_MOVE_TIME}.")


def checked(source: Source, output: Output = to_standard_error) -> tuple[Source, list[str]]:
    """Loads it once, and gives the source to play with and any warnings. Raises `Unloadable`."""
    if source.is_level:
        return source, []
    with closing(runner_for(source, Terms(output=output))) as runner:
        try:
            source, warnings = runner.check()
        except Mistake as mistake:
            raise Unloadable(source.given, str(mistake)) from None
        except Faulted as faulted:
            kind, cause, _ = faulted.fault
            advice = "; look for an endless loop as it starts." if kind == TOO_SLOW else ""
            raise Unloadable(source.given, cause + advice) from None
    return source, list(map(harmless, warnings))


def runner_for(source: Source, terms: Terms) -> Runner:
    return (FileRunner if source.file else ProgramRunner)(source, terms)


@contextmanager
def open_bot(source: Source, terms: Terms) -> Iterator[Callable[[Random], Bot]]:
    """Gives a maker of bots, to be called once for each match."""
    if source.is_level:
        yield LEVELS[source.given]
    else:
        with closing(runner_for(source, terms)) as runner:
            yield runner
