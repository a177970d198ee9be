"""The rule editor, in a pseudo-terminal."""

from tests.terminal.screen import DOWN, ENTER, PAGE_DOWN, terminal


def open_editor(ann):
    ann.choose("Bots and rules")
    ann.choose("Rules…")


def save_as(ann, name):
    ann.choose("Save by name")
    ann.type(name, ENTER)


def test_rules_are_edited_in_any_order_saved_by_name_and_played():
    with terminal() as ann:
        open_editor(ann)
        ann.choose("All options")
        ann.type(PAGE_DOWN * 2, DOWN * 5)
        ann.choose("Equal play skips")
        ann.wait_for("“Equal play skips” needs")
        ann.wait_for("! Equal play skips")
        ann.choose("! To follow")
        ann.choose("Same or higher")
        ann.wait_for(r"Rules: standard \+2")
        ann.escape("Equal play skips")
        ann.wait_for("same rank.*Yes, and it skips a player")
        save_as(ann, "party")
        ann.wait_for("party is a preset")
        ann.type(" at Mum's", ENTER)
        ann.wait_for("Rules: party at Mum's")
    with terminal("play", "--rules", "PARTY at mum's") as ann:
        ann.wait_for("▸ Your")
        ann.type("r")
        ann.wait_for("Rules: party at Mum's(.|\n)*At this table(.|\n)*skips the next player")
    with terminal() as ann:
        open_editor(ann)
        save_as(ann, "Party at Mum's")
        ann.wait_for("You already have a rule set")
        ann.type("n")
        ann.wait_until_gone("You already have a rule set")
        ann.choose("Load a rule set")
        ann.choose("Forget a saved set")
        ann.wait_for("Forget which")
        ann.type("1")
        ann.wait_for("Forget party at Mum's")
        ann.type("y")
        ann.wait_for(r"Rule sets ─.*\n.*standard")
        ann.escape("Rule sets ─")
        ann.choose("Load a rule set")
        ann.wait_for(r"Rule sets ─.*\n.*standard")


def test_ranks_are_left_out_and_the_rules_get_two_names_of_which_one_is_changed():
    with terminal() as ann:
        open_editor(ann)
        ann.choose("All options")
        ann.choose("Ranks left out")
        ann.type("8, 9 ten", ENTER)
        ann.wait_for("Ranks left out.*8 9 10")
        ann.escape("Ranks left out")
        ann.wait_for("Which cards.*40, without 8, 9 and 10")
        for name in ("First", "Second"):
            save_as(ann, name)
            ann.wait_for(f"Rules: {name}")
        ann.choose("Load a rule set")
        ann.choose("Rename a saved set")
        ann.wait_for("Rename which")
        ann.type("1")
        ann.wait_for("Name this rule set")
        ann.type(" of all", ENTER)
        ann.wait_for("Saved as First of all")
        ann.choose("More presets")
        ann.choose("german")
        ann.wait_for("Rules: german(.|\n)*What do aces do")
