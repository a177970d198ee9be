"""A round in Firefox and in WebKit, at a person's pace: `xvfb-run pytest --other-browsers`."""

import json
import shutil
import time
from urllib.parse import quote

import pytest
from playwright.sync_api import expect, sync_playwright
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.web.browser import Guest

LOOK_SECONDS = 0.6
ONE_ROUND = {"rules": {"rounds": 1}, "seats": 6, "pace": 0}


@pytest.fixture(autouse=True)
def only_if_asked(request):
    if not request.config.getoption("--other-browsers"):
        pytest.skip("needs --other-browsers")


class Unhurried(Guest):
    def touch_on(self, target, **options):
        target.wait_for()
        time.sleep(LOOK_SECONDS)
        super().touch_on(target, **options)


def test_a_round_in_firefox_with_a_sheet_back_and_a_reload(parlor, tmp_path):
    with sync_playwright() as playwright:
        firefox = playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=shutil.which("firefox-esr") or shutil.which("firefox"),
            firefox_user_prefs={"network.dns.disabled": True},  # It reaches only the server.
        )
        ada = Unhurried(firefox, parlor.url, hasty=None)
        ada.url = parlor.url
        ada.page.goto(ada.url)
        ada.page.get_by_label("Your name").fill("Ada")
        ada.press("Come in")
        ada.button("Profile").wait_for()
        ada.page.goto(f"{ada.url}#solo&settings={quote(json.dumps(ONE_ROUND))}")
        ada.wanted()
        ada.press("Menu")
        ada.sees("Leave the table", "dialog")
        ada.page.evaluate("history.back()")
        expect(ada.page.locator("dialog")).to_have_count(0)
        ada.page.reload()
        ada.wanted()
        ada.page.screenshot(path=tmp_path / "table.png")
        ada.play_until("Over")
        expect(ada.page.locator(".final tbody tr")).to_have_count(6)
        assert not ada.errors


@pytest.fixture
def driver(monkeypatch):
    """Playwright drives only a WebKit of its own making."""
    monkeypatch.setenv("SE_OFFLINE", "true")
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as started:
        yield started


def find(driver, selector, text=""):
    def shown(_):
        found = driver.find_elements(By.CSS_SELECTOR, selector)
        return next((it for it in found if it.is_displayed() and text in it.text), None)

    ignored = [StaleElementReferenceException]
    return WebDriverWait(driver, 60, 0.1, ignored).until(shown, f"{selector} {text}")


def press(driver, selector, text=""):
    find(driver, selector, text)
    time.sleep(LOOK_SECONDS)
    find(driver, selector, text).click()


def test_a_round_in_webkit_with_a_sheet_back_and_a_reload(driver, parlor, tmp_path):
    driver.get(parlor.url)
    find(driver, ".line-form input").send_keys("Ada")
    press(driver, "button", "Come in")
    find(driver, "button", "Open a table")
    driver.get(f"{parlor.url}#solo&settings={quote(json.dumps(ONE_ROUND))}")
    find(driver, ".asked")
    press(driver, "[aria-label=Menu]")
    find(driver, "dialog")
    driver.back()
    WebDriverWait(driver, 30).until_not(lambda it: it.find_elements(By.TAG_NAME, "dialog"))
    driver.refresh()

    find(driver, ".asked")
    time.sleep(LOOK_SECONDS)
    driver.save_screenshot(tmp_path / "table.png")
    while (wanted := find(driver, ".asked .prompt, .final h2")).tag_name == "p":
        if "you cannot" in wanted.text:
            press(driver, "button", "Pass")
        else:
            time.sleep(LOOK_SECONDS)
            card = find(driver, ".hand button:not(.dim)")
            left = 12 - card.size["width"] // 2
            webdriver.ActionChains(driver).move_to_element_with_offset(
                card, left, -card.size["height"] // 4
            ).click().perform()
            press(driver, ".answers .gold[aria-disabled=false]")
        time.sleep(LOOK_SECONDS)
    assert len(driver.find_elements(By.CSS_SELECTOR, ".final tbody tr")) == 6
    assert "Ada" in find(driver, ".final .mine").text
