"""The rule editor on the page."""

from playwright.sync_api import expect

from president.engine.options import OPTIONS
from president.engine.rules import briefly, rules_from_toml


def editing(ada):
    ada.press("Rules")
    ada.sees("What do 2s do?", "dialog")
    return ada


def unfold(ada, summary):
    ada.touch_on(ada.page.locator("summary", has_text=summary).first)


def downloaded(ada):
    with ada.page.expect_download() as saved:
        ada.press("Download as a file")
    written = saved.value.path().read_bytes()
    assert len(written.splitlines()) == 1 + len(OPTIONS)
    return briefly(rules_from_toml(written))


def test_rules_are_checked_saved_and_follow_a_linked_device(guest):
    ada = editing(guest().enter("Ada"))
    unfold(ada, "Playing")
    ada.switch("Equal play skips")
    ada.sees("“Equal play skips” needs “To follow”", "footer .problem")
    expect(ada.page.locator(".marked .field-name")).to_have_text(["To follow", "Equal play skips"])
    expect(ada.button("Use these rules")).to_be_disabled()
    ada.pick("To follow", "Same or higher")
    expect(ada.button("Yes, and it skips a player")).to_have_attribute("aria-pressed", "true")
    unfold(ada, "Save, share or open")
    ada.submit("Name for these rules", "McKay's family")
    ada.sees("Saved as McKay's family", ".toast")
    assert downloaded(ada) == {"preset": "standard", "beat": "equal", "equal_skips": True}
    ada.press("Use these rules")
    ada.button("Rules: McKay's family").wait_for()

    ada.press("Profile")
    ada.press("Link another device")
    phone = guest("phone").enter("Nobody", "profile")
    phone.submit("Code from another device", ada.page.locator(".big-code").inner_text())
    phone.sees("Ada", ".person")
    phone.press("Done")
    phone.press("Back")
    editing(phone).pick("Start from", "McKay's family")


def test_nothing_is_lost_without_a_question_or_an_undo(guest):
    ada = editing(guest("phone").enter("Ada"))
    ada.press("10s do")
    unfold(ada, "The deal")
    ada.submit("Jokers", "0.5")
    ada.sees("“Jokers” takes a whole number from 0 to 2", ".toast")
    ada.page.keyboard.press("Escape")
    ada.sees("Discard your changes?", "dialog")
    ada.press("Cancel")

    unfold(ada, "Save, share or open")
    ada.submit("Name for these rules", "Ours")
    ada.press("Forget Ours")
    ada.press("Undo")
    ada.button("Forget Ours").wait_for()
    ada.press("They are wild")
    expect(ada.button("Forget Ours")).to_have_count(0)
    ada.submit("Name for these rules", " OURS")
    ada.sees("You already have a rule set named Ours", "dialog")
    ada.press("Replace it")
    ada.button("Forget OURS").wait_for()
    assert downloaded(ada) == {"preset": "standard", "eight_cuts": "10", "wild_rank": "2"}


def test_titles_are_renamed_from_a_set_and_then_by_hand(guest):
    ada = editing(guest().enter("Ada"))
    unfold(ada, "Going out")
    ada.pick("Titles", "Office")
    ada.sees("Assistant and Intern", "dialog")
    ada.submit("Title 5", "<b>Tea</b>")
    ada.sees("Boss, Manager, Colleague, Assistant and <b>Tea</b>.", "dialog")


def test_a_rule_file_opens_as_windows_saves_it_or_says_what_is_wrong(guest):
    ada = editing(guest().enter("Ada"))
    unfold(ada, "Save, share or open")

    def open_file(content):
        with ada.page.expect_file_chooser() as asking:
            ada.press("Open a file")
        asking.value.set_files({"name": "ours.toml", "mimeType": "text/plain", "buffer": content})

    open_file(b"revolutoin = true")
    ada.sees("revolution", ".toast")
    open_file(bytes(5000))
    ada.sees("too long", ".toast")
    open_file(b"")
    ada.sees("The file is empty", ".toast")
    open_file('Preset = "Parlor"\r\ndecks = 2\r\nmax_players = 8\r\n'.encode("utf-16"))
    ada.sees("Opened ours.toml", ".toast")
    ada.sees("A single 2 clears anything", "dialog .blurb")
    assert downloaded(ada) == {"preset": "parlor", "decks": 2, "max_players": 8}
    ada.press("Use these rules")
    ada.button("Rules: ours").wait_for()


def test_the_same_rules_can_have_two_names_and_either_is_picked_renamed_or_forgotten(guest):
    ada = editing(guest().enter("Ada"))
    ada.press("10s do")
    unfold(ada, "Save, share or open")
    ada.submit("Name for these rules", "First")
    ada.button("Forget First").wait_for()
    ada.page.get_by_label("Name for these rules").fill("Second")
    ada.press("Use these rules")
    ada.press("Rules: Second")
    ada.pick("Start from", "First")
    unfold(ada, "Save, share or open")
    ada.submit("New name for First", "Gran's")
    ada.button("Forget Gran's").wait_for()
    starts = ada.page.get_by_label("Start from").locator("option")
    expect(starts.filter(has_text="First")).to_have_count(0)
    ada.press("Use these rules")
    ada.press("Rules: Gran's")
    ada.pick("Start from", "Second")
    unfold(ada, "Save, share or open")
    ada.press("Forget Second")
    ada.button("Forget Gran's").wait_for()


def test_the_pack_is_a_first_question_and_any_rank_can_be_left_out(guest):
    ada = editing(guest("phone").enter("Ada"))
    starts = ada.page.get_by_label("Start from").locator("option")
    expect(starts).to_have_count(6)
    ada.press("32, from 7 to ace")
    ada.sees("What do aces do?", "dialog")
    unfold(ada, "The deal")
    ada.touch_on(ada.page.get_by_role("group", name="Ranks left out").get_by_text("6"))
    ada.sees("One 36-card deck is used.", "dialog")
    ada.pick("Start from", "More presets…")
    ada.pick("Start from", "Federation")
    ada.sees("contest rules", "dialog .blurb")
