"""The line that is typed on, and the buttons beside it."""

from typing import NamedTuple

from president.client.terminal.kit.canvas import Area, Handler
from president.client.terminal.kit.text import Line, joined, width
from president.client.terminal.table.chooser import Chooser
from president.client.terminal.table.prompts import example_for


class Button(NamedTuple):
    label: str
    run: Handler
    is_live: bool
    is_main: bool = False

    @property
    def text(self) -> Line:
        """Brackets as well as colour say that it can be pressed."""
        if not self.is_live:
            return [("button-off", f" {self.label} ")]
        return [("button" if self.is_main else "button-quiet", f"[{self.label}]")]


def draw_prompt(area: Area, chooser: Chooser, buttons: list[Button]) -> None:
    """Buttons give way, the first one first, to what is said of the player's choice."""
    line: Line = []
    said = chooser.preview()
    if chooser.takes_input:
        line = joined([[("accent", "› "), ("strong", chooser.typed), ("cursor", " ")], said])
    while buttons and width(line) + sum(width(it.text) + 1 for it in buttons) > area.width:
        buttons = buttons[1:]
    words, bar = area.split_x(area.width - sum(width(it.text) + 1 for it in buttons))
    end = words.put(0, 0, line)
    if line and not (said or chooser.typed):
        words.put(end + 1, 0, example_for(chooser), "dim")
    x = 1
    for button in buttons:
        x = bar.button(x, 0, button.text, button.run) + 1
