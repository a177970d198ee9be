"""What can be looked up at any table, live or replayed."""

from collections.abc import Callable, Sequence

from president.client.rule_files import rules_title
from president.client.terminal.kit.dialogs import read
from president.client.terminal.kit.screen import Command
from president.client.terminal.kit.text import Line, Text
from president.client.terminal.kit.ui import Ui
from president.client.terminal.table.scores import all_scores
from president.client.terminal.table.seat_list import unseen_counts, unseen_rows
from president.engine.options import Rules
from president.engine.rulebook import rule_card, rulebook
from president.engine.view import View
from president.words import _


async def show_rules(ui: Ui, rules: Rules, title: str = "") -> None:
    """The rule card, for someone who knows the game, and under it the whole rulebook."""
    card = rule_card(rules)
    chapters = [(_("At this table"), card)] * bool(card) + rulebook(rules)
    lines: list[Text] = []
    for heading, sentences in chapters:
        lines += [[("accent", heading)], *(f"· {sentence}" for sentence in sentences), ""]
    await read(ui, _("Rules: {name}", name=title or rules_title(rules)), lines[:-1])


def look_ups(ui: Ui, view: View, log: Callable[[], Sequence[Line]]) -> list[Command]:
    def scores() -> object:
        return read(ui, "Scores", lambda room: all_scores(view, room), at_end=True)

    def unseen() -> object:
        said = ", ".join(f"{sign}: {count}" for sign, count in unseen_counts(view).items())
        return read(ui, "Cards not yet seen", [said] if ui.plain else unseen_rows(view))

    return [
        Command("r", lambda: show_rules(ui, view.rules), "Rules", "The rule card", "rules"),
        Command("s", scores, "Scores", "Every round's scores", "scores"),
        Command("l", lambda: read(ui, "Log", log(), True), "Log", "This round's log", "log"),
        Command("u", unseen, "", "The cards not yet seen", "unseen"),
    ]
