"""The seats in the order of play, from the President down, and the count of unseen cards."""

from collections import Counter

from president.client.terminal.faces import backs, rank_sign
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.text import Line, clip, width
from president.client.terminal.table.moments import FRAME_SECONDS
from president.client.terminal.table.scene import BADGE_WIDTH, Scene
from president.engine.round import starting_with
from president.engine.view import View

_DOING_WIDTH = 8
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
        head.put(1, 0, "SEATS ↑" if view.conditions.backwards else "SEATS ↓", "dim")
        head.inset(1).right(0, "SCORE", "dim")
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
    before = scene.view.results[-1].finish.index(player)
    return before + (rung - before) * moment.progress(area.canvas.now)


def _draw_seat(area: Area, scene: Scene, player: int) -> None:
    view, acting = scene.view, scene.is_acting(player)
    area = area.filled("chosen" if acting else area.ground)
    area.put(0, 0, "▸" if acting else "", "accent")
    area = area.inset(1)
    area.put(0, 0, scene.badge(player))
    area.right(0, score_text(view, player), "accent")
    rest = area.part(BADGE_WIDTH + 1 if view.results else 1, 0)
    count, doing = view.counts[player], scene.doing(player)
    resting = "dim" if player in view.passed or not count else ""
    presence = scene.presence(player)
    absent = presence in ("away", "offline")
    tagged = absent or player == view.me or area.height > 1
    tag = [("bad" if absent else "dim", f" {presence}" * tagged)]

    def put_name(room: Area) -> None:
        room.put(0, 0, [*clip(scene.name(player), room.width - width(tag)), *tag], resting)

    if area.height > 1:
        put_name(rest.split_x(-_SCORE_WIDTH - 1)[0])
        room = rest.width - _DOING_WIDTH - 4
        rest.put(
            0, 1, [("", f"{count:>2} "), *backs(min(count, room), scene.skin)] if count else ""
        )
        rest.part(room + 4, 1).right(0, doing, resting)
        return
    name, figures = rest.split_x(-_DOING_WIDTH - _SCORE_WIDTH - 5)
    put_name(name)
    figures.put(1, 0, [("", f"{count:>2}"), *backs(1, scene.skin)] if count else "", resting)
    figures.part(5, 0, _DOING_WIDTH).put(0, 0, doing, resting)


def unseen_counts(view: View) -> dict[str, int]:
    """Each rank's sign, weakest first, with how many of it are in other hands."""
    counts = Counter(card.rank for card in view.unseen)
    ranks = sorted({card.rank for card in view.rules.deck}, key=view.conditions.strength)
    return {rank_sign(rank): counts[rank] for rank in ranks}


def unseen_rows(view: View) -> tuple[Line, Line]:
    counts = unseen_counts(view)
    signs = [("dim", f"{sign} ") for sign in counts]
    figures = [
        ("strong" if count else "dim", f"{count or '·':>{width(sign)}} ")
        for sign, count in counts.items()
    ]
    return signs, figures


def draw_unseen(area: Area, view: View) -> None:
    signs, figures = unseen_rows(view)
    if area.height > 2:
        area.inset(1).write([[("dim", "CARDS NOT YET SEEN")], signs, figures])
    else:
        area.inset(1).write([[("dim", "RANK "), *signs], [("dim", "LEFT "), *figures]])
