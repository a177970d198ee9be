"""What a player is asked, and why an answer will not do. web/prompting.js is its twin."""

from president.client.narration import Told
from president.client.picking import Picker
from president.engine import events as ev
from president.engine.actions import Action, AskFor, Decision, Discard, Give, Sit
from president.engine.cards import Cards
from president.engine.moves import PASS, Move
from president.engine.view import View
from president.words import Phrase, phrase
from president.words.names import card_names, move_name, ordinal, ranks_name


def question(view: View, decision: Decision) -> Told:
    owed = (it for it in reversed(view.history) if isinstance(it, ev.Owes))
    other = next((it.other for it in owed if it.player == view.me), None)
    name, count = "" if other is None else view.players[other], decision.count
    match decision.kind:
        case "play":
            return _follow(view, decision, view.pile) if view.pile else _lead(view)
        case "jump-in":
            move = decision.legal[0]
            return Told(phrase("ask.jump-in", cards=move_name(move)), "", move.cards, move)
        case "give" | "hand-on":
            return Told(phrase("ask.give", count=count, name=name))
        case "discard":
            return Told(phrase("ask.discard", count=count))
        case "ask":
            return Told(phrase("ask.rank", count=count, name=name))
        case "sit":
            return Told(phrase("ask.sit"))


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


def _lead(view: View) -> Told:
    if opening := view.conditions.opening:
        return Told(phrase("ask.lead.opening", cards=card_names([opening])), "", (opening,))
    rules = view.rules
    return Told(phrase("ask.lead" + ".whole" * rules.lead_whole_rank + ".runs" * rules.runs))


def _follow(view: View, decision: Decision, pile: Move) -> Told:
    needed = view.demand.need
    if decision.legal == (PASS,):
        return Told(phrase("ask.follow.cannot", move=move_name(pile)))
    if needed.key == "need.nothing":  # Yet a house rule lets something follow.
        return Told(phrase("ask.follow.bright"))
    is_own = view.trick[-1].player == view.me
    return Told(phrase("ask.follow.own" if is_own else "ask.follow", needed=needed))
