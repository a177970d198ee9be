"""Rule sets by name: picking one, and saving, renaming or forgetting one."""

from functools import partial

from president.client.connection import Connection
from president.client.disk import Disk
from president.client.terminal.app import App
from president.client.terminal.kit.dialogs import Popup, Prompt, choose, confirm
from president.client.terminal.kit.menu import Item
from president.client.terminal.pages.settings import remember
from president.engine.options import Rules
from president.engine.rules import (
    PRESET_BLURBS,
    PRESETS,
    briefly,
    name_key,
    rule_set_name,
    rules_from,
)
from president.presentation.rule_names import presets_in_order
from president.protocol import replies, requests
from president.protocol.models import ProfileInfo
from president.words import _


def _saved_names(app: App, profile: ProfileInfo) -> dict[str, str]:
    on_disk = app.disk.saved_rule_sets() if app.disk else {}
    return {name_key(name): name for name in (*profile.rule_sets, *on_disk)}


def _go_by(app: App, name: str, rules: Rules) -> None:
    """The name by which rules were last picked, saved or opened comes before any other."""
    remember(app, "rules_named", {name: briefly(rules)})


async def save_by_name(app: App, connection: Connection, rules: Rules, old_name: str = "") -> None:
    text = _("Then {command} plays it, and so can your other devices.", command="--rules NAME")
    text = text if app.disk else _("Keep these rules for another day.")
    name = await app.ui.show(Prompt(_("Name this rule set"), text, rule_set_name, old_name))
    if not name:
        return
    profile = await app.fetch_profile(connection)
    is_new = name_key(name) != name_key(old_name)
    if is_new and name_key(name) in _saved_names(app, profile):
        taken = _("You already have a rule set named {name}.", name=name)
        if not await confirm(app.ui, _("Replace it?"), taken, _("Replace it")):
            return
    if app.disk:
        app.disk.save_rules(name, rules)
    await app.request(connection, requests.SaveRules(name, briefly(rules)), replies.Profile)
    if old_name and is_new:
        await _forget(app, connection, old_name)
    _go_by(app, name, rules)
    app.ui.notify(_("Saved as {name}.", name=name))


async def _forget(app: App, connection: Connection, name: str) -> None:
    await app.request(connection, requests.SaveRules(name, None), replies.Profile)
    if app.disk:
        app.disk.forget_rules(name)
    if name in app.preferences.rules_named:
        remember(app, "rules_named", {})


async def pick_rules(app: App, connection: Connection) -> Rules | None:
    await app.fetch_profile(connection)
    disk, (presets, more) = app.disk, map(list, presets_in_order())

    def saved() -> dict[str, str]:
        return {it: it for it in _saved_names(app, connection.mirror.own_profile).values()}

    def rules_of(name: str) -> Rules:
        if disk and disk.saved_path(name):
            return disk.load_rules(name)
        return rules_from(connection.mirror.own_profile.rule_sets[name])

    def pick(name: str, rules: Rules) -> None:
        _go_by(app, name, rules)
        popup.close(rules)

    def pick_saved(name: str) -> None:
        pick(name, rules_of(name))

    def list_more() -> None:
        presets.extend(more)
        more.clear()

    async def open_file(disk: Disk) -> None:
        def read(path: str) -> tuple[str, Rules]:
            return disk.name_of(path), disk.load_rules(path)

        if opened := await app.ui.show(
            Prompt(_("Open a file"), _("The path of a TOML file."), read)
        ):
            pick(*opened)

    async def rename() -> None:
        if name := await choose(app.ui, _("Rename which?"), saved()):
            await save_by_name(app, connection, rules_of(name), name)

    async def forget() -> None:
        name = await choose(app.ui, _("Forget which?"), saved())
        if not name:
            return
        question = _("Forget {name}?", name=name)
        if await confirm(app.ui, question, _("It cannot be undone."), _("Forget it")):
            await _forget(app, connection, name)

    def items() -> list[Item]:
        own, names = _("A rule set that you saved."), saved()
        changing = [Item(_("Rename a saved set…"), rename), Item(_("Forget a saved set…"), forget)]
        return [
            *(Item(it, partial(pick_saved, it), help=own) for it in names),
            *(
                Item(it, partial(pick, "", PRESETS[it]), help=_(PRESET_BLURBS[it]))
                for it in presets
            ),
            *([Item(_("More presets…"), list_more)] if more else []),
            *([Item(_("Open a file…"), partial(open_file, disk))] if disk else []),
            *(changing if names else []),
        ]

    popup: Popup[Rules] = Popup(_("Rule sets"), items)
    return await app.ui.show(popup)
