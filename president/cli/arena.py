"""`president arena`."""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from president.bots.base import MOVE_TIME
from president.cli.output import StatusLine, echo_csv
from president.cli.shared import chosen_rules, match_options, together
from president.engine.errors import Mistake
from president.engine.rules import rules_from

if TYPE_CHECKING:
    from president.arena import Report
    from president.arena.journal import Journal

_MOST_JOBS = 61  # All that Windows allows.
_MOST_MATCHES = 10_000_000
_FREE_ON_RESUMING = ("jobs", "logs", "page", "as_json", "as_csv")

bot_options = together(
    click.option(
        "--move-time",
        type=float,
        default=MOVE_TIME,
        show_default=True,
        metavar="SECONDS",
        help="How long a bot may think.",
    ),
    click.option("--strict", is_flag=True, help="Stop at a bot's first fault."),
)


@click.command()
@click.argument("bots", metavar="BOT...", nargs=-1)
@match_options
@click.option(
    "--matches",
    type=click.IntRange(1, _MOST_MATCHES),
    metavar="N",
    help="About 400 by default, or 25 for each bot. A multiple of the number of bots is fairest.",
)
@click.option("--seed", type=int, metavar="N", help="Repeats a run; a fresh one by default.")
@click.option(
    "--jobs", type=click.IntRange(1, _MOST_JOBS), default=1, metavar="N", help="Processes to use."
)
@click.option(
    "--save", type=click.Path(path_type=Path), metavar="DIR", help="Write each match's record here."
)
@click.option(
    "--resume",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Go on with the tournament that --save DIR began.",
)
@click.option(
    "--logs", type=click.Path(path_type=Path), metavar="DIR", help="Write each bot's output here."
)
@click.option(
    "--report",
    "page",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.html",
    help="Write the results as a page.",
)
@click.option(
    "--only",
    type=click.IntRange(1),
    metavar="N",
    help="Play just the Nth match, and stop at any breakpoint().",
)
@bot_options
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the results as CSV.")
def arena(resume: Path | None, **options: Any) -> None:
    """Play bots against each other, with no network.

    A BOT is random, casual, sharp, expert, a Python file, exec:COMMAND, a student's folder with
    a bot.py or a command.txt, or a class: a folder of those, or a course system's export, zipped
    or not. Each gets a seat; with a class, or more bots than --players, they play a balanced
    tournament.
    """
    from president.arena.journal import Journal, Start
    from president.arena.run import fresh_seed

    if options["as_json"] and options["as_csv"]:
        raise Mistake("Choose one of --json and --csv.")
    for key in ("logs", "page"):
        options[key] = options[key] and str(options[key].absolute())
    if resume:
        _resume(resume, options)
        return
    if not options["bots"]:
        raise Mistake("Name the bots, as in: president arena mine.py casual casual casual")
    rules = chosen_rules(options["rules"], options.pop("rounds"), options["players"])
    save, fresh = options.pop("save"), options["seed"] is None
    options |= {"rules": rules.written_out(), "seed": fresh_seed() if fresh else options["seed"]}
    options |= {"here": str(Path.cwd()), "keeps_records": bool(save)}
    with ExitStack() as stack:
        folder = save or stack.enter_context(_temporary_journal())
        journal = Journal(folder, Start(options)) if options["only"] is None else None
        _play(folder, journal, fresh, **options)


def _resume(folder: Path, options: dict[str, Any]) -> None:
    from president.arena.journal import Journal

    context = click.get_current_context()
    given = [it for it in context.command.params if it.name in options and _is_given(context, it)]
    for option in given:
        if option.name not in _FREE_ON_RESUMING:
            what = "the bots" if option.name == "bots" else option.opts[0]
            raise Mistake(f"A tournament goes on as it began; leave out {what}.")
    journal = Journal.found_in(folder)
    command = journal.start.command
    if options["as_json"] or options["as_csv"]:
        command |= {"as_json": False, "as_csv": False}
    command |= {str(it.name): options[str(it.name)] for it in given}
    _play(folder, journal, False, **command)


def _is_given(context: click.Context, option: click.Parameter) -> bool:
    source = context.get_parameter_source(str(option.name))
    return source is click.core.ParameterSource.COMMANDLINE


def _play(
    folder: Path,
    journal: "Journal | None",
    has_fresh_seed: bool,
    /,
    here: str,
    keeps_records: bool,
    rules: dict[str, Any],
    jobs: int,
    logs: str | None,
    page: str | None,
    as_json: bool,
    as_csv: bool,
    **options: Any,
) -> None:
    from president.arena import run_arena
    from president.arena.run import Interrupted
    from president.arena.workers import worker_pool
    from president.runners.faults import argument

    if page and not Path(page).parent.is_dir():
        raise Mistake(f"There is no folder {Path(page).parent} for the report; make it first.")
    if not Path(here).is_dir():
        raise Mistake(f"The tournament began in {here}, which is gone; put it back.")
    if keeps_records:
        options["save"] = folder if Path(here) == Path.cwd() else folder.absolute()
    status = StatusLine()

    def show_progress(played: int, planned: int) -> None:
        if has_fresh_seed and not played:
            status.say(f"To repeat this run, add --seed {options['seed']}")
        if journal:
            status.show(f"Played {played:,} of {planned:,} matches ({played / planned:.0%})")

    options |= {"journal": journal, "on_fault": status.say, "on_progress": show_progress}
    try:
        with chdir(here), ExitStack() as stack:
            if journal:
                options["logs"] = Path(logs) if logs else stack.enter_context(_temporary_logs())
                options["executor"] = stack.enter_context(worker_pool(jobs)) if jobs > 1 else None
            else:
                options |= {"logs": logs and Path(logs), "debugger": _debugger_line}
            stack.callback(status.show, "")
            report = run_arena(rules=rules_from(rules), **options)
    except Interrupted as stop:
        if stop.report.matches:
            _publish(stop.report, page, as_json, as_csv)
        status.say(
            f"Stopped after {stop.report.matches:,} of {stop.planned:,} matches. "
            f"To go on: president arena --resume {argument(str(folder))}"
        )
        raise
    _publish(report, page, as_json, as_csv)


def _publish(report: "Report", page: str | None, as_json: bool, as_csv: bool) -> None:
    from president.arena import page_of

    try:
        if as_csv:
            echo_csv(report.as_csv())
        else:
            click.echo(json.dumps(report.as_dict()) if as_json else report.as_text())
    finally:  # Neither is lost to the other's failure.
        if page:
            Path(page).write_text(page_of(report), encoding="utf-8")


@contextmanager
def _temporary_journal() -> Iterator[Path]:
    """It is kept only if there is a tournament in it to go on with."""
    from shutil import rmtree
    from tempfile import mkdtemp

    from president.arena.journal import Journal

    folder = Path(mkdtemp(prefix="president-arena-"))
    try:
        yield folder
    finally:
        if not Journal.is_in(folder):
            rmtree(folder, ignore_errors=True)


@contextmanager
def _temporary_logs() -> Iterator[Path]:
    from shutil import rmtree
    from tempfile import mkdtemp

    from president.runners.loader import Unloadable

    folder, wanted = Path(mkdtemp(prefix="president-logs-")), True
    try:
        yield folder
    except Unloadable:  # Its one sentence says it all.
        wanted = False
        raise
    finally:
        if wanted and any(folder.iterdir()):
            click.echo(f"What each bot printed is in {folder}", err=True)
        else:
            rmtree(folder)


def _debugger_line(prompt: str) -> str:
    click.echo(prompt, err=True, nl=False)
    line = sys.stdin.readline() or "continue"
    if line.strip() in ("q", "quit", "exit"):
        raise click.Abort
    return line.rstrip("\r\n")
