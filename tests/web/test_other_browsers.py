"""Firefox, WebKit and a television's Chromium: `xvfb-run pytest --other-browsers`."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest

from president.protocol import requests
from president.protocol.models import Settings
from tests.processes import running
from tests.web.company import company

WITHOUT_A_SCREEN = {
    "QT_QPA_PLATFORM": "offscreen",
    "QT_QUICK_BACKEND": "software",
    "QTWEBENGINE_CHROMIUM_FLAGS": "--no-sandbox --disable-gpu --no-proxy-server",
}
ONE_ROUND = {"rules": {"rounds": 1}, "seats": 6, "pace": 0}
SHOWN = """return [...document.querySelectorAll(arguments[0])].find(it =>
    getComputedStyle(it).visibility === "visible" && it.innerText.includes(arguments[1]))"""
# The page lets a press through to its control only once a person could have seen that.
WATCH = """const { dataset } = document.documentElement;
    delete dataset.pressed;
    arguments[0].addEventListener("click", () => { dataset.pressed = "yes"; });"""


@pytest.fixture(autouse=True)
def only_on_request(request):
    if not request.config.getoption("--other-browsers"):
        pytest.skip("needs --other-browsers")


@contextmanager
def firefox(folder):
    from marionette_driver.marionette import Marionette

    browser = Marionette(
        bin=shutil.which("firefox-esr") or shutil.which("firefox"),
        port=0,
        prefs={"network.dns.disabled": True},  # So it reaches nothing but the server.
        gecko_log=str(folder / "firefox.log"),
    )
    browser.start_session()
    try:
        yield browser.navigate, lambda script, *arguments: browser.execute_script(script, arguments)
    finally:
        browser.cleanup()


@contextmanager
def webkit(folder):
    from selenium import webdriver

    driver, log = shutil.which("WebKitWebDriver"), str(folder / "webkit.log")
    service = webdriver.WebKitGTKService(driver, log_output=log)
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
        yield browser.get, browser.execute_script


def until(look, what):
    for _ in range(600):
        if found := look():
            return found
        time.sleep(0.1)
    raise AssertionError(f"It never showed {what}.")


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_round_is_played_with_a_sheet_back_and_a_reload(start, parlor, tmp_path):
    def find(selector, text=""):
        return until(lambda: run(SHOWN, selector, text), f"{selector} {text}")

    def press(selector, text=""):
        def is_taken():
            run(WATCH, control := find(selector, text))
            control.click()
            return run("return document.documentElement.dataset.pressed")

        until(is_taken, f"an answer to {selector} {text}")

    with start(tmp_path) as (visit, run):
        visit(parlor.url)
        find(".line-form input").send_keys("Ada")
        press("button", "Come in")
        find("button", "Open a table")
        visit(f"{parlor.url}#solo&settings={quote(json.dumps(ONE_ROUND))}")
        find(".asked")
        press("[aria-label=Menu]")
        find("dialog")
        run("history.back()")
        until(lambda: not run(SHOWN, "dialog", ""), "the table again")
        run("setTimeout(() => location.reload()); document.body.hidden = true")
        find("body:not([hidden]) .asked")

        while (wanted := find(".asked .prompt, .final h2")).tag_name == "p":
            asked = find(".answers .gold").get_attribute("data-for")
            if "you cannot" in wanted.text:
                press("button", "Pass")
            else:
                press(".hand button:not(.dim)")
                press(".answers .gold[aria-disabled=false]")
            find(f".asked .gold:not([data-for='{asked}']), .final h2")
        assert run("return document.querySelectorAll('.final tbody tr').length") == 6
        assert find(".final .mine .name", "Ada").rect["width"] > 20


def test_the_big_screen_follows_a_night_in_chromium_87(parlor, tmp_path):
    def run(line):
        print(line, file=television.stdin, flush=True)
        return json.loads(television.stdout.readline())

    def shows(count, selector, width):
        """That many are on the screen, each at least this wide."""
        boxes = (
            f"[...document.querySelectorAll('{selector}')].map(it => it.getBoundingClientRect())"
        )
        fits = f"it => it.width >= {width} && it.left >= 0 && it.right <= 1280 && it.bottom <= 720"
        still = "document.getAnimations().every(it => it.playState === 'finished')"
        until(lambda: run(f"{still} && {boxes}.filter({fits}).length") == count, selector)
        if folder := os.environ.get("SCREENSHOTS"):
            run(f"{folder}/chromium-87 {selector}.png")

    log, program = (
        tmp_path / "browser.log",
        ["/usr/bin/python3", Path(__file__).parent / "qt_browser.py"],
    )
    settings = Settings({"rounds": 1}, seats=4, crowd="ladder", clock=0)
    with (
        log.open("w") as errors,
        company(parlor, 7, settings) as people,
        running(
            f"{parlor.url}#screen={people.code}",
            program=program,
            stdin=subprocess.PIPE,
            stderr=errors,
            env=os.environ | WITHOUT_A_SCREEN,
        ) as television,
    ):
        assert "Chrome/87." in run("navigator.userAgent")
        shows(7, ".tv-guests .portrait", 80)
        people.host_asks(requests.Start())
        shows(7, ".seat .portrait", 40)
        people.play()
        shows(2, ".tv-result", 300)
        people.host_asks(requests.EndNight())
        shows(1, ".podium", 400)
    assert "page:" not in log.read_text()
