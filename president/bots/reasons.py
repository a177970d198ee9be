"""Why one action is better than another, as a fact that the player can check at the table."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from president.bots.effects import effects_of
from president.bots.endings import straight_solver
from president.bots.work import OutOfWork
from president.engine.actions import Action, AskFor, Sit
from president.engine.cards import Cards, Rank, without
from president.engine.demand import referee_for
from president.engine.guess import round_of, take_on_trust
from president.engine.hand import hand_of
from president.engine.moves import PASS, Move, as_set
from president.engine.round import Round
from president.engine.view import View
from president.words import Arg, Phrase, phrase
from president.words.names import move_name, ordinal, ranks_name, set_name, suit_name

_FEW_ANSWERS = 6


def reason_for(view: View, action: Action, other: Action | None, proved: bool) -> Phrase:
    """The weightiest fact in favour of the action. There is no `other` if there was no choice."""
    if isinstance(action, AskFor | Sit):
        return phrase("why.highest-rank" if isinstance(action, AskFor) else "why.dealt-late")
    if other is None:
        return phrase("why.only-move")
    if len(cards_of(action)) == len(view.hand):
        return phrase("why.goes-out")
    return _forced_win(view, action) if proved else next(_facts(view, action, other))


def cards_of(action: Action) -> Cards:
    return getattr(action, "cards", ())


def sets_in(cards: Cards) -> Arg:
    """Such as "two 4s and a jack"."""
    return [set_name(rank, len(held)) for rank, held in hand_of(cards).items()]


def best_free_place(view: View) -> int:
    return min(set(range(len(view.seating))) - set(view.places.values()))


def _rivals(view: View) -> list[int]:
    return [player for player in view.seating if view.counts[player] and player != view.me]


def _forced_win(view: View, action: Action) -> Phrase:
    with suppress(OutOfWork):
        if (solver := straight_solver(view)) and solver.wins(action):
            line = solver.line(action)
            if line and all(isinstance(it, Move) and it.cards for it in line):
                plays: Arg = [move_name(it) for it in line if isinstance(it, Move)]
                return phrase("why.wins-straight", plays=plays)
    place, rival = ordinal(best_free_place(view)), _rivals(view)[0]
    if view.counts[rival] == len(view.unseen):
        name = view.players[rival]
        return phrase("why.wins-known", name=name, cards=sets_in(view.unseen), place=place)
    return phrase("why.wins", place=place)


def _facts(view: View, action: Action, other: Action) -> Iterator[Phrase]:
    spent, strength = cards_of(action), view.conditions.strength
    kept, kept_otherwise = (without(view.hand, cards_of(it)) for it in (action, other))
    if _can_finish_on(view, kept) and not _can_finish_on(view, kept_otherwise or view.hand):
        yield phrase("why.no-foul")
    after = _after(view, action) if isinstance(action, Move) and spent else None
    answers = _answers(view, after) if after else ()
    if after and not after.trick and after.turn == view.me:
        yield phrase("why.clears")
    if after and after.trick and after.phase == "play":
        yield from _threats(view, after, answers, other)
    yield from _wholes(view, spent, cards_of(other))

    if after and after.conditions.revolution != view.conditions.revolution:
        gains = [after.conditions.strength(it.rank) > strength(it.rank) for it in kept]
        if 2 * sum(gains) > len(kept):
            yield phrase("why.reverses")
    if after and after.conditions.lock and not view.conditions.lock:
        yield phrase("why.locks", suits=[*map(suit_name, dict.fromkeys(after.conditions.lock))])
    if spent and max(strength(it.rank) for it in spent) <= min(strength(it.rank) for it in kept):
        yield phrase("why.weakest", count=len(spent))
    saved = tuple((Counter(kept) - Counter(kept_otherwise)).elements())
    strongest = max((strength(it.rank) for it in spent), default=0)
    if any(strength(it.rank) > strongest for it in saved):
        yield phrase("why.keeps", cards=sets_in(saved))
    if 0 < (count := _cards_among(view, answers)) <= _FEW_ANSWERS:
        yield phrase("why.hard-to-beat", count=count)
    if len(spent) == 1 and all(card.rank != spent[0].rank for card in kept):
        yield phrase("why.odd-card", card=set_name(spent[0].rank, 1))
    if saved:
        yield phrase("why.keeps", cards=sets_in(saved))
    yield phrase("why.leaves", count=len(kept))


def _threats(
    view: View, after: Round, answers: tuple[Move, ...], other: Action
) -> Iterator[Phrase]:
    if not answers:
        yield phrase("why.unbeatable")
    fewest = min((len(move.cards) for move in answers), default=0)
    for rival in _rivals(view):
        if 0 < len(cards_of(other)) <= view.counts[rival] < fewest:
            yield phrase("why.too-few", name=view.players[rival], count=view.counts[rival])


def _wholes(view: View, spent: Cards, spent_otherwise: Cards) -> Iterator[Phrase]:
    """The sets and runs that only the other action would break up."""
    used, used_otherwise = (Counter(it.rank for it in cards) for cards in (spent, spent_otherwise))
    for rank, held in hand_of(view.hand).items():
        if rank is Rank.JOKER or not 0 < used_otherwise[rank] < len(held):
            continue
        if used[rank] == len(held):
            yield phrase("why.whole-rank", ranks=ranks_name(rank))
        elif not used[rank] and len(held) == 2:
            yield phrase("why.keeps-pair", ranks=ranks_name(rank))
        elif not used[rank]:
            yield phrase("why.keeps-set", set=set_name(rank, len(held)))
    lead = referee_for(view.rules).demand(PASS, view.conditions.for_new_trick())
    runs, runs_otherwise = (
        [move for move in lead.legal(hand_of(without(view.hand, cards))) if move.run]
        for cards in (spent, spent_otherwise)
    )
    for run in runs:
        if run not in runs_otherwise and not set(run.cards) <= set(spent_otherwise):
            yield phrase("why.keeps-run", run=move_name(run))


def _after(view: View, move: Move) -> Round:
    assert view.me is not None
    round = round_of(view)
    take_on_trust(round, view.me, move, view.hand)
    return round


def _answers(view: View, after: Round) -> tuple[Move, ...]:
    """Every play that the unseen cards could put on the pile."""
    if not after.trick or after.phase != "play":
        return ()
    return tuple(move for move in after.demand.legal(hand_of(view.unseen)) if move.cards)


def _cards_among(view: View, moves: tuple[Move, ...]) -> int:
    """How many unseen cards take part in the moves, which list one suit if any will do."""
    cards = {card for move in moves for card in move.cards}
    ranks = set() if view.rules.suits_matter else {card.rank for card in cards}
    return sum(card in cards or card.rank in ranks for card in view.unseen)


def _can_finish_on(view: View, cards: Cards) -> bool:
    reversed = view.conditions.revolution
    return any(not effects_of(as_set((it,)), view.rules, reversed).fouls for it in cards)
