"""What passes between a Python bot's process and its parent, as lines of JSON."""

from msgspec import Struct, structs

from president.engine.actions import Choice, Decision
from president.engine.cards import Cards
from president.engine.events import Conditions, Public
from president.engine.moves import Move
from president.engine.view import View
from president.runners.faults import Fault


class Step(Struct, array_like=True, gc=False):
    """What usually changes from one of a seat's views to the next. It is a twentieth the size."""

    hand: Cards
    counts: tuple[int, ...]
    pile: Move | None
    turn: int | None
    events: tuple[Public, ...]
    decision: Decision | None
    time_left: float | None
    conditions: Conditions

    def after(self, last: View) -> View:
        return structs.replace(
            last,
            hand=self.hand,
            counts=self.counts,
            pile=self.pile,
            turn=self.turn,
            history=last.history + self.events,
            decision=self.decision,
            time_left=self.time_left,
            conditions=self.conditions,
        )


def shortened(view: View, last: View | None) -> View | Step:
    if last is None:
        return view
    step = Step(
        view.hand,
        view.counts,
        view.pile,
        view.turn,
        view.history[len(last.history) :],
        view.decision,
        view.time_left,
        view.conditions,
    )
    return step if step.after(last) == view else view


class Reply(Struct, omit_defaults=True):
    answer: Move | None = None
    choice: Choice | None = None
    fault: Fault | None = None
    warnings: list[str] = []  # Once it has loaded.
    prompt: str | None = None  # The debugger's. It waits for a line of plain text.


# A seed starts a match, and the others ask for a decision.
Request = int | View | Step
# A number picks one of the legal moves.
Response = int | Reply
