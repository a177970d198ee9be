import subprocess
import sys
from random import Random

import numpy as np
import pytest

from president import LEVELS, PASS, PRESETS, Match, Sit, guess_hands, imagine, rules_from
from president.arena import run_arena
from president.bots.beliefs import beliefs
from president.bots.effects import Effects, effects_of
from president.bots.features import features_of
from president.bots.layout import ROWS, layout_of
from president.bots.notes import notes_on
from president.bots.position import RIVAL_FIELDS, position_of, worth_weighing
from president.engine.cards import Rank, parse_cards
from president.engine.events import Misplayed
from president.engine.moves import as_set
from president.training.tables import Table, play_matches
from tests.bots.matches import played, views
from tests.engine.mixes import random_match
from tests.engine.positions import Position, after_rounds

THINKERS = ["sharp", "expert"]


def choice(level, position):
    return LEVELS[level](Random(0)).decide(position.match.view(position.turn))


@pytest.mark.parametrize("bigger_sets", [False, True])
def test_the_best_single_is_believed_safe_unless_a_pair_can_beat_it(bigger_sets):
    slots = np.zeros((1, 2), [(name, np.int32) for name in RIVAL_FIELDS])
    slots["cards"][0, 0] = 2
    unseen = np.zeros((1, ROWS), np.float32)
    unseen[0, 0] = 2  # The one rival holds a pair of 3s.
    no = np.zeros(1, int)
    believed = beliefs(slots, unseen, no, no, np.full((1, 3), bigger_sets))
    single_two = believed.can_beat[0, 0, 0, Rank.TWO - Rank.THREE]
    assert single_two == pytest.approx(int(bigger_sets), abs=0.01)


@pytest.mark.parametrize("seed", range(16))
def test_every_level_is_legal_under_any_rules(seed):
    random = Random(seed)
    shape = random_match(random)
    levels = ["expert", "sharp", *random.choices(list(LEVELS), k=len(shape.players) - 2)]
    match = played(shape.rules, levels, seed)
    assert match.ending
    assert not any(isinstance(event, Misplayed) for event in match.round.history)


@pytest.mark.parametrize(
    ("hand", "pile", "options", "move"),
    [
        ("4C 4D 4H 4S 9C", "", {}, "4444"),
        ("4C 4D 4H 4S 9C", "", {"max_set": 3}, "444"),
        ("4C 9C *", "", {"jokers": 1}, "4"),
        ("8C 8D KC 4C", "7C", {}, "K"),
        ("8C 8D KC KD", "7C", {}, "8"),
        ("3C 3D 4C 4D 5C 2S", "7C", {}, "pass"),
        ("3C 3D 4C 4D 2S", "7C", {}, "2"),
        ("3C 2H 2S", "7C 7D", {"two_clears": "single"}, "2"),
        ("3C 9C *", "7C 7D", {"jokers": 1}, "pass"),
        ("3C 2S *", "7C", {"jokers": 1}, "2"),
        ("3C *", "7C", {"jokers": 1}, "*"),
    ],
)
def test_casual_is_the_fixed_yardstick(hand, pile, options, move):
    hands = [f"{pile} 6H", hand] if pile else [hand, "6H"]
    position = Position(*hands, "6C 6D", **options)
    assert str(choice("casual", position.do(f"0 {pile}") if pile else position)) == move


def test_bots_end_an_open_ended_match():
    assert len(played(PRESETS["classic"], ["casual"] * 4).results) == 5


def test_bots_are_offered_jump_ins():
    match = Match(PRESETS["party"], "abcd")
    assert "jump-in" in {view.decision.kind for view in views(match, Random(0))}


@pytest.mark.parametrize(("level", "rival"), [("sharp", "casual"), ("expert", "sharp")])
def test_each_level_beats_the_one_below(level, rival):
    report = run_arena([level, rival, rival, rival], PRESETS["arcade"], matches=80)
    assert report.bots[0].points_per_round.mean > 1.6  # 1.5 is par.


@pytest.mark.parametrize("turned", [False, True])
def test_the_network_sees_only_the_strength_of_a_rank(turned):
    def seen(order, **options):
        """The same cards by their places in the order, and a pack of eight ranks."""
        low, pair, middle, quad, top = (order[at] for at in (0, 1, 3, 4, -1))
        four = " ".join(quad + suit for suit in "CDHS")
        hand = f"{low}C {pair}C {pair}D {order[2]}C {top}H {four}"
        rules = {"revolution": True, "runs": True, "two_clears": "single"} | options
        position = Position(hand, f"{middle}C {top}S", f"{middle}D {low}D", **rules)
        if turned:
            position.do(f"0 {four}", "1 pass", "2 pass")
        view = position.match.view(0)
        return features_of([position_of(view, notes_on(view))])

    german = seen("789TJQKA", left_out=["2", "3", "4", "5", "6"], aces_high=True)
    gapped = seen("24568JKA", left_out=["3", "7", "9", "10", "Q"], aces_high=True)
    two_high = seen("4579JQA2", left_out=["3", "6", "8", "10", "K"])
    for ours, *others in zip(german, gapped, two_high, strict=True):
        assert all(np.array_equal(ours, it) for it in others)


@pytest.mark.parametrize("preset", ["german", "federation"])
def test_the_expert_beats_sharp_with_other_packs(preset):
    random = Random(0)
    tables = [Table(PRESETS[preset], ["expert", *["sharp"] * 3], random) for _ in range(12)]
    play_matches(tables)
    places = [it.finish.index(0) for table in tables for it in table.match.results]
    assert sum(places) / len(places) < 1.3  # 1.5 is par.


def test_the_network_beats_sharp_in_a_game_for_two(monkeypatch):
    monkeypatch.setattr("president.bots.expert.forced_win", lambda *_: None)  # To save time.
    random, rules = Random(0), rules_from({"min_players": 2, "rounds": 1})
    tables = [Table(rules, ["expert", "sharp"], random) for _ in range(300)]
    play_matches(tables)
    assert sum(it.match.ending.winners == (0,) for it in tables) > 0.56 * len(tables)


@pytest.mark.parametrize("level", THINKERS)
def test_a_winner_is_cashed_before_the_last_card(level):
    position = Position("4C 2S", "9C", "TC", "JC")
    assert str(choice(level, position)) == "2"


@pytest.mark.parametrize("level", THINKERS)
def test_the_power_rank_is_not_kept_for_a_foul_finish(level):
    position = Position("KC 2S", "9C 9D 4D", "TC TD 5D", "JC JD 6D", foul_finish=True)
    assert str(choice(level, position)) == "2"


@pytest.mark.parametrize("level", THINKERS)
def test_the_president_sits_where_the_deal_is_shortest(level):
    match = after_rounds((2, 0, 3, 1), seating="president-picks").match
    assert LEVELS[level](Random(0)).decide(match.view(2)) == Sit(1)


def test_the_expert_does_not_always_give_back_its_lowest_cards():
    match = Match(rules_from({"rounds": 12}), "abcd")
    gifts = [it for it in views(match, Random(0), "casual") if it.decision.kind == "give"]
    assert any(LEVELS["expert"](Random(0)).decide(it) != it.timeout_action() for it in gifts)


def test_the_expert_plays_the_same_alone_as_among_many_tables():
    class Shared(Table):
        """Deals as `played` does."""

        def __init__(self, seed):
            random = Random(seed)
            random.randrange = lambda _: 0
            super().__init__(PRESETS["chaos"], levels, random)

    levels = ["expert", "sharp", "casual", "expert"]
    tables = [Shared(seed) for seed in range(2)]
    play_matches(tables)
    for seed, table in enumerate(tables):
        assert table.match.log == played(PRESETS["chaos"], levels, seed).log


@pytest.mark.parametrize(("preset", "players"), [("daifugo", "abcde"), ("federation", "abcd")])
def test_the_experts_features_do_not_depend_on_hidden_cards(preset, players):
    def seen(view):
        return features_of([position_of(view, notes_on(view))])

    random = Random(1)
    match = Match(rules_from({"preset": preset, "rounds": 2}), players)
    for view in views(match, random, "casual"):
        if view.phase == "play" and worth_weighing(view.decision):
            other = imagine(view, guess_hands(view, random)).view(view.me)
            for real, guessed in zip(seen(view), seen(other), strict=True):
                assert np.isfinite(real).all() and np.array_equal(real, guessed)


def test_a_pass_is_noted_and_a_later_play_that_belies_it():
    position = Position("QC 3C 3D", "KC 4C", "5C 6C").do("0 QC", "1 pass", "2 pass")
    notes = notes_on(position.match.view(0))
    assert (
        notes.tells[1].no_single
        == layout_of(position.match.rules.pack).stronger[False][Rank.QUEEN]
        > 0
    )
    notes.read(position.do("0 3C", "1 KC").match.view(0))
    assert (notes.tells[1].plays, notes.tells[1].surprises) == (1, 1)


def test_notes_follow_a_bot_from_one_imagined_round_to_another():
    one, other = (Position("3C 4C", "5C 6C", "7C").do(f"0 {card}") for card in ("3C", "4C"))
    view = other.do("1 pass").match.view(2)
    assert vars(notes_on(view, notes_on(one.match.view(2)))) == vars(notes_on(view))


@pytest.mark.parametrize(
    ("cards", "options", "expected"),
    [
        ("8C", {}, Effects()),
        ("8C", {"eight_cuts": True, "foul_finish": True}, Effects(clears=True, fouls=True)),
        ("5C 5D 5H 5S", {"revolution": True, "five_skips": True}, Effects(revolts=True, skips=4)),
        ("7C 7D", {"seven_gives": True}, Effects(sheds=2)),
        ("9C", {"nine_reverses": True}, Effects(turns=True)),
    ],
)
def test_effects_come_from_the_house_rules(cards, options, expected):
    assert effects_of(as_set(parse_cards(cards)), rules_from(options), False) == expected
    assert effects_of(PASS, rules_from(options), False) == Effects()


def test_numpy_is_loaded_only_when_the_expert_plays():
    modules = "president, president.arena, president.cli.arena, president.bots.coach"
    script = f"import sys, {modules}; print({{'numpy', 'twisted', 'torch'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
