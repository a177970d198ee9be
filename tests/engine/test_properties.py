"""What holds under every mix of options."""

from collections import Counter
from itertools import combinations, islice, permutations
from random import Random

import pytest
from msgspec import structs

from president import PRESETS, Illegal, Match, Move
from president.engine import events as ev
from president.engine.hand import cards_in, hand_of
from president.engine.moves import naturals
from president.engine.record import read_record, record_of, replay
from tests.engine.mixes import play_out, random_match

MOST_STEPS = 10_000


def seeds(count):
    return pytest.mark.parametrize("random", range(count), indirect=True)


@pytest.fixture
def random(request):
    return Random(request.param)


def everyone(match):
    return [None, *range(len(match.players))]


@seeds(60)
def test_no_card_is_lost_or_doubled_and_the_turn_has_a_move_and_the_match_ends(random):
    match = random_match(random)
    shown = Counter()
    for step, events in enumerate(play_out(match, random)):
        assert step < MOST_STEPS
        for event in events:
            if isinstance(event, ev.Dealt):
                shown, put_aside = Counter(), False
            elif isinstance(event, ev.Played):
                shown.update(event.move.cards)
            elif isinstance(event, ev.Discarded):
                shown.update(event.cards)
            elif isinstance(event, ev.Finished):
                put_aside |= event.cause == "downfall" or match.round.phase in ("between", "over")
        held = [cards_in(hand) for hand in match.round.hands]
        found = shown + Counter(sum(held, match.log[-1].aside))
        deck = Counter(match.view(None).deck)
        assert found <= deck if put_aside else found == deck
        assert list(map(len, held)) == match.round.counts
        if match.round.phase == "play":
            assert held[match.round.turn] and match.view(match.round.turn).legal


@seeds(30)
def test_a_record_replays_to_the_same_state(random):
    match = random_match(random)
    for _ in islice(play_out(match, random), random.randrange(1, 400)):
        pass
    again = replay(read_record(record_of(match).to_json()))
    assert [again.view(seat) for seat in everyone(match)] == list(map(match.view, everyone(match)))


@seeds(30)
def test_a_view_does_not_change_when_the_hidden_cards_are_shuffled(random):
    match = random_match(random)
    for _ in islice(play_out(match, random), random.randrange(1, 60)):
        pass
    round = match.round
    for seat in everyone(match):
        before, hands, decisions = match.view(seat), list(round.hands), round.decisions
        others = [player for player in range(len(hands)) if player != seat]
        hidden = [card for player in others for card in cards_in(hands[player])]
        random.shuffle(hidden)
        for player in others:
            round.hands[player] = hand_of(hidden.pop() for _ in range(round.counts[player]))
        if round.phase == "play":
            round.offer_turn()
        assert match.view(seat) == before
        round.hands, round.decisions = hands, decisions


@seeds(30)
def test_a_client_that_follows_the_events_has_the_servers_view(random):
    match = random_match(random)
    seats = [None, *random.sample(range(len(match.players)), 2)]
    views = list(map(match.view, seats))
    for events in play_out(match, random):
        views = [view.after(ev.seen_by(view.me, events), match.round.turn) for view in views]
        assert views == [structs.replace(match.view(seat), decision=None) for seat in seats]
        asked = [it.player for it in match.decisions if it.kind != "jump-in"]
        assert list(views[0].awaited) == asked
        if match.round.phase == "play":
            assert not views[0].sitting_out.keys() & set(match.round.line)
            mine = match.view(match.round.turn)
            assert mine.decision.fouls == tuple(filter(mine.fouls, mine.legal))


@seeds(20)
def test_the_legal_moves_are_exactly_what_the_validator_accepts(random):
    match = random_match(random)

    def key(move):
        real = naturals(move, match.rules.wild) if match.rules.suits_matter else ()
        return move.rank, move.run, real, tuple(card.rank for card in move.cards)

    for _ in islice(play_out(match, random), 150):
        view = match.view(match.round.turn)
        if view.phase != "play" or len(view.hand) > 6:
            continue
        picks = {it for size in range(7) for it in combinations(view.hand, size)}
        tries = [Move(cards) for cards in picks]
        if match.rules.runs:
            tries += [Move(it, run=True) for cards in picks if cards for it in permutations(cards)]
        accepted = {key(move) for move, fault in map(view.judge, tries) if not fault}
        assert sorted(map(key, view.legal), key=repr) == sorted(accepted, key=repr)


@seeds(20)
def test_any_cards_from_anyone_are_either_played_or_change_nothing(random):
    match = random_match(random)
    for _ in islice(play_out(match, random), 200):
        player = random.randrange(len(match.players))
        view = match.view(player)
        move = Move(tuple(random.sample(view.hand, min(len(view.hand), random.randrange(3)))))
        accepted = view.judge(move)[1] is None or view.is_misplay(move)
        try:
            match.apply(player, move)
        except Illegal:
            assert not accepted and match.view(player) == view
        else:
            assert accepted


@seeds(30)
def test_casual_finishes_under_any_mix(random):
    match = random_match(random)
    assert sum(1 for _ in islice(play_out(match, random, "casual"), MOST_STEPS)) < MOST_STEPS


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("level", ["random", "casual"])
def test_bots_finish_every_preset_at_every_size(preset, level):
    rules = PRESETS[preset]
    for players in range(rules.min_players, rules.max_players + 1):
        match = Match(rules, "ABCDEFGHIJ"[:players])
        assert sum(1 for _ in islice(play_out(match, Random(players), level), MOST_STEPS))
        assert match.ending.winners
