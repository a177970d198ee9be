"""The big screen, beside a room of real connections."""

from playwright.sync_api import expect

from president.protocol import requests
from president.protocol.models import Settings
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
        for _ in range(7):
            people.run(people.arrive(requests.Join(people.code, "hush")))
        people.run(people.people[0].close())
        television.page.goto(f"{television.url}#screen={people.code}")
        deputy.press("Add a second deck, and seat everyone")
        deputy.press("Let in")
        expect(television.page.locator(".tv-guests li")).to_have_count(9)
        deputy.press("Start")
        expect(television.page.locator(".seat")).to_have_count(9)
