"""The score table: each player's title and points for each round."""

from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.text import Line, Text, clip, columns, width
from president.client.terminal.narration import name_of, verdict
from president.client.terminal.table.scene import BADGES, badge
from president.client.terminal.table.seat_list import score_text
from president.engine.cards import counted
from president.engine.exchange import taxes
from president.engine.view import View

_NAME_WIDTH = 16
_ROUND_WIDTH = 10


def _standings(view: View) -> list[int]:
    winners = view.ending.winners if view.ending else ()
    finish = view.results[-1].finish
    return sorted(finish, key=lambda player: (player not in winners, -view.scores[player]))


def _sheet(view: View, rounds: range) -> list[Line]:
    def cell(number: int, player: int) -> Line:
        result = view.results[number]
        title, points = result.titles[player], result.points[player]
        figure = ("♛" * points)[:2] if view.rules.scoring == "presidencies" else f"{points:+}"
        return [*badge(title, BADGES[title].center(4)), ("" if points else "dim", f" {figure:>3}")]

    def row(player: int) -> list[Text]:
        crown = "♛ " if view.ending and player in view.ending.winners else "  "
        name = [("accent", crown), ("accent" if player == view.me else "", view.players[player])]
        total = [("accent", score_text(view, player))]
        return [clip(name, _NAME_WIDTH + 2), *(cell(it, player) for it in rounds), total]

    titles = ["", *(f"Round {number + 1} " for number in rounds), "Total"]
    return columns([[[("dim", title)] for title in titles], *map(row, _standings(view))])


def _rounds_that_fit(view: View, room: int) -> int:
    names_and_totals = max(map(width, _sheet(view, range(0)))) if view.results else 0
    return max(1, (room - names_and_totals) // _ROUND_WIDTH)


def all_scores(view: View, room: int) -> list[Text]:
    """Every round, in as many sheets as that takes."""
    played, step = len(view.results), _rounds_that_fit(view, room)
    sheets = (_sheet(view, range(at, min(at + step, played))) for at in range(0, played, step))
    lines: list[Text] = [line for sheet in sheets for line in (*sheet, [])]
    return lines[:-1] or ["No round has ended yet."]


def draw_scores(area: Area, view: View) -> None:
    """The latest rounds."""
    played = len(view.results)
    sheet = _sheet(view, range(max(0, played - _rounds_that_fit(view, area.width - 4)), played))
    if area.height < len(sheet) + 2:
        area.filled("panel").write(sheet[1:])
        return
    title = f"{verdict(view, view.ending)}!" if view.ending else f"After round {played}"
    notes: list[Text] = []
    if view.ending and view.ending.perpetual_scum is not None:
        notes = [[("bad", f"Perpetual Scum: {name_of(view, view.ending.perpetual_scum)}")]]
    for tax in () if view.ending else taxes(view.rules, view.results):
        payer, receiver = name_of(view, tax.payer), name_of(view, tax.receiver, "you")
        notes.append([("dim", f"{payer} will pay {receiver} {counted(tax.count)}.")])
    rows: list[Text] = [*sheet]
    if area.height >= 2 * len(sheet) + len(notes) + 4:
        rows = [line for row in sheet for line in ([], row)]
    lines = [*rows, *[""] * (bool(notes) or rows != sheet), *notes][: area.height - 2]
    size = max(width(title) + 4, *map(width, lines))
    area.middle(size + 4, len(lines) + 2).boxed(title, "accent").write(lines)
