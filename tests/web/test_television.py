"""The big screen, beside a room of real connections."""

import json
import re

from playwright.sync_api import expect

from president.protocol import requests
from president.protocol.models import Settings
from tests.processes import serving
from tests.web.company import company


def test_it_follows_a_ladder_from_the_gathering_to_the_podium(guest, parlor):
    television = guest()
    page = television.page
    with company(parlor, 7, Settings({"rounds": 1}, seats=4, crowd="ladder", clock=0)) as people:
        page.goto(f"{television.url}#screen={people.code.lower()}")
        expect(page.locator(".tv-guests li")).to_have_count(7)
        assert people.code in page.locator(".tv-qr").get_attribute("src")
        people.host_asks(requests.Start())
        for _ in range(2):
            expect(page.locator(".tv-table")).to_have_count(2)
            expect(page.locator(".seat")).to_have_count(7)
            assert not page.locator(".card, .card-chip, input").count()
            page.reload()
        people.play()
        expect(page.locator(".tv-result")).to_have_count(2)
        expect(page.locator(".tv-standings li")).to_have_count(7)
        people.host_asks(requests.EndNight())
        for person in people.people:
            if person.mirror.view.me in person.mirror.view.ending.winners:
                television.sees(person.identity.name, ".podium")


def test_a_guarded_table_asks_its_host_and_a_wrong_code_says_so(guest, parlor):
    television = guest()
    with company(parlor, 1, Settings(password="hush")) as people:
        television.page.goto(f"{television.url}#screen=ZZZZ")
        television.sees("There is no table")
        television.page.goto(f"{television.url}#screen={people.code}")
        television.sees("Waiting for the host")
        (knocking,) = people.people[0].mirror.table.watchers
        people.host_asks(requests.Admit(knocking.id))
        television.sees("Ann", ".tv-guests")
        people.host_asks(requests.Remove(knocking.id))
        television.sees("The host removed you.")


def test_a_deputy_on_the_page_adds_the_deck_lets_the_screen_in_and_starts(guest, parlor):
    television = guest()
    with company(parlor, 1, Settings(password="hush")) as people:
        deputy = guest("phone").enter("Pia", people.code)
        deputy.submit("Password", "Hush ")
        deputy.sees("Waiting for Ann")
        for _ in range(8):
            people.run(people.arrive(requests.Join(people.code, "hush")))
        people.run(people.people[0].close())
        television.page.goto(f"{television.url}#screen={people.code}")
        deputy.press("Add a second deck, and seat everyone")
        deputy.press("Let in")
        television.sees("Pia", ".tv-guests")
        deputy.press("Start")
        expect(television.page.locator(".seat")).to_have_count(9)


def test_the_result_of_taking_turns_has_everyone(guest, parlor):
    television = guest()
    with company(parlor, 4, Settings({"rounds": 2}, seats=3, clock=0, pace=0)) as people:
        television.page.goto(f"{television.url}#screen={people.code}")
        people.host_asks(requests.Start())
        people.play()
        television.page.locator(".tv-result").wait_for()
        for person in people.people:
            people.sends(person, requests.Ready())
        television.sees("won the match", ".tv-result h2")
        expect(television.page.locator(".tv-result li")).to_have_count(4)


def test_the_winner_stands_in_the_spotlight_among_those_who_tie(guest, parlor):
    def with_ties(socket):
        rows = [
            {"member": at, "name": f"P{at}", "rank": min(at, 2), "score": 1} for at in (1, 2, 3, 4)
        ]
        socket.connect_to_server().on_message(
            lambda text: socket.send(
                json.dumps(["standings", rows]) if text.startswith('["standings"') else text
            )
        )

    television = guest()
    television.page.route_web_socket("**/ws", with_ties)
    with company(parlor, 3, Settings({"rounds": 1}, clock=0, pace=0)) as people:
        television.page.goto(f"{television.url}#screen={people.code}")
        people.host_asks(requests.Start())
        people.play()
        television.page.locator(".tv-result").wait_for()
        people.host_asks(requests.EndNight())
        steps = television.page.locator(".podium li")
        expect(steps).to_have_count(4)
        lefts = [it.bounding_box()["x"] for it in steps.all()]
        assert min(lefts) < lefts[0] < max(lefts)
        lights = "all => all.map(it => getComputedStyle(it, '::before').backgroundImage != 'none')"
        assert steps.evaluate_all(lights) == [True, False, False, False]


def test_it_opens_in_a_browser_that_has_just_left_the_table(guest, parlor):
    with company(parlor, 1, Settings()) as people:
        ada = guest().enter("Ada", people.code)
        ada.press("Leave")
        ada.touch_on(ada.page.locator("dialog .gold"))
        ada.button("Open a table").wait_for()
        ada.page.goto(f"{ada.url}#screen={people.code}")
        ada.sees("Ann", ".tv-guests")


def test_every_invitation_has_the_ssh_line(guest, tmp_path):
    with serving(tmp_path / "data", "--ssh", web=True) as server:
        ada, television = guest("small", server.url).enter("Ada"), guest(url=server.url)
        code = ada.open_table()
        television.page.goto(f"{television.url}#screen={code}")
        for screen in ada, television:
            screen.sees(re.compile(rf"^ssh -p \d+ {code}@parlor.lan$"), "code")
        ada.sees("ssh key SHA256:")
        for screen in ada, television:
            screen.page.close()
