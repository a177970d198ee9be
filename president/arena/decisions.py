"""One player's decisions in a match record."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from president.engine.actions import Action, AskFor, Discard, Give, Sit
from president.engine.errors import Illegal
from president.engine.moves import PASS, Move
from president.engine.record import Record, start_of, steps_of
from president.engine.view import View


class Moment(NamedTuple):
    view: View
    done: Action | None  # None where the record stops.


def decisions_of(record: Record, player: int) -> Iterator[Moment]:
    """Up to any illegal action, with each chance to jump in that was let go."""
    match = start_of(record)
    with suppress(Illegal):
        for step in steps_of(record):
            view = match.view(player) if player < len(match.players) else None
            answer = step.action if step.index is not None else None
            if view and view.decision and isinstance(answer, Move | Give | Discard | AskFor | Sit):
                if step.player == player:
                    yield Moment(view, answer)
                elif view.decision.kind == "jump-in":
                    yield Moment(view, PASS)
            step.take(match)
        if any(decision.player == player for decision in match.decisions):
            yield Moment(match.view(player), None)
