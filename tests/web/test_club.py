"""The season, past nights, a person's page, the owner's screen, and a standing table."""

import json

import pytest
from playwright.sync_api import expect

from president.protocol import replies, requests
from president.protocol.models import Settings
from president.protocol.text import PAGE_WORDS
from tests.processes import run, serving
from tests.web.company import company

ROUTES = """async () => {
    const { PAGE_WORDS } = await import("./router.js");
    const source = await (await fetch("parlor.js")).text();
    return [PAGE_WORDS, [...source.matchAll(/^  (\\w+): onDemand/gm)].map(it => it[1])];
}"""


@pytest.fixture
def club(tmp_path):
    with serving(tmp_path / "data", web=True) as server:
        server.folder = tmp_path / "data"
        yield server


def owner_of(club, guest):
    olga = guest("small", club.url).enter("Olga")
    olga.button("Profile").wait_for()
    assert run("admin", "owner", "Olga", "--data", club.folder).returncode == 0
    olga.page.reload()
    olga.button("Admin").wait_for()
    return olga


def follow(person, name):
    person.touch_on(person.page.get_by_role("link", name=name).first)


def play_a_night(people, television):
    """The big screen tells when each step is over."""
    people.host_asks(requests.Start(afresh=bool(television.page.locator(".podium").count())))
    television.page.locator(".seat").first.wait_for()
    people.play()
    television.sees("won the match", ".tv-result")
    people.playing = False
    people.host_asks(requests.EndNight())
    television.page.locator(".podium").wait_for()


def test_no_table_can_take_the_name_of_a_screen(guest):
    ada = guest().enter("Ada")
    words, screens = ada.page.evaluate(ROUTES)
    assert sorted(words) == sorted(PAGE_WORDS) == sorted([*screens, "screen", "solo"])


def test_two_nights_make_a_season_that_the_owner_closes(club, guest, check):
    olga, television = owner_of(club, guest), guest(url=club.url)
    with company(club, 3, Settings({"rounds": 1}, clock=0, pace=0)) as people:
        television.page.goto(f"{television.url}#screen={people.code}")
        television.sees("Ann")
        for _ in range(2):
            play_a_night(people, television)
        television.page.evaluate("{ const now = Date.now; Date.now = () => now() + 15_000; }")
        expect(television.page.locator(".tv-season li")).to_have_count(3)
        season = people.host_asks(requests.GetSeason(), replies.Season).info

    olga.press("Season")
    olga.sees(season.lines[0].name, ".laurels")
    totals = olga.page.locator(".season .total")
    expect(totals).to_have_text([f"{it.score:.1f}" for it in season.lines])
    expect(olga.page.locator(".plot polyline")).to_have_count(3)
    check(olga, "season")
    follow(olga, "Bo")
    olga.sees("2 nights")
    expect(olga.page.locator(".balance")).to_have_count(2)
    check(olga, "person")
    olga.press("Back")
    olga.press("Nights")
    expect(olga.page.locator(".rows a")).to_have_count(2)
    check(olga, "nights")
    olga.touch_on(olga.page.locator(".rows a").first)
    olga.press("Leave it out of the season")
    olga.sees("Left out of the season", ".laurels")
    check(olga, "night")
    olga.press("Back")
    olga.press("Season")
    olga.sees("1 night", ".laurels")
    olga.submit("A name for it", "Spring")
    olga.press("Go ahead")
    olga.sees("hampion", ".laurels")
    olga.pick("Season", "This season")
    olga.sees("A season begins")
    for screen in olga, television:
        screen.page.close()


def test_the_owner_speaks_renames_merges_bans_and_deletes(club, guest, check):
    bo, cy, dee = (guest("small", club.url).enter(name) for name in ("Bo", "Cy", "Dee"))
    olga = owner_of(club, guest)
    olga.press("Admin")
    olga.submit("A message", "Pizza <b>now</b>")
    bo.sees("Pizza <b>now</b>", ".announcement")
    for person in bo, cy, dee, olga:
        person.press("Close the announcement")
    check(olga, "admin")

    def choose(name, *presses):
        olga.touch_on(olga.page.get_by_role("button", name=f"Choices for {name} #").first)
        for it in presses:
            olga.press(it)

    choose("Bo")
    check(olga, "owner's choices")
    olga.submit("A new name", "Bob")
    bo.sees("Bob", ".whoami")
    choose("Cy", "Merge into someone else")
    olga.touch_on(olga.page.get_by_role("button", name="Merge into Bob #"))
    olga.press("Go ahead")
    cy.sees("Bob", ".whoami")
    choose("Dee", "Ban", "Go ahead")
    dee.page.locator(".problem").wait_for()
    olga.sees("Banned", ".rows")
    choose("Bob", "Delete the profile", "Go ahead")
    expect(bo.page.get_by_label("Your name")).to_have_value("")
    cy.page.goto(f"{cy.url}#admin")
    cy.submit("Your name", "Cy")
    cy.sees("This is for the server’s owner")
    for screen in olga, bo, cy, dee:
        screen.page.close()


def test_anyone_downloads_and_deletes_their_profile(guest):
    ada = guest("small").enter("Adelheid", "profile")
    with ada.page.expect_download() as download:
        ada.press("Download the profile")
    assert "Adelheid" in json.dumps(json.loads(download.value.path().read_text()))
    ada.press("Delete the profile")
    with ada.page.expect_response(lambda it: it.request.method == "PUT"):
        ada.press("Go ahead")
    ada.page.reload()
    expect(ada.page.get_by_label("Your name")).to_have_value("")
    kept = ada.page.evaluate("JSON.stringify(localStorage)") + str(ada.context.cookies())
    assert "Adelheid" not in kept
    assert ada.page.evaluate("JSON.parse(localStorage.president).secrets") == {}


def test_a_standing_table_has_any_word_for_a_code_and_a_poster(guest, tmp_path):
    (tmp_path / "server.toml").write_text('[[table]]\ncode = "Büro金曜"\n', "utf-8")
    with serving(tmp_path / "data", "--config", tmp_path / "server.toml", web=True) as server:
        ada, television = guest("small", server.url).enter("Ada"), guest(url=server.url)
        ada.sees("Standing table")
        ada.submit("Table code", "büro金曜")
        ada.sees("BÜRO金曜", ".big-code")
        ada.page.reload()
        expect(ada.page.get_by_role("switch", name="Lock the table")).to_be_disabled()
        expect(ada.button("Print")).to_be_visible()
        assert not ada.page.get_by_label("Table password").count()
        television.page.goto(f"{television.url}#screen=büro金曜")
        television.sees("Ada", ".tv-guests")
        ada.page.emulate_media(media="print")
        expect(ada.page.locator(".poster .qr")).to_be_visible()
        expect(ada.page.locator("main")).to_be_hidden()
        for screen in ada, television:
            screen.page.close()
