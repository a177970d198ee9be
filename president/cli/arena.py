"""`president arena` and `president retry`."""

import json
import sys
from contextlib import ExitStack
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
        help="How long a bot's file may think.",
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
    help="About 400 by default. A multiple of the number of bots is fairest.",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Chooses the deals; 0 by default.")
@click.option(
    "--jobs", type=click.IntRange(1, _MOST_JOBS), default=1, metavar="N", help="Processes to use."
)
@click.option(
    "--save", type=click.Path(path_type=Path), metavar="DIR", help="Write each match's record here."
)
@click.option("--only", type=click.IntRange(1), metavar="N", help="Play just the Nth match.")
@bot_options
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the results as CSV.")
def arena(
    bots: tuple[str, ...],
    rules: str | None,
    rounds: int | None,
    jobs: int,
    as_json: bool,
    as_csv: bool,
    **options: Any,
) -> None:
    """Play bots against each other, with no network.

    A BOT is random, casual, sharp, expert, a Python file, or a folder of them. Each gets a seat;
    with a folder, or more bots than --players, they play a balanced tournament.
    """
    from president.arena import run_arena
    from president.arena.workers import worker_pool

    if as_json and as_csv:
        raise Mistake("Choose one of --json and --csv.")
    chosen = chosen_rules(rules, rounds, options["players"])
    with ExitStack() as stack:
        stack.callback(_say, "", nl=False)
        executor = stack.enter_context(worker_pool(jobs)) if jobs > 1 else None
        report = run_arena(
            bots, chosen, executor=executor, on_fault=_say, on_progress=_show_progress, **options
        )
    if as_json:
        click.echo(json.dumps(report.as_dict()))
    else:
        click.echo(report.as_csv().rstrip() if as_csv else report.as_text())


def _say(text: str, nl: bool = True) -> None:
    click.echo(_ERASE_LINE * sys.stderr.isatty() + text, err=True, nl=nl)


def _show_progress(played: int, planned: int) -> None:
    if sys.stderr.isatty():
        _say(f"Played {played:,} of {planned:,} matches ({played / planned:.0%})", nl=False)


@click.command()
@click.argument("bot", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("decision", type=click.Path(path_type=Path))
def retry(bot: Path, decision: Path) -> None:
    """Put a saved decision to a bot's file again.

    The file runs in this process with no time limit, so breakpoint() works.
    """
    from president.client.bots.faults import describe_fault, saved_view
    from president.client.bots.file import BotFile
    from president.client.bots.process import fault_from
    from president.engine.record import write_action

    view = saved_view(decision)
    try:
        file = BotFile(bot)
        file.start(seed=0)
        _, *answer = write_action(0, file.answer(view))
    except Exception as error:
        fault = fault_from(error)
        raise Mistake(describe_fault(bot, view, fault.cause, fault.trace)) from None
    click.echo(" ".join(map(str, answer)))
