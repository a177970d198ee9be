"""`president rules`."""

import shutil
import textwrap

import click

from president.engine.errors import Mistake
from president.engine.rulebook import rulebook, rules_name
from president.engine.rules import PRESET_BLURBS, rule_set_name

_WIDEST = 88


@click.command()
@click.argument("source", metavar="[RULES]", default="standard")
@click.option("--list", "listing", is_flag=True, help="List the presets and your saved rule sets.")
@click.option("--save", metavar="NAME", help="Save RULES under this name.")
@click.option("--replace", is_flag=True, help="Let --save replace a rule set of that name.")
@click.option("--toml", is_flag=True, help="Print RULES as a file to edit or share.")
def rules(source: str, listing: bool, save: str | None, replace: bool, toml: bool) -> None:
    """Explain a preset, a saved rule set or a TOML file in plain words."""
    from president.client.rule_files import as_toml, load_rules, save_rules, saved_rule_sets

    if listing:
        for name, about in (PRESET_BLURBS | saved_rule_sets()).items():
            click.echo(f"{name:<10} {about}")
        return
    chosen = load_rules(source)
    if save is not None:
        if rule_set_name(save) in saved_rule_sets() and not replace:
            raise Mistake("You have a rule set of that name; choose another, or add --replace.")
        click.echo(f"Saved as {save_rules(save, chosen)}")
    elif toml:
        click.echo(as_toml(chosen), nl=False)
    else:
        width = min(shutil.get_terminal_size().columns, _WIDEST)
        click.secho(f"President: {rules_name(chosen)}", bold=True)
        for heading, lines in rulebook(chosen):
            click.secho(f"\n{heading}", bold=True)
            for line in lines:
                click.echo(textwrap.fill(line, width, initial_indent="- ", subsequent_indent="  "))
