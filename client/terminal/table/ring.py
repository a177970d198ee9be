"""In a large window, the other players sit round the felt."""

from president.client.terminal.faces import Size, draw_back
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.text import spans
from president.client.terminal.table.scene import Scene
from president.engine.round import starting_with

_PLACE = Size(22, 6)
_BACK = Size(5, 4)


def draw_ring(area: Area, scene: Scene) -> Area:
    """Clockwise from the player's left. Returns what is left in the middle."""
    view = scene.view
    others = view.seating
    if view.me is not None and view.me in others:
        others = starting_with(view.me, others)[1:]
    side = max(len(others) > 1, len(others) // 3)
    top, below = area.split_y(_PLACE.height)
    left, rest = below.split_x(_PLACE.width)
    middle, right = rest.split_x(-_PLACE.width)
    across = len(others) - 2 * side
    tall, wide = below.height // max(1, side), top.width // max(1, across)
    places = [
        *(left.part(0, tall * n, height=tall) for n in reversed(range(side))),
        *(top.part(wide * n, 0, wide) for n in range(across)),
        *(right.part(0, tall * n, height=tall) for n in range(side)),
    ]
    for place, player in zip(places, others, strict=True):
        _draw_place(place.middle(*_PLACE), scene, player)
    return middle


def _draw_place(area: Area, scene: Scene, player: int) -> None:
    count, acting = scene.view.counts[player], scene.is_acting(player)
    fan, words = area.split_y(-2)
    size = Size(_BACK.width, max(3, fan.height))
    shown = min(count, (fan.width - size.width) // 2 + 1)
    start = (fan.width - 2 * (shown - 1) - size.width) // 2
    for at in range(shown):
        draw_back(fan.part(start + 2 * at, 0, size.width), scene.skin, size)
    plate = words.row(0).inset(1).filled("button" if acting else "panel")
    name = plate.part(plate.put(0, 0, scene.emblem(player) if scene.view.results else ""), 0)
    name.split_x(-3)[0].centre(0, scene.name(player, name.width - 4))
    name.right(0, f"{count} " if count else "", "strong")
    if doing := scene.doing(player) or spans(scene.absence(player) or [], "bad"):
        words.centre(1, [("", " "), *doing, ("", " ")], "page")
    else:
        words.centre(1, scene.badge(player))
