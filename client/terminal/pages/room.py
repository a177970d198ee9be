"""The waiting room: who is at the table, how it is set up, and how to invite others."""

from functools import partial

from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.dialogs import choose, read
from president.client.terminal.kit.menu import Item, Menu, heading
from president.client.terminal.kit.screen import Command
from president.client.terminal.kit.text import Text, joined, wrap_all
from president.client.terminal.pages.chat import chat_commands, said_in_line
from president.client.terminal.pages.host_controls import host_commands
from president.client.terminal.pages.invitation import InvitationPanel, invitation, troubleshooting
from president.client.terminal.pages.live_scene import claim_news
from president.client.terminal.pages.night import night_commands
from president.client.terminal.pages.offers import offer_item, offer_items
from president.client.terminal.pages.people import people_items
from president.client.terminal.pages.primer import fitted_primer, primer_lines
from president.client.terminal.pages.reference import show_rules
from president.client.terminal.pages.table_menu import leave
from president.client.terminal.pages.table_settings import setting_items, tables_items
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
        self._invitation = InvitationPanel(session.where, code, session.table.standing)
        waiting = _("Table {code}: waiting room", code=code)
        self.title = _("Table {code}", code=code) if over_table else waiting
        for line in primer_lines(self._rules) if self._is_waiting_guest else ():
            self._ui.announce(line)

    @property
    def _rules(self) -> Rules:
        return rules_from(self._session.next_settings.rules)

    def items(self) -> list[Item]:
        session = self._session
        pressing = [Item(it.label, it.run, "", it.help, it.key) for it in host_commands(session)]
        doing = [*self._starting_items(), *pressing]
        is_crowded = any(it.queue for it in session.members)
        own = offer_items(
            session, requests.UndoMakeHost, requests.TakeHost, requests.KeepTable, requests.EndNight
        )
        for wish in session.offered(requests.WantSeat):
            (doing if wish.wanted else own).append(offer_item(session, wish))
        (doing if is_crowded else own).extend(tables_items(session))
        people, table = people_items(session), [heading(_("Table")), *setting_items(session), *own]
        if self._ui.plain:
            return [*doing, *table, *people]  # So that an arrival changes no other number.
        return [*doing, *self._gap, *people, *self._gap, *table]

    def _starting_items(self) -> list[Item]:
        session, table = self._session, self._session.table
        starts = [it for it in session.offered(requests.Start) if not it.shuffle]
        items = [offer_item(session, it) for it in starts]
        if items and (short := max(0, self._rules.min_players - len(table.seats))):
            help = ngettext(
                "With {count} bot to make up the numbers.",
                "With {count} bots to make up the numbers.",
                short,
            )
            items[0] = items[0]._replace(help=help)
        if not items and table.stage != "playing":
            starter = session.member(table.deputy or table.host)
            waiting = _("Waiting…")
            if starter and starter != session.mirror.me:
                waiting = _("Waiting for {name} to start…", name=starter.name)
            help = _("Meanwhile, r shows this table's rules, and / chats.")
            items = [
                Item(claim_news(session) or waiting, partial(self._ui.notify, help), help=help)
            ]
        adding = Item(_("Add a bot…"), self._add_bot, key="b")
        return items + [adding] * bool(session.offered(requests.AddBot))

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
        return (
            []
            if table.settings.solo
            else invitation(self._session.where, table.code, table.standing)
        )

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
            self._invitation.standing = self._session.table.standing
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
        levels = {say(level_name(it.level)): it for it in self._session.offered(requests.AddBot)}
        if request := await choose(self._ui, _("Add a bot"), levels, _("Weakest first.")):
            await self._session.change_table(request)


async def show_room(session: TableSession) -> None:
    await session.app.ui.show(Room(session, over_table=True))
