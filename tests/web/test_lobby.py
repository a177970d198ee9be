"""Getting in, setting up, and coming back."""

import re
from urllib.parse import quote

from playwright.sync_api import expect

from tests.processes import running, serving

HOSTILE = "<img src=x>\u202e&amp;"
SCRIPT = '</li><script>alert(1)</script><b onclick="x">'


def test_hostile_names_and_chat_stay_text(guest):
    host = guest().enter(HOSTILE)
    code = host.open_table()
    other = guest("phone").enter("__proto__", code)
    host.submit("Say something", SCRIPT)
    other.sees(SCRIPT, ".chat")
    host.press("Start")
    other.sees("<img src=x>\ufffd&amp;", ".seats")
    host.press("Chat")
    host.submit("Say something", SCRIPT)
    other.sees(SCRIPT, ".speech")
    for it in (host, other):
        expect(it.page.locator("body :is(script, [onclick], img[src=x])")).to_have_count(0)


def test_a_private_table_its_host_and_a_watcher(guest):
    host = guest().enter("Ada")
    code = host.open_table()
    host.submit("Table password", "swordfish")
    host.button("Remove the password").wait_for()

    late = guest("phone").enter("Bo")
    late.press(f"Watch {code}")
    late.submit("Password", "trout")
    late.sees("That is not this table's password.", ".toast")
    late.submit("Password", "swordfish")
    host.sees("Watching")
    host.press("Start")
    late.sees("You are watching")
    expect(late.page.locator(".seat")).to_have_count(3)
    expect(late.cards).to_have_count(0)

    for item, prompt in (("Pause the match", "has paused"), ("Resume the match", "are watching")):
        host.press("Menu")
        host.press(item)
        late.sees(prompt, ".prompt")
    late.press("Take a seat")
    host.press("Menu")
    host.press("Let a bot play for me")
    late.cards.first.wait_for()

    host.press("Menu")
    host.press("Table, guests and invitation")
    host.sees("Away", "dialog")
    host.press("Choices for Bo")
    host.press("Remove from the table")
    late.sees("The host removed you.", ".toast")
    late.button("Open a table").wait_for()


def test_a_wrong_table_code_leads_home(guest):
    ada = guest().enter("Ada", "AAAA")
    ada.sees("There is no table", ".toast")
    ada.submit("Table code", " ")
    ada.sees("Type the table’s code", ".toast")


def test_a_linked_device_shares_the_profile_until_it_is_unlinked(guest):
    ada = guest().enter("Ada")
    ada.press("Profile")
    ada.press("Link another device")
    phone = guest("phone").enter("Nobody", "profile")
    phone.submit("Code from another device", ada.page.locator(".big-code").inner_text())
    phone.sees("Ada", ".person")
    phone.press("Nobody")
    ada.sees("Nobody", ".person")
    phone.press("Done")

    expect(ada.page.locator(".big-code")).to_have_count(0)
    phone.submit("A new name", "Countess")
    ada.sees("Countess", ".person")

    ada.press("Unlink")
    ada.sees("will lose this profile", "dialog")
    ada.press("Unlink")
    phone.sees("This device was unlinked", ".problem")


def test_the_solo_link_links_the_device_and_leaves_no_secret_in_the_url(guest):
    ada = guest().enter("Ada", "profile")
    ada.press("Link another device")
    code = ada.page.locator(".big-code").inner_text()
    fresh, settings = guest(), quote('{"rules":{"preset":"arcade","rounds":7},"pace":0}')
    fresh.page.goto(f"{fresh.url}#solo&code={code}&settings={settings}")
    fresh.sees("Round 1 of 7", "h1")
    fresh.sees("Ada", ".seat.near")
    assert re.fullmatch(r".*/#[A-Z]{4,8}", fresh.page.url)
    fresh.page.go_back()
    fresh.sees("Leave the match?", "dialog")
    assert code not in fresh.page.url


def test_play_web_deals_at_once_and_uses_the_same_address_next_time(guest, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    ada, sites = guest(), set()
    for rounds in (3, 4):
        with running("play", "--web", "--rounds", rounds) as game:
            url = game.stdout.readline().split()[-1]
            sites.add(url.partition("#")[0])
            ada.page.goto(url)
            ada.sees(f"Round 1 of {rounds}", "h1")
            ada.page.goto("about:blank")
    assert len(sites) == 1


def test_a_solo_match_is_saved_and_resumed(guest):
    ada = guest("phone").enter("Ada")
    ada.pick("Rounds", "10")
    ada.press("Play 10 rounds")
    ada.sees("Round 1 of 10", "h1")
    ada.solo({})
    ada.answer(ada.wanted())
    wanted, hand = ada.wanted(), ada.hand()
    ada.press("Menu")
    ada.press("Leave the table")
    ada.press("Save and leave")
    ada.press("Resume")
    assert (ada.wanted(), ada.hand()) == (wanted, hand)


def test_the_seat_comes_back_when_a_server_with_a_password_does(guest, tmp_path):
    with serving(tmp_path / "data", "--password", "sesame", web=True) as server:
        ada = guest("phone", server.url).enter("Ada")
        ada.submit("Password", "sesame")
        ada.button("Profile").wait_for()
        ada.solo({})
        ada.answer(ada.wanted())
        wanted, hand = ada.wanted(), ada.hand()
        bo = guest("phone", server.url).enter("Bo")
        bo.submit("Password", "sesame")
        bo.press("Replays")  # It fetches the leaderboard's module too.
        bo.press("Back")
    ada.sees("Reconnecting")
    bo.sees("Reconnecting")
    bo.press("Leaderboard")
    web_port = server.url.rstrip("/").rpartition(":")[2]
    with serving(tmp_path / "data", "--password", "sesame", "--web-port", web_port, web=True):
        expect(ada.page.locator(".adrift")).to_have_count(0)
        assert (ada.wanted(), ada.hand()) == (wanted, hand)
        ada.answer(wanted)
        ada.wanted()
        bo.sees("Finish a match to be the first here.")
        ada.page.close()
        bo.page.close()
    # The browser itself logs each attempt that found nobody.
    for person in (ada, bo):
        person.errors[:] = [it for it in person.errors if not re.search("WebSocket|net::ERR", it)]


def test_the_first_load_is_small_and_comes_from_this_server_alone(guest):
    ada, asked, answered = guest(), [], []
    ada.page.on("request", lambda it: asked.append(it.url))
    ada.page.on("requestfinished", lambda it: answered.append(it))
    ada.solo({})
    assert not ada.page.evaluate("isSecureContext")
    assert all(url.startswith(ada.url) for url in asked)
    sizes = [it.sizes() for it in answered]
    sent = sum(it["responseBodySize"] + it["responseHeadersSize"] for it in sizes)
    assert 50_000 < sent < 200_000


def test_a_newcomer_under_a_known_name_can_link_before_sitting_down(guest):
    pete = guest().enter("Pete").solo({"rounds": 1})
    pete.play_until("Over")
    pete.press("Leave")
    pete.press("Profile")
    pete.press("Link another device")
    laptop = guest("small")
    laptop.page.goto(f"{laptop.url}#{guest().enter('Ada').open_table()}")
    laptop.submit("Your name", "Pete")
    laptop.sees("Pete has played here before. Is that you?")
    laptop.press("Yes, that is me")
    laptop.submit("Code from another device", pete.page.locator(".big-code").inner_text())
    laptop.sees("Waiting for Ada")
    expect(pete.button("Unlink")).to_be_visible()
