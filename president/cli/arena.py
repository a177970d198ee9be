"""`president arena`."""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click

from president.bots.base import MOVE_TIME
from president.cli.shared import chosen_rules, match_options, together
from president.engine.errors import Mistake

_MOST_JOBS = 61  # All that Windows allows.
_MOST_MATCHES = 10_000_000
_ERASE_LINE = "\r\x1b[K"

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
@click.argument("bots", metavar="BOT...", nargs=-1, required=True)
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
def arena(
    bots: tuple[str, ...],
    rules: str | None,
    rounds: int | None,
    seed: int | None,
    jobs: int,
    logs: Path | None,
    page: Path | None,
    as_json: bool,
    as_csv: bool,
    **options: Any,
) -> None:
    """Play bots against each other, with no network.

    A BOT is random, casual, sharp, expert, a Python file, exec:COMMAND, a student's folder with
    a bot.py or a command.txt, or a class's folder of those. Each gets a seat; with a class, or
    more bots than --players, they play a balanced tournament.
    """
    from president.arena import page_of, run_arena
    from president.arena.run import fresh_seed
    from president.arena.workers import worker_pool

    if as_json and as_csv:
        raise Mistake("Choose one of --json and --csv.")
    chosen = chosen_rules(rules, rounds, options["players"])
    if page and not page.absolute().parent.is_dir():
        raise Mistake(f"There is no folder {page.parent} for the report; make it first.")
    fresh, seed = seed is None, fresh_seed() if seed is None else seed

    def show_progress(played: int, planned: int) -> None:
        if fresh and not played:
            _say(f"To repeat this run, add --seed {seed}")
        if sys.stderr.isatty() and options["only"] is None:
            _say(f"Played {played:,} of {planned:,} matches ({played / planned:.0%})", nl=False)

    with ExitStack() as stack:
        stack.callback(_say, "", nl=False)
        if options["only"] is not None:
            options["debugger"] = _debugger_line
        else:
            logs = logs or stack.enter_context(_temporary_logs())
            options["executor"] = stack.enter_context(worker_pool(jobs)) if jobs > 1 else None
        report = run_arena(
            bots, chosen, seed=seed, logs=logs, on_fault=_say, on_progress=show_progress, **options
        )
    if as_json:
        click.echo(json.dumps(report.as_dict()))
    else:
        click.echo(report.as_csv().rstrip() if as_csv else report.as_text())
    if page:
        page.write_text(page_of(report), encoding="utf-8")


def _say(text: str, nl: bool = True) -> None:
    click.echo(_ERASE_LINE * sys.stderr.isatty() + text, err=True, nl=nl)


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
            _say(f"What each bot printed is in {folder}")
        else:
            rmtree(folder)


def _debugger_line(prompt: str) -> str:
    click.echo(prompt, err=True, nl=False)
    line = sys.stdin.readline() or "continue"
    if line.strip() in ("q", "quit", "exit"):
        raise click.Abort
    return line.rstrip("\r\n")
