"""People who come and go, the host's controls, and tonight's standings."""

import re

import pytest
from playwright.sync_api import expect

from president.protocol import replies, requests
from president.protocol.models import Settings
from tests.web.company import churn, company

SHORT_MATCH = {"Rounds": "2", "Clock for each move": "None"}
# Too few people for the page to offer a second table.
LADDER_WITH_FILLERS = """import("./session.js").then(({ connection, send }) => {
    const { request } = connection.table.offer({ type: "Configure" });
    send({ ...request, settings: { ...request.settings, crowd: "ladder" } });
})"""
long_form = pytest.mark.skipif(
    "not config.getoption('whole_nights')", reason="needs --whole-nights"
)


def table_of(guest, *names, **choices):
    host = guest("small").enter(names[0])
    host.code = host.open_table()
    for label, option in (SHORT_MATCH | choices).items():
        host.pick(label, option)
    others = [guest("small").enter(name, host.code) for name in names[1:]]
    for name in names:
        host.sees(name, ".columns")
    return host, *others


def from_menu(person, *items):
    for item in ("Menu", *items):
        person.press(item)


@long_form
def test_a_latecomer_is_dealt_in_and_the_night_ends_on_a_podium(guest):
    (ada,) = table_of(guest, "Ada")
    ada.press("Fill with bots")
    ada.wanted()
    bo = guest("small").enter("Bo", ada.code)
    bo.sees("You will be dealt in at the next round.", ".prompt")
    ada.play_until("Next round")
    bo.sees("Waiting for Ada", ".results")
    ada.press("Next round")
    bo.cards.first.wait_for()
    from_menu(bo, "Let a bot play for me")
    ada.play_until("Over")
    expect(ada.page.locator(".final tr", has_text="Bo").locator("td").last).to_have_text("–")
    ada.sees(re.compile("It counts as a (win|loss) for you"), ".results")
    expect(bo.page.locator(".results")).not_to_contain_text("It counts as")
    bo.press("Rematch")
    bo.sees("Waiting for Ada", ".results")

    ada.press("End the night")
    ada.press("Go ahead")
    bo.sees("Ada", ".podium")
    bo.page.reload()
    bo.sees("2 rounds", ".standings")
    ada.press("Play on")
    bo.sees("Round 1 of 2", "h1")


@long_form
def test_a_queue_a_bench_and_a_wish_to_watch_all_outlast_a_reload(guest):
    ada, bo, cy, dee = table_of(guest, "Ada", "Bo", "Cy", "Dee", Seats="3")
    dee.sees("You are number 1 in the queue")
    dee.press("Leave the queue")
    dee.sees(re.compile("You are (watching|sitting out)"))
    dee.page.reload()
    dee.press(re.compile("Take a seat|Deal me in"))
    dee.sees("You are number 1 in the queue")
    dee.page.reload()
    dee.sees("You are number 1 in the queue")

    ada.press("Choices for Cy")
    ada.press("Bench from the next round")
    cy.sees("The host has benched you")
    ada.press("Choices for Cy")
    ada.press("Give a seat")
    ada.page.evaluate(LADDER_WITH_FILLERS)
    ada.sees("tables of 2 and 2")
    ada.press("Start")
    ada.sees("Table ", ".heading")
    bo.press("Scores")
    bo.sees("Table 2 · Round 1", "dialog")
    bo.press("Close")
    for it in (ada, bo):
        from_menu(it, "Let a bot play for me")
    bo.sees("Waiting for Cy and Dee", ".final")
    bo.press("Watch table 2")
    bo.sees("Cy", ".seats")
    bo.press("Back to my table")
    bo.sees("You played no round yourself", ".final")


def test_the_host_hands_a_seat_to_a_new_device_that_claims_it_and_can_undo_that(guest):
    ada, ann = table_of(guest, "Ada", "Ann")
    ada.press("Start")
    ann.cards.first.wait_for()
    hand = ann.hand()
    ann.page.close()
    ada.page.locator(".seat.offline").wait_for()
    again = guest("small").enter("Ann", ada.code)
    again.sees("Is that you?", ".claims")
    assert not ada.button("Hand over the seat").count()
    again.press("Yes, that is me")
    again.sees("Waiting for the host to confirm", ".claims")
    ada.sees("says that they are Ann", ".claims")
    ada.hears_back()
    expect(ada.page.locator(".toast, [role=log] p", has_text="I am Ann")).to_have_count(0)
    ada.press("Hand over the seat")
    again.cards.first.wait_for()
    assert set(again.hand()) <= set(hand)
    ada.press("Undo")
    expect(again.cards).to_have_count(0)


def test_a_removed_guest_is_back_when_the_host_undoes_it(guest):
    ada, ann = table_of(guest, "Ada", "Ann")
    ada.switch("Lock the table")
    ada.press("Start")
    from_menu(ada, "Table, guests and invitation", "Choices for Ann", "Remove from the table")
    ann.button("Open a table").wait_for()
    ada.press("Undo")
    expect(ada.button("Let back in")).to_have_count(0)
    ann.sees("The host has let you back in.")
    ann.sees("Round 1 of 2", "h1")


def test_a_table_is_joined_by_its_pasted_link(guest):
    (ada,) = table_of(guest, "Ada")
    bo = guest("small").enter("Bo")
    bo.submit("Table code", f" {ada.url}#{ada.code.lower()} ")
    bo.sees("Waiting for Ada")


def test_the_host_changes_the_next_match_and_restarts(guest):
    ada, bo = table_of(guest, "Ada", "Bo")
    ada.press("Start")
    from_menu(ada, "Table, guests and invitation")
    ada.pick("Rounds", "3")
    ada.press("Close")
    bo.sees("Round 1 of 2", "h1")
    from_menu(bo, "Rules")
    bo.sees("3 rounds", ".coming")
    bo.press("Close")
    bo.press("Close")
    ada.press("Restart the match")
    ada.press("Go ahead")
    bo.sees("Round 1 of 3", "h1")
    from_menu(ada, "End the match after this round", "Go ahead")
    bo.sees("Last round", "h1")
    from_menu(bo, "Sit out from the next round")
    bo.press("Menu")
    bo.button("Deal me in").wait_for()


def test_six_friends_split_in_two_and_a_host_who_has_finished_pauses_the_rest(guest, parlor):
    ada = guest("small").enter("Ada")
    with company(parlor, 5, Settings({"rounds": 1}, clock=0, pace=0)) as people:
        ada.submit("Table code", people.code)
        ada.sees("Waiting for Ann")
        people.host_asks(requests.MakeHost(people.people[0].mirror.table.seats[-1].id))
        ada.press("2 tables")
        ada.press("Go ahead")
        ada.sees("tables of 3 and 3")
        ada.press("Start")
        ada.cards.first.wait_for()
        names = ada.page.locator(".seat .name").all_inner_texts()
        for person in [it for it in people.people if it.identity.name in names]:
            people.sends(person, requests.SetAway(True))
        from_menu(ada, "Let a bot play for me")
        ada.sees("Finished", ".final")
        from_menu(ada, "Pause the match")
        ada.sees("The match is paused.", ".final")
        ada.press("Resume")
        expect(ada.button("Resume")).to_have_count(0)


def test_one_person_is_muted(guest):
    ada, bo, cy = table_of(guest, "Ada", "Bo", "Cy")
    bo.submit("Say something", "noise")
    ada.press("Mute Bo")
    for it, line in ((bo, "more noise"), (cy, "sense"), (ada, "my own")):
        it.submit("Say something", line)
        cy.sees(line, ".chat")
    ada.sees(re.compile("sense.*my own"), ".chat")
    expect(ada.page.locator(".chat")).not_to_contain_text("noise")
    ada.press("Unmute Bo")
    ada.sees("more noise", ".chat")


def test_the_invitation_has_a_qr_code_and_copies_without_the_clipboard_api(guest):
    (ada,) = table_of(guest, "Ada")
    assert ada.page.evaluate("navigator.clipboard") is None
    expect(ada.page.locator(".qr")).not_to_have_js_property("naturalWidth", 0)
    ada.press("Copy the link")
    chat = ada.page.get_by_label("Say something")
    chat.press("Control+v")
    expect(chat).to_have_value(f"{ada.url}#{ada.code}")


def test_a_password_that_is_only_typed_applies(guest):
    (ada,) = table_of(guest, "Ada")
    ada.page.get_by_label("Table password").fill("swordfish")
    ada.button("Start").dispatch_event("click")  # As on an iPhone, the field keeps the focus.
    ada.sees("Round 1", "h1")
    bo = guest("small").enter("Bo", ada.code)
    bo.submit("Password", "Swordfish ")
    bo.sees("Round 1", "h1")


def test_the_scores_of_a_crowd_are_drawn_as_they_are_scrolled_to(guest, parlor):
    with company(parlor, 3, Settings({"rounds": 99}, clock=0, pace=0)) as night:
        night.host_asks(requests.Start(), replies.Update)
        night.run(churn(night, 30))
        everyone = len(night.people[0].mirror.standings)
        pat = guest("phone").enter("Pat", night.code)
        pat.press("Scores")
        for rows in map(pat.page.locator, (".sheet tbody tr", ".standings li")):
            expect(rows).to_have_count(16)
            rows.last.scroll_into_view_if_needed()
            expect(rows).to_have_count(everyone)
        pat.page.close()
