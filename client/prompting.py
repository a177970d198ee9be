"""What a player is asked, and why an answer will not do. web/prompting.js is its twin."""

from president.client.narration import Told
from president.client.picking import Picker
from president.engine.actions import Action, AskFor, Decision, Discard, Give, Sit
from president.engine.cards import Cards
from president.engine.moves import PASS, Move
from president.engine.prompt import prompt
from president.engine.view import View
from president.words import Phrase, phrase
from president.words.names import card_names, move_name, ordinal, ranks_name


def question(view: View, decision: Decision) -> Told:
    said, opening = prompt(view, decision), view.conditions.opening
    if decision.kind == "jump-in":
        return Told(said, "", decision.legal[0].cards, decision.legal[0])
    return Told(said, "", (opening,) if opening else ())


def verb(decision: Decision | None) -> Phrase:
    """For the button that answers it."""
    kind = decision.kind if decision else "play"
    return phrase(f"verb.{'give' if kind == 'hand-on' else kind}")


def advice(action: Action, view: View) -> Told:
    """An action as an order, such as "Play two 7s"."""
    match action:
        case Move(cards) if cards:
            return Told(phrase("do.play", cards=move_name(action)), "", cards, action)
        case Give(cards):
            return Told(phrase("do.give", cards=card_names(cards)), "", cards)
        case Discard(cards):
            return Told(phrase("do.discard", cards=card_names(cards)), "", cards)
        case AskFor(rank):
            return Told(phrase("do.ask", ranks=ranks_name(rank)))
        case Sit(before):
            return Told(phrase("do.sit", name=view.players[before]))
    return Told(phrase("do.pass"))


def warning(view: View, move: Move) -> Phrase | None:
    """What a player should know before making a legal play."""
    if not view.fouls(move):
        return None
    lowest_free = max(set(range(len(view.seating))) - set(view.places.values()))
    return phrase("warning.foul", place=ordinal(lowest_free))


def cannot_commit(view: View, chosen: Cards) -> Phrase | None:
    """What the button that plays, gives or discards the chosen cards still needs, if anything."""
    decision, picker = view.decision, Picker(view)
    if decision is None:
        return phrase("grey.not-your-turn")
    if picker.readings(chosen) or 0 < picker.owed == len(chosen):
        return None
    if not chosen and any(move.cards for move in decision.legal):
        return phrase("grey.nothing-chosen")
    return question(view, decision).phrase


def cannot_pass(view: View) -> Phrase | None:
    if view.decision is None:
        return phrase("grey.not-your-turn")
    if PASS in view.legal:
        return None
    return phrase("grey.must-lead") if view.legal else question(view, view.decision).phrase
