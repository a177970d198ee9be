"""Set positions, and pictures of them, with no terminal."""

from president.client.terminal.kit.canvas import Canvas
from president.client.terminal.kit.theme import load_theme
from president.client.terminal.table.layout import draw_table
from president.engine.cards import parse_cards
from president.engine.match import Match
from president.engine.record import Record, RecordedRound
from president.engine.rules import rules_from
from president.engine.typed import typed_move

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")
# The first two players are each to ask for ranks.
TWO_WHO_ASK = Record(
    players=["Ann", "Bo", "Cy", "Dee"],
    dealer=3,
    rules={"give_back": "ask"},
    rounds=[
        RecordedRound(["3C", "4C", "5C", "6C"], [(it, "play", f"{it + 3}C") for it in range(3)]),
        RecordedRound(["3C 4C", "5C 6C", "7C 8C", "9C QC KC"], []),
    ],
)


def position(*hands, moves="", **options):
    """Ann leads, and then each typed move is made by whoever is on turn."""
    rules = rules_from({"first_lead": "dealer-left", **options})
    match = Match(rules, NAMES[: len(hands)], dealer=len(hands) - 1)
    match.deal([parse_cards(hand) for hand in hands])
    for text in filter(None, moves.split(",")):
        turn = match.round.turn
        match.apply(turn, typed_move(text, match.view(turn)))
    return match


def rows_of(canvas):
    return ["".join(cell.char for cell in row) for row in canvas.rows]


def drawn(scene, size=(80, 24), now=0, theme=None):
    canvas = Canvas(*size, theme or load_theme("felt"), now)
    draw_table(canvas.whole.split_y(-1)[0], scene)
    return canvas
