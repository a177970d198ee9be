"""The player's own cards, and in a replay everyone's."""

from functools import partial
from itertools import pairwise

from president.client.terminal.faces import SLIVER, Mark, Size, chip, chips, draw_face
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.text import Line, joined, pad, shortened, width
from president.client.terminal.table.chooser import Chooser, Slot, option_name, received
from president.client.terminal.table.scene import Scene
from president.words import _
from president.words.names import ordinal

_NAME_WIDTH = 12


def draw_hand(area: Area, scene: Scene, size: Size) -> None:
    """A picked card rises into the top row, and the cursor runs along the bottom one."""
    chooser = scene.chooser or Chooser(scene.view)
    slots = chooser.slots
    view = scene.view
    if view.me in view.places and view.me is not None:
        area.centre(
            area.height // 2,
            _("You are out, in {place} place.", place=ordinal(view.places[view.me])),
            "faint",
        )
    marks: dict[Slot, Mark] = dict.fromkeys(received(scene.view), "received")
    marks |= dict.fromkeys(chooser.raised, "picked")
    widths = _widths(slots, area.width, size) if area.height >= size.height + 2 else None
    if widths is None:
        _draw_as_chips(area, chooser, marks)
        return
    x = (area.width - sum(widths)) // 2
    for at, (slot, shown) in enumerate(zip(slots, widths, strict=True)):
        column, mark = area.part(x, 0, shown), marks.get(slot, "")
        face = column.part(0, 0 if mark == "picked" else 1)
        draw_face(face, slot[0], size, chooser.is_playable(slot[0]), mark)
        column.on_click(partial(chooser.toggle, slot))
        if at == chooser.cursor and not chooser.options:
            column.centre(size.height + 1, "▲", "gold")
        x += shown


def _widths(slots: list[Slot], room: int, size: Size) -> list[int] | None:
    """Cards of one rank overlap most, so that sets stand out. None if the faces do not fit."""
    ranks = [card.rank for card, copy in slots]
    tucked = [rank is following for rank, following in pairwise(ranks)]
    for inner in (size.width - 1, *range(size.width // 2 + 1, SLIVER - 1, -1)):
        spare = room - size.width - inner * sum(tucked)
        outer = min(size.width, spare // max(1, tucked.count(False)))
        if outer > inner or outer == SLIVER == inner:
            return [*(inner if it else outer for it in tucked), size.width][: len(slots)]
    return None


def _draw_as_chips(area: Area, chooser: Chooser, marks: dict[Slot, Mark]) -> None:
    """The sign before a card says what its colour does, for a terminal that has none."""
    spacing = 2 if area.height > 6 and area.width > 60 else 1
    x, y = 0, spacing - 1
    for at, slot in enumerate(chooser.slots):
        mark = marks.get(slot, "")
        sign = "▸" if at == chooser.cursor else "+" if mark == "received" else " "
        text = [("gold", sign), *chip(slot[0], chooser.is_playable(slot[0]), mark)]
        if x + width(text) > area.width:
            x, y = 0, y + spacing
        x = area.button(x, y, text, partial(chooser.toggle, slot))


def draw_options(area: Area, chooser: Chooser) -> None:
    """The ranks to ask for, or the seats to take, scrolled to keep the chosen one in sight."""
    view, decision = chooser.view, chooser.view.decision
    assert decision
    actions = [decision.with_option(option) for option in decision.options]
    labels = [f" {option_name(view, decision, option)} " for option in decision.options]
    chosen = next((at for at, it in enumerate(actions) if it in chooser.intent().actions), None)
    first = 0
    while chosen and first < chosen and width(joined(labels[first : chosen + 1])) > area.width:
        first += 1
    x = max(0, (area.width - width(joined(labels[first:]))) // 2)
    for at in range(first, len(labels)):
        ink = "button" if at == chosen else "panel"
        x = area.button(x, 0, labels[at], partial(chooser.adopt, actions[at]), ink) + 1


def draw_open_hands(area: Area, scene: Scene) -> None:
    view = scene.view

    def row(player: int) -> Line:
        sign = "▸" if scene.is_acting(player) else " "
        name = pad(shortened(view.players[player], _NAME_WIDTH), _NAME_WIDTH, "strong")
        return [("gold", sign), *name, ("", " "), *chips(scene.open_hands[player])]

    spacing = area.height // len(view.seating) or 1
    # Placed by the size of a whole hand, so that the rows do not move as cards go.
    area = area.middle(2 * _NAME_WIDTH + 4 * len(view.deck) // len(view.seating), area.height)
    for at, player in enumerate(view.seating):
        area.put(0, at * spacing, row(player))
