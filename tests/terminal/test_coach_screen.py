from random import Random

from president import Match, rules_from
from president.client.preferences import Preferences
from president.client.terminal.timeline import Timeline
from president.engine.cards import parse_cards
from president.engine.errors import Mistake
from president.engine.moves import as_set
from president.engine.record import record_of, replay
from tests.bots.matches import ending
from tests.engine.mixes import play_evening
from tests.terminal.screen import END, ENTER, terminal


def test_a_missed_win_is_explained_and_tried_again(tmp_path):
    match = ending("3C 3D 6C QC QD KC", "4C 4D JC AC")
    match.apply(0, as_set(parse_cards("3C 3D")))
    (tmp_path / "match.json").write_text(record_of(match).to_json())
    with terminal("replay", tmp_path / "match.json") as ann:
        ann.wait_for("Replay, all hands")
        ann.type("v")
        ann.choose("Review for Ann")
        ann.wait_for(r"instead of playing 3♣ 3♦ +missed a sure 2nd(.|\n)*This makes sure of 2nd")
        ann.type("1")
        ann.wait_for(r"Replay, as Ann(.|\n)*This makes sure of 2nd(.|\n)*Expected place: 2.0")
        ann.type("t")
        ann.wait_for("Pick cards")
        ann.type("k")
        ann.wait_for("✓ Play K♣")
        ann.type(ENTER)
        ann.wait_for("You played")


def test_a_position_with_no_action_yet_is_played_on_from(tmp_path):
    (tmp_path / "position.json").write_text(record_of(ending("3C KC", "4C 4D")).to_json())
    with terminal("replay", tmp_path / "position.json") as ann:
        ann.wait_for("Replay, all hands")
        ann.type(END, "t")
        ann.wait_for("practice(.|\n)*▸ Your lead")


def test_any_round_can_be_cut_out_of_a_record_once_its_exchange_is_over():
    rules = {"preset": "daifugo", "rounds": 4, "seven_gives": True, "seating": "finish-order"}
    match, cut = Match(rules_from(rules), "abcd"), 0
    list(play_evening(match, Random(1), "casual"))
    timeline = Timeline(record_of(match))
    for at in range(0, len(timeline.frames), 7):
        if (player := timeline.actor(at)) is None:
            continue
        view = timeline.frames[at].view(player)
        try:
            record, seat = timeline.round_alone(player, *timeline.after(at))
        except Mistake:
            assert view.phase == "exchange" or (view.round > 1 and view.places)
            continue
        alone, cut = replay(record).view(seat), cut + (view.round > 1)
        assert (alone.hand, alone.pile, alone.unseen) == (view.hand, view.pile, view.unseen)
        assert alone.decision
    assert cut


def test_a_puzzle_is_solved_by_following_the_coach():
    preferences = Preferences.load()
    preferences.lessons_done, preferences.bot_speed = 1, "instant"
    preferences.save()
    with terminal("learn") as ann:
        ann.choose("Puzzles")
        ann.wait_for(r"Win from here: make sure of finishing \d..\. *\n Still out: \S")
        ann.type("m")
        ann.wait_for("no missed win")
        ann.choose("Play it")
        while ann.wait_for(r"Solved!|Not this time|▸ You")[0] == "▸ You":
            before = ann.lines[1:-3]
            ann.type("h")
            ann.wait_for(r"(?s)The coach says.*\[Enter: P")
            ann.type(ENTER)
            ann.until(
                lambda before=before: ann.lines[1:-3] != before and "coach says" not in ann.text
            )
        assert "Solved!" in ann.text
