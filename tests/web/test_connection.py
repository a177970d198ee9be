"""What the page does about its browser's quirks."""

import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.processes import serving


def profile_of(guest):
    guest.button("Profile").wait_for()
    return guest.page.evaluate("import('./session.js').then((it) => it.session.profile.id)")


def test_a_browser_that_clears_what_scripts_store_is_still_the_same_player(guest):
    ada = guest()
    with ada.page.expect_response(lambda it: it.request.method == "PUT"):
        ada.enter("Ada")
    profile = profile_of(ada)
    assert ada.page.evaluate("document.cookie") == ""
    ada.page.evaluate("localStorage.clear()")
    ada.page.reload()
    assert profile_of(ada) == profile


def test_a_socket_that_the_browser_blocks_gets_advice_and_a_link_by_name(guest):
    ada, named = guest("phone"), "http://den.local:7453/"
    ada.page.route_web_socket("**/ws", lambda socket: socket.close())
    links = {"lan": [], "named": named, "host": urlsplit(ada.url).netloc}
    ada.page.route("**/links", lambda route: route.fulfill(json=links))
    ada.enter("Ada", "BCDF")
    ada.sees("as Safari can")
    expect(ada.page.get_by_role("link")).to_have_attribute("href", f"{named}#BCDF")


def test_the_page_ignores_a_message_or_an_event_from_a_newer_server(guest):
    def with_news(socket):
        def pass_on(text):
            socket.send('["weather", "rain"]')
            socket.send(text.replace(",[[", ',[[999, "news"],[', 1) if text[:4] == '["u"' else text)

        socket.connect_to_server().on_message(pass_on)

    ada = guest()
    ada.page.route_web_socket("**/ws", with_news)
    ada.enter("Ada")
    profile_of(ada)
    ada.solo({})
    for _ in range(2):
        ada.answer(ada.wanted())


def test_a_proxy_that_changes_the_address_is_named_as_the_cause(guest):
    ada, links = guest("phone"), {"lan": [], "named": "", "host": "parlor.lan"}
    ada.page.route_web_socket("**/ws", lambda socket: socket.close())
    ada.page.route("**/links", lambda route: route.fulfill(json=links))
    ada.enter("Ada")
    ada.sees(f"from {urlsplit(ada.url).netloc} to parlor.lan")


@pytest.mark.skipif(sys.platform == "win32", reason="there `terminate` gives no warning")
def test_a_stopped_server_is_said_to_be_and_the_clock_waits_for_it(guest, tmp_path):
    with serving(tmp_path / "data", web=True) as server:
        ada, television = guest("phone", server.url).enter("Ada"), guest(url=server.url)
        television.page.goto(f"{television.url}#screen={ada.open_table()}")
        ada.pick("Clock for each move", "2 min")
        ada.press("Fill with bots")
        clock = ada.page.get_by_role("timer")
        expect(clock).to_be_visible()
        expect(television.page.locator(".timer")).to_be_visible()
        server.terminate()
        server.wait()
    for screen in ada, television:
        screen.sees("The server was stopped; your match is saved.", ".adrift")
        expect(screen.page.locator("[role=timer], .timer")).to_have_count(0)
    with serving(tmp_path / "data", "--web-port", urlsplit(server.url).port, web=True):
        for screen in ada, television:
            expect(screen.page.locator(".adrift")).to_have_count(0)
        expect(clock).to_be_visible()
        for screen in ada, television:
            screen.page.close()
            screen.errors[:] = [it for it in screen.errors if "ERR_CONNECTION" not in it]


def test_a_window_that_is_resized_while_the_page_loads_still_gets_it(guest):
    def after_resizing(route):
        ada.page.evaluate("dispatchEvent(new Event('resize'))")
        ada.settle()
        route.continue_()

    ada = guest("phone")
    ada.page.route("**/languages/en.json", after_resizing)
    ada.enter("Ada").button("Profile").wait_for()


def test_a_browser_may_fill_in_the_name_by_itself(guest):
    ada = guest().enter("Ada")
    ada.button("Profile").wait_for()
    ada.page.evaluate("document.body.dispatchEvent(new Event('keydown', { bubbles: true }))")
    ada.settle()
    assert not ada.errors
