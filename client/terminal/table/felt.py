"""The middle of the table: the pile, what is in force, and the tax."""

import math
from typing import NamedTuple

from president.client.labels import in_force
from president.client.narration import headline, story
from president.client.terminal.faces import SLIVER, Size, chips, draw_back, draw_face, rank_sign
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.text import Line, joined, width, wrap, wrap_all
from president.client.terminal.narration import name_of, styled
from president.client.terminal.table.moments import FRAME_SECONDS, draw_banner, draw_confetti
from president.client.terminal.table.scene import Scene
from president.engine import events as ev
from president.engine.cards import Card, Rank
from president.engine.hand import hand_of
from president.engine.moves import PASS
from president.engine.view import View
from president.words import _, say

_OF_THE_EXCHANGE = ("tax", "give", "asking", "missed", "fall")
_ROOM_FOR_BANNER = 6
_PLAY_SEEN_FIRST = 0.3  # How much of a moment passes before its banner may cover the pile.
_SWEEP_FROM = 0.7  # A cleared pile lies still for this much of its moment.


class Trick(NamedTuple):
    plays: list[ev.Played]
    clearing: ev.Cleared


def last_trick(view: View) -> Trick | None:
    """The one that was cleared most recently."""
    plays: list[ev.Played] = []
    last = None
    for event in view.history:
        if isinstance(event, ev.Played):
            plays.append(event)
        elif isinstance(event, ev.Cleared) and plays:
            last, plays = Trick(plays, event), []
    return last


def last_trick_line(view: View) -> Line:
    trick = last_trick(view)
    if trick is None:
        return []
    top = trick.plays[-1]
    cause = say(headline(trick.clearing, view)) if trick.clearing.cause else ""
    taker = [("faint", name_of(view, top.player) + (cause and f" · {cause}"))]
    return joined([[("faint", _("Last trick"))], chips(top.move.cards), taker])


def _aim(view: View) -> Line:
    if view.round > 1 or view.conditions.reversed:
        return []
    low, *_between, high = map(rank_sign, view.conditions.pack.ranks)
    return [("faint", _("Go out first. {low} is low, and {high} is high.", low=low, high=high))]


def _discard_line(view: View) -> Line:
    """Cards that are thrown away lie face up until the pile clears."""
    thrown = [it for it in view.this_trick if isinstance(it, ev.Discarded)]
    cards = chips(card for it in thrown for card in it.cards)
    return joined([[("faint", _("Discarded"))], cards]) if cards else []


def conditions_lines(view: View, room: float = math.inf) -> list[Line]:
    lines: list[Line] = []
    for words in map(say, in_force(view).values()):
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
        foot = wrap(_discard_line(view) or last_trick_line(view) or _aim(view), area.width)[:2]
        for y, line in enumerate(foot, start=stage.height - len(foot)):
            stage.centre(y, line)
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


def _need(view: View) -> str:
    """To a beginner, "a card above 2" is a 3."""
    on_top = view.demand.rank in (view.conditions.power_rank, Rank.JOKER)
    if on_top and view.demand.legal(hand_of(view.deck)) == (PASS,):
        return _("Nothing can beat it")
    return _("Next: {needed}", needed=view.demand.need)


def _draw_pile(area: Area, scene: Scene, size: Size) -> None:
    view, moment = scene.view, scene.moment
    plays, cards = list(view.trick), area.part(0, 1, height=size.height)
    caption = _need(view) if view.pile and view.phase == "play" else ""
    cleared = last_trick(view)
    # The play that took a trick stays in sight, unless the player has a new one to answer.
    if cleared and moment and moment.kind == "cleared" and not (plays and view.decision):
        plays, caption = cleared.plays, ""
        area.centre(area.height - 1, f" {say(headline(cleared.clearing, view))} ", "button")
        if scene.animated:
            swept = (moment.progress(area.canvas.now) - _SWEEP_FROM) / (1 - _SWEEP_FROM)
            cards = cards.part(round(max(0, swept) * cards.width), 0)
            area.redraw_in(max(FRAME_SECONDS, -swept * (1 - _SWEEP_FROM)))
    if not plays:
        draw_back(cards.middle(*size), scene.skin, size)
        if view.turn is not None:
            leads = _("{name} leads", name=view.players[view.turn])
            area.centre(0, _("Your lead") if view.turn == view.me else leads, "strong")
        return
    top = plays[-1]
    jumped = [("faint", f" · {say(headline(top, view))}")] if top.jumped_in else []
    area.centre(0, [("strong", name_of(view, top.player)), *jumped])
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


def _draw_taxes(area: Area, scene: Scene) -> None:
    """As the log tells it, so the cards show only to the two who are party to them."""
    view = scene.view
    told = [it for it in story(view) if it.phrase.key.startswith(_OF_THE_EXCHANGE)]
    lines = wrap_all(map(styled, told), area.width - 4, indent=2)[-max(1, area.height - 2) :]
    size = max([30, *map(width, lines)]) + 4
    area.middle(size, len(lines) + 2).boxed(_("Taxes")).write(lines)
