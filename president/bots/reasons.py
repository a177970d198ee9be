"""Why one action is better than another: a fact that is so of the one, and not of the other."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from msgspec import structs

from president.bots.effects import effects_of
from president.bots.endings import straight_solver
from president.bots.work import OutOfWork
from president.engine.actions import Action, AskFor, Sit
from president.engine.cards import Cards, Rank, without
from president.engine.demand import Demand, referee_for
from president.engine.guess import round_of, take_on_trust
from president.engine.hand import hand_of
from president.engine.moves import Move, as_set, stands_in
from president.engine.round import Round, starting_with
from president.engine.view import View
from president.words import Arg, Phrase, phrase
from president.words.names import move_name, ordinal, ranks_name, set_name, suit_name

_FEW_ANSWERS = 4
_NEARLY_OUT = 2


def reason_for(view: View, action: Action, other: Action | None, proved: bool) -> Phrase | None:
    """A proof, or else the weightiest fact, if any. There is no `other` if there was no choice."""
    if isinstance(action, AskFor):
        return phrase("why.highest-rank")
    if isinstance(action, Sit):
        rules, players = view.rules, len(view.seating)
        odd_cards = (len(rules.deck_for(players)) - rules.aside_for(players)) % players
        return phrase("why.dealt-late") if odd_cards else None
    if other is None:
        return phrase("why.only-move")
    if len(cards_of(action)) == len(view.hand):
        fouls = isinstance(action, Move) and view.fouls(action)
        return None if fouls else phrase("why.goes-out")
    if proved:
        return _forced_win(view, action)
    return next(_facts(view, _Option(view, action), _Option(view, other)), None)


def warning(view: View) -> Phrase | None:
    """Of the rival who is nearest to going out, if one more play could do it."""
    rival = min(_rivals(view), key=view.counts.__getitem__)
    count = view.counts[rival]
    if view.phase not in ("play", "duty") or count > _NEARLY_OUT:
        return None
    return phrase("coach.nearly-out", name=view.players[rival], count=count)


def cards_of(action: Action) -> Cards:
    return getattr(action, "cards", ())


def sets_in(cards: Cards) -> Arg:
    """Such as "two 4s and a jack"."""
    return [set_name(rank, len(held)) for rank, held in hand_of(cards).items()]


def best_free_place(view: View) -> int:
    return min(set(range(len(view.seating))) - set(view.places.values()))


def _rivals(view: View) -> list[int]:
    """In the order of play."""
    assert view.me is not None
    seating = view.seating[::-1] if view.conditions.backwards else view.seating
    return [player for player in starting_with(view.me, seating)[1:] if view.counts[player]]


def _forced_win(view: View, action: Action) -> Phrase:
    place, rival = ordinal(best_free_place(view)), _rivals(view)[0]
    with suppress(OutOfWork):
        if (solver := straight_solver(view)) and solver.wins(action):
            line = solver.line(action)
            if line and all(isinstance(it, Move) and it.cards for it in line):
                plays: Arg = [move_name(it) for it in line if isinstance(it, Move)]
                return phrase("why.wins-straight", plays=plays, place=place)
    if view.counts[rival] == len(view.unseen):
        name = view.players[rival]
        return phrase("why.wins-known", name=name, cards=sets_in(view.unseen), place=place)
    return phrase("why.wins", place=place)


class _Option:
    """What an action would do."""

    def __init__(self, view: View, action: Action) -> None:
        assert view.me is not None
        self._view, self.spent = view, cards_of(action)
        self.kept = without(view.hand, self.spent)
        self.after: Round | None = None
        if isinstance(action, Move) and self.spent:
            self.after = round_of(view)
            take_on_trust(self.after, view.me, action, self.spent)
        after, before = self.after, view.conditions
        self.clears = bool(after and not after.trick and after.turn == view.me)
        self.reverses = bool(after and after.conditions.revolution != before.revolution)
        self.lock = after.conditions.lock if after and not before.lock else ()
        self.used = Counter(card.rank for card in self.spent)
        self.splits = sorted({card.rank for card in self.kept if self.used[card.rank]})

    @cached_property
    def answers(self) -> list[Move] | None:
        """The unseen cards' plays on it. None if it tops no pile, or they are too many to list."""
        after = self.after
        is_on_top = after and after.trick and after.phase == "play"
        return _answers(self._view, after.demand) if after and is_on_top else None

    @cached_property
    def threats(self) -> int:
        """How many unseen cards take part in the answers, which list one suit if any will do."""
        unseen = self._view.unseen
        if self.answers is None:
            return 0 if self.clears else len(unseen)
        cards = {card for move in self.answers for card in move.cards}
        ranks = set() if self._view.rules.suits_matter else {card.rank for card in cards}
        return sum(card in cards or card.rank in ranks for card in unseen)

    def may_be_followed_by(self, count: int) -> bool:
        return self.answers is None or any(len(move.cards) <= count for move in self.answers)

    @cached_property
    def runs(self) -> list[Move]:
        """Those that it leaves, of cards that stand for themselves."""
        rules = self._view.rules
        real = tuple(card for card in self.kept if not stands_in(card, rules.wild))
        lead = referee_for(rules).lead
        return lead.line.every_run(real, lead.largest) if rules.runs else []

    @cached_property
    def can_finish(self) -> bool:
        rules, reversed = self._view.rules, self._view.conditions.revolution
        return any(not effects_of(as_set((it,)), rules, reversed).fouls for it in self.kept)


def _facts(view: View, this: _Option, other: _Option) -> Iterator[Phrase]:
    if this.can_finish and other.kept and not other.can_finish:
        yield phrase("why.no-foul")
    if this.clears and not other.clears:
        yield phrase("why.clears")
    if this.answers == [] and other.threats:
        yield phrase("why.unbeatable")
    for rival in _rivals(view) if this.answers and other.answers else ():
        count = view.counts[rival]
        if other.may_be_followed_by(count) and not this.may_be_followed_by(count):
            yield phrase("why.too-few", name=view.players[rival], count=count)
    if this.reverses and not other.reverses and _gains_by_reversing(view, this):
        yield phrase("why.reverses")
    yield from _wholes(view, this, other)
    if this.lock and not other.lock and _lock_binds(view, this):
        yield phrase("why.locks", suits=[*map(suit_name, dict.fromkeys(this.lock))])
    if this.answers and this.threats <= _FEW_ANSWERS and other.threats >= 2 * this.threats:
        yield phrase("why.hard-to-beat", count=this.threats)

    if saved := _winners_saved(view, this, other):
        yield phrase("why.keeps", cards=sets_in(saved))
    weakest = view.conditions.weakest_first(view.hand)[0].rank
    if set(this.used) == {weakest} and not this.splits and weakest not in other.used:
        yield phrase("why.weakest", count=len(this.spent))
    if len(this.spent) == 1 and not this.splits and len(other.spent) > 1 and not other.splits:
        yield phrase("why.odd-card", card=set_name(this.spent[0].rank, 1))


def _wholes(view: View, this: _Option, other: _Option) -> Iterator[Phrase]:
    """The sets and runs that only the other action would break up."""
    hand = hand_of(view.hand)
    # High cards win tricks one at a time, so there is no merit in keeping them together.
    for rank in () if this.splits else (it for it in other.splits if not _is_high(view, it)):
        if this.used[rank]:
            yield phrase("why.whole-rank", ranks=ranks_name(rank))
        elif len(hand[rank]) == 2:
            yield phrase("why.keeps-pair", ranks=ranks_name(rank))
        else:
            yield phrase("why.keeps-set", set=set_name(rank, len(hand[rank])))
    if len(this.runs) > len(other.runs):
        played = set(other.spent)
        broken = [it for it in this.runs if it not in other.runs and not played >= set(it.cards)]
        if broken and not any(played >= set(it.cards) for it in this.runs):
            yield phrase("why.keeps-run", run=move_name(max(broken, key=lambda it: len(it.cards))))


def _winners_saved(view: View, this: _Option, other: _Option) -> Cards:
    """Any play keeps the cards above it, so only those that nothing but a joker beats are news."""
    strength = view.conditions.strength
    suited = [card.rank for card in view.unseen if card.rank is not Rank.JOKER]
    best_unseen = max(map(strength, suited), default=0)
    saved = (Counter(other.spent) - Counter(this.spent)).elements()
    if not this.spent:
        return tuple(it for it in saved if _is_high(view, it.rank))
    least = max(best_unseen, 1 + max(map(strength, this.used)))
    return tuple(it for it in saved if strength(it.rank) >= least)


def _answers(view: View, demand: Demand) -> list[Move] | None:
    unseen = hand_of(view.unseen)
    return None if demand.is_costly(unseen) else [it for it in demand.legal(unseen) if it.cards]


def _is_high(view: View, rank: Rank) -> bool:
    """Whether few of the unseen cards outrank it."""
    strength, unseen = view.conditions.strength, view.unseen
    return 5 * sum(strength(card.rank) > strength(rank) for card in unseen) <= len(unseen)


def _gains_by_reversing(view: View, option: _Option) -> bool:
    assert option.after
    now, then = view.conditions.strength, option.after.conditions.strength
    return 2 * sum(then(it.rank) > now(it.rank) for it in option.kept) > len(option.kept)


def _lock_binds(view: View, option: _Option) -> bool:
    """Whether it rules out some play that the unseen cards could otherwise make."""
    after = option.after
    assert after
    free = after.referee.demand(after.pile, structs.replace(after.conditions, lock=()))
    return option.answers is not None and len(_answers(view, free) or ()) > len(option.answers)
