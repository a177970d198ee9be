"""The score table: each player's title and points for each round."""

from collections.abc import Sequence

from president.client.labels import verdict
from president.client.narration import causes_of_end, narrate
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.text import Line, Text, columns, shortened, width, wrap_all
from president.client.terminal.narration import styled
from president.client.terminal.table.scene import Scene, badge, title_text
from president.client.terminal.table.seat_list import score_text
from president.engine import events as ev
from president.engine.exchange import taxes
from president.engine.view import View
from president.words import _, ngettext, say

_NAME_WIDTH = 16
_LEAST_ROWS = 4


def _standings(view: View) -> list[int]:
    """Among those who are level, the last round decides."""
    winners = view.ending.winners if view.ending else ()
    roster = dict.fromkeys(player for result in view.results[::-1] for player in result.finish)
    return sorted(roster, key=lambda player: (player not in winners, -view.scores[player]))


def _round_column(view: View, number: int, players: list[int], worded: bool) -> list[Text]:
    """Unless it is `worded`, a title shows only as its colour."""
    result = view.results[number]
    names = {title: title_text(view, title) for title in ev.Title} if worded else {}
    room = max((width(names[result.titles[it]]) for it in result.finish if worded), default=0)

    def cell(player: int) -> Line:
        title, points = result.title_of(player), result.points[player]
        if title is None:
            return [("dim", "–  ")]
        figure = "♛" * min(points, 2) if view.rules.scoring == "presidencies" else f"{points:+}"
        if not worded:
            return badge(title, f" {figure:>3} ")
        name = f" {names[title]}{' ' * (room - width(names[title]))} "
        return [*badge(title, name), ("" if points else "dim", f" {figure:>3} ")]

    return [[("dim", _("Round {round}", round=number + 1))], *map(cell, players)]


def _sheet(view: View, players: list[int], rounds: Sequence[list[Text]]) -> list[Line]:
    def name(player: int) -> Line:
        crown = "♛ " if view.ending and player in view.ending.winners else "  "
        ink = "accent" if player == view.me else ""
        return [("accent", crown), (ink, shortened(view.players[player], _NAME_WIDTH))]

    names: list[Text] = ["", *map(name, players)]
    totals: list[Text] = [[("dim", _("Total"))]]
    totals += [[("accent", score_text(view, it))] for it in players]
    return columns(list(zip(names, *rounds, totals, strict=True)))


def _room_for(column: list[Text]) -> int:
    return max(map(width, column)) + 2


def all_scores(view: View, room: int) -> list[Text]:
    """Every round, in as many sheets as that takes."""
    if not view.results:
        return [_("No round has ended yet.")]
    players = _standings(view)
    room -= width(_sheet(view, players, [])[0])
    sheets: list[list[list[Text]]] = [[]]
    for number in range(len(view.results)):
        column = _round_column(view, number, players, worded=True)
        if sheets[-1] and sum(map(_room_for, [*sheets[-1], column])) > room:
            sheets.append([])
        sheets[-1].append(column)
    lines: list[Text] = [line for it in sheets for line in (*_sheet(view, players, it), [])]
    return lines[:-1]


def _latest(view: View, room: int, most: int) -> tuple[list[Line], bool]:
    """The latest rounds of at `most` so many players, and whether that leaves anything out."""
    everyone, last = _standings(view), len(view.results) - 1
    first = [*(view.ending.winners if view.ending else ()), view.me, *view.results[-1].finish]
    kept = list(dict.fromkeys(it for it in [*first, *everyone] if it in everyone))[:most]
    players = [player for player in everyone if player in kept]
    rounds = [_round_column(view, last, players, worded=True)]
    room -= width(_sheet(view, players, rounds)[0])
    for number in reversed(range(last)):
        column = _round_column(view, number, players, worded=False)
        room -= _room_for(column)
        if room < 0:
            break
        rounds.insert(0, column)
    return _sheet(view, players, rounds), len(rounds) <= last or len(players) < len(everyone)


def _causes(scene: Scene) -> list[Text]:
    """Why the round or the match came out as it did, and what follows from it."""
    view = scene.view
    notes: list[Text] = []
    for at, event in enumerate(view.history):
        if isinstance(event, ev.Finished) and event.cause:
            notes.append(styled(narrate(view.history[: at + 1], view)[-1]))
    if view.ending:
        return [*map(say, causes_of_end(view, view.ending)), *notes]
    leaving = {player for player, it in scene.members.items() if it.place != "seated"}
    for tax in taxes(view.rules, view.results, set(view.seating) - leaving):
        names = {"name": view.players[tax.payer], "other": view.players[tax.receiver]}
        notes.append(
            [("dim", _tax_to_come(view.me == tax.payer, view.me == tax.receiver, tax.count, names))]
        )
    return notes


def _tax_to_come(pays: bool, is_paid: bool, count: int, names: dict[str, str]) -> str:
    if pays:
        return ngettext(
            "Next round, you pay {other} your highest card in tax.",
            "Next round, you pay {other} your {count} highest cards in tax.",
            count,
            **names,
        )
    if is_paid:
        return ngettext(
            "Next round, {name} pays you their highest card in tax.",
            "Next round, {name} pays you their {count} highest cards in tax.",
            count,
            **names,
        )
    return ngettext(
        "Next round, {name} pays {count} card in tax to {other}.",
        "Next round, {name} pays {count} cards in tax to {other}.",
        count,
        **names,
    )


def draw_scores(area: Area, scene: Scene) -> None:
    view, room = scene.scored, area.width - 4
    if view.ending:
        title = say(verdict(view, view.ending))
    else:
        title = _("After round {round}", round=len(view.results))
    notes = wrap_all([*scene.remarks, *_causes(scene)], room)
    rows = area.height - 3
    if rows < _LEAST_ROWS:
        area.filled("panel").write(_latest(view, area.width, area.height)[0][1:])
        return
    most = max(min(len(view.seating), rows), rows - len(notes) - 1)
    sheet, is_cut = _latest(view, room, most)
    lines: list[Text] = [*sheet]
    if area.height >= 2 * len(sheet) + len(notes) + 4:
        lines = [line for row in sheet for line in ([], row)]
    lines += [""] * (len(lines) + len(notes) + 2 < area.height)
    lines = [*lines, *notes][: area.height - 2]
    more = f" {_('Press s for the rest')} " * is_cut
    size = max(width(title) + 4, width(more), *map(width, lines))
    box = area.middle(size + 4, len(lines) + 2)
    box.boxed(title, "accent").write(lines)
    box.inset(2).right(box.height - 1, more, "button-quiet")
