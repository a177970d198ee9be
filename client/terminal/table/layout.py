"""Where each part of the table goes, for a window of any size."""

from collections.abc import Sequence

from president.client.labels import points_name, round_name
from president.client.terminal.faces import HUGE, LARGE, USUAL, Size, chips
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.screen import draw_header
from president.client.terminal.kit.text import Line, flowed, joined, shortened, wrap, wrap_all
from president.client.terminal.narration import condensed, name_of
from president.client.terminal.table.felt import conditions_lines, draw_felt, last_trick_line
from president.client.terminal.table.hand import draw_hand, draw_open_hands, draw_options
from president.client.terminal.table.ring import draw_ring
from president.client.terminal.table.scene import Scene
from president.client.terminal.table.scores import draw_scores
from president.client.terminal.table.seat_list import draw_seat_list, draw_unseen, listed_order
from president.engine.rules import rules_name
from president.words import _, say

_SIDE_WIDTH = 37
_FELT_HEIGHT = 10
_LOG_READ = 120
_TALK_ROWS = 2


def draw_table(area: Area, scene: Scene, control_rows: int = 2) -> Area:
    """Returns the rows that are left for a prompt and its buttons."""
    header, rest = area.split_y(1)
    draw_header(header, _heading(scene), scene.corner)
    if scene.decree and area.height > 12:
        lines = wrap(scene.decree, area.width - 2)[:2]
        banner, rest = rest.split_y(len(lines))
        banner.filled("president").inset(1).write(lines)
    if scene.moment:
        area.redraw_in(scene.moment.end - area.canvas.now)
    if area.width >= 120 and area.height >= 35:
        rest, side = rest.split_x(-max(_SIDE_WIDTH, area.width // 4))
        body, controls = rest.split_y(-control_rows)
        _draw_large(body, side, scene)
    else:
        body, controls = rest.split_y(-control_rows)
        seats, has_hand = (
            len(scene.view.seating),
            scene.view.me in scene.view.seating or scene.open_hands,
        )
        least = max(16, seats + 7) if has_hand else max(_FELT_HEIGHT, seats + 1)
        fits = area.width >= 70 and body.height >= least
        (_draw_usual if fits else _draw_tiny)(body, scene)
    if scene.chooser and scene.chooser.options:
        draw_options(body.row(body.height - 1).filled(scene.felt), scene.chooser)
    return controls


def _heading(scene: Scene) -> Line:
    view, rules = scene.view, scene.view.rules
    is_last = view.round == view.last_round or view.round == rules.rounds > 1
    round = (
        [("button", f" {say(round_name(view))} ")]
        if is_last
        else [("strong", say(round_name(view)))]
    )
    target = _("first to {points}", points=points_name(view, rules.target_points))
    details = " · ".join(
        filter(None, [scene.rules_title or rules_name(rules), target * bool(rules.target_points)])
    )
    return joined([round, [("dim", details)]], "  ")


def _split_hand(felt: Area, scene: Scene, size: Size) -> Area:
    """Draws the hand at the foot of the felt, and returns what is above it."""
    if scene.open_hands:
        rows = len(scene.view.seating)
        above, hands = felt.split_y(-rows * (2 if felt.height > 2 * rows + 26 else 1))
        draw_open_hands(hands, scene)
    elif scene.view.me not in scene.view.seating:
        above = felt
    else:
        above, hand = felt.split_y(-size.height - 2)
        draw_hand(hand.inset(1), scene, size)
    return above


def _draw_usual(area: Area, scene: Scene) -> None:
    felt = area.filled(scene.felt)
    if scene.shows_scores:
        talk = wrap_all(scene.talk[-_TALK_ROWS:], area.width - 2)[-_TALK_ROWS:]
        felt, foot = felt.split_y(felt.height - len(talk))
        foot.filled("page").inset(1).write(talk)
        draw_scores(felt, scene)
        return
    size = LARGE if area.height >= 25 and area.width >= 96 else USUAL
    side, rest = _split_hand(felt, scene, size).split_x(_SIDE_WIDTH)
    side = side.filled("page")
    seats = len(scene.view.seating)
    if side.height - seats >= 2 and not scene.rivals_hands:
        # The counter's heading goes before the seats lose their second row, or their own heading.
        side, unseen = side.split_y(-2 if side.height - 3 in (2 * seats, seats, seats - 1) else -3)
        draw_unseen(unseen, scene.view)
    draw_seat_list(side, scene)
    felt_height = _FELT_HEIGHT + size.height - USUAL.height
    log, middle = rest.split_y(max(0, min(rest.height - felt_height, rest.height // 3)))
    _draw_log(log.filled("page").inset(1), scene.log)
    draw_felt(middle, scene, size, middle if scene.view.hand else felt)


def _draw_large(area: Area, side: Area, scene: Scene) -> None:
    size = HUGE if area.height >= 44 and area.width >= 116 else LARGE
    felt = area.filled(scene.felt)
    _draw_rail(felt)
    felt = felt.part(2, 1, felt.width - 4)
    if scene.shows_scores:
        draw_scores(felt, scene)
    else:
        above = _split_hand(felt, scene, size)
        draw_felt(draw_ring(above, scene), scene, size, above)
    seats = len(scene.view.seating)
    seat_list, rest = side.part(1, 1).split_y(1 + seats * (2 if 4 * seats <= side.height else 1))
    draw_seat_list(seat_list, scene)
    if not scene.rivals_hands:
        draw_unseen(rest.part(0, 1, height=3), scene.view)
    rest.put(1, 5, _("LOG"), "dim")
    _draw_log(rest.part(0, 6).inset(1), scene.log)


def _draw_rail(area: Area) -> None:
    if not area.canvas.theme.ascii and not area.canvas.theme.colourless:
        area.put(0, 0, "▀" * area.width, "rail")
        for y in range(area.height):
            area.put(0, y, "█", "rail")
            area.put(area.width - 1, y, "█", "rail")


def _draw_tiny(area: Area, scene: Scene) -> None:
    view, felt = scene.view, area.filled(scene.felt)
    if scene.shows_scores:
        draw_scores(felt, scene)
        return
    hand_rows = 1 + (4 * len(view.hand) - 1) // max(1, area.width)
    if felt.height >= USUAL.height + 6:
        hand_rows = USUAL.height + 2
    elif scene.chooser and scene.chooser.options:
        hand_rows += 1
    above, hand = felt.split_y(max(0, felt.height - hand_rows))
    draw_hand(hand, scene, USUAL)

    def seat(player: int) -> Line:
        sign = "▸" if scene.is_acting(player) else "-" if player in view.passed else ""
        name = shortened(name_of(view, player), max(3, 2 * area.width // len(view.seating) - 6))
        ink = "gold" if sign == "▸" else "faint" if sign else ""
        if scene.rivals_hands and player != view.me:
            return [(ink, f"{sign}{name}:"), *chips(scene.rivals_hands[player])]
        return [(ink, f"{sign}{name}:{view.counts[player]}")]

    pile = last_trick_line(view)
    if view.trick:
        top = view.trick[-1]
        pile = joined([_("Pile"), chips(top.move.cards), [("faint", name_of(view, top.player))]])
    lines = [
        *[pile] * bool(pile),
        *conditions_lines(view, area.width),
        *flowed(map(seat, listed_order(view)), area.width),
    ]
    log, facts = above.split_y(max(0, above.height - len(lines)))
    _draw_log(log.filled("page"), scene.log)
    facts.write(lines)


def _draw_log(area: Area, log: Sequence[Line]) -> None:
    if area.height:
        latest = list(condensed(log[-_LOG_READ:]))[-area.height :]
        area.write(wrap_all(latest, area.width, indent=2)[-area.height :])
