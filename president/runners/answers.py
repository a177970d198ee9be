"""Making sense of what a user's bot answers."""

from collections.abc import Iterable

from president.engine.actions import Action, AskFor, Decision, Discard, Give, Sit
from president.engine.cards import Card, Cards
from president.engine.errors import Mistake
from president.engine.hand import check_held, hand_of
from president.engine.moves import PASS, Move
from president.engine.round import check_count
from president.engine.typed import typed_cards, typed_move, typed_rank
from president.engine.view import View

_MOVE_WANTED = 'Return one of view.legal, or a move as typed, such as "77" or "pass".'
_CARDS_WANTED = 'Return cards from view.hand, or cards as typed, such as "3 4".'


def legal_action(answer: object, view: View) -> Action:
    """The answer to the view's decision. Raises `Mistake` unless it is a legal one."""
    decision = view.decision
    assert decision
    if decision.legal:
        if isinstance(answer, Move) and answer in decision.legal:
            return answer
        return _legal_move(answer, view)
    if decision.options:
        return _legal_option(answer, view, decision)
    named = _cards_or_text(answer, _CARDS_WANTED)
    cards = typed_cards(named, view.hand) if isinstance(named, str) else named
    check_held(hand_of(view.hand), cards)
    check_count(cards, decision.count)
    return decision.with_cards(cards)


def _legal_move(answer: object, view: View) -> Move:
    named = _cards_or_text(answer, _MOVE_WANTED)
    if isinstance(named, str):
        move = typed_move(named, view)
    elif isinstance(answer, Move):
        move = Move(named, run=bool(answer.run))
    else:
        move = next((it for it in view.legal if it.cards == named), Move(named))
    if move == PASS and PASS in view.legal:
        return PASS
    move, objection = view.judge(move)
    if objection:
        raise objection
    return move


def _legal_option(answer: object, view: View, decision: Decision) -> Action:
    match answer:
        case AskFor(option) | Sit(option):
            answer = option
        case str() if decision.kind == "ask":
            answer = typed_rank(answer)
        case str():
            by_number = {str(player): player for player in decision.options}
            by_name = {view.players[player]: player for player in decision.options}
            answer = (by_name | by_number).get(answer.strip())
    if answer not in decision.options:
        raise Mistake("Return one of the choices that it was given.")
    return decision.with_option(decision.options[decision.options.index(answer)])


def _cards_or_text(answer: object, wanted: str) -> Cards | str:
    if isinstance(answer, str):
        return answer
    if isinstance(answer, Move | Give | Discard):
        answer = answer.cards
    parts = tuple(answer) if isinstance(answer, Iterable) else (answer,)
    if all(isinstance(part, Card) for part in parts):
        return parts
    if all(isinstance(part, Card | str) for part in parts):
        return " ".join(map(str, parts))
    raise Mistake(wanted)
