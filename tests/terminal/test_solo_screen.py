"""`president play`, in a pseudo-terminal."""

import re
import signal

import pytest

from tests.processes import run
from tests.terminal.player import MATCH_OVER, play_until
from tests.terminal.screen import (
    CTRL_C,
    CTRL_Q,
    CTRL_U,
    DOWN,
    END,
    ENTER,
    ESCAPE,
    HOME,
    LEFT,
    RIGHT,
    TAB,
    terminal,
)


def cell(terminal, text, right=0):
    x, y = terminal.find(text)
    return terminal.screen.buffer[y][x + right]


def test_a_whole_match_its_review_and_its_record(tmp_path):
    with terminal("play", "--rules", "chaos", "--rounds", 2) as ann:
        play_until(MATCH_OVER, ann)
        ann.wait_for(r"won the match!(.|\n)*Round 1 +Round 2 +Total")
        ann.type("v")
        ann.wait_for("Review for Ann(.|\n)*(instead of|nothing to mend)")
        ann.type("1")
        ann.wait_for(r"Replay, as Ann(.|\n)*v Review")
        ann.type("w")
        ann.wait_for("Export the record")
        ann.type(CTRL_U, str(tmp_path / "match.json"), ENTER)
        ann.wait_for("Wrote")
        ann.escape("Replay, as")
        ann.type("q")
        assert ann.exit_status() == 0
    assert "won the match" in run("replay", tmp_path / "match.json").stdout
    stats = run("stats").stdout
    assert re.search(r"Matches (won|lost) +1", stats) and re.search(r"1 +Ann", stats)


def test_a_typed_move_is_previewed_and_the_button_is_grey_until_it_is_legal(dealt):
    with dealt("3C 7H 7S KD", "4C 5D", "4D 6D") as ann:
        ann.type("7k")
        ann.wait_for("✗ A play is cards of one rank.* Enter: Play ")
        ann.type("\x7f7")
        ann.wait_for(r"✓ Play 7♥ 7♠.*\[Enter: Play\]")
        ann.type(ENTER)
        ann.wait_for("Last trick 7♥ 7♠ You")


def test_cards_are_picked_and_played_with_the_mouse(dealt):
    with dealt("3C 7H 7S KD", "4C 5D", "4D 6D", rules="lead_whole_rank = true") as ann:
        ann.choose("▐7")
        ann.wait_for("✓ Play 7♥ 7♠")
        ann.choose("[Enter: Play]")
        ann.wait_for("Last trick 7♥ 7♠ You")


def test_only_playable_cards_are_bright(dealt):
    with dealt("4H KD", "4D 5D", "3C AD") as ann:
        ann.wait_for("above 3")
        ann.type("4", ENTER)
        ann.wait_for("you cannot follow")
        assert cell(ann, "▐K", 1).bg != cell(ann, "▐A", 1).bg


def test_a_misplay_goes_ahead_only_after_a_warning(dealt):
    with dealt("3C 4H KD", "9D 9S", "5C 6C", rules='misplay = "pass"') as ann:
        ann.type("3", ENTER)
        ann.wait_for("above 9")
        ann.type("4", ENTER)
        ann.wait_for("At this table, a misplay")
        ann.type(ENTER)
        ann.wait_until_gone("Play it anyway")
        assert "above 9" in ann.text
        ann.type(ENTER, "y")
        ann.wait_for("out 1st")
        ann.type("l")
        ann.wait_for("You misplayed")


def test_the_player_says_what_a_joker_in_a_run_stands_for(dealt):
    with dealt("3C 5H 6H *", "4C 9D", "4D 9S", rules="runs = true\njokers = 1") as ann:
        ann.type(RIGHT, RIGHT, " ", RIGHT, " ", RIGHT, " ", ENTER)
        ann.wait_for(r"\(4 to 6\)(.|\n)*\(5 to 7\)")
        ann.type("2")
        ann.wait_for("Last trick 5♥ 6♥ ★ You")


def test_sevens_give_tens_discard_and_a_jump_in(dealt):
    rules = "seven_gives = true\nten_discards = true\njump_in = true"
    with dealt("3C 4C 5C 7C 7D TC TD TH TS", "4D 5D", "4H 6H", rules=rules) as ann:
        ann.type("77", ENTER)
        ann.wait_for("Choose 2 cards to give Baron")
        ann.type("3 4", ENTER)
        ann.wait_for("Your lead")
        ann.type("t", ENTER)
        ann.wait_for("Choose 1 card to discard")
        ann.type("5", ENTER)
        ann.wait_for("You can jump in with 10♦ 10♥ 10♠")
        ann.enter("Jump in")
        ann.wait_for("After round 1|You are out|Next deal|Round 2")


def test_the_president_picks_a_seat_asks_for_ranks_and_gives_back(dealt):
    rules = 'give_back = "ask"\nseating = "president-picks"\nlast_round_call = true'
    with dealt("3C 3D", "4C 4D", "5C 9H KS", rules=rules) as ann:
        ann.type("cy33", ENTER)
        ann.wait_for("Pick your seat")
        ann.type(RIGHT)
        ann.wait_for("Sit just before Duchess")
        ann.type(ENTER)
        play_until("Ask Duchess for a rank: 2 cards to go", ann)
        assert "Last round" in ann.lines[0]
        ann.type("2", ENTER)
        ann.wait_for("You asked for 2s, but Duchess has none")
        ann.type("k", ENTER)
        ann.wait_for("1 card to go")
        ann.type("9", ENTER)
        ann.wait_for("Choose 2 cards to give Duchess")
        assert re.search("(?s)Duchess paid you K♠.*Duchess paid you 9♥", ann.text)
        assert cell(ann, "▐K").fg == "3df55f" != cell(ann, "▐3").fg


def test_the_hint_sets_up_a_move_and_the_bell_and_title_call_for_one(dealt):
    with dealt("3C 7H 7S KD", "4C 5D", "4D 6D") as ann:
        assert (ann.bells, ann.screen.title) == (1, "Your move - President")
        ann.type("h")
        ann.wait_for(r"The coach says: Play(.|\n)*\[Enter: Play\]")


def test_settings_take_effect_at_once_and_are_remembered(dealt):
    with dealt("3C 4H", "9D 9S KC", "5C 6C") as ann:
        ann.type(ESCAPE)
        ann.choose("Settings")
        ann.choose("Automatic passing")
        ann.choose("ASCII only")
        ann.until(lambda: ann.text.isascii())
        ann.escape("Bot speed")
        ann.type("3", ENTER)
        ann.wait_for("Baron finished|Round over|After round|Next deal")
    with terminal() as again:
        again.wait_for("P R E S I D E N T")


def test_leaving_asks_first_and_the_match_is_resumed_from_home(dealt):
    with dealt("3C 7H 7S KD", "4C 5D", "4D 6D") as ann:
        ann.type("77", ENTER)
        ann.wait_for("Last trick")
        ann.type(CTRL_C)
        ann.wait_for(r"Quit\?")
        ann.type(ENTER)
        ann.wait_until_gone(r"Quit\?")
        ann.type(CTRL_Q)
        ann.choose("Save and leave")
        assert ann.exit_status() == 0
    with terminal() as ann:
        ann.choose("Resume a match")
        ann.wait_for("Last trick 7♥ 7♠ You(.|\n)*Your lead")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_the_terminal_as_it_was(name):
    import termios

    with terminal("play") as ann:
        ann.wait_for("▸ Your")
        ann.process.send_signal(getattr(signal, name))
        assert ann.exit_status() == 0
        assert termios.tcgetattr(ann.program_fd)[3] & termios.ECHO
        assert b"\x1b[?1049l" in ann.output


def test_a_record_is_stepped_through_both_ways_from_any_seat(tmp_path):
    record = tmp_path / "match.json"
    record.write_text(
        '{"players": ["Ann", "Bo", "Cy"], "dealer": 2, "rounds": [{"hands": ["3C 9H", "5S 5H", '
        '"4C KD"], "actions": [[0, "play", "3C"], [1, "play", "5S"], [2, "play", "4C"]]}]}'
    )
    with terminal("replay", record) as viewer:
        viewer.wait_for("Ann +3♣ 9♥(.|\n)*Cy +4♣ K♦")
        viewer.type(END)
        viewer.wait_for("action of Cy is illegal. Too low")
        viewer.type(LEFT, TAB, TAB)
        viewer.wait_for("as Bo(.|\n)*2/3")
        assert "▐5" in viewer.text and "9♥" not in viewer.text and "▐9" not in viewer.text
        viewer.type(HOME, " ")
        viewer.wait_for("3/3")
        viewer.type(ESCAPE)
        assert viewer.exit_status() == 1


# The faults that other card games have shown on their screens.


def test_a_clearing_play_is_still_shown_after_the_bot_has_led(dealt):
    with dealt("3C KC KD", "2S 2H 2D", "4C 5D", rules='two_clears = "single"\nmax_set = 1') as ann:
        ann.type("k", ENTER)
        ann.wait_for("Last trick 2. Baron · 2s clear")


EIGHTEEN = "3C 3D 4C 5C 6C 6D 7C 8C 9C TC TD TH JC QC KC AC 2C 2D"


def test_an_18_card_hand_and_8_players_fit_80_by_24(dealt):
    with dealt(EIGHTEEN, *(f"{rank}S" for rank in "3456789")) as ann:
        ranks = next(line for line in ann.lines if "▐3" in line)
        assert (
            re.findall(r"▐(\w+)", ranks) == re.sub("[CDH]", "", EIGHTEEN).replace("T", "10").split()
        )
        seats = ("Ann", "Baron", "Duchess", "Earl", "Countess", "Marquis", "Dame", "Squire")
        assert all(name in ann.text for name in seats)


def test_shrinking_and_restoring_keeps_the_selection_and_the_typed_text(dealt):
    with dealt(EIGHTEEN, "4S", "5S") as ann:
        for keys, shown in (("10 10", "10 10  ✓ Play 10♣ 10♦"), (DOWN + TAB, "✓ Play 3♣")):
            ann.type(keys)
            ann.wait_for(shown)
            before = ann.text
            ann.resize(40, 10)
            ann.wait_for(f"3♣ 3♦ 4♣(.|\n)*2♦(.|\n)*{shown}")
            ann.resize(80, 24)
            ann.until(lambda before=before: ann.text == before)


def test_without_colour_turn_selection_legal_and_received_cards_are_plain_to_see(dealt):
    with dealt("3C 4H 9S KD", "7C 7D 8D", "5C 6C", NO_COLOR="1") as ann:
        ann.type("3", ENTER)
        ann.wait_for("above [78]")
        ann.type(TAB)
        ann.wait_for("┃9")
        assert re.search("^▸ Ann", ann.text, re.MULTILINE)
        assert "┆4" in ann.text and "│K" in ann.text
        assert not re.search(rb"\x1b\[[\d;]*[34]8;[25];", ann.output)
    with dealt("3C 3D", "4C 4D", "5C 9H KS", NO_COLOR="1") as ann:
        ann.type("33", ENTER)
        play_until("Choose 2 cards", ann)
        assert "║K" in ann.text and "│3" in ann.text


def test_the_president_writes_a_rule_that_stays_up_for_the_next_round(dealt):
    rules = 'presidents_rule = true\ntitle_names = "office"'
    with dealt("3C 3D", "4C 4D", "5C 9H KS", rules=rules) as ann:
        ann.type("33", ENTER)
        ann.wait_for(r"Ann +Boss(.|\n)*! Write a rule")
        ann.type("!", "No pointing", ENTER)
        ann.enter("Next round")
        ann.wait_for("Round 2 of.*\n Ann's rule: No pointing(.|\n)*Ann you +Boss")


def test_a_position_is_tried_again_from_the_review_after_a_match(dealt):
    with dealt("3C 3D", "4C 4D", "5C 9H KS", rules="rounds = 1") as ann:
        ann.type("33", ENTER)
        ann.wait_for("Total(.|\n)*on your record as a win")
        ann.type("v")
        ann.choose("▸ Round 1")
        ann.wait_for("Replay, as Ann")
        ann.type(HOME, "t")
        ann.wait_for("you finished this round 1st(.|\n)*▸ Your lead")


def test_two_players_face_each_other_in_a_large_window(dealt):
    with dealt("3C 4C", "5D 6D", rules="min_players = 2", size=(140, 40)) as ann:
        assert ann.text.count("Baron") > 1
