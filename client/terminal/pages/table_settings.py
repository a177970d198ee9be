"""How a table is set up, as lines of a menu."""

from collections.abc import Sequence
from functools import partial

from president.bots import LEVELS
from president.client.terminal.kit.canvas import Handler
from president.client.terminal.kit.dialogs import Popup, Prompt
from president.client.terminal.kit.menu import Item, stepped, switch
from president.client.terminal.kit.screen import Command
from president.client.terminal.pages.offers import offer_items
from president.client.terminal.pages.rule_editor import RuleEditor
from president.client.terminal.table_session import TableSession
from president.engine.rules import PRESETS, briefly, changed, players_for, rules_from, rules_name
from president.protocol import requests
from president.protocol.models import BANKS, CLOCKS
from president.words import _, say
from president.words.figures import tenths
from president.words.names import level_name

_LENGTHS = 1, 2, 3, 5, 10, 20


def _seconds(seconds: float) -> str:
    return (
        _("{seconds} s", seconds=tenths(seconds) if seconds % 1 else int(seconds))
        if seconds
        else _("time|none")
    )


def _stepping(
    session: TableSession, label: str, name: str, choices: Sequence[object], shown: str, help: str
) -> Item:
    def step(by: int) -> object:
        now = _capacity(session) if name == "seats" else getattr(session.next_settings, name)
        return session.configure(**{name: stepped(choices, now, by)})

    return Item(label, value=shown, help=help, step=step)


def _capacity(session: TableSession) -> int:
    settings = session.next_settings
    return settings.seats or rules_from(settings.rules).max_players


def _rounds_item(session: TableSession) -> Item:
    def step(by: int) -> object:
        rules = rules_from(session.next_settings.rules)
        lengths = sorted({rules.rounds, PRESETS[rules.preset].rounds, *_LENGTHS})
        rounds = stepped(lengths, rules.rounds, by)
        return session.configure(rules=briefly(changed(rules, {"rounds": rounds})))

    shown = str(rules_from(session.next_settings.rules).rounds or _("open-ended"))
    return Item(_("Rounds"), value=shown, help=_("It starts as the rules' own length."), step=step)


def setting_items(session: TableSession) -> list[Item]:
    table, settings, stepping = session.table, session.next_settings, partial(_stepping, session)
    rules = rules_from(settings.rules)

    def switching(label: str, name: str, help: str) -> Item:
        on = getattr(settings, name)
        return switch(label, on, lambda on: session.configure(**{name: on}), help)

    seats = range(rules.min_players, rules.max_players + 1)
    name = settings.rules_title or rules_name(rules)
    bank = _("Extra time for each player, spent over the match when their clock runs out.")
    items = [
        Item(_("Rules…"), partial(edit_rules, session), name, _("Pick a preset, or edit it."), "o"),
        _rounds_item(session),
        stepping(_("Seats"), "seats", seats, str(_capacity(session)), _("The most players.")),
        stepping(_("Clock"), "clock", CLOCKS, _seconds(settings.clock), _("For each decision.")),
        stepping(_("Reserve bank"), "bank", BANKS, _seconds(settings.bank), bank),
    ]
    if table.stage == "playing" or any(not it.over for it in table.rungs):
        later = _("A change takes effect from the next match on.")
        items = [it._replace(help=later) for it in items]
    level = say(level_name(settings.level))
    items.append(stepping(_("Bot level"), "level", list(LEVELS), level, _("For filling seats.")))
    guards: list[Item] = []
    if not settings.solo:
        password = _("password|set") if table.has_password else _("password|none")
        asked = _("Asked of everyone who joins.")
        items.append(switching(_("Hints"), "hints", _("Whether players may ask the coach.")))
        guards = [
            switching(_("Locked"), "locked", _("A locked table admits nobody new.")),
            Item(_("Password…"), partial(_set_password, session), password, asked),
        ]
    if not session.offered(requests.Configure):
        return _read_only(session, items + guards, _("Only the host can change that."))
    if not session.mirror.offers.guards:
        guards = _read_only(session, guards, _("Only an owner can change that."))
    return items + guards


def _read_only(session: TableSession, items: list[Item], why: str) -> list[Item]:
    refuse = partial(session.app.ui.notify, why)
    return [Item(it.label, refuse, it.value, it.help) for it in items]


def tables_items(session: TableSession) -> list[Item]:
    """How many the coming match has, if that can be changed or is more than one."""
    sizes = session.table.ladder if session.next_settings.crowd == "ladder" else ()
    shown = " ".join([_("a ladder"), "+".join(map(str, sizes))]) if sizes else "1"
    if not session.offered(requests.Arrange):
        return [Item(_("Tables…"), value=shown)] * bool(sizes)
    help = _("One table, at which any crowd takes turns, or a ladder of several.")
    return [Item(_("Tables…"), partial(_arrange, session), shown, help, "k")]


async def _arrange(session: TableSession) -> None:
    def items() -> list[Item]:
        offers = enumerate(offer_items(session, requests.Arrange), start=1)
        closing = [it._replace(run=partial(popup.close, it.run), key=str(at)) for at, it in offers]
        return closing or [Item(_("Nothing"), popup.close)]

    popup: Popup[Handler] = Popup(_("Tables"), items)
    if handler := await session.app.ui.show(popup):
        session.app.ui.do(handler)


async def edit_rules(session: TableSession) -> None:
    app, settings = session.app, session.next_settings
    before = rules_from(settings.rules)
    rules = await app.ui.show(RuleEditor(app, session.connection, before))
    if rules and rules != before:
        seats = settings.seats and players_for(rules, settings.seats)
        title = app.saved_name(rules, (await app.fetch_profile(session.connection)).rule_sets)
        await session.configure(rules=briefly(rules), seats=seats, rules_title=title)


class _NewPassword(Prompt[str]):
    """A host who typed one believes that the table is shut, however they left the box."""

    def close(self, result: str | None = None) -> None:
        super().close(self.line.text or result)

    def commands(self) -> list[Command]:
        leaving = Command("escape", self.close, _("Done") if self.line.text else _("Cancel"))
        return [super().commands()[0], leaving]


async def _set_password(session: TableSession) -> None:
    prompt = _NewPassword(_("Password"), _("Leave it empty for none."), str, secret=True)
    password = await session.app.ui.show(prompt)
    if password is not None:
        await session.configure(password=password)
