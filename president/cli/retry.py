"""`president retry`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import click

from president.engine.actions import Action
from president.engine.cards import spell
from president.engine.errors import Mistake, quoted, suggest
from president.engine.record import MAX_RECORD_BYTES, read_record, write_action
from president.engine.view import View
from president.protocol.text import harmless
from president.words import english

if TYPE_CHECKING:
    from president.arena.decisions import Moment
    from president.runners.source import Source


@click.command()
@click.argument("bot")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--player", metavar="NAME", help="Whose seat; by default, the one named as BOT.")
@click.option(
    "--decision", type=click.IntRange(1), metavar="N", help="Which; without it, they are listed."
)
@click.option("--fresh", is_flag=True, help="Do not show the bot the earlier decisions first.")
def retry(bot: str, file: Path, player: str | None, decision: int | None, fresh: bool) -> None:
    """Put one decision to a bot again, beside what expert would do.

    FILE is a match record, or a decision that a fault's report names. There is no time limit, and
    a Python file runs in this process, so breakpoint() works.
    """
    from president.arena.decisions import Moment, decisions_of
    from president.folders import read_at_most
    from president.runners.faults import saved_view
    from president.runners.source import source_of

    source, data = source_of(bot), read_at_most(file, MAX_RECORD_BYTES)
    if view := saved_view(data):
        # Standard output has the answer alone, for scripts.
        click.echo(_briefing(Moment(view, None)), err=True)
        click.echo(_answer(source, [], view))
        return
    record = read_record(data)
    moments = list(decisions_of(record, _seat(record.players, player, source)))
    if decision is None:
        for number, moment in enumerate(moments, 1):
            click.echo(f"{number:4}  {_summary(moment)}")
        click.echo("Choose one with --decision N.", err=True)
    elif decision > len(moments):
        raise Mistake(f"That player has {len(moments)} decisions; omit --decision to list them.")
    else:
        *earlier, moment = moments[:decision]
        click.echo(_briefing(moment))
        answer = _answer(source, [] if fresh else [it.view for it in earlier], moment.view)
        click.echo(f"{harmless(source.label)}: {answer}")


def _seat(players: list[str], named: str | None, source: "Source") -> int:
    names = [harmless(name) for name in players]
    guesses = [source.name, source.folder.name if source.folder else ""]
    for name in guesses if named is None else [named]:
        if name in names:
            return names.index(name)
    if named is None:
        raise Mistake(f"Say whose decisions with --player: {', '.join(names)}.")
    raise Mistake(f"Nobody in the record is called {quoted(named)}; {suggest(named, names)}")


def _summary(moment: "Moment") -> str:
    view = moment.view
    assert view.decision
    asked = f"on {view.pile}" if view.pile else "to lead"
    asked = asked if view.decision.kind == "play" else f"to {view.decision.kind}"
    done = "open" if moment.done is None else _written(moment.done)
    return f"round {view.round}  {asked:<10}  {done:<16}  holding {spell(view.hand)}"


def _briefing(moment: "Moment") -> str:
    from president.bots.coach import advise
    from president.runners.faults import situation

    advice = advise(moment.view)
    done = [] if moment.done is None else [f"in the record: {_written(moment.done)}"]
    reasons = map(english, filter(None, (advice.reason, *advice.remarks)))
    expert = " ".join([f"expert: {_written(advice.action)}.", *reasons])
    return "\n".join(map(harmless, [*situation(moment.view), *done, expert]))


def _written(action: Action) -> str:
    return " ".join(map(str, write_action(0, action)[1:]))


def _answer(source: "Source", earlier: list[View], view: View) -> str:
    with _opened(source) as decide:
        # So that it remembers what it did in the match, quietly and without stopping.
        stop, sys.breakpointhook = sys.breakpointhook, lambda *_, **__: None
        for before in earlier:
            with suppress(Mistake), redirect_stdout(StringIO()), redirect_stderr(StringIO()):
                decide(before)
        sys.breakpointhook = stop
        return _written(decide(view))


def _show(output: bytes) -> None:
    click.echo(output.decode(errors="replace"), sys.stderr, nl=False)


@contextmanager
def _opened(source: "Source") -> Iterator[Callable[[View], Action]]:
    """Gives a way to ask it, which raises any fault as a `Mistake`."""
    from bdb import BdbQuit

    from msgspec.structs import replace

    from president.bots.base import MOVE_TIME
    from president.runners.faults import describe_fault
    from president.runners.file import BotFile, fault_from
    from president.runners.loader import Unloadable, open_bot
    from president.runners.runner import Terms

    if not source.file:
        terms = Terms(strict=True, reproduce=lambda *_: "", output=_show, patient=True)
        with open_bot(source, terms) as make:
            yield make(Random(0)).decide
        return

    def decide(view: View) -> Action:
        try:
            return file.answer(replace(view, time_left=view.time_left or MOVE_TIME))
        except BdbQuit:
            raise click.Abort from None
        except (Exception, SystemExit) as error:
            raise Mistake(describe_fault(source, view, fault_from(error))) from None

    try:
        file = BotFile(source.file)
        file.start(seed=0)
    except (Exception, SystemExit) as error:
        raise Unloadable(source.given, fault_from(error).cause) from None
    for warning in file.misnamed():
        click.echo(f"{source.label}: {warning}", err=True)
    yield decide
