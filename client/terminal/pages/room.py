"""The waiting room: who is at the table, how it is set up, and how to invite others."""

from collections.abc import Callable
from functools import partial

from president.bots import LEVELS
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.dialogs import choose, read
from president.client.terminal.kit.menu import Item, Menu, heading
from president.client.terminal.kit.screen import Command
from president.client.terminal.kit.text import Text, joined, wrap_all
from president.client.terminal.pages.chat import chat_commands, said_in_line
from president.client.terminal.pages.host_controls import crowd_items, night_items
from president.client.terminal.pages.invitation import InvitationPanel, invitation, troubleshooting
from president.client.terminal.pages.night import night_commands
from president.client.terminal.pages.people import people_items, seat_wish
from president.client.terminal.pages.primer import fitted_primer, primer_lines
from president.client.terminal.pages.reference import show_rules
from president.client.terminal.pages.table_menu import leave
from president.client.terminal.pages.table_settings import setting_items
from president.client.terminal.table_session import TableSession
from president.engine.options import Rules
from president.engine.rules import rules_from
from president.protocol import requests
from president.words import _, in_a_row, ngettext, say
from president.words.names import level_name

_CHAT_ROWS = 3
_CRAMPED_HEIGHT = 24


class Room(Menu[None]):
    """Before the first match it is the whole screen; later it opens over the table."""

    def __init__(self, session: TableSession, over_table: bool = False) -> None:
        super().__init__()
        self._session = session
        self._ui = session.app.ui
        self._over_table = over_table
        self._gap: list[Item] = []  # Between sections, where there is room.
        code = session.table.code
        self._invitation = InvitationPanel(session.where, code)
        waiting = _("Table {code}: waiting room", code=code)
        self.title = _("Table {code}", code=code) if over_table else waiting
        for line in primer_lines(self._rules) if self._is_waiting_guest else ():
            self._ui.announce(line)

    @property
    def _rules(self) -> Rules:
        return rules_from(self._session.next_settings.rules)

    def _sending(self, request: requests.Request) -> Callable[[], object]:
        return partial(self._session.change_table, request)

    def items(self) -> list[Item]:
        session = self._session
        doing = [*self._starting_items(), *crowd_items(session)]
        own = [*night_items(session)]
        if wish := seat_wish(session):
            (doing if wish[1].wanted else own).append(
                Item(wish[0], self._sending(wish[1]), key="i")
            )
        people, table = people_items(session), [heading(_("Table")), *setting_items(session), *own]
        if self._ui.plain:
            return [*doing, *table, *people]  # So that an arrival changes no other number.
        return [*doing, *self._gap, *people, *self._gap, *table]

    def _starting_items(self) -> list[Item]:
        table = self._session.table
        if table.stage == "playing":
            return []
        if not self._session.mirror.may_set_up:
            starter = table.deputy or table.host
            name = next((it.name for it in self._session.members if it.id == starter), "")
            waiting = _("Waiting for {name} to start…", name=name) if name else _("Waiting…")
            help = _("Meanwhile, r shows this table's rules, and / chats.")
            return [Item(waiting, partial(self._ui.notify, help), help=help)]
        short = max(0, self._rules.min_players - len(table.seats))
        help = ngettext(
            "With {count} bot to make up the numbers.",
            "With {count} bots to make up the numbers.",
            short,
        )
        start = self._sending(requests.Start())
        items = [Item(_("Start the match"), start, help=help * bool(short), key="s")]
        if len(table.seats) < table.capacity:
            fill = self._sending(requests.Start(fill=True))
            items += [
                Item(_("Fill with bots and start"), fill, key="f"),
                Item(_("Add a bot…"), self._add_bot, key="b"),
            ]
        return items

    def own_commands(self) -> list[Command]:
        session = self._session

        def advice() -> object:
            return read(self._ui, _("Joining"), troubleshooting(session.where, session.table.code))

        rules = partial(show_rules, self._ui, self._rules, session.next_settings.rules_title)
        leaving = partial(leave, session, self.close)
        ways_out = [Command("c-q", leaving), Command("escape", leaving, _("Leave"), word="quit")]
        return [
            *chat_commands(session)[:1],
            Command("r", rules, _("Rules"), word="rules"),
            *night_commands(session),
            *self._invitation.commands(),
            *chat_commands(session)[1:],
            Command("?", advice, _("Can't join?"), word="help"),
            *(super().own_commands() if self._over_table else ways_out),
        ]

    def aside(self) -> list[Text]:
        table = self._session.table
        return [] if table.settings.solo else invitation(self._session.where, table.code)

    @property
    def _is_waiting_guest(self) -> bool:
        return not (self._over_table or self._session.mirror.is_host)

    def draw_body(self, area: Area) -> None:
        self._gap = [Item("")] * (area.height > _CRAMPED_HEIGHT)
        super().draw_body(area)

    def draw_aside(self, area: Area) -> None:
        if self._is_waiting_guest:
            area.write(fitted_primer(self._rules, area.width, area.height))
        elif not self._session.table.settings.solo:
            self._invitation.draw(area)

    def draw_items(self, area: Area, items: list[Item]) -> None:
        rows = max(_CHAT_ROWS, area.height - len(items) - 1) if area.height > 12 else 1
        talk = wrap_all(self._session.chat_lines()[-rows:], area.width - 2)[-rows:]
        listing, chat = area.split_y(area.height - len(talk))
        super().draw_items(listing, items)
        chat.filled("panel").inset(1).write(talk)

    def footnote(self, item: Item) -> Text:
        if self._session.connection.status != "online":
            return [("bad", in_a_row(self._session.connection.stop_notice, _("Reconnecting…")))]
        return item.help if self.shows_aside else joined(self.aside(), " · ")

    def answer(self, line: str) -> object:
        return None if said_in_line(self._session, line) else super().answer(line)

    async def _add_bot(self) -> None:
        levels = {say(level_name(it)): it for it in LEVELS}
        if level := await choose(self._ui, _("Add a bot"), levels, _("Weakest first.")):
            await self._session.change_table(requests.AddBot(level))


async def show_room(session: TableSession) -> None:
    await session.app.ui.show(Room(session, over_table=True))
