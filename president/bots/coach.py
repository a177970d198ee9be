"""Advice from the expert, given only what the player knew."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from math import exp
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from msgspec import structs

from president.bots.endings import SMALL_WORK, forced_win
from president.bots.notes import Notes, notes_on
from president.bots.position import position_of, table_size, worth_weighing
from president.bots.reasons import best_free_place, cards_of, reason_for, sets_in, warning
from president.bots.sharp import by_rule_of_thumb
from president.bots.shortlist import shortlist
from president.bots.work import Work
from president.engine.actions import Action, Discard, EndMatch, Give
from president.engine.cards import spell
from president.engine.errors import Illegal
from president.engine.moves import Move
from president.engine.record import Record, Step, start_of, steps_of
from president.engine.view import View
from president.protocol.coaching import Lesson, Named, Prospects, Weighed
from president.words import Phrase, phrase
from president.words.names import move_name, verbatim

if TYPE_CHECKING:
    from president.bots.network import Verdict

# In places. The network cannot tell a smaller difference from none.
_WORTH_MENTIONING = 0.1
_CLOSE = 0.02
_TOO_HOPEFUL_FOR_TWO = 0.25  # Its mean error in such games, which it was not trained on.
_MOVES_SHOWN = 3
_SLIP = 0.1  # A decision that costs this much scores 1/e.
_FEWEST_FOR_ACCURACY = 5
# A review's searches share their work: so much to begin with, and so much more for each choice.
_WORK_FOR_A_REVIEW, _WORK_FOR_A_CHOICE = 3 * SMALL_WORK, SMALL_WORK // 50
_WORK_FOR_OTHER_MOVES = SMALL_WORK // 5


class Advice(NamedTuple):
    action: Action
    reason: Phrase | None
    remarks: tuple[Phrase, ...] = ()
    options: tuple[Weighed, ...] = ()  # The action, and the next best.


class Findings(NamedTuple):
    lessons: list[Lesson]  # Worst first.
    prospects: list[Prospects]  # For each round in which the player had a choice.
    accuracy: int | None


class Decided(NamedTuple):
    """A real choice in a record: what the player knew, and what they did."""

    round: int
    at: int  # Its index among the round's actions.
    view: View
    action: Action


def advise(view: View) -> Advice:
    """What the expert would do about `view.decision`, and why."""
    # Imported here so that NumPy is loaded only when advice is wanted.
    from president.bots.network import weigh

    if not (view.decision and worth_weighing(view.decision)):
        action = by_rule_of_thumb(view)
        return Advice(action, reason_for(view, action, None, False))
    (verdict,) = weigh([position_of(view, notes_on(view))])
    winning = forced_win(view, verdict.ranked)
    action = winning or verdict.ranked[0]
    # The same ranks in other suits teach little, so each move that is shown has its own name.
    others: list[Action] = []
    for it in verdict.ranked:
        names = [_named(shown).phrase for shown in (action, *others)]
        if len(names) == _MOVES_SHOWN:
            break
        others += [it] * (_named(it).phrase not in names)
    work = Work(_WORK_FOR_OTHER_MOVES)
    costs = {
        it: _cost(view, verdict, it, winning and (forced_win(view, [it], work) or winning))
        for it in others
    }
    others.sort(key=costs.__getitem__)
    place, worst = _expected_place(view, verdict, winning is not None), _worst_free_place(view)
    options = tuple(
        Weighed(_named(it), _rounded(min(place + costs.get(it, 0), worst)))
        for it in (action, *others)
    )
    reason = reason_for(view, action, (others or verdict.ranked[-1:])[0], winning is not None)
    if winning or len(cards_of(action)) == len(view.hand):
        return Advice(action, reason, (), options)
    remarks = []
    if others and costs[others[0]] < _CLOSE:  # Then no fact can matter much.
        reason, remarks = None, [phrase("coach.close", other=_named(others[0]).phrase)]
    if (threat := warning(view)) and not (reason and reason.args == threat.args):
        remarks.insert(0, threat)
    return Advice(action, reason, tuple(remarks), options)


def review(
    record: Record,
    player: int,
    most: int = 5,
    rounds: Collection[int] | None = None,
    assisted: Collection[tuple[int, int]] = (),
) -> Findings:
    """The player's costliest decisions in these rounds, from 0, and how their prospects moved.

    Accuracy leaves out the first decision at or after each `assisted` round and index.
    """
    lessons: list[Lesson] = []
    prospects, costs = [], []
    notes, work = None, Work(_WORK_FOR_A_REVIEW)
    for choices, finish in rounds_of(record, player, rounds):
        notes = notes_on(choices[0].view, notes)
        found, places, paid = _judge(choices, notes, work)
        # A mistake that is repeated within a round is one lesson.
        distinct = {(it.played, it.better): it for it in sorted(found, key=_gravity)}
        lessons = sorted([*lessons, *distinct.values()], key=_gravity, reverse=True)[:most]
        first, indexes = choices[0], [it.at for it in choices]
        prospects.append(Prospects(first.round, len(first.view.seating), indexes, places, finish))
        actions = record.rounds[first.round].actions
        helped = {
            next((at for at in range(index, len(actions)) if actions[at][0] == player), None)
            for round, index in assisted
            if round == first.round
        }
        costs += [cost for at, cost in zip(indexes, paid, strict=True) if at not in helped]
    return Findings(lessons, prospects, accuracy(costs))


def accuracy(costs: Collection[float]) -> int | None:
    """Out of 100. One blunder can lose no more than its own decision's share."""
    scores = [exp(-cost / _SLIP) for cost in costs]
    return round(100 * fmean(scores)) if len(scores) >= _FEWEST_FOR_ACCURACY else None


def rounds_of(
    record: Record, player: int, rounds: Collection[int] | None = None
) -> Iterator[tuple[list[Decided], int | None]]:
    """A round at a time, up to any illegal action: the player's choices, and the place taken."""
    match = start_of(record)
    choices: list[Decided] = []
    with suppress(Illegal):
        for step in steps_of(record):
            wanted = step.player == player and (rounds is None or step.round in rounds)
            view = match.view(player) if wanted else None
            step.take(match)
            if view and step.index is not None and _was_a_choice(view, step):
                action = match.log[-1].actions[-1]
                assert not isinstance(action, EndMatch)
                choices.append(Decided(step.round, step.index, _shortened(view), action))
            if choices and player in match.round.places:
                yield choices, match.round.places.index(player)
                choices = []
    if choices:
        yield choices, None


def _shortened(view: View) -> View:
    """A round's views are kept together, and each could hold megabytes of moves."""
    assert view.decision
    return structs.replace(view, decision=structs.replace(view.decision, legal=shortlist(view)))


def _was_a_choice(view: View, step: Step) -> bool:
    if not (view.decision and worth_weighing(view.decision)):
        return False
    if isinstance(step.action, Move):
        return not view.is_misplay(step.action)
    return isinstance(step.action, Give | Discard)


def _judge(
    choices: list[Decided], notes: Notes, work: Work
) -> tuple[list[Lesson], list[float], list[float]]:
    """The lessons in one round's choices, the place to be expected before each, and its cost."""
    from president.bots.network import weigh

    positions = [position_of(it.view, notes_on(it.view, notes), it.action) for it in choices]
    lessons, places, costs = [], [], []
    for (round, index, view, played), verdict in zip(choices, weigh(positions), strict=True):
        work.left += _WORK_FOR_A_CHOICE
        winning = forced_win(view, [played, *verdict.ranked], work)
        proved, better = winning is not None, winning or verdict.ranked[0]
        places.append(_rounded(_expected_place(view, verdict, proved)))
        costs.append(cost := _cost(view, verdict, played, winning))
        if cost >= _WORTH_MENTIONING:
            typed = _typed(view, played), _typed(view, better)
            named = _named(played), _named(better)
            why = reason_for(view, better, played, proved) or verbatim(""), proved
            lessons.append(
                Lesson(round, index, *typed, _rounded(cost), *named, *why, best_free_place(view))
            )
    return lessons, places, costs


def _cost(view: View, verdict: "Verdict", action: Action, winning: Action | None) -> float:
    """In places. `winning` is an action that is proved to win: this one, if it is."""
    estimate = max(0.0, float(verdict.places[0] - verdict.places[verdict.ranked.index(action)]))
    if winning is None:
        return estimate
    if winning == action:
        return 0
    is_duel = _worst_free_place(view) == best_free_place(view) + 1
    return 1 if is_duel else max(estimate, _WORTH_MENTIONING)


def _expected_place(view: View, verdict: "Verdict", is_proved: bool) -> float:
    best = best_free_place(view)
    middle = len(view.seating) - (table_size(view) + 1) / 2
    middle += _TOO_HOPEFUL_FOR_TWO * (len(view.seating) == 2)
    return best if is_proved else min(max(middle - verdict.prospect, best), _worst_free_place(view))


def _worst_free_place(view: View) -> int:
    return best_free_place(view) + sum(map(bool, view.counts)) - 1


def _gravity(lesson: Lesson) -> float:
    return lesson.cost


def _rounded(places: float) -> float:
    return round(float(places), 2)


def _typed(view: View, action: Action) -> str:
    if isinstance(action, Move):
        return action.name(view.rules.suits_matter)
    return f"{'give' if isinstance(action, Give) else 'discard'} {spell(cards_of(action))}"


def _named(action: Action) -> Named:
    cards = cards_of(action)
    if not cards:
        return Named(phrase("coach.pass"), cards)
    if isinstance(action, Move):
        return Named(phrase("coach.play", cards=move_name(action)), cards, action)
    key = "coach.give" if isinstance(action, Give) else "coach.discard"
    return Named(phrase(key, cards=sets_in(cards)), cards)
