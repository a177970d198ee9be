"""The seats in the order of play, from the President down, and the count of unseen cards."""

from collections import Counter

from president.client.terminal.faces import backs, chips, rank_sign
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.text import Line, Text, joined, pad, width
from president.client.terminal.table.moments import FRAME_SECONDS
from president.client.terminal.table.scene import Scene
from president.engine.round import starting_with
from president.engine.view import View
from president.words import _, phrase, say

_DOING_WIDTH = 10
_LEAST_NAME = 10
_SCORE_WIDTH = 4


def listed_order(view: View) -> tuple[int, ...]:
    return starting_with(view.results[-1].finish[0], view.seating) if view.results else view.seating


def score_text(view: View, player: int) -> str:
    return f"{view.scores[player]}{'♛' if view.rules.scoring == 'presidencies' else ''}"


def draw_seat_list(area: Area, scene: Scene) -> None:
    view = scene.view
    order = listed_order(view)
    if area.height > len(order):
        head, area = area.split_y(1)
        head.put(1, 0, f"{_('SEATS')} {'↑' if view.conditions.backwards else '↓'}", "dim")
        head.inset(1).right(0, _("SCORE"), "dim")
    tall = min(2, area.height // len(order)) or 1
    for rung, player in enumerate(order):
        y = round(_height_of(area, scene, player, rung) * tall)
        _draw_seat(area.part(0, y, height=tall), scene, player)


def _height_of(area: Area, scene: Scene, player: int, rung: int) -> float:
    """At a deal, each seat slides from its place in the last round to its new one."""
    moment = scene.moment
    if not (scene.animated and moment and moment.kind == "seating" and scene.view.results):
        return rung
    area.redraw_in(FRAME_SECONDS)
    finish = scene.view.results[-1].finish
    before = finish.index(player) if player in finish else rung
    return before + (rung - before) * moment.progress(area.canvas.now)


def _draw_seat(area: Area, scene: Scene, player: int) -> None:
    view, acting = scene.view, scene.is_acting(player)
    area = area.filled("chosen" if acting else area.ground)
    area.put(0, 0, "▸" if acting else "", "accent")
    area = area.inset(1)
    area.right(0, score_text(scene.scored, player), "accent")
    line = area.row(0).split_x(-_SCORE_WIDTH)[0]
    count, doing = view.counts[player], scene.doing(player)
    resting = "dim" if player in view.passed or not count else ""
    if area.height > 1:
        _draw_name_and_title(line.part(1, 0), scene, player, resting)
        cards, state = area.row(1).split_x(-max(_DOING_WIDTH, width(doing)) - 1)
        held = [("", f" {count:>2} "), *backs(min(count, cards.width - 4), scene.skin)]
        if scene.rivals_hands and player != view.me:
            held = [("", " "), *chips(scene.rivals_hands[player])]
        cards.put(0, 0, held if count else "")
        state.right(0, doing, resting)
        return
    # In one row, an absence takes the place of what the seat is doing, and never of the name.
    if (absence := scene.absence(player)) and not scene.is_acting(player):
        doing = [("bad", absence)]
    name, figures = line.split_x(-_DOING_WIDTH - 4)
    name = name.part(name.put(0, 0, [*scene.emblem(player), ("", " ")] if view.results else " "), 0)
    end = name.put(0, 0, scene.name(player, name.width - 1), resting)
    if player == view.me and end + width(scene.tag(player)) < name.width - 1:
        name.put(end + 1, 0, scene.tag(player), "dim")
    figures.put(0, 0, [("", f"{count:>2}"), *backs(1, scene.skin)] if count else "", resting)
    figures.put(4, 0, doing, resting)


def _draw_name_and_title(row: Area, scene: Scene, player: int, ink: str) -> None:
    """A title gives way to its emblem before a name is cut short, or an absence hidden."""
    absence = scene.absence(player)
    tag = [("bad" if absence else "dim", f" {absence or scene.tag(player)}".rstrip())]
    needed = width(tag) * bool(absence) + 1
    title = scene.badge(player)
    if min(_LEAST_NAME, width(scene.view.players[player])) + needed + width(title) > row.width:
        title = scene.emblem(player)
    row.right(0, title)
    row = row.split_x(row.width - width(title))[0]
    end = row.put(0, 0, scene.name(player, row.width - needed), ink)
    if end + width(tag) < row.width:
        row.put(end, 0, tag)


def unseen_counts(view: View) -> dict[str, int]:
    """Each rank's sign, weakest first, with how many of it are in other hands."""
    counts = Counter(card.rank for card in view.unseen)
    ranks = sorted({card.rank for card in view.deck}, key=view.conditions.strength)
    return {rank_sign(rank): counts[rank] for rank in ranks}


def unseen_rows(view: View) -> tuple[Line, Line]:
    counts = unseen_counts(view)
    signs = [("dim", f"{sign} ") for sign in counts]
    figures = [
        ("strong" if count else "dim", f"{count or '·':>{width(sign)}} ")
        for sign, count in counts.items()
    ]
    return signs, figures


def set_aside(view: View) -> str:
    return say(phrase("unseen.aside", count=view.aside)) if view.aside else ""


def draw_unseen(area: Area, view: View) -> None:
    signs, figures = unseen_rows(view)
    if area.height > 2:
        title = _("CARDS NOT YET SEEN")
        if view.aside:
            title = _("UNSEEN · {count} NOT DEALT", count=view.aside)
        area.inset(1).write([[("dim", title)], signs, figures])
    else:
        heads: list[list[Text]] = [
            [[("dim", _("RANK"))], signs],
            [[("dim", _("cards|LEFT"))], figures],
        ]
        lines = [joined([pad(head, area.width - 2 - width(signs)), row], []) for head, row in heads]
        area.inset(1).write(lines)
