"""A round in Firefox and in WebKit, at a person's pace: `xvfb-run pytest --other-browsers`."""

import json
import shutil
import time
from contextlib import contextmanager
from urllib.parse import quote

import pytest

LOOK_SECONDS = 0.6
ONE_ROUND = {"rules": {"rounds": 1}, "seats": 6, "pace": 0}
SHOWN = """return [...document.querySelectorAll(arguments[0])].find(it =>
    getComputedStyle(it).visibility === "visible" && it.innerText.includes(arguments[1]))"""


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
def test_a_round_is_played_with_a_sheet_back_and_a_reload(start, parlor, tmp_path, request):
    if not request.config.getoption("--other-browsers"):
        pytest.skip("needs --other-browsers")

    def find(selector, text=""):
        return until(lambda: run(SHOWN, selector, text), f"{selector} {text}")

    def press(selector, text=""):
        find(selector, text)
        time.sleep(LOOK_SECONDS)
        find(selector, text).click()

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
