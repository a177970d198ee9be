"""Options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from president.engine.options import Rules
from president.engine.rules import changed, check_players

Command = TypeVar("Command", bound=Callable[..., Any])


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


match_options = together(
    click.option("--rules", metavar="RULES", help="A preset, a saved rule set or a TOML file."),
    click.option("--rounds", type=int, metavar="N", help="The number of rounds."),
    click.option("--players", type=int, metavar="N", help="The number of seats."),
)


def chosen_rules(rules: str | None, rounds: int | None, players: int | None) -> Rules:
    """The rule set that `match_options` ask for, checked against the number of players."""
    from president.client.rule_files import load_rules

    chosen = load_rules("standard" if rules is None else rules)
    if rounds is not None:
        chosen = changed(chosen, {"rounds": rounds})
    if players is not None:
        check_players(chosen, players)
    return chosen
