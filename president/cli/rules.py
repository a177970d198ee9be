"""`president rules`."""

import shutil
import textwrap
from itertools import chain

import click

from president.engine.errors import Mistake
from president.engine.rules import PRESET_BLURBS, rules_name
from president.presentation.rule_names import presets_in_order
from president.presentation.rulebook import rulebook
from president.words import _, preferred_language, speak

_WIDEST = 88


@click.command()
@click.argument("source", metavar="[RULES]", default="standard")
@click.option("--list", "listing", is_flag=True, help="List the presets and your saved rule sets.")
@click.option("--save", metavar="NAME", help="Save RULES under this name.")
@click.option("--replace", is_flag=True, help="Let --save replace a rule set of that name.")
@click.option("--toml", is_flag=True, help="Print RULES as a file to edit or share.")
def rules(source: str, listing: bool, save: str | None, replace: bool, toml: bool) -> None:
    """Explain a preset, a saved rule set or a TOML file in plain words."""
    from president.client import rule_files
    from president.client.preferences import Preferences

    speak(preferred_language(Preferences.load().language))
    if listing:
        presets = [(name, _(PRESET_BLURBS[name])) for name in chain(*presets_in_order())]
        for name, about in (*presets, *rule_files.saved_rule_sets().items()):
            click.echo(f"{name:<10} {about}")
        return
    chosen = rule_files.load_rules(source)
    if save is not None:
        if rule_files.saved_path(save) and not replace:
            raise Mistake(_("You have a rule set of that name; choose another, or add --replace."))
        click.echo(_("Saved as {path}", path=str(rule_files.save_rules(save, chosen))))
    elif toml:
        click.echo(rule_files.as_toml(chosen), nl=False)
    else:
        width = min(shutil.get_terminal_size().columns, _WIDEST)
        click.secho(f"President: {rule_files.name_of(source) or rules_name(chosen)}", bold=True)
        for heading, lines in rulebook(chosen):
            click.secho(f"\n{heading}", bold=True)
            for line in lines:
                click.echo(textwrap.fill(line, width, initial_indent="- ", subsequent_indent="  "))
