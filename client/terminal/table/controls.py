"""The line that is typed on, and the buttons beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from president.client.terminal.kit.canvas import Area, Handler
from president.client.terminal.kit.text import Line, joined, width, wrap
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


def _room_for(buttons: Sequence[Button]) -> int:
    return sum(width(it.text) + 1 for it in buttons)


def draw_prompt(area: Area, chooser: Chooser, buttons: list[Button]) -> None:
    """In the last row. What is said of a choice displaces the buttons, and then the rows above."""
    line: Line = []
    said = chooser.preview()
    if chooser.takes_input:
        line = joined([[("accent", "› "), ("strong", chooser.typed), ("cursor", " ")], said])
    while buttons and width(line) + _room_for(buttons) > area.width - 2:
        buttons = buttons[1:]
    lines = wrap(line, area.width - 2, indent=2)[: area.height]
    area = area.split_y(-len(lines))[1].filled("page").inset(1)
    words, bar = area.split_x(area.width - _room_for(buttons))
    words.write(lines)
    if line and not (said or chooser.typed):
        words.put(width(line) + 1, 0, example_for(chooser), "dim")
    x = 1
    for button in buttons:
        x = bar.button(x, 0, button.text, button.run) + 1
