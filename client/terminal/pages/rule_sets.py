"""Rule sets by name: picking one, saving one, and forgetting one."""

from functools import partial

from president.client.connection import Connection
from president.client.rule_files import (
    forget_rules,
    load_rules,
    save_rules,
    saved_path,
    saved_rule_sets,
)
from president.client.terminal.app import App
from president.client.terminal.kit.dialogs import Popup, Prompt, choose, confirm
from president.client.terminal.kit.menu import Item
from president.engine.options import Rules
from president.engine.rules import PRESET_BLURBS, briefly, name_key, rule_set_name, rules_from
from president.protocol import replies, requests
from president.words import _


async def save_by_name(app: App, connection: Connection, rules: Rules) -> None:
    text = _("Then {command} plays it, and so can your other devices.", command="--rules NAME")
    name = await app.ui.show(Prompt(_("Name this rule set"), text, rule_set_name))
    if not name:
        return
    profile = await app.fetch_profile(connection)
    if saved_path(name) or name_key(name) in map(name_key, profile.rule_sets):
        taken = _("You already have a rule set named {name}.", name=name)
        if not await confirm(app.ui, _("Replace it?"), taken, _("Replace it")):
            return
    save_rules(name, rules)
    await app.request(connection, requests.SaveRules(name, briefly(rules)), replies.Profile)
    app.ui.notify(_("Saved as {name}.", name=name))


async def pick_rules(app: App, connection: Connection) -> Rules | None:
    profile = await app.fetch_profile(connection)
    saved = {name_key(name): name for name in (*profile.rule_sets, *saved_rule_sets())}

    def load(name: str) -> None:
        elsewhere = name in profile.rule_sets and not saved_path(name)
        popup.close(rules_from(profile.rule_sets[name]) if elsewhere else load_rules(name))

    async def load_file() -> None:
        prompt = Prompt(_("Open a file"), _("The path of a TOML file."), load_rules)
        if rules := await app.ui.show(prompt):
            popup.close(rules)

    async def forget() -> None:
        name = await choose(app.ui, _("Forget which?"), {it: it for it in saved.values()})
        if not name:
            return
        question = _("Forget {name}?", name=name)
        if await confirm(app.ui, question, _("It cannot be undone."), _("Forget it")):
            await app.request(connection, requests.SaveRules(name, None), replies.Profile)
            forget_rules(name)
            del saved[name_key(name)]

    def items() -> list[Item]:
        own = _("A rule set that you saved.")
        return [
            *(Item(name, partial(load, name), help=own) for name in saved.values()),
            *(Item(name, partial(load, name), help=_(it)) for name, it in PRESET_BLURBS.items()),
            Item(_("Open a file…"), load_file),
            *([Item(_("Forget a saved set…"), forget)] if saved else []),
        ]

    popup: Popup[Rules] = Popup(_("Rule sets"), items)
    return await app.ui.show(popup)
