"""The moments at which a newcomer would be misled, or left guessing."""

from tests.terminal.player import prefer
from tests.terminal.screen import CTRL_Q, ENTER, ESCAPE, stacked, terminal


def test_a_grey_button_says_what_it_needs_and_ctrl_q_works_from_the_menu(dealt):
    with dealt("3C 7H 7S KD", "4C 5D", "4D 6D", rules="last_round_call = true\nrounds = 1") as ann:
        assert "c Last round" not in ann.text
        ann.choose("p Pass")
        ann.wait_for("You lead, so you cannot pass")
        ann.type("7k", ENTER)
        ann.until(lambda: "A play is cards of one rank" in ann.lines[0])
        ann.type(ESCAPE)
        ann.wait_until_gone("› 7k")
        ann.type(ESCAPE)
        ann.wait_for("Back to the table")
        ann.type(CTRL_Q)
        ann.wait_for(r"Leave the match\?")


def test_enter_twice_on_the_last_card_leaves_the_results_up_and_they_wait(dealt):
    with dealt("3C", "4C", "5C 6C") as ann:
        ann.type("3", ENTER, ENTER)
        ann.wait_for(r"Ann +President +\+2(.|\n)*Scum(.|\n)*\[Enter: Next round\]")
        assert "Next deal" not in ann.text
        ann.type(ENTER)
        ann.wait_for("Duchess paid you .* in tax")
        ann.type("l")
        ann.wait_for("Log ─(.|\n)*You played 3♣")


def test_a_foul_finish_is_asked_about_first(dealt):
    with dealt("3C 2D", "4C 4D", "5C 5D", rules="foul_finish = true\nmax_set = 1") as ann:
        ann.type("3", ENTER)
        ann.wait_for("▸ Your turn")
        ann.type("2", ENTER)
        ann.wait_for("Foul finish ─(.|\n)*you would finish 3rd(.|\n)*Choose again")


def test_the_home_screen_offers_the_rules_own_length():
    prefer(rules={"rounds": 2})
    with terminal() as ann:
        ann.wait_for("Length.* 2 rounds")
        ann.type("l" * 5, "p")
        ann.wait_for("Round 1 of 2")


def test_plain_mode_says_the_hand_and_the_pile_and_hides_a_password(server):
    with terminal(
        "play", "--plain", "--players", 3, command=stacked("3C 3S 2C 2D", "4C 5D", "6C 7D")
    ) as ann:
        ann.wait_for("Your lead")
        ann.type("pile", ENTER, "hand", ENTER)
        ann.wait_for("The pile is empty(.|\n)*Your hand: 3 of clubs, 3 of spades, 2 of clubs")
        assert "You can type: 3, 3 3" in ann.text
    with terminal("join", server.address, "--plain", size=(80, 80)) as ann:
        ann.wait_for("Quick join")
        ann.type("j", ENTER)
        ann.type(ann.wait_for(r"(\d+)\. Password\.\.\.: none")[1], ENTER)
        ann.wait_for("To cancel")
        ann.type("sesamx\x7fe", ENTER)
        ann.wait_for(r"Password\.\.\.: set")
        with terminal("join", server.address, "--plain", "--name", "Bo", size=(80, 80)) as bo:
            bo.wait_for("To cancel")
            bo.type("sesame", ENTER)
            bo.wait_for("Waiting for Ann to start")
            bo.type("/shown", ENTER)
            bo.wait_for("/shown")
            assert b"sesam" not in ann.output + bo.output
