"""Makes docs/web.png from the real page: `python -m docs.make_web_picture`. It needs Chromium."""

import base64
import io
import tempfile
from pathlib import Path

from PIL import Image

from tests.processes import serving
from tests.web.browser import Guest, chromium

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
    shot = guest.page.screenshot(animations="disabled")
    return f"data:image/png;base64,{base64.b64encode(shot).decode()}"


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder) / "data", web=True) as server,
        chromium() as browser,
    ):
        shots = in_play(browser, server.url, "desktop", 5), in_play(browser, server.url, "phone", 4)
        page = browser.new_page(viewport={"width": 1600, "height": 700})
        page.set_content(COLLAGE.format(*shots))
        picture = Image.open(io.BytesIO(page.locator("body").screenshot())).convert("RGB")
    palette = picture.quantize(method=Image.Quantize.MAXCOVERAGE)
    picture.quantize(palette=palette).save(Path(__file__).with_name("web.png"), optimize=True)


if __name__ == "__main__":
    main()
