"""The rulebook, wherever it is looked up."""

from president.client.terminal.kit.dialogs import read
from president.client.terminal.kit.text import Text
from president.client.terminal.kit.ui import Ui
from president.engine.options import Rules
from president.engine.rules import rules_name
from president.presentation.rulebook import rule_card, rulebook
from president.words import _


async def show_rules(ui: Ui, rules: Rules, title: str = "") -> None:
    """The rule card, for someone who knows the game, and under it the whole rulebook."""
    card = rule_card(rules)
    chapters = [(_("At this table"), card)] * bool(card) + rulebook(rules)
    lines: list[Text] = []
    for heading, sentences in chapters:
        lines += [[("accent", heading)], *(f"· {sentence}" for sentence in sentences), ""]
    await read(ui, _("Rules: {name}", name=title or rules_name(rules)), lines[:-1])
