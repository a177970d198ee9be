"""What the page does about its browser's quirks."""

from playwright.sync_api import expect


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
    ada.page.route("**/links", lambda route: route.fulfill(json={"lan": [], "named": named}))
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
