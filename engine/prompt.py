"""What a player is asked. The server sends it to people, so that the page needs no rule for it."""

from msgspec import structs

from president.engine.actions import Decision
from president.engine.events import Owes
from president.engine.moves import PASS, Move
from president.engine.view import View
from president.words import Phrase, phrase
from president.words.names import card_names, move_name


def prompted(view: View, decision: Decision) -> Decision:
    return structs.replace(decision, prompt=prompt(view, decision))


def prompt(view: View, decision: Decision) -> Phrase:
    owed = (it for it in reversed(view.history) if isinstance(it, Owes))
    other = next((it.other for it in owed if it.player == decision.player), None)
    name, count = "" if other is None else view.players[other], decision.count
    match decision.kind:
        case "play":
            return _follow(view, decision, view.pile) if view.pile else _lead(view)
        case "jump-in":
            return phrase("ask.jump-in", cards=move_name(decision.legal[0]))
        case "give" | "hand-on":
            return phrase("ask.give", count=count, name=name)
        case "discard":
            return phrase("ask.discard", count=count)
        case "ask":
            return phrase("ask.rank", count=count, name=name)
        case "sit":
            return phrase("ask.sit")


def _lead(view: View) -> Phrase:
    if opening := view.conditions.opening:
        return phrase("ask.lead.opening", cards=card_names([opening]))
    return phrase("ask.lead" + ".whole" * view.rules.lead_whole_rank + ".runs" * view.rules.runs)


def _follow(view: View, decision: Decision, pile: Move) -> Phrase:
    if decision.legal == (PASS,):
        now, need = view.conditions, view.demand.need
        if (now.lock or now.reversed or now.match_only) and need.key != "need.nothing":
            return phrase("ask.follow.cannot.needed", move=move_name(pile), needed=need)
        return phrase("ask.follow.cannot", move=move_name(pile))
    is_own = view.trick[-1].player == decision.player
    return phrase("ask.follow.own" if is_own else "ask.follow", needed=view.demand.need)
