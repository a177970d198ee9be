"""A game night as its guests wait for it, at a usual size and at a large one.

Run it from the project's root, as `python -m benchmarks.night`. It needs Chromium.
"""

import asyncio
import os
import statistics
import tempfile
import time
from pathlib import Path

from president.protocol import replies, requests
from president.protocol.models import Settings
from president.words import languages
from tests.e2e.clients import until
from tests.processes import serving
from tests.terminal.screen import terminal
from tests.web.browser import STILL, Guest, chromium
from tests.web.company import churn, company

LIMITS = "[limits]\nconnections_per_address = 9999\nrequest_burst = 99999\n"
# A slow phone: 1.6 Mbit/s with 150 ms of delay, and a quarter of this processor.
SLOW_LINK = {"offline": False, "latency": 150, "downloadThroughput": 2e5, "uploadThroughput": 9e4}
SLOWER_CPU = {"rate": 4}
# From the finger's lifting, until the frame that has the scores has been painted.
UNTIL_PAINTED = """() => { window.painted = new Promise(done => {
    const timeFrom = (tap) => requestAnimationFrame(() => {
        if (!document.querySelector("dialog td")) return timeFrom(tap);
        setTimeout(() => done(new Event("now").timeStamp - tap.timeStamp));
    });
    addEventListener("click", timeFrom, { once: true });
}); }"""


def show(name, seconds):
    print(f"  {seconds * 1000:8.1f} ms  {name}", flush=True)


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


async def heard_by_all(people, sender, request, kind):
    """All are in this one process, which decodes for each in turn."""
    waiting, done = set(people), asyncio.Event()

    def listener_for(person):
        def hear(reply):
            if isinstance(reply, kind):
                waiting.discard(person)
            if not waiting:
                done.set()

        return hear

    for person in people:
        person.listeners.append(listener_for(person))
    start = time.perf_counter()
    sender.send(request)
    await done.wait()
    for person in people:
        person.listeners.pop()
    return time.perf_counter() - start


async def moves(people, count=20):
    times = []
    for _ in range(count):
        await until(lambda: any(it.mirror.view.legal for it in people))
        mover = next(it for it in people if it.mirror.view.legal)
        table = [it for it in people if it.mirror.table.rung == mover.mirror.table.rung]
        play = requests.Play(mover.mirror.asked_seq, mover.mirror.view.legal[0])
        times.append(await heard_by_all(table, mover, play, replies.Update))
    return statistics.median(times)


def ladder(server, browser, size):
    print(f"a ladder of {size}")
    with company(server, size - 1, Settings({"rounds": 2}, clock=120, crowd="ladder")) as night:
        show(
            "the last guest joins",
            timed(lambda: night.run(night.arrive(requests.Join(night.code)))),
        )
        people = night.people
        start = heard_by_all(people, people[0], requests.Start(), replies.Update)
        show("Start, until everyone has a hand", night.run(start))
        show("a move, to the whole of its table", night.run(moves(people)))
        chat = heard_by_all(people, people[0], requests.Say("Hello"), replies.Said)
        show("a line of chat, to everyone", night.run(chat))
        screen = Guest(browser, server.url)
        page = screen.page
        page.set_viewport_size({"width": 1920, "height": 1080})
        address = f"{screen.url}#screen={night.code}"
        show("the big screen opens", timed(lambda: page.goto(address) and first(page, ".seat")))
        frames = "async () => { const { refresh } = await import('./dom.js'), start = Date.now();"
        frames += (
            "for (let n = 0; n < 30; n++) { refresh(); await new Promise(requestAnimationFrame); }"
        )
        show(
            "a frame of it (60 a second at best)",
            page.evaluate(frames + "return (Date.now() - start) / 3e4 }"),
        )
        screen.context.close()


def first(page, selector):
    page.locator(selector).first.wait_for()


def roster(server, browser, size):
    with company(server, 3, Settings({"rounds": 99}, clock=0, pace=0)) as night:
        night.host_asks(requests.Start(), replies.Update)
        asyncio.run_coroutine_threadsafe(churn(night, size), night.loop).result()
        print(f"a roster of {len(night.people[0].mirror.view.players)}")
        rejoin = requests.Join(night.code)
        show("a snapshot", timed(lambda: night.host_asks(rejoin, replies.Snapshot)))
        phone = Guest(browser, server.url, "phone").enter("Pat", night.code)
        phone.button("Scores").wait_for()
        for when in "first", "again":
            phone.page.wait_for_function(STILL)
            phone.page.evaluate(UNTIL_PAINTED)
            driven = timed(lambda: phone.press("Scores") or first(phone.page, "dialog td"))
            show(f"the scores on the page, {when}", phone.page.evaluate("painted") / 1000)
            show("  as the test's driver sees it, with its own aiming and polling", driven)
            phone.press("Close")
        phone.context.close()
        with terminal("join", server.address, "--table", night.code, "--watch") as screen:
            screen.wait_for("SEATS")
            show(
                "the scores in a terminal",
                timed(lambda: screen.type("s") or screen.wait_for("─ Scores")),
            )


def first_loads(server, browser):
    print("a slow phone's first load, until it asks for a name")
    for code, name in languages().items():
        phone = Guest(browser, server.url, "phone", locale=code)
        tools = phone.context.new_cdp_session(phone.page)
        tools.send("Network.emulateNetworkConditions", SLOW_LINK)
        tools.send("Emulation.setCPUThrottlingRate", SLOWER_CPU)
        start = time.perf_counter()
        phone.page.goto(phone.url)
        first(phone.page, "input")
        spent = time.perf_counter() - start
        sizes = "performance.getEntries().reduce((sum, it) => sum + (it.transferSize ?? 0), 0)"
        show(f"{name}, {phone.page.evaluate(sizes) / 1000:.0f} KB", spent)
        phone.context.close()


def main():
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        os.environ |= {"XDG_CONFIG_HOME": scratch, "XDG_DATA_HOME": scratch, "PRESIDENT_LANG": "en"}
        config = Path(scratch, "server.toml")
        config.write_text(LIMITS)
        with serving(Path(scratch, "data"), "--config", config, web=True) as server:
            for size in 12, 64:
                ladder(server, browser, size)
            for size in 20, 200:
                roster(server, browser, size)
            first_loads(server, browser)


if __name__ == "__main__":
    main()
