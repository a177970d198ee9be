"""The table in words, for someone who types, or who cannot see it."""

from president.client.picking import arranged
from president.client.prompting import question
from president.client.terminal.faces import rank_sign, written, written_move
from president.client.terminal.kit.text import Text, joined
from president.client.terminal.narration import name_of, styled
from president.client.terminal.table.chooser import Chooser, option_name
from president.client.terminal.table.felt import conditions_lines
from president.client.terminal.table.scene import Scene
from president.engine.actions import Decision
from president.engine.moves import Move
from president.engine.view import View
from president.words import _, ngettext, pieces

_MOVES_RECITED = 20


def example_for(chooser: Chooser) -> str:
    """An invitation to type, with something that would work."""
    view = chooser.view
    if view.decision and view.decision.kind == "jump-in":
        return ""
    if chooser.options:
        return _("Choose with ← →, or type it")
    cards = view.legal[0].cards if view.legal else view.hand[: chooser.owed]
    text = ("" if len({card.rank for card in cards}) == 1 else " ").join(
        rank_sign(card.rank).replace("★", "*").lower() for card in cards
    )
    return _("Pick cards, or type them, such as {cards}", cards=text) if text else ""


def waiting_for(scene: Scene) -> str:
    view = scene.view
    names = [view.players[it] for it in view.seating if scene.is_acting(it) and it != view.me]
    return _("Waiting for {names}…", names=[*names]) if names else ""


def hand_line(view: View, by_suit: bool = False) -> Text:
    hand = arranged(view.hand, view.conditions.pack, by_suit)
    said = pieces("Your hand: {cards}", cards=written(hand))
    return joined(said, []) if view.hand else _("You hold no cards.")


def pile_line(view: View) -> Text:
    if view.pile is None:
        return _("The pile is empty.")
    return joined(pieces("Pile: {cards}", cards=written_move(view.pile)), [])


def counts_line(view: View) -> str:
    others = (player for player in view.seating if view.counts[player] and player != view.me)
    counts = ", ".join(f"{name_of(view, player)} {view.counts[player]}" for player in others)
    return _("Cards left: {counts}", counts=counts) if counts else _("Nobody else holds cards.")


def _as_typed(move: Move, view: View) -> str:
    """With spaces, so that a pair of 2s is not heard as twenty-two."""
    if not move.cards:
        return "pass"
    if move.run:
        return move.name(view.rules.suits_matter).replace("T", "10")
    names = (str(card if view.rules.suits_matter else card.rank) for card in move.cards)
    return " ".join(names).replace("T", "10")


def briefing(view: View, decision: Decision, by_suit: bool = False) -> list[Text]:
    """All that someone who cannot see the table needs for a decision."""
    moves = [_as_typed(move, view) for move in decision.legal]
    if len(moves) > _MOVES_RECITED:
        moves[_MOVES_RECITED - 1 : -1] = ["..."]
    choices = moves or [option_name(view, decision, option) for option in decision.options]
    seconds = round(view.time_left or 0)
    facts: list[Text] = [
        joined(conditions_lines(view)),
        counts_line(view),
        pile_line(view) if view.pile else "",
        hand_line(view, by_suit),
        _("You can type: {moves}", moves=", ".join(choices)) if choices else "",
        ngettext("You have {count} second.", "You have {count} seconds.", seconds) * bool(seconds),
        styled(question(view, decision)),
    ]
    return list(filter(None, facts))
