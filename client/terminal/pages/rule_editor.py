"""Choosing a rule set, and changing any option with its help beside it."""

from functools import partial
from itertools import groupby

from president.client.connection import Connection
from president.client.rule_files import (
    as_toml,
    forget_rules,
    load_rules,
    save_rules,
    saved_rule_sets,
)
from president.client.terminal.app import App
from president.client.terminal.kit.dialogs import Popup, Prompt, choose, confirm
from president.client.terminal.kit.menu import Item, Menu, heading, stepped
from president.client.terminal.kit.screen import Command
from president.client.terminal.kit.text import Text
from president.client.terminal.pages.files import save_as
from president.client.terminal.pages.profile import fetch_profile
from president.client.terminal.pages.reference import show_rules
from president.engine.errors import Mistake
from president.engine.options import OPTIONS, Rules, Value
from president.engine.rulebook import option_help, rule_card, rules_name, sentence
from president.engine.rules import (
    PRESET_BLURBS,
    PRESETS,
    briefly,
    changed,
    rule_set_name,
    rules_from,
)
from president.protocol import replies, requests


def _shown(value: Value) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)


class RuleEditor(Menu[Rules]):
    """Closes with the rules as they then stand."""

    def __init__(self, app: App, connection: Connection, rules: Rules) -> None:
        super().__init__()
        self._app = app
        self._connection = connection
        self._adopt(rules)

    def _adopt(self, rules: Rules) -> None:
        self._rules = rules
        self.title = f"Rules: {rules_name(rules)}"
        # Changes that contradict the rest are held here, so that they can be made in any order.
        self._pending: dict[str, Value] = {}
        self._problem = ""

    def _value(self, name: str) -> Value:
        return (self._rules.written_out() | self._pending)[name]

    def _set(self, name: str, value: Value) -> None:
        self._pending[name] = value
        try:
            self._adopt(changed(self._rules, self._pending))
        except Mistake as contradiction:
            self._problem = str(contradiction)

    def items(self) -> list[Item]:
        preset = self._rules.preset
        items = [
            Item("Done", self._finish, help="Play by these rules."),
            Item("Preset", self._pick, preset, PRESET_BLURBS[preset], step=self._step_preset),
            Item("Load a rule set…", self._pick, help="A preset, one that you saved, or a file."),
            Item("Save by name…", self._save, help="Keep these rules for another day."),
            Item("Write to a file…", self._share, help="A TOML file, to share or to edit."),
        ]
        for section, names in groupby(OPTIONS, lambda name: OPTIONS[name].section):
            items += [Item(""), heading(section), *map(self._option_item, names)]
        return items

    def _option_item(self, name: str) -> Item:
        value = self._value(name)
        usual = value == getattr(PRESETS[self._rules.preset], name)
        ink = "accent" if not usual else "dim" if value in (False, "off") else ""
        typed = None if isinstance(value, bool | str) else partial(self._type_value, name)
        step = None if isinstance(value, tuple) else partial(self._step, name)
        shown = [("bad" if name in self._pending else ink, _shown(value))]
        return Item(OPTIONS[name].title, typed, shown, option_help(name), step=step)

    def aside(self) -> list[Text]:
        label = self.current(self.items()).label
        problem: list[Text] = [[("bad", self._problem)], ""] if self._problem else []
        for name, option in OPTIONS.items():
            if option.title == label:
                meaning, remarks = option_help(name), [option.ours] if option.ours else []
                if option.choices:
                    meaning = sentence(self._rules, name, self._value(name)) or "No effect."
                    remarks.insert(0, f"Choices: {', '.join(option.choices)}.")
                title = [("accent", option.title), ("dim", f"  {name}")]
                notes = [line for it in remarks for line in ("", [("dim", it)])]
                return [*problem, title, meaning, *notes]
        card = [f"· {line}" for line in rule_card(self._rules)] or ["The plain game."]
        return [*problem, [("accent", rules_name(self._rules))], *card]

    def footnote(self, item: Item) -> Text:
        """An option's help is beside it, unless the window is too narrow for that."""
        is_option = any(option.title == item.label for option in OPTIONS.values())
        return self._problem or ("" if is_option and self.shows_aside else item.help)

    def own_commands(self) -> list[Command]:
        return [
            Command("r", partial(show_rules, self._app.ui, self._rules), "Rulebook", word="rules"),
            Command("escape", self._finish, "Done", word="done"),
        ]

    def _step_preset(self, by: int) -> None:
        self._adopt(PRESETS[stepped(list(PRESETS), self._rules.preset, by)])

    def _step(self, name: str, by: int) -> None:
        option, value = OPTIONS[name], self._value(name)
        choices = option.choices or range(option.low, option.high + 1)
        self._set(name, not value if isinstance(value, bool) else stepped(choices, value, by))

    async def _type_value(self, name: str) -> None:
        option, old = OPTIONS[name], self._value(name)
        count = len(old) if isinstance(old, tuple) else 1
        wanted = f"{count} whole numbers" if count > 1 else "a whole number"
        advice = f"Type {wanted} from {option.low} to {option.high}."

        def accept(typed: str) -> Value:
            try:
                numbers = tuple(map(int, typed.replace(",", " ").split()))
            except ValueError:
                numbers = ()
            if len(numbers) != count or not all(option.low <= it <= option.high for it in numbers):
                raise Mistake(advice)
            return numbers if count > 1 else numbers[0]

        value = await self._app.ui.show(
            Prompt(option.title, f"{advice} Now: {_shown(old)}.", accept)
        )
        if value is not None:
            self._set(name, value)

    def _settled(self) -> Rules:
        if self._problem:
            raise Mistake(self._problem)
        return self._rules

    async def _finish(self) -> None:
        drop = "Drop the changes in red"
        if not self._problem or await confirm(self._app.ui, "Not yet", self._problem, drop, "Mend"):
            self.close(self._rules)

    async def _pick(self) -> None:
        if rules := await pick_rules(self._app, self._connection):
            self._adopt(rules)

    async def _save(self) -> None:
        app, rules = self._app, self._settled()
        text = "Then --rules NAME plays it, and so can your other devices."
        name = await app.ui.show(Prompt("Name this rule set", text, rule_set_name))
        if not name:
            return
        taken = f"You already have a rule set named {name}."
        if name not in saved_rule_sets() or await confirm(app.ui, "Replace?", taken, "Replace it"):
            save_rules(name, rules)
            saving = requests.SaveRules(name, briefly(rules))
            await app.request(self._connection, saving, replies.Profile)
            app.ui.notify(f"Saved as {name}.")

    async def _share(self) -> None:
        await save_as(self._app.ui, "Write the rules", "rules.toml", as_toml(self._settled()))


async def pick_rules(app: App, connection: Connection) -> Rules | None:
    profile = await fetch_profile(app, connection)

    def load(name: str) -> None:
        here = name in PRESETS or name in saved_rule_sets()
        popup.close(load_rules(name) if here else rules_from(profile.rule_sets[name]))

    async def load_file() -> None:
        if rules := await app.ui.show(Prompt("Load rules", "The path of a TOML file.", load_rules)):
            popup.close(rules)

    async def forget() -> None:
        name = await choose(app.ui, "Delete which?", {it: it for it in saved})
        if name and await confirm(app.ui, f"Delete {name}?", "It cannot be undone.", "Delete it"):
            if name in profile.rule_sets:
                await app.request(connection, requests.SaveRules(name, None), replies.Profile)
            forget_rules(name)
            del saved[name]

    def items() -> list[Item]:
        sets = [
            Item(name, partial(load, name), [("dim", "saved")] if name in saved else "", about)
            for name, about in (saved | PRESET_BLURBS).items()
        ]
        deleting = [Item("Delete a saved set…", forget)] if saved else []
        return [*sets, Item("From a file…", load_file), *deleting]

    saved = dict.fromkeys([*saved_rule_sets(), *profile.rule_sets], "A rule set that you saved.")
    popup: Popup[Rules] = Popup("Rule sets", items)
    return await app.ui.show(popup)
