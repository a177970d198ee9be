"""The guided first game, and a table's rules for a guest, in the terminal."""

import re

from president.client.preferences import Preferences
from president.folders import own_server_folder
from tests.processes import run, serving
from tests.terminal.party import guest, hosting
from tests.terminal.player import prefer
from tests.terminal.screen import ENTER, terminal


def test_a_first_lesson_survives_a_wrong_move_and_is_remembered():
    with terminal() as ann:
        ann.choose("Learn to play")
        ann.wait_for("Lesson 1 of 4(.|\n)*Each play must beat the last")
        ann.type("4", ENTER)
        ann.wait_for("› 4 +✗")
        ann.type("\x15", "2", ENTER)
        ann.wait_for("you lead: start a new one")
        ann.type("8", ENTER)
        for pile in ("a 2", "a king", "a 4"):
            ann.wait_for(f"you cannot follow {pile}")
            ann.enter("Pass")
        ann.wait_for("the last with cards in your hand(.|\n)*Keep your 2")
        ann.type("a")
        ann.wait_for("Each play must beat the last")
        ann.type("x")
        ann.wait_for("Follow or pass +✓(.|\n)*▸ 2 +Pairs")
    assert Preferences.load().lessons_done == [0]


def test_the_tax_is_taught_line_by_line_and_a_real_match_follows():
    prefer(lessons_done=3)
    done = run("learn", "--plain", input="4\n9\np\np\nk\n4 4\n\n")
    assert (done.returncode, done.stderr) == (0, "")
    expected = "Lesson 4 of 4.*paid your ace and 2 as tax.*You played 9.*so pass.*you are a Citizen"
    assert re.search(f"{expected}.*Play a real match.*Round 1 is dealt", done.stdout, re.DOTALL)


def test_only_the_lesson_that_was_finished_is_ticked_and_its_advice_fits():
    prefer(lessons_done=1)
    done = run("learn", "--plain", input="4\n9\np\np\nk\n4\nagain\nskip\n")
    assert re.search("play both together.*the Scum.*Play both 4s", done.stdout, re.DOTALL)
    assert Preferences.load().lessons_done == [0, 3]
    with terminal("learn") as ann:
        ann.wait_for("Follow or pass +✓(.|\n)*▸ 2 +Pairs(.|\n)*last place +✓")
        assert ann.text.count("✓") == 2


def test_a_lesson_starts_again_when_its_server_has_gone():
    own_server_folder().parent.mkdir(parents=True, exist_ok=True)
    with serving(own_server_folder()) as server, terminal("learn") as ann:
        ann.wait_for("Each play must beat the last")
        ann.type("8", ENTER)
        ann.wait_for("you cannot follow")
        server.terminate()
        ann.wait_for("Lesson 1 of 4(.|\n)*Each play must beat the last")


def test_a_house_rule_explains_itself_only_the_first_time(dealt):
    hands, rules = ("3C 8H 9S", "4C 5D", "4D 6D"), "eight_cuts = true"
    prefer(rules_met=["first_lead=holds-3c"])
    with dealt(*hands, rules=rules) as ann:
        ann.wait_for("8♠ +Cards that clear · 8s clear the pile")
    with dealt(*hands, rules=rules) as ann:
        assert "8s clear" not in ann.text


def test_a_guest_and_a_latecomer_read_the_rules_while_they_wait():
    with hosting("--rules", "party") as ann, guest(ann, "Bo") as bo:
        bo.wait_for("How this table plays(.|\n)*7♣ +7♦ +› +7♥ +7♠")
        assert "How this table plays" not in ann.text
        ann.type("s")
        bo.wait_until_gone("How this table plays")
        with guest(ann, "Cy") as cy:
            cy.wait_for("How this table plays(.|\n)*dealt in at the next round")
