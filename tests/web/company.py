"""A room of scripted people on real connections."""

import asyncio
from contextlib import AsyncExitStack, contextmanager
from threading import Thread

from president import LEVELS
from president.protocol import replies, requests
from tests.e2e.clients import connected, until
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
        if self.playing and person.mirror.view and person.mirror.view.decision:
            person.act(LEVELS["casual"](None).decide(person.mirror.view))

    def play(self):
        self.playing = True
        for person in self.people:
            self.loop.call_soon_threadsafe(self.answer, person)

    def host_asks(self, request, answer=replies.Table):
        return self.run(self.people[0].request(request, answer))

    def sends(self, person, request):
        self.loop.call_soon_threadsafe(person.send, request)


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


async def churn(night, size):
    """Seven newcomers a round, who play it and leave, so each has a line in the standings."""
    host = night.people[0]
    while True:
        round = host.mirror.view.round
        dealt_in = [it for it in night.people[1:] if it.mirror.table]
        for _ in range(7):
            await night.arrive(requests.Join(night.code))
        night.play()
        await until(lambda: len(host.mirror.view.results) == round)  # noqa: B023
        night.playing = False
        for person in dealt_in:
            await person.request(requests.Leave(), replies.Left)
        host.send(requests.Ready())
        await until(lambda: host.mirror.view.round > round)  # noqa: B023
        if len(host.mirror.view.players) >= size:
            return
