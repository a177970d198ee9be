"""The waiting room: who is at the table, how it is set up, and how to invite others."""

from collections.abc import Callable, Sequence
from functools import partial

from president.bots import LEVELS
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.dialogs import Prompt, choose, read
from president.client.terminal.kit.menu import Item, Menu, heading, stepped, switch
from president.client.terminal.kit.screen import Command
from president.client.terminal.kit.text import Text, joined, wrap_all
from president.client.terminal.pages.chat import chat_commands, said_in_line
from president.client.terminal.pages.invitation import InvitationPanel, invitation, troubleshooting
from president.client.terminal.pages.reference import show_rules
from president.client.terminal.pages.rule_editor import RuleEditor
from president.client.terminal.pages.table_menu import leave
from president.client.terminal.table_session import TableSession
from president.engine.cards import counted
from president.engine.options import Rules
from president.engine.rules import briefly, players_for, rules_from
from president.protocol import requests
from president.protocol.models import BANKS, CLOCKS, MemberInfo

_CHAT_ROWS = 3
_CRAMPED_HEIGHT = 24


def _seconds(seconds: float) -> str:
    return f"{seconds:g} s" if seconds else "none"


class Room(Menu[None]):
    """Before the first match it is the whole screen; later it opens over the table."""

    def __init__(self, session: TableSession, over_table: bool = False) -> None:
        super().__init__()
        self._session = session
        self._ui = session.app.ui
        self._over_table = over_table
        self._gap: list[Item] = []  # Between sections, where there is room.
        self._invitation = InvitationPanel(session.where, session.table.code)
        self.title = f"Table {session.table.code}" + ("" if over_table else ": waiting room")

    @property
    def _rules(self) -> Rules:
        return rules_from(self._session.table.settings.rules)

    def _sending(self, request: requests.Request) -> Callable[[], object]:
        return partial(self._session.change_table, request)

    def items(self) -> list[Item]:
        table = self._session.table
        unlisted = table.watching - len(table.watchers)
        return [
            *self._starting_items(),
            *self._gap,
            heading(f"Players: {len(table.seats)} of {table.capacity}"),
            *map(self._member_item, (*table.seats, *table.watchers)),
            *[Item(f"and {unlisted} more watching")] * bool(unlisted),
            *self._gap,
            heading("Table"),
            *self._setting_items(),
        ]

    def _starting_items(self) -> list[Item]:
        table, me = self._session.table, self._session.mirror.me
        if table.stage == "playing":
            return []
        if not self._session.mirror.is_host:
            host = next((it.name for it in table.seats if it.id == table.host), "the host")
            seat = [Item("Take a seat", self._sending(requests.WantSeat()))]
            waiting = f"Waiting for {host} to start…"
            help = "Meanwhile, r shows this table's rules, and / chats."
            return [
                Item(waiting, partial(self._ui.notify, help), help=help),
                *seat * (me not in table.seats),
            ]
        short = max(0, self._rules.min_players - len(table.seats))
        help = f"With {counted(short, 'bot')} to make up the numbers." if short else ""
        items = [Item("Start the match", self._sending(requests.Start()), help=help, key="s")]
        if len(table.seats) < table.capacity:
            fill = self._sending(requests.Start(fill=True))
            items += [
                Item("Fill with bots and start", fill, key="f"),
                Item("Add a bot…", self._add_bot, key="b"),
            ]
        return items

    def _member_item(self, member: MemberInfo) -> Item:
        table, mirror = self._session.table, self._session.mirror
        is_me = member.id == mirror.member_id
        tags = {
            "you": is_me,
            "host": member.id == table.host,
            f"{member.level} bot".strip(): member.level or member.bot,
            "offline": not member.connected,
            "watching": member in table.watchers,
        }
        said = [("dim", ", ".join(tag for tag, applies in tags.items() if applies) or "ready")]
        manage = partial(self._manage, member) if mirror.is_host and not is_me else None
        return Item([("strong", member.name)], manage, said, "Remove them, or make them the host.")

    def _setting_items(self) -> list[Item]:
        session, rules = self._session, self._rules
        table, settings = session.table, session.table.settings

        def stepping(
            label: str, name: str, choices: Sequence[object], shown: str, help: str
        ) -> Item:
            def step(by: int) -> object:
                now = table.capacity if name == "seats" else getattr(settings, name)
                return session.configure(**{name: stepped(choices, now, by)})

            return Item(label, value=shown, help=help, step=step)

        def switching(label: str, name: str, help: str) -> Item:
            on = getattr(settings, name)
            return switch(label, on, lambda on: session.configure(**{name: on}), help)

        seats = range(max(rules.min_players, len(table.seats)), rules.max_players + 1)
        bank_help = "Extra time for each player, spent over the match when their clock runs out."
        before_play = [
            Item("Rules…", self._edit_rules, table.rules_name, "Pick a preset, or edit it.", "o"),
            stepping("Seats", "seats", seats, str(table.capacity), "The most players."),
            stepping("Clock", "clock", CLOCKS, _seconds(settings.clock), "For each decision."),
            stepping("Reserve bank", "bank", BANKS, _seconds(settings.bank), bank_help),
        ]
        password = "set" if table.has_password else "none"
        at_any_time = [
            stepping("Bot level", "level", list(LEVELS), settings.level, "For filling seats."),
            switching("Hints", "hints", "Whether players may ask the coach."),
            switching("Locked", "locked", "A locked table admits nobody new."),
            Item("Password…", self._set_password, password, "Asked of everyone who joins."),
        ]

        def fixed(items: list[Item], why: str) -> list[Item]:
            refuse = partial(self._ui.notify, why)
            return [Item(it.label, refuse, it.value, it.help) for it in items]

        at_any_time = at_any_time[:1] if settings.solo else at_any_time
        if not session.mirror.is_host:
            return fixed(before_play + at_any_time, "Only the host can change that.")
        if table.stage == "playing":
            return fixed(before_play, "That must wait until the match is over.") + at_any_time
        return before_play + at_any_time

    def own_commands(self) -> list[Command]:
        session = self._session
        advice = troubleshooting(session.where, session.table.code)
        way_out = Command("escape", partial(leave, session, self.close), "Leave", word="quit")
        return [
            *chat_commands(session)[:1],
            Command("r", partial(show_rules, self._ui, self._rules), "Rules", word="rules"),
            *chat_commands(session)[1:],
            Command("?", partial(read, self._ui, "Joining", advice), "Can't join?", word="help"),
            *(super().own_commands() if self._over_table else [way_out]),
        ]

    def aside(self) -> list[Text]:
        table = self._session.table
        return [] if table.settings.solo else invitation(self._session.where, table.code)

    def draw_body(self, area: Area) -> None:
        self._gap = [Item("")] * (area.height > _CRAMPED_HEIGHT)
        super().draw_body(area)

    def draw_aside(self, area: Area) -> None:
        if not self._session.table.settings.solo:
            self._invitation.draw(area)

    def draw_items(self, area: Area, items: list[Item]) -> None:
        rows = max(_CHAT_ROWS, area.height - len(items) - 1) if area.height > 12 else 1
        talk = wrap_all(self._session.chat_lines()[-rows:], area.width - 2)[-rows:]
        listing, chat = area.split_y(area.height - len(talk))
        super().draw_items(listing, items)
        chat.filled("panel").inset(1).write(talk)

    def footnote(self, item: Item) -> Text:
        if self._session.connection.status != "online":
            return [("bad", "Reconnecting…")]
        return item.help if self.shows_aside else joined(self.aside(), " · ")

    def answer(self, line: str) -> object:
        return None if said_in_line(self._session, line) else super().answer(line)

    async def _add_bot(self) -> None:
        if level := await choose(
            self._ui, "Add a bot", {it: it for it in LEVELS}, "Weakest first."
        ):
            await self._session.change_table(requests.AddBot(level))

    async def _manage(self, member: MemberInfo) -> None:
        options: dict[str, requests.Request | None] = {"Nothing": None}
        options["Remove from the table"] = requests.Remove(member.id)
        if not (member.level or member.bot) and member in self._session.table.seats:
            options["Make the host"] = requests.MakeHost(member.id)
        if request := await choose(self._ui, member.name, options):
            await self._session.change_table(request)

    async def _edit_rules(self) -> None:
        session, rules = self._session, self._rules
        # If the table refuses them, the editor opens again with the changes kept.
        while edited := await self._ui.show(RuleEditor(session.app, session.connection, rules)):
            rules, seats = edited, session.table.settings.seats
            seats = seats and players_for(rules, seats)
            if len(session.table.seats) <= rules.max_players:
                await session.configure(rules=briefly(rules), seats=seats)
                return
            self._ui.notify(f"These rules seat only {rules.max_players}; more are here.", "alarm")

    async def _set_password(self) -> None:
        password = await self._ui.show(Prompt("Password", "Empty for none.", str, secret=True))
        if password is not None:
            await self._session.configure(password=password)
