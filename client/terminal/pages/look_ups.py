"""What can be looked up at any table, live or replayed."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from president.client.terminal.kit.dialogs import read
from president.client.terminal.kit.screen import Command
from president.client.terminal.kit.text import Line, Text
from president.client.terminal.kit.ui import Ui
from president.client.terminal.pages.reference import show_rules
from president.client.terminal.table.scores import all_scores
from president.client.terminal.table.seat_list import set_aside, unseen_counts, unseen_rows
from president.engine.view import View
from president.words import _


def scores_command(ui: Ui, view: Callable[[], View]) -> Command:
    def show() -> object:
        sheets = cache(lambda room, rounds: all_scores(view(), room))
        return read(ui, _("Scores"), lambda room: sheets(room, len(view().results)), at_end=True)

    return Command("s", show, _("Scores"), _("Every round's scores"), "scores")


def look_ups(
    ui: Ui,
    view: Callable[[], View],
    log: Callable[[], Sequence[Line]],
    rules_title: str = "",
    scored: Callable[[View], View] = lambda view: view,
) -> list[Command]:
    """Each follows the table for as long as it is open."""

    def unseen(room: int) -> Sequence[Text]:
        said = ", ".join(f"{sign}: {count}" for sign, count in unseen_counts(view()).items())
        rows = [said] if ui.plain else unseen_rows(view())
        return [*rows, *filter(None, [set_aside(view())])]

    story = partial(read, ui, _("Log"), lambda room: log(), at_end=True)
    counter = _("The cards not yet seen")
    rules = partial(show_rules, ui, view().rules, rules_title)
    return [
        Command("r", rules, _("Rules"), _("This table's rules"), "rules"),
        scores_command(ui, lambda: scored(view())),
        Command("l", story, _("Log"), _("What has happened"), "log"),
        Command("u", partial(read, ui, counter, unseen), "", counter, "unseen"),
    ]
