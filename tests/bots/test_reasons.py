"""Each kind of reason, checked by making the move in the real match, with every hand open."""

from collections import Counter
from itertools import takewhile
from random import Random

from president import PASS, PRESETS, Match, rules_from
from president.bots.endings import forced_win
from president.bots.reasons import cards_of, reason_for
from president.bots.sharp import by_rule_of_thumb
from president.engine.cards import parse_cards, without
from president.engine.events import Cleared
from president.engine.hand import hand_of
from president.engine.moves import as_set
from president.words import english
from president.words.names import move_name, ordinal, ranks_name, set_name, suit_name
from president.words.sentences.coach import SENTENCES
from tests.bots.matches import after, views
from tests.engine.positions import Position

RULES = [
    PRESETS["standard"],
    PRESETS["daifugo"],
    PRESETS["federation"],
    rules_from({"preset": "german", "give_back": "ask"}),
    rules_from({"preset": "chaos", "rounds": 2, "give_back": "ask", "decks": 2, "set_aside": 1}),
    rules_from({"preset": "party", "seven_gives": True, "wild_rank": "4", "bigger_sets": True}),
]
CONTRASTS = {"clears", "unbeatable", "locks", "hard_to_beat", "weakest", "odd_card", "no_foul"}
# Hands, options, an action and another, for the reasons that random play seldom calls for.
RARE = [
    ("4C 2S,5C 9C,6C 9D", {"foul_finish": True, "jokers": 1}, "2S", "4C"),
    ("4C 5C 5D 6D,9C,6C 9D", {}, "5C 5D", "4C"),
    ("3C 4C 9C 9D 9H 9S,5C 6C 7C 8C,5D 6D 7D 8D", {"revolution": True}, "9C 9D 9H 9S", "3C"),
]


class Case:
    """Each method is the claim that one kind of reason makes."""

    def __init__(self, match, view, action, other):
        self.match, self.view, self.action, self.other = match, view, action, other
        self.spent, spent_otherwise = (getattr(it, "cards", ()) for it in (action, other))
        self.kept, self.kept_otherwise = (
            without(view.hand, it) for it in (self.spent, spent_otherwise)
        )
        self.strength = view.conditions.strength

    @property
    def next(self):
        return after(self.match, self.view.me, self.action)

    def answers(self, cards):
        """Whatever these cards could put on the pile, in any suits."""
        round = self.next.round
        return [it for it in round.demand.legal(hand_of(cards)) if it != PASS]

    def only_move(self):
        return self.view.legal == (self.action,)

    def highest_rank(self):
        return self.action.rank == max(self.view.decision.options, key=self.strength)

    def dealt_late(self):
        match = after(self.match, self.view.me, self.action)
        sizes = [len(hand) for hand in match.shuffled(Random(0))]
        return sizes[self.view.me] == min(sizes) < max(sizes) or sizes.count(min(sizes)) == 1

    def goes_out(self):
        return self.view.me in self.next.round.places

    def wins_straight(self, plays, place):
        match, me = self.next, self.view.me
        for name in plays:
            while match.round.turn != me:
                assert match.decisions[0].legal == (PASS,)
                match.apply(match.round.turn, PASS)
            named = (it for it in match.decisions[0].legal if move_name(it) == name)
            match.apply(me, forced_win(match.view(me), [*named]))
        return ordinal(match.round.places.index(me)) == place

    def wins(self, place):
        match, me, random = self.next, self.view.me, Random(0)
        while me not in match.round.places:
            mine = match.view(me)  # A proof may count on a chance to jump in.
            if mine.decision and mine.decision.kind == "jump-in" and forced_win(mine) != PASS:
                match.apply(me, forced_win(mine))
                continue
            view = match.view(match.round.turn)
            chance = random.choice(view.legal) if view.legal else view.timeout_action()
            match.apply(view.me, forced_win(view) if view.me == me else forced_win(view) or chance)
        return ordinal(match.round.places.index(me)) == place

    def wins_known(self, name, cards, place):
        hand = self.match.round.hands[self.view.players.index(name)]
        return cards == [set_name(rank, len(it)) for rank, it in hand.items()] and self.wins(place)

    def no_foul(self):
        def fouls(cards):
            conditions = self.view.conditions.for_new_trick()
            lead = self.match.round.referee.demand(PASS, conditions)
            return all(lead.outcome(as_set((it,)), (), conditions).fouls for it in cards)

        return not fouls(self.kept) and fouls(self.kept_otherwise)

    def clears(self):
        view = self.next.view(None)
        events = view.history[len(self.view.history) :]
        return any(isinstance(it, Cleared) for it in events) and view.turn == self.view.me

    def unbeatable(self):
        return not self.answers(self.view.unseen)

    def too_few(self, name, count):
        hand = self.match.view(self.view.players.index(name)).hand
        return len(hand) == count and not self.answers(hand)

    def keeps_set(self, set):
        groups = hand_of(self.view.hand).items()
        (rank,) = [rank for rank, cards in groups if set_name(rank, len(cards)) == set]
        held, kept, otherwise = (
            len(hand_of(it).get(rank, ()))
            for it in (self.view.hand, self.kept, self.kept_otherwise)
        )
        return held == kept > otherwise > 0

    def keeps_pair(self, ranks):
        (rank,) = [it for it in hand_of(self.view.hand) if ranks_name(it) == ranks]
        return self.keeps_set(set_name(rank, 2))

    def keeps_run(self, run):
        kept, otherwise = (
            set(self.view.demand.line.every_run(it, 99)) for it in (self.kept, self.kept_otherwise)
        )
        return run in map(move_name, kept - otherwise)

    def whole_rank(self, ranks):
        spent, kept = ([ranks_name(it.rank) for it in cards] for cards in (self.spent, self.kept))
        return spent.count(ranks) > 1 and ranks not in kept

    def reverses(self):
        now = self.next.round.conditions.strength
        return sum(now(it.rank) > self.strength(it.rank) for it in self.kept) > len(self.kept) / 2

    def locks(self, suits):
        lock = self.next.round.conditions.lock
        return not self.view.conditions.lock and suits == [*map(suit_name, sorted({*lock}))]

    def keeps(self, cards):
        saved = hand_of((Counter(self.kept) - Counter(self.kept_otherwise)).elements())
        named = [rank for rank, it in saved.items() if set_name(rank, len(it)) in cards]
        strongest = max((self.strength(it.rank) for it in self.spent), default=0)
        return len(named) == len(cards) and min(map(self.strength, named)) > strongest

    def weakest(self, count):
        weakest = self.view.conditions.weakest_first(self.view.hand)[:count]
        return sorted(it.rank for it in weakest) == sorted(it.rank for it in self.spent)

    def hard_to_beat(self, count):
        unseen, round = self.view.unseen, self.next.round
        used = {card for move in self.answers(unseen) for card in move.cards}
        if not round.rules.suits_matter:
            used = {card for card in unseen if card.rank in {it.rank for it in used}}
        return count == sum(card in used for card in unseen)

    def odd_card(self, card):
        rank = self.spent[0].rank
        return card == set_name(rank, len(self.spent)) and len(hand_of(self.view.hand)[rank]) == 1


def comparisons(random):
    """Matches, each with a view, an action and the other one with which it is compared."""
    for hands, options, *plays in RARE:
        match = Position(*hands.split(","), **options).match
        yield match, match.view(0), *(as_set(parse_cards(it)) for it in plays)
    for rules in RULES * 2:
        match = Match(rules, "abcd")
        for view in takewhile(lambda it: it.round <= 3, views(match, random, "sharp")):
            decision = view.decision
            if decision.kind == "jump-in":
                yield match, view, view.legal[0], PASS
            elif len(view.legal) > 1:
                yield match, view, *random.sample(view.legal, 2)
            elif view.legal or decision.options:
                yield match, view, by_rule_of_thumb(view), None
            else:
                picks = (tuple(random.sample(view.hand, decision.count)) for _ in range(2))
                yield match, view, *map(decision.with_cards, picks)


def test_every_kind_of_reason_is_given_and_is_true_of_that_action_alone():
    given = Counter()
    for match, view, action, other in comparisons(Random(0)):
        winning = forced_win(view, [action]) if other else None
        reason = reason_for(view, winning or action, other, winning is not None)
        given[reason and reason.key] += 1
        if reason and given[reason.key] <= 60:
            name = reason.key.removeprefix("why.").replace("-", "_")
            claim = getattr(Case(match, view, winning or action, other), name)
            assert claim(**reason.args), (english(reason), view, action, other)
            if name in CONTRASTS and cards_of(other):
                claim = getattr(Case(match, view, other, action), name)
                assert not claim(**reason.args), (english(reason), view, action, other)
    assert set(given) == {None, *(key for key in SENTENCES if key.startswith("why."))}


def reason(position, action, other):
    moves = (as_set(parse_cards(cards)) for cards in (action, other))
    found = reason_for(position.match.view(position.turn), *moves, proved=False)
    return found and english(found)


def test_low_cards_are_worth_keeping_together_and_high_ones_are_not():
    position = Position("4C 9C", "3D 6C 6D AC AD AH AS", "5C 7C").do("0 4C")
    assert reason(position, "", "6C") == "It keeps your pair of 6s."
    assert reason(position, "", "AC") == "It keeps an ace for later."


def test_keeping_a_middling_card_is_no_reason():
    position = Position("4C 9C", "3D 6C 8D TH", "5C 7C").do("0 4C")
    assert reason(position, "6C", "8D") is None
    assert reason(position, "", "6C") is None


def test_a_run_that_needs_a_joker_is_not_said_to_be_in_the_hand():
    position = Position("4C 9C", "3D 6H AS 2S *", "5C 7C", runs=True, jokers=1).do("0 4C")
    assert "run" not in (reason(position, "6H", "AS") or "")


def test_a_lock_is_a_reason_only_if_it_rules_something_out():
    hands = "4H 9C", "3D 6H 7D 2H 2S", "5C 7C"
    position = Position(*hands, suit_lock=True).do("0 4H")
    assert reason(position, "6H", "7D") == "It locks the trick to hearts."
    assert reason(position, "2H", "2S") is None
