"""Makes web.png and television.png in Chromium: `python -m docs.make_web_picture`."""

import base64
import io
import tempfile
from pathlib import Path

from PIL import Image

from president.protocol import requests
from president.protocol.models import Settings
from tests.processes import serving
from tests.web.browser import Guest, chromium
from tests.web.company import company

COLLAGE = """<!doctype html>
<body style="margin: 0; display: flex; gap: 20px; width: fit-content; padding: 14px;
             background: #16070a">
  <img src="{}" style="height: 640px; border-radius: 10px">
  <img src="{}" style="height: 628px; border: 6px solid #3a3236; border-radius: 28px">
"""


def in_play(browser, url, size, seats):
    """Plays until the titles are given out and there is a full hand with a play to beat."""
    guest = Guest(browser, url, size, reduced_motion="reduce", device_scale_factor=2)
    guest.solo({"rounds": 10}, seats, level="casual").play_until("Next round")
    find = guest.page.locator
    bright = find(".hand button:not(.dim)")
    while True:
        wanted = guest.wanted()
        assert wanted != "Over", "No deal made a good picture; try again."
        is_rich = guest.cards.count() >= 8 and bright.count() >= guest.cards.count() * 0.6
        if wanted.startswith("Your turn:") and is_rich and not find(".received").count():
            break
        guest.answer(wanted)
    guest.choose(bright.first)
    guest.page.mouse.move(0, 0)
    guest.page.locator(".toasts").evaluate_all("all => all.forEach(it => it.replaceChildren())")
    shot = guest.page.screenshot(animations="disabled")
    return f"data:image/png;base64,{base64.b64encode(shot).decode()}"


def television(browser, server):
    """A ladder, a few moves into its second match."""
    screen = Guest(browser, server.url, reduced_motion="reduce")
    page = screen.page
    page.set_viewport_size({"width": 1600, "height": 900})
    with company(server, 12, Settings({"rounds": 1}, clock=120, crowd="ladder")) as people:
        page.goto(f"{screen.url}#screen={people.code}")
        page.get_by_role("button").click()
        people.host_asks(requests.Start())
        people.play()
        page.locator(".tv-result").nth(1).wait_for()
        people.playing = False
        people.host_asks(requests.Start())
        for _ in range(3):
            page.wait_for_timeout(300)
            for person in [it for it in people.people if it.mirror.view.decision]:
                people.sends(
                    person, requests.Play(person.mirror.asked_seq, person.mirror.view.legal[0])
                )
        page.wait_for_timeout(7000)  # The confetti falls.
        return page.screenshot()


def save(png, name):
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    palette = picture.quantize(method=Image.Quantize.MAXCOVERAGE)
    picture.quantize(palette=palette).save(Path(__file__).with_name(name), optimize=True)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder) / "data", web=True) as server,
        chromium() as browser,
    ):
        shots = in_play(browser, server.url, "desktop", 5), in_play(browser, server.url, "phone", 4)
        page = browser.new_page(viewport={"width": 1600, "height": 700})
        page.set_content(COLLAGE.format(*shots))
        save(page.locator("body").screenshot(), "web.png")
        save(television(browser, server), "television.png")


if __name__ == "__main__":
    main()
