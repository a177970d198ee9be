"""Advice from the expert, given only what the player knew."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from president.bots.expert import ExpertBot
from president.bots.notes import Notes
from president.bots.position import Position, position_of, worth_weighing
from president.engine.actions import Action, Discard, Give
from president.engine.cards import spell
from president.engine.errors import Illegal
from president.engine.moves import Move
from president.engine.record import Record, Step, start_of, steps_of
from president.engine.view import View
from president.protocol.coaching import Lesson

# In places. The network cannot tell a smaller difference from none.
_WORTH_MENTIONING = 0.05


def hint(view: View) -> Action:
    """What the expert would do about `view.decision`."""
    return ExpertBot(Random(0)).decide(view)


def review(record: Record, player: int, most: int = 5) -> list[Lesson]:
    """The player's costliest decisions, worst first."""
    # Imported here so that NumPy is loaded only when advice is wanted.
    from president.bots.network import weigh

    choices = list(_choices(record, player))
    verdicts = weigh([position for *_, position in choices]) if choices else []
    lessons = []
    for (round, index, position), verdict in zip(choices, verdicts, strict=True):
        cost = float(verdict.places[verdict.best] - verdict.places[-1])
        if cost >= _WORTH_MENTIONING:
            played, better = (_named(position, at) for at in (-1, verdict.best))
            lessons.append(Lesson(round, index, played, better, cost))
    # A mistake that is repeated within a round is one lesson.
    worst: dict[tuple[int, str, str], Lesson] = {}
    for lesson in sorted(lessons, key=lambda lesson: -lesson.cost):
        worst.setdefault((lesson.round, lesson.played, lesson.better), lesson)
    return list(worst.values())[:most]


def _choices(record: Record, player: int) -> Iterator[tuple[int, int, Position]]:
    """Each real choice up to any illegal action, with what was done as the last candidate."""
    match = start_of(record)
    notes = Notes(match.rules, len(match.players))
    with suppress(Illegal):
        for step in steps_of(record):
            view = match.view(player) if step.player == player else None
            step.take(match)
            if view and step.index is not None and _was_a_choice(view, step):
                notes.read(view)
                yield step.round, step.index, position_of(view, notes, match.log[-1].actions[-1])


def _was_a_choice(view: View, step: Step) -> bool:
    if not (view.decision and worth_weighing(view.decision)):
        return False
    if isinstance(step.action, Move):
        return not view.is_misplay(step.action)
    return isinstance(step.action, Give | Discard)


def _named(position: Position, candidate: int) -> str:
    action = position.candidates[candidate]
    if isinstance(action, Move):
        return action.name(position.rules.suits_matter)
    assert isinstance(action, Give | Discard)
    return f"{'give' if isinstance(action, Give) else 'discard'} {spell(action.cards)}"
