import re
from base64 import b64decode
from random import Random

from president import Match, rules_from
from president.client.terminal.timeline import Timeline
from president.engine.cards import parse_cards
from president.engine.errors import Mistake
from president.engine.moves import as_set
from president.engine.record import record_of, replay
from tests.bots.matches import ending
from tests.engine.mixes import play_evening
from tests.processes import run
from tests.terminal.player import play_until
from tests.terminal.screen import CTRL_Q, DOWN, END, ENTER, TAB, terminal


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


def test_a_puzzle_is_refuted_and_then_solved_by_following_the_coach():
    with terminal("puzzles") as ann:
        ann.wait_for(r"(?s)you 900\?.*West Expert.*\n +\w+[♣♦♥♠].*Only one lead")
        ann.type(TAB, ENTER)  # The lowest card never wins.
        ann.wait_for(r"(?s)you 8\d\d\? \(-\d+\).*(lets the win slip|Not this time)")
        play_until("Not this time", ann)
        ann.type("x")
        ann.wait_for("Only one lead")
        while ann.wait_for(r"Solved|▸ You")[0] == "▸ You":
            before = ann.lines[1:-3]
            ann.type("h")
            ann.wait_for(r"(?s)The coach says.*\[Enter: P")
            ann.type(ENTER)
            ann.until(
                lambda before=before: ann.lines[1:-3] != before and "coach says" not in ann.text
            )
        ann.wait_for("Solved with a hint. You made sure of 1st place.")
        ann.type("n")
        ann.wait_for("Only one lead")
        ann.type("w")
        ann.wait_for("no missed win")


def test_a_puzzle_can_be_heard():
    heard = run("puzzles", input="hint\nnext\n").stdout
    assert heard.count("Only one lead does it.") == 2
    assert re.search(r"(?s)West: \w+ of \w+.*It wins against any defence", heard)


def test_a_day_is_played_shared_and_reviewed_and_a_retry_leads_back():
    with terminal("daily") as ann:
        ann.wait_for("(?s)Daily deal, .*▸ ")
        ann.type(CTRL_Q)
        ann.wait_for("Leaving spends today's try")
        ann.choose("Stay")
        play_until("Accuracy", ann)
        ann.wait_for(r"You finished \d.. of 4|as a win")
        ann.enter("The day’s results")
        ann.wait_for(r"(?s)You( +\d..){3} +\d.*Expert.*1 day running.*costliest move.*1 +Ann")
        ann.resize(60, 20)
        ann.wait_for(r"(?s)♛ Daily deal.*Day .*Expert.*costliest move")
        ann.resize(80, 24)
        ann.type("s")
        ann.escape("They are copied")
        copied = b64decode(re.search(rb"\x1b]52;c;(.*?)\a", ann.output)[1]).decode()
        assert re.fullmatch(r"President daily deal, \S+\n.* points?\nAccuracy \d+%", copied)

        ann.type("v")
        ann.wait_for("COST MOST")
        ann.type("1")
        ann.wait_for("Replay, as Ann")
        ann.type("t")
        ann.wait_for("(?s)you finished this round.*▸ ")
        ann.type("h")
        ann.wait_for(r"Expected place: .* \d\.\d · .* \d\.\d")
        ann.type(DOWN)
        play_until("Enter: Back to the review", ann)
        ann.wait_for(r"ou finished \d.., a")
        ann.enter("Back to the review")
        ann.escape("COST MOST")
        ann.wait_for("Play it again, for practice")
    with terminal() as ann:
        ann.wait_for(r"Daily deal +✓ 1 day running(.|\n)*Rating +\d+\?")
        ann.type("s", "a")
        ann.wait_for(r"Latest: \d+%")


def test_a_day_that_has_not_come_is_a_mistake():
    done = run("daily", "--date", "2999-01-01", input="")
    assert done.returncode == 2 and done.stderr.startswith("That day has not come")
