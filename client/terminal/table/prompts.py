"""What the table is waiting for, in words, and what Enter would do about it."""

from president.client.terminal.faces import rank_sign, written, written_move
from president.client.terminal.kit.text import Line, Text, joined, unstyled
from president.client.terminal.narration import name_of, names_of
from president.client.terminal.table.chooser import Chooser, option_name
from president.client.terminal.table.felt import conditions_lines
from president.client.terminal.table.scene import Scene
from president.engine import events as ev
from president.engine.actions import Decision
from president.engine.cards import counted
from president.engine.moves import PASS
from president.engine.view import View

_MOVES_RECITED = 20
VERBS = {
    "play": "Play",
    "jump-in": "Jump in",
    "give": "Give",
    "hand-on": "Give",
    "discard": "Discard",
    "ask": "Ask",
    "sit": "Sit",
}


def question(view: View, decision: Decision) -> str:
    owed = (it for it in reversed(view.history) if isinstance(it, ev.Owes))
    other = next((it.other for it in owed if it.player == view.me), None)
    whom, cards = "" if other is None else view.players[other], counted(decision.count)
    match decision.kind:
        case "play":
            return _turn(view)
        case "jump-in":
            return f"Quick! You can jump in with {unstyled(written(decision.legal[0].cards))}."
        case "give" | "hand-on":
            return f"Choose {cards} to give {whom}."
        case "discard":
            return f"Choose {cards} to discard."
        case "ask":
            return f"Ask {whom} for a rank: {cards} to go."
        case "sit":
            return "Pick your seat: whom will you play just before?"


def _turn(view: View) -> str:
    if view.legal == (PASS,):
        return "Your turn, but you have nothing to play."
    if view.pile:
        return f"Your turn: play {view.demand.needed}, or pass."
    if opening := view.conditions.opening:
        return f"Your lead: it must include the {unstyled(written([opening]))}."
    sets = "all you hold of one rank" if view.rules.lead_whole_rank else "any card or set"
    return f"Your lead: play {sets}{', or a run' if view.rules.runs else ''}."


def example_for(chooser: Chooser) -> str:
    """An invitation to type, with something that would work."""
    view = chooser.view
    cards = view.legal[0].cards if view.legal else view.hand[: chooser.owed]
    text = ("" if len({card.rank for card in cards}) == 1 else " ").join(
        rank_sign(card.rank).replace("★", "*").lower() for card in cards
    )
    return f"Pick cards, or type them, such as {text}" if text else ""


def waiting_for(scene: Scene) -> str:
    view = scene.view
    if view.phase == "between":
        picking = view.history and isinstance(view.history[-1], ev.Owes)
        president = name_of(view, view.results[-1].finish[0]) if view.results else ""
        return f"{president} is picking a seat…" if picking else ""
    others = [player for player in view.seating if scene.is_acting(player) and player != view.me]
    return f"Waiting for {names_of(view, others)}…" if others else ""


def briefing(view: View, decision: Decision) -> list[Text]:
    """All that someone who cannot see the table needs for a decision."""
    others = [player for player in view.seating if view.counts[player] and player != view.me]
    counts = ", ".join(f"{view.players[player]} {view.counts[player]}" for player in others)
    moves = [move.name(view.rules.suits_matter) for move in decision.legal]
    if len(moves) > _MOVES_RECITED:
        moves[_MOVES_RECITED - 1 : -1] = ["..."]
    choices = moves or [option_name(view, decision, option) for option in decision.options]

    def fact(label: str, line: Line) -> Line:
        return joined([f"{label}:", line]) if line else []

    facts: list[Text] = [
        fact("In force", joined(conditions_lines(view))),
        counts and f"Cards left: {counts}",
        fact("Pile", written_move(view.pile) if view.pile else []),
        fact("Your hand", written(view.hand)),
        f"You can type: {', '.join(choices)}" if choices else "",
        f"You have {view.time_left:.0f} seconds." if view.time_left else "",
        question(view, decision),
    ]
    return list(filter(None, facts))
