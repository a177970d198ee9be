"""What can be looked up at any table, live or replayed."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from president.client.terminal.kit.dialogs import read
from president.client.terminal.kit.screen import Command
from president.client.terminal.kit.text import Line
from president.client.terminal.kit.ui import Ui
from president.client.terminal.pages.reference import show_rules
from president.client.terminal.table.scores import all_scores
from president.client.terminal.table.seat_list import unseen_counts, unseen_rows
from president.engine.view import View
from president.words import _


def scores_command(ui: Ui, view: View) -> Command:
    def show() -> object:
        return read(ui, _("Scores"), cache(partial(all_scores, view)), at_end=True)

    return Command("s", show, _("Scores"), _("Every round's scores"), "scores")


def look_ups(ui: Ui, view: View, log: Callable[[], Sequence[Line]]) -> list[Command]:
    def unseen() -> object:
        said = ", ".join(f"{sign}: {count}" for sign, count in unseen_counts(view).items())
        return read(ui, _("The cards not yet seen"), [said] if ui.plain else unseen_rows(view))

    rules = partial(show_rules, ui, view.rules)
    return [
        Command("r", rules, _("Rules"), _("This table's rules"), "rules"),
        scores_command(ui, view),
        Command(
            "l", lambda: read(ui, _("Log"), log(), True), _("Log"), _("What has happened"), "log"
        ),
        Command("u", unseen, "", _("The cards not yet seen"), "unseen"),
    ]
