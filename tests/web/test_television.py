"""The big screen, beside a room of real connections."""

import asyncio
from contextlib import AsyncExitStack, contextmanager
from threading import Thread

from playwright.sync_api import expect

from president import LEVELS
from president.protocol import replies, requests
from president.protocol.models import Settings
from tests.e2e.clients import connected
from tests.server.evening import NAMES


class Company:
    """People who play whenever `playing` is set, on a thread that Playwright does not own."""

    def __init__(self, port):
        self.port, self.people, self.playing = port, [], False
        self.loop, self.stack = asyncio.new_event_loop(), AsyncExitStack()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(60)

    async def arrive(self, entry):
        number = len(self.people)
        name = NAMES[number] if number < len(NAMES) else f"Guest {number}"
        person = await self.stack.enter_async_context(connected(self.port, name))
        person.listeners.append(lambda it: isinstance(it, replies.Ask) and self.answer(person))
        self.people.append(person)
        return (await person.request(entry, replies.Joined)).code

    def answer(self, person):
        if self.playing and person.mirror.view.decision:
            person.act(LEVELS["casual"](None).decide(person.mirror.view))

    def play(self):
        self.playing = True
        for person in self.people:
            self.loop.call_soon_threadsafe(self.answer, person)

    def host_asks(self, request):
        self.run(self.people[0].request(request, replies.Table))


@contextmanager
def company(server, count, settings):
    people = Company(server.port)
    thread = Thread(target=people.loop.run_forever)
    thread.start()
    try:
        people.code = people.run(people.arrive(requests.Open(settings)))
        for _ in range(count - 1):
            people.run(people.arrive(requests.Join(people.code, settings.password or "")))
        yield people
    finally:
        people.run(people.stack.aclose())
        people.loop.call_soon_threadsafe(people.loop.stop)
        thread.join()
        people.loop.close()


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
