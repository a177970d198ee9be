"""The moments at which a newcomer would be misled, or left guessing."""

import asyncio

from president.client.address import parse_address
from president.client.connection import Connection
from president.client.identity import Identity
from president.engine.cards import parse_cards
from president.engine.moves import Move
from president.protocol import replies, requests
from tests.terminal.party import hosting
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


def test_letting_a_jump_in_go_too_late_does_not_pass_the_real_turn():
    async def check(ann):
        """Cy plays on as soon as Ann has her pass typed, and then it is her turn."""
        people = [
            Connection(lambda: parse_address(ann.address), Identity(it)) for it in ("Bo", "Cy")
        ]
        for person in people:
            await person.open()
            await person.request(requests.Join(ann.code), replies.Joined)

        async def play(person, card):
            while not (person.mirror.view and person.mirror.view.decision):
                await asyncio.sleep(0.01)
            person.act(Move(parse_cards(card)))

        await asyncio.to_thread(ann.wait_for, "PLAYERS: 3")
        ann.type("s")
        await asyncio.to_thread(ann.wait_for, "Your lead")
        ann.type("3", ENTER)
        await play(people[0], "5S")
        await asyncio.to_thread(ann.wait_for, "You can jump in with 5♣ 5♦ 5♥")
        ann.type("p")
        await asyncio.to_thread(ann.wait_for, r"\[Enter: Let it go\]")
        await play(people[1], "6C")
        await asyncio.to_thread(ann.wait_for, "▸ Your turn")
        ann.type(ENTER, "k")
        await asyncio.to_thread(ann.wait_for, "› k ")
        assert "▸ Your turn" in ann.text and "You passed" not in ann.text
        for person in people:
            await person.close()

    deal = stacked("3C 5C 5D 5H KD", "5S 9C", "6C 7C")
    with hosting("--rules", "party", command=deal) as ann:
        asyncio.run(check(ann))
