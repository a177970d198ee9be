"""The middle of the table: the pile, what is in force, and the tax."""

import math
from typing import NamedTuple

from president.client.terminal.faces import SLIVER, Size, chips, draw_back, draw_face
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.text import Line, Text, joined, width
from president.client.terminal.narration import cause_title, in_force, name_of
from president.client.terminal.table.moments import FRAME_SECONDS, draw_banner, draw_confetti
from president.client.terminal.table.scene import Scene
from president.engine import events as ev
from president.engine.cards import Card, counted
from president.engine.exchange import Tax
from president.engine.view import View

_ROOM_FOR_BANNER = 6
_PLAY_SEEN_FIRST = 0.3  # How much of a moment passes before its banner may cover the pile.
_SWEEP_FROM = 0.7  # A cleared pile lies still for this much of its moment.


class Trick(NamedTuple):
    plays: list[ev.Played]
    cause: str


def last_trick(view: View) -> Trick | None:
    """The one that was cleared most recently."""
    plays: list[ev.Played] = []
    last = None
    for event in view.history:
        if isinstance(event, ev.Played):
            plays.append(event)
        elif isinstance(event, ev.Cleared) and plays:
            last, plays = Trick(plays, event.cause), []
    return last


def last_trick_line(view: View) -> Line:
    trick = last_trick(view)
    if trick is None:
        return []
    top, cause = trick.plays[-1], cause_title(trick.cause)
    taker = f" {name_of(view, top.player)}" + (cause and f" · {cause}")
    return [("faint", "Last trick "), *chips(top.move.cards), ("faint", taker)]


def conditions_lines(view: View, room: float = math.inf) -> list[Line]:
    said = in_force(view.conditions)
    if view.conditions.revolution and view.conditions.jack_back:
        del said["revolution"]
    lines: list[Line] = []
    for words in said.values():
        banner = [("button", f" {words} ")]
        if lines and width(lines[-1]) + width(banner) < room:
            banner = joined([lines.pop(), banner])
        lines.append(banner)
    return lines


def draw_felt(area: Area, scene: Scene, size: Size, sky: Area) -> None:
    """`sky` is where confetti may fall."""
    view, moment = scene.view, scene.moment
    banners = conditions_lines(view, area.width)
    stage = area.middle(area.width, size.height + 5 + 2 * (area.height > size.height + 8))
    if scene.taxes:
        _draw_taxes(area, scene)
    else:
        _draw_pile(stage.middle(area.width, size.height + 2), scene, size)
        aim = [("faint", "Go out first. 3 is low, and 2 is high.")] * (view.round == 1)
        plain_order = not view.conditions.reversed
        stage.centre(stage.height - 1, last_trick_line(view) or aim * plain_order)
    for y, line in enumerate(banners):
        stage.centre(y, line)
    if moment and moment.has_banner:
        if scene.animated:
            draw_confetti(sky, moment)
        below = area.part(0, stage.y - area.y + stage.height)
        if below.height >= _ROOM_FOR_BANNER:
            draw_banner(below, moment)
        elif view.legal and view.pile:
            draw_banner(stage.row(0), moment)  # The pile has to be answered.
        elif moment.progress(area.canvas.now) > _PLAY_SEEN_FIRST:
            draw_banner(area, moment)
        else:
            area.redraw_in(FRAME_SECONDS)


def _draw_pile(area: Area, scene: Scene, size: Size) -> None:
    view, moment = scene.view, scene.moment
    plays, cards = list(view.trick), area.part(0, 1, height=size.height)
    caption = f"Next: {view.demand.needed}" if view.pile and view.phase == "play" else ""
    cleared = last_trick(view)
    # The play that took a trick stays in sight, unless the player has a new one to answer.
    if cleared and moment and moment.kind == "cleared" and not (plays and view.decision):
        plays, caption = cleared.plays, ""
        area.centre(
            area.height - 1, f" {cause_title(cleared.cause) or 'Everyone passed'} ", "button"
        )
        if scene.animated:
            swept = (moment.progress(area.canvas.now) - _SWEEP_FROM) / (1 - _SWEEP_FROM)
            cards = cards.part(round(max(0, swept) * cards.width), 0)
            area.redraw_in(max(FRAME_SECONDS, -swept * (1 - _SWEEP_FROM)))
    if not plays:
        draw_back(cards.middle(*size), scene.skin, size)
        if view.turn is not None:
            leads = "Your lead" if view.turn == view.me else f"{view.players[view.turn]} leads"
            area.centre(0, leads, "strong")
        return
    top = plays[-1]
    verb = "jumped in" if top.jumped_in else "played"
    area.centre(0, [("strong", name_of(view, top.player)), ("faint", f" {verb}")])
    area.centre(area.height - 1, caption, "faint")
    _draw_plays(cards, [card for it in plays[:-1] for card in it.move.cards], top.move.cards, size)


def _draw_plays(area: Area, under: list[Card], top: tuple[Card, ...], size: Size) -> None:
    """The top play in the middle, with the corners of the earlier ones showing to its left."""
    step = min(size.width, (area.width - size.width) // max(1, len(top) - 1))
    if step < SLIVER:
        area.centre(area.height // 2, chips(top))
        return
    start = (area.width - step * (len(top) - 1) - size.width) // 2
    for x, card in zip(range(start - SLIVER, 0, -SLIVER), reversed(under), strict=False):
        draw_face(area.part(x, 0, SLIVER), card, size, bright=False)
    for at, card in enumerate(top):
        draw_face(area.part(start + at * step, 0, size.width), card, size)


def tax_lines(view: View, tax: Tax) -> list[Text]:
    """The cards show only to the two who are party to it."""

    def transfer(giver: int, taker: int, verb: str, pending: str) -> Line:
        def between(event: ev.Gave | ev.Handed) -> bool:
            return (event.giver, event.taker) == (giver, taker)

        handed = [it for it in view.exchange if isinstance(it, ev.Handed) and between(it)]
        count = sum(it.count for it in view.history if isinstance(it, ev.Gave) and between(it))
        cards = chips(card for it in handed for card in it.cards) or counted(count)
        words = f"{name_of(view, giver)} {verb if count else pending}"
        return joined([words, cards if count else ""])

    receiver = name_of(view, tax.receiver, "you")
    return [
        transfer(tax.payer, tax.receiver, f"paid {receiver}", f"must pay {receiver} {tax.count}"),
        transfer(tax.receiver, tax.payer, "gave back", f"must give {tax.count} back…"),
    ]


def _draw_taxes(area: Area, scene: Scene) -> None:
    lines = [line for tax in scene.taxes for line in (*tax_lines(scene.view, tax), "")][:-1]
    size = max(30, *map(width, lines)) + 4
    area.middle(size, len(lines) + 2).boxed("Taxes").write(lines)
