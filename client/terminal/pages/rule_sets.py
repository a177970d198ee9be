"""Rule sets by name: picking one, saving one, and forgetting one."""

from functools import partial

from president.client.connection import Connection
from president.client.disk import Disk
from president.client.terminal.app import App
from president.client.terminal.kit.dialogs import Popup, Prompt, choose, confirm
from president.client.terminal.kit.menu import Item
from president.engine.options import Rules
from president.engine.rules import (
    PRESET_BLURBS,
    PRESETS,
    briefly,
    name_key,
    rule_set_name,
    rules_from,
)
from president.protocol import replies, requests
from president.protocol.models import ProfileInfo
from president.words import _


def _saved_names(app: App, profile: ProfileInfo) -> dict[str, str]:
    on_disk = app.disk.saved_rule_sets() if app.disk else {}
    return {name_key(name): name for name in (*profile.rule_sets, *on_disk)}


async def save_by_name(app: App, connection: Connection, rules: Rules) -> None:
    text = _("Then {command} plays it, and so can your other devices.", command="--rules NAME")
    text = text if app.disk else _("Keep these rules for another day.")
    name = await app.ui.show(Prompt(_("Name this rule set"), text, rule_set_name))
    if not name:
        return
    profile = await app.fetch_profile(connection)
    if name_key(name) in _saved_names(app, profile):
        taken = _("You already have a rule set named {name}.", name=name)
        if not await confirm(app.ui, _("Replace it?"), taken, _("Replace it")):
            return
    if app.disk:
        app.disk.save_rules(name, rules)
    await app.request(connection, requests.SaveRules(name, briefly(rules)), replies.Profile)
    app.ui.notify(_("Saved as {name}.", name=name))


async def pick_rules(app: App, connection: Connection) -> Rules | None:
    profile = await app.fetch_profile(connection)
    saved, disk = _saved_names(app, profile), app.disk

    def load(name: str) -> None:
        if disk and disk.saved_path(name):
            popup.close(disk.load_rules(name))
        else:
            popup.close(rules_from(profile.rule_sets[name]))

    async def load_file(disk: Disk) -> None:
        prompt = Prompt(_("Open a file"), _("The path of a TOML file."), disk.load_rules)
        if rules := await app.ui.show(prompt):
            popup.close(rules)

    async def forget() -> None:
        name = await choose(app.ui, _("Forget which?"), {it: it for it in saved.values()})
        if not name:
            return
        question = _("Forget {name}?", name=name)
        if await confirm(app.ui, question, _("It cannot be undone."), _("Forget it")):
            await app.request(connection, requests.SaveRules(name, None), replies.Profile)
            if disk:
                disk.forget_rules(name)
            del saved[name_key(name)]

    def items() -> list[Item]:
        own = _("A rule set that you saved.")
        return [
            *(Item(name, partial(load, name), help=own) for name in saved.values()),
            *(
                Item(name, partial(popup.close, PRESETS[name]), help=_(it))
                for name, it in PRESET_BLURBS.items()
            ),
            *([Item(_("Open a file…"), partial(load_file, disk))] if disk else []),
            *([Item(_("Forget a saved set…"), forget)] if saved else []),
        ]

    popup: Popup[Rules] = Popup(_("Rule sets"), items)
    return await app.ui.show(popup)
