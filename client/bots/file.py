"""A user's Python file as a bot: loading it, and making sense of what it returns."""

import random
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from president.client.folders import read_at_most
from president.engine.actions import Action, Decision, Discard, Give
from president.engine.cards import Card, Cards
from president.engine.errors import Mistake, quoted
from president.engine.hand import check_held, hand_of
from president.engine.moves import PASS, Move
from president.engine.round import check_count
from president.engine.typed import typed_cards, typed_move, typed_rank
from president.engine.view import View

_MODULE = "president_bot"
_MAX_SOURCE_BYTES = 16 * 1024 * 1024


class BotFile:
    """Runs the file in this process, which should have no other work."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        source = read_at_most(path, _MAX_SOURCE_BYTES)
        if len(source) > _MAX_SOURCE_BYTES:
            raise Mistake("it is too large to be Python; is it the right file?")
        if source.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            raise Mistake("it is UTF-16 text; save it with the encoding UTF-8.")
        self._code = compile(source, self._path, "exec", dont_inherit=True)
        self._not_the_bots = set(sys.modules)
        # Last, so that a classmate's `queue.py` hides no library.
        sys.path.append(str(self._path.parent))

    def start(self, seed: int) -> None:
        """Runs the file from the top, and any file beside it that it imports."""
        for name in sys.modules.keys() - self._not_the_bots:
            if self._is_beside(name):
                del sys.modules[name]
        random.seed(seed)
        self._module = sys.modules[_MODULE] = ModuleType(_MODULE)
        self._module.__file__ = str(self._path)
        exec(self._code, vars(self._module))
        if not callable(getattr(self._module, "play", None)):
            raise Mistake("it has no function play; add one that starts def play(view):")

    def answer(self, view: View) -> Action:
        """A legal answer to the view's decision. Raises `Mistake` if the file gives none."""
        decision = view.decision
        assert decision
        name = decision.kind.replace("-", "_")
        function = getattr(self._module, name, None)
        if not callable(function):
            return view.timeout_action()
        returned = (
            function(view) if decision.legal else function(view, decision.options or decision.count)
        )
        try:
            return _legal_action(returned, view, decision)
        except Mistake as mistake:
            raise Mistake(f"{name} returned {quoted(returned)}. {mistake}") from None

    def _is_beside(self, module: str) -> bool:
        file = getattr(sys.modules[module], "__file__", None)
        home = self._path.parent / module.partition(".")[0]
        return bool(file and (Path(file).with_suffix("") == home or home in Path(file).parents))


def _legal_action(returned: object, view: View, decision: Decision) -> Action:
    if decision.legal:
        return _legal_move(returned, view, decision)
    if decision.options:
        typed = isinstance(returned, str) and decision.kind == "ask"
        option = typed_rank(str(returned)) if typed else returned
        if option not in decision.options:
            raise Mistake("Return one of the choices that it was given.")
        return decision.with_option(decision.options[decision.options.index(option)])
    cards = typed_cards(returned, view.hand) if isinstance(returned, str) else _cards(returned)
    check_held(hand_of(view.hand), cards)
    check_count(cards, decision.count)
    return decision.with_cards(cards)


def _legal_move(returned: object, view: View, decision: Decision) -> Move:
    if isinstance(returned, str):
        returned = typed_move(returned, view)
    if not isinstance(returned, Move):
        raise Mistake('Return one of view.legal, or a move as typed, such as "77" or "pass".')
    move = Move(_cards(returned.cards), run=bool(returned.run))
    if move == PASS and PASS in decision.legal:
        return PASS
    move, objection = view.judge(move)
    if objection:
        raise objection
    return move


def _cards(returned: object) -> Cards:
    if isinstance(returned, Move | Give | Discard):
        returned = returned.cards
    cards = tuple(returned) if isinstance(returned, Iterable) else (returned,)
    if not all(isinstance(card, Card) for card in cards):
        raise Mistake('Return cards from view.hand, or cards as typed, such as "3 4".')
    return cards
