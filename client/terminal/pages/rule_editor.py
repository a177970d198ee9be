"""Editing a rule set: a few questions, and behind them every option with its help beside it."""

from collections.abc import Mapping
from functools import partial
from itertools import chain, groupby
from unicodedata import normalize

from president.client.connection import Connection
from president.client.disk import Disk
from president.client.terminal.app import App
from president.client.terminal.kit.dialogs import Prompt, choose, confirm
from president.client.terminal.kit.menu import Item, Menu, heading, stepped
from president.client.terminal.kit.screen import Command
from president.client.terminal.kit.text import Text
from president.client.terminal.pages.files import write_file
from president.client.terminal.pages.reference import show_rules
from president.client.terminal.pages.rule_sets import pick_rules, save_by_name
from president.engine.errors import Mistake
from president.engine.options import OPTIONS, Rules
from president.engine.rules import PRESETS
from president.presentation.rule_form import edited, rule_form, what_to_type
from president.presentation.rule_names import presets_in_order
from president.protocol.rule_text import RuleAnswer, RuleField
from president.words import _, in_a_row, say


class RuleEditor(Menu[Rules]):
    """Closes with the last rules that could be played."""

    def __init__(self, app: App, connection: Connection, rules: Rules) -> None:
        super().__init__()
        self._app = app
        self._connection = connection
        self._show_all(False)
        self._adopt(rules)

    def _adopt(self, draft: Rules) -> None:
        """A draft may contradict itself for a while, so that changes can come in any order."""
        self._draft, self._form = draft, rule_form(draft)
        self.title = _("Rules: {name}", name=self._app.rules_title(draft, self._connection))
        if not self._form.problem:
            self._playable = draft

    def _change(self, change: Mapping[str, object]) -> None:
        self._adopt(edited(self._draft, change))

    def _show_all(self, on: bool) -> None:
        self._shows_all = on
        self.aside_share = Menu.aside_share if on else 0
        self._point_at(0, Item(""))

    def items(self) -> list[Item]:
        return self._options() if self._shows_all else self._questions()

    def _questions(self) -> list[Item]:
        form, preset = self._form, self._draft.preset
        items = [
            Item(_("Done"), self._finish, help=_("Play by these rules.")),
            Item(_("Start from"), self._pick, preset, form.blurb, step=self._step_preset),
            Item(""),
        ]
        for question in form.questions:
            picked = _picked(question.answers) or _("Something else")
            items.append(self._picking(question.text, question.answers, picked, question.help))
        disk, toml = self._app.disk, _("A TOML file, to share or to edit.")
        everything = _("The exchange, scoring, titles, special cards and more.")
        return [
            *items,
            Item(""),
            Item(_("All options…"), partial(self._show_all, True), help=everything),
            Item(_("Load a rule set…"), self._pick, help=_("A preset, one of yours, or a file.")),
            Item(_("Save by name…"), self._save, help=_("Keep these rules for another day.")),
            *([Item(_("Write to a file…"), partial(self._share, disk), help=toml)] if disk else []),
        ]

    def _options(self) -> list[Item]:
        items = [Item(_("Back to the questions"), partial(self._show_all, False))]
        for section, fields in groupby(self._form.fields, lambda field: field.section):
            items += [Item(""), heading(section), *map(self._option, fields)]
        return items

    def _option(self, field: RuleField) -> Item:
        value = self._form.rules[field.name]
        resting = field.idle or value in (False, "off", ())
        ink = "bad" if field.marked else "accent" if field.changed else "dim" if resting else ""
        label: Text = [("bad", f"! {field.label}")] if field.marked else field.label
        written = " ".join(map(str, value)) if isinstance(value, tuple) else str(value)
        if field.form == "titles":
            written = _("titles|Your own")
        answers = [] if field.form == "ranks" else field.answers  # Several ranks are typed.
        shown: Text = [(ink, _picked(answers) or written or _("ranks|None"))]
        help = in_a_row(field.idle, field.help)
        if answers:
            item = self._picking(field.label, field.answers, shown, help)
            run = {"switch": None, "titles": partial(self._pick_titles, field)}
            return item._replace(label=label, run=run.get(field.form, item.run))
        step = partial(self._step_number, field) if field.form == "number" else None
        return Item(label, partial(self._type, field), shown, help, step=step)

    def _picking(self, label: str, answers: list[RuleAnswer], shown: Text, help: str) -> Item:
        changes = {answer.label: answer.change for answer in answers}

        def step(by: int) -> None:
            self._change(changes[stepped(list(changes), _picked(answers), by)])

        async def pick() -> None:
            self._change(await choose(self._app.ui, label, changes) or {})

        return Item(label, pick, shown, help, step=step)

    def aside(self) -> list[Text]:
        problem: list[Text] = [[("bad", self._form.problem)], ""] if self._form.problem else []
        if not self._shows_all:
            return problem
        item = self.current(self.items())
        for field in self._form.fields:
            if self._option(field).label == item.label:
                title = [("accent", field.label), ("dim", f"  {field.name}")]
                return [*problem, title, field.help, *([[("dim", field.idle)]] * bool(field.idle))]
        return problem

    def footnote(self, item: Item) -> Text:
        """An option's help is beside it, unless the window is too narrow for that."""
        if self.shows_aside:
            return ""
        return [("bad", self._form.problem)] if self._form.problem else item.help

    def own_commands(self) -> list[Command]:
        title = self._app.rules_title(self._playable, self._connection)
        book = partial(show_rules, self._app.ui, self._playable, title)
        back = Command("escape", partial(self._show_all, False), _("Back"), word="back")
        done = Command("escape", self._finish, _("Done"), word="done")
        return [Command("r", book, _("Rulebook"), word="rules"), back if self._shows_all else done]

    def _step_preset(self, by: int) -> None:
        self._adopt(PRESETS[stepped([*chain(*presets_in_order())], self._draft.preset, by)])

    def _step_number(self, field: RuleField, by: int) -> None:
        numbers = range(field.low, field.high + 1)
        self._change({field.name: stepped(numbers, getattr(self._draft, field.name), by)})

    async def _pick_titles(self, field: RuleField) -> None:
        sets = {answer.label: answer.change for answer in field.answers}
        change = await choose(self._app.ui, field.label, {**sets, _("titles|Your own"): {}})
        if change == {}:
            await self._type(field)
        elif change:
            self._change(change)

    async def _type(self, field: RuleField) -> None:
        advice = say(what_to_type(OPTIONS[field.name]))
        now = self._form.titles if field.form == "titles" else self._form.rules[field.name]
        initial = ", ".join(map(str, now)) if isinstance(now, list | tuple) else ""

        def accept(line: str) -> Rules:
            return edited(self._draft, {field.name: _typed_value(field, line)})

        if draft := await self._app.ui.show(Prompt(field.label, advice, accept, initial)):
            self._adopt(draft)

    def _settled(self) -> Rules:
        if self._form.problem:
            raise Mistake(self._form.problem)
        return self._draft

    async def _finish(self) -> None:
        problem, drop = self._form.problem, _("Drop the changes that clash")
        if not problem or await confirm(self._app.ui, _("Not yet"), problem, drop, _("Mend them")):
            self.close(self._playable)
        else:
            self._show_all(True)

    async def _pick(self) -> None:
        if rules := await pick_rules(self._app, self._connection):
            self._adopt(rules)

    async def _save(self) -> None:
        await save_by_name(self._app, self._connection, self._settled())
        self._adopt(self._draft)

    async def _share(self, disk: Disk) -> None:
        text = disk.as_toml(self._settled())
        await write_file(self._app.ui, disk, _("Write the rules"), "rules.toml", text)


def _picked(answers: list[RuleAnswer]) -> str:
    return next((answer.label for answer in answers if answer.chosen), "")


def _typed_value(field: RuleField, line: str) -> object:
    """What cannot be read stays text, for the engine to refuse."""
    if field.form == "titles":
        return line.replace("、", ",").split(",")
    if field.form == "ranks":
        return normalize("NFKC", line).replace("、", " ").replace(",", " ").split()
    try:
        numbers = [int(it) for it in normalize("NFKC", line).replace(",", " ").split()]
    except ValueError:
        return line
    return numbers[0] if field.form == "number" and len(numbers) == 1 else numbers
