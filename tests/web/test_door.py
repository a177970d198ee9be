"""A newcomer is asked their name before the rest of the page has come."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def newcomer(guest):
    it = guest("phone")
    it.held = []
    it.page.route("**/parlor.js", lambda request: it.held.append(request))
    with it.page.expect_request("**/parlor.js"):
        it.page.goto(it.url)
    it.field = it.page.get_by_label("Your name", exact=True)
    expect(it.field).to_be_focused()
    return it


def let_the_rest_come(newcomer):
    while not newcomer.held:
        newcomer.settle()
    newcomer.held[0].continue_()
    newcomer.page.evaluate("import('./parlor.js').then(() => 0)")
    newcomer.settle()


def test_a_half_typed_name_stays_when_the_rest_arrives(newcomer):
    newcomer.page.keyboard.type("Wil")
    let_the_rest_come(newcomer)
    newcomer.page.keyboard.type("ma")
    expect(newcomer.field).to_have_value("Wilma")
    newcomer.press("Come in")
    newcomer.press("Profile")
    newcomer.sees("Profile", "h1")


def test_a_name_that_is_given_early_is_used_when_the_rest_arrives(newcomer):
    newcomer.submit("Your name", "Quick")
    newcomer.sees("Opening the parlor")
    let_the_rest_come(newcomer)
    newcomer.sees("Quick", "main")
