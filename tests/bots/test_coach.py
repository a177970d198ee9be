import tracemalloc
from random import Random

import pytest

from president import PASS, PRESETS, Match, guess_hands, imagine, rules_from
from president.bots.coach import advise, review
from president.bots.missed_wins import missed_wins
from president.engine.cards import parse_cards
from president.engine.moves import as_set
from president.engine.record import record_of
from president.words import english
from president.words.names import move_name
from tests.bots.matches import ending, played, views
from tests.engine.mixes import play_evening, random_match
from tests.engine.positions import Position

EVERY_DECISION = {
    "preset": "party",
    "rounds": 3,
    "give_back": "ask",
    "seating": "president-picks",
    "seven_gives": True,
    "ten_discards": True,
}


def test_a_hint_answers_every_kind_of_decision():
    match, kinds = Match(rules_from(EVERY_DECISION), "abcd"), set()
    random = Random(0)
    while not match.ending:
        if match.needs_deal:
            match.deal(match.shuffled(random))
        for decision in reversed(match.decisions):
            kinds.add(decision.kind)
            advice = advise(match.view(decision.player)).action
            if decision.kind != "jump-in" or advice != PASS:
                match.apply(decision.player, advice)
                break
    assert kinds == {"play", "jump-in", "give", "hand-on", "discard", "ask", "sit"}


def remarks(*hands):
    return [english(it) for it in advise(Position(*hands).match.view(0)).remarks]


def test_a_hint_warns_of_the_rival_who_is_nearest_to_going_out():
    assert "Watch out: P2 has only 1 card left." in remarks("4C 7D 9H", "5C 6C", "8C", "TC JC QC")
    assert not any("Watch" in it for it in remarks("4C 7D 9H", "5C 6C 6D", "8C 8D 8H"))
    assert remarks("4C 2S", "5C", "8C") == []  # The win is forced.


def test_a_hint_is_sometimes_close_and_then_names_another_move():
    match, close, hints = Match(rules_from({"rounds": 2}), "abcd"), 0, 0
    for view in views(match, Random(0), "sharp"):
        if len(view.legal) > 1:
            advice, hints = advise(view), hints + 1
            for remark in (it for it in advice.remarks if it.key == "coach.close"):
                close += 1
                named = remark.args["other"].args.get("cards", move_name(PASS))
                assert named != move_name(advice.action) and named in map(move_name, view.legal)
    assert 0 < close < hints / 4


def test_no_hint_names_a_hand_while_cards_are_set_aside():
    random, reasons = Random(0), set()
    match = Match(rules_from({"preset": "german", "min_players": 2, "rounds": 6}), "ab")
    for view in views(match, random, "sharp"):
        if view.phase == "play" and len(view.hand) <= 5:
            advice = advise(view)
            assert advice == advise(imagine(view, guess_hands(view, random)).view(view.me))
            reasons.add(advice.reason and advice.reason.key)
    assert "why.wins-straight" in reasons and "why.wins-known" not in reasons


def blundered(*rivals):
    return record_of(Position("4C 2S", *rivals).do("0 4C").match)


def test_a_review_finds_a_blunder_from_what_the_player_knew():
    (lesson,) = review(blundered("9C", "TC", "JC"), 0).lessons
    assert (lesson.round, lesson.index, lesson.played, lesson.better) == (0, 0, "4", "2")
    assert review(blundered("3C", "3D", "3H"), 0).lessons == [lesson]


@pytest.mark.parametrize("rules", [PRESETS["daifugo"], rules_from(EVERY_DECISION)])
def test_lessons_are_the_players_own_and_worst_first(rules):
    record = record_of(played(rules, ["casual", "random", "casual", "casual"]))
    lessons = review(record, 1, most=4).lessons
    costs = [lesson.cost for lesson in lessons]
    assert len(costs) == 4 and costs == sorted(costs, reverse=True)
    for lesson in lessons:
        assert record.rounds[lesson.round].actions[lesson.index][0] == 1
        assert lesson.played != lesson.better


def test_the_expert_has_nothing_to_teach_itself():
    record = record_of(played(PRESETS["standard"], ["expert", "sharp", "casual", "casual"]))
    assert review(record, 0).lessons == []


def test_a_review_copes_with_misplays_an_illegal_action_and_no_rounds():
    position = Position("9C 4C 2S", "5C 6D KC", "TC JD", misplay="pass")
    record = record_of(position.do("0 9C", "2 TC JD", "1 5C").match)
    record.rounds[0].actions.append((1, "play", "AS"))
    assert review(record, 1) == review(record, 2) == ([], [], None)
    assert review(record_of(Match(PRESETS["standard"], "abc")), 0) == ([], [], None)


def led(cards):
    """A record that ends with this lead from 3 3 6 Q Q K, against 4 4 J A."""
    match = ending("3C 3D 6C QC QD KC", "4C 4D JC AC")
    match.apply(0, as_set(parse_cards(cards)))
    return record_of(match), len(match.log[0].actions) - 1


def test_a_proved_move_is_never_criticised_and_a_missed_win_is():
    record, index = led("KC")
    lessons, (prospects,), _ = review(record, 0, most=99)
    assert index not in [lesson.index for lesson in lessons]
    assert (prospects.indexes[-1], prospects.places[-1], prospects.finish) == (index, 1, None)

    record, index = led("3C 3D")
    (lesson,) = [it for it in review(record, 0, most=99).lessons if it.index == index]
    assert (lesson.proved, lesson.cost, lesson.place) == (True, 1, 1)
    assert english(lesson.reason) == (
        "This makes sure of 2nd place: Bo holds two 4s, a jack and an ace, and cannot stop you."
    )


def test_prospects_foretell_the_place():
    match = played(rules_from({"rounds": 30}), ["sharp"] * 4)
    rounds = review(record_of(match), 2).prospects
    assert [it.finish for it in rounds] == [it.finish.index(2) for it in match.results]
    early, late = (sum(abs(it.places[at] - it.finish) for it in rounds) for at in (0, -1))
    assert late < early < sum(abs(1.5 - it.finish) for it in rounds)


def test_prospects_are_even_on_average_in_a_game_for_two():
    rules = rules_from({"preset": "german", "min_players": 2, "rounds": 12, "tax": 0})
    record = record_of(played(rules, ["sharp"] * 2))
    firsts = [it.places[0] for player in (0, 1) for it in review(record, player).prospects]
    assert 0.3 < sum(firsts) / len(firsts) < 0.7


@pytest.mark.parametrize("seed", range(4))
def test_the_expert_and_the_coach_follow_people_who_come_and_go(seed):
    random = Random(seed)
    match = random_match(random)
    list(play_evening(match, random, "expert" if seed % 2 else "sharp"))
    record = record_of(match)
    for player in (0, len(match.players) - 1):
        own = [at for at, it in enumerate(match.results) if player in it.finish]
        assert {it.round for it in review(record, player).prospects} <= set(own)
        lessons, prospects, _ = review(record, player, rounds=own[-1:])
        assert {it.round for it in (*lessons, *prospects)} <= set(own[-1:])


def test_a_review_holds_one_round_at_a_time():
    def peak(rounds):
        record = record_of(played(rules_from({"rounds": rounds, "decks": 2}), ["casual"] * 4))
        review(record, 0)  # This fills the caches.
        tracemalloc.start()
        try:
            review(record, 0)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(12) < 2 * peak(3)


def test_a_hint_has_the_next_best_moves_with_their_places_in_order():
    for view in views(Match(rules_from({"rounds": 2}), "abcd"), Random(0), "sharp"):
        if len(view.legal) > 1:
            advice = advise(view)
            moves, places = zip(
                *((it.named.move or PASS, it.place) for it in advice.options), strict=True
            )
            assert moves[0] == advice.action and len(set(moves)) == min(3, len(view.legal))
            assert [*places] == sorted(places) and len(view.places) <= places[0] <= places[-1] <= 3
    options = advise(Position("4C 2S", "5C", "8C").match.view(0)).options
    assert options[0].place == 0 < options[1].place


@pytest.mark.parametrize("level", ["casual", "sharp"])  # A benchmark tells these two apart.
def test_accuracy_puts_a_level_between_random_and_expert(level):
    records = (
        record_of(played(rules_from({"rounds": 5}), [it, "sharp", "sharp", "sharp"]))
        for it in ("random", level, "expert")
    )
    low, middle, high = (review(it, 0).accuracy for it in records)
    assert low < middle < high == 100


def test_accuracy_leaves_out_each_decision_that_had_help():
    record = record_of(played(rules_from({"rounds": 4}), ["random", "sharp", "sharp", "sharp"]))
    lessons, prospects, accuracy = review(record, 0, most=99)
    slips = [(it.round, it.index) for it in lessons]
    assert review(record, 0, assisted=slips).accuracy > accuracy + 15
    every = [(it.round, at) for it in prospects for at in it.indexes]
    assert review(record, 0, assisted=every).accuracy is None


def test_a_missed_win_is_a_puzzle_and_one_that_was_taken_is_not():
    record, index = led("3C 3D")
    (puzzle,) = missed_wins(7, record, 0)
    assert (puzzle.match, puzzle.round, puzzle.index, puzzle.place) == (7, 0, index, 1)
    assert puzzle.unseen == parse_cards("4C 4D JC AC")
    assert not list(missed_wins(7, led("KC")[0], 0))
