"""A round in Firefox and in WebKit, at a person's pace: `xvfb-run pytest --other-browsers`."""

import shutil
import time

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

LOOK_SECONDS = 0.6


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # So it reaches nothing but the server.
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(params=[firefox, webkit])
def driver(request, monkeypatch):
    if not request.config.getoption("--other-browsers"):
        pytest.skip("needs --other-browsers")
    monkeypatch.setenv("SE_OFFLINE", "true")
    with request.param() as started:
        started.set_window_size(500, 800)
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


def test_a_round_is_played_with_a_sheet_back_and_a_reload(driver, parlor, tmp_path):
    driver.get(parlor.url)
    find(driver, ".line-form input").send_keys("Ada")
    press(driver, "button", "Come in")
    find(driver, "button", "Open a table")
    settings = '{"rules":{"rounds":1},"seats":6,"pace":0}'
    driver.get(f"{parlor.url}#solo&settings={settings}")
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
