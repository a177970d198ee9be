"""The solver, against a plain search that lists every deal and plays whole matches."""

from itertools import combinations, islice, takewhile
from random import Random

import pytest

from president import LEVELS, PASS, PRESETS, Match, guess_hands, imagine
from president.bots.endings import forced_win, full_solver
from president.bots.reasons import best_free_place
from president.engine.cards import spell, without
from president.engine.unseen import unseen_by
from tests.bots.matches import after, ending, views
from tests.engine.mixes import random_match
from tests.engine.positions import Position


def deals(view):
    """Every way to share out the unseen cards that fits what the seat knows."""
    unseen = unseen_by(view)

    def share(player, loose):
        if player == len(view.players):
            yield ()
            return
        known = view.hand if player == view.me else unseen.known[player][: view.counts[player]]
        allowed = [card for card in loose if card not in unseen.barred[player]]
        for cards in set(combinations(allowed, view.counts[player] - len(known))):
            for others in share(player + 1, without(loose, cards)):
                yield (known + cards, *others)

    return list(share(0, unseen.loose))


def options(match, decision):
    if decision.legal:
        return decision.legal
    picks = combinations(match.view(decision.player).hand, decision.count)
    return [decision.with_cards(cards) for cards in set(picks)]


def sure(worlds, me, place, let_go=False):
    """Whether one way of playing takes the place in all of the matches, which look alike to me."""
    round = worlds[0].round
    if round.places[place] is not None or not round.counts[me]:
        return round.places[place] == me
    outcomes = {}
    for world in worlds:
        for decision in world.decisions:
            jumping = decision.kind == "jump-in"
            for action in options(world, decision) if decision.player != me else ():
                if not (jumping and (action == PASS or let_go)):
                    next = after(world, decision.player, action)
                    seen = jumping, next.view(me).history, next.view(me).hand
                    outcomes.setdefault(seen, []).append(next)

    def survives(jumps):
        return all(sure(it, me, place) for seen, it in outcomes.items() if seen[0] == jumps)

    mine = [
        action
        for decision in worlds[0].decisions
        if decision.player == me
        for action in options(worlds[0], decision)
        if decision.kind != "jump-in" or not (action == PASS or let_go)
    ]
    if not survives(jumps=True):
        return False
    if any(sure([after(it, me, action) for it in worlds], me, place) for action in mine):
        return True
    return round.turn != me and survives(jumps=False)


def small_endings(random):
    """Without end, under one random rule set after another."""
    while True:
        match = random_match(random)
        for view in takewhile(lambda it: it.round <= 2, views(match, random, "casual")):
            choosing = view.phase in ("play", "duty") and len(view.legal) != 1
            if choosing and len(view.hand + view.unseen) <= 8:
                yield match, view


@pytest.mark.parametrize("seed", range(4))
def test_the_solver_agrees_with_trying_every_deal(seed):
    verdicts = set()
    for match, view in islice(small_endings(Random(seed)), 60):
        solver = full_solver(view)
        worlds, place = [imagine(view, hands) for hands in deals(view)], best_free_place(view)
        for action in options(match, view.decision):
            if view.decision.kind == "jump-in" and action == PASS:
                expected = sure(worlds, view.me, place, let_go=True)
            else:
                expected = sure([after(it, view.me, action) for it in worlds], view.me, place)
            assert solver.wins(action) == expected, (view, action)
            verdicts.add((expected, len(worlds) > 1))
    assert len(verdicts) == 4  # Wins and losses, with the cards known and not.


@pytest.mark.parametrize("seed", range(12))
def test_the_expert_never_gives_up_a_forced_win(seed):
    random = Random(seed)
    match = random_match(random)
    expert, promised = LEVELS["expert"](random), {}

    class Player(LEVELS["random"]):
        def decide(self, view):
            if sum(view.counts) > 14 or view.phase == "between":
                return LEVELS["casual"](random).decide(view)
            if (view.round, view.me) not in promised and forced_win(view):
                promised[view.round, view.me] = best_free_place(view)
            return (expert if (view.round, view.me) in promised else super()).decide(view)

    for view in views(match, random, Player):
        if view.round > 3:
            break
    assert promised
    for (round, player), place in promised.items():
        assert match.results[round - 1].finish[place] == player


@pytest.mark.parametrize(
    ("mine", "theirs", "pile", "losing"),
    [("4C 9C 2C", "5C 6C 2D", "TC", "pass"), ("3C 6C QC", "4C 5C 2C", "", "3")],
)
def test_two_endings_that_the_network_alone_lost(mine, theirs, pile, losing):
    view = ending(mine, theirs, pile).view(0)
    solver, action = full_solver(view), LEVELS["expert"](Random(0)).decide(view)
    assert not solver.wins(next(move for move in view.legal if str(move) == losing))
    assert sure([after(imagine(view, deals(view)[0]), 0, action)], 0, best_free_place(view))


def test_cards_that_nobody_can_beat_are_a_win_however_much_is_unseen():
    hands = "3C 2C 2D", "4C 4D 4H 4S 5C 5D 5H 5S 6C 6D", "7C 7D 7H 7S 8C 8D 8H 8S 9C 9D"
    view = Position(*hands).match.view(0)
    assert str(forced_win(view, view.legal)) == "2"
    assert str(forced_win(Position(*hands, jokers=1).match.view(0))) == "22"
    assert forced_win(Position(*hands, jokers=2).match.view(0)) is None


@pytest.mark.parametrize("seed", range(12))
def test_what_a_seat_knows_is_true_and_every_guess_fits_it(seed):
    random = Random(seed)
    match = random_match(random) if seed else Match(PRESETS["lockout"], "abcd")
    for view in views(match, random):
        if view.round > 3:
            break
        if view.phase != "between" and random.random() < 0.1:
            unseen, real = unseen_by(view), [match.view(it).hand for it in range(len(view.players))]
            for hands in real, guess_hands(view, random):
                for player in filter(view.counts.__getitem__, view.seating):
                    rest = without(hands[player], unseen.known[player])
                    assert unseen.barred[player].isdisjoint(rest)


def test_a_whole_rank_that_was_led_is_known_to_be_gone():
    position = Position("5C 5D 9C", "6C 7C", "8C 8D", lead_whole_rank=True).do("0 5C 5D")
    assert spell(sorted(unseen_by(position.match.view(1)).barred[0])) == "5C 5D 5H 5S"
