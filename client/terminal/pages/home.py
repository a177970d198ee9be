"""The home screen."""

from collections.abc import Awaitable, Callable
from functools import partial

from president.bots import LEVELS
from president.client.connection import Connection
from president.client.terminal.app import App
from president.client.terminal.faces import LARGE, USUAL, draw_back, draw_face
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.dialogs import Popup
from president.client.terminal.kit.menu import Item, Menu, stepped
from president.client.terminal.kit.screen import Command
from president.client.terminal.kit.text import Text
from president.client.terminal.pages.history import show_history
from president.client.terminal.pages.hosting import host
from president.client.terminal.pages.joining import Finder, Wish
from president.client.terminal.pages.lobby import table_item
from president.client.terminal.pages.profile import ask_name, fetch_profile, show_profile, standing
from president.client.terminal.pages.reference import show_rules
from president.client.terminal.pages.rule_editor import RuleEditor
from president.client.terminal.pages.seat import sit, solo_settings, table_settings
from president.client.terminal.pages.settings import remember, show_settings
from president.engine.cards import Card, counted
from president.engine.options import Rules
from president.engine.rulebook import rules_name
from president.engine.rules import USUAL_PLAYERS, briefly, changed, players_for, rules_from
from president.protocol import replies, requests
from president.protocol.models import ProfileInfo, TableSummary

_Flow = Callable[[], Awaitable[None]]

_LOGO = (
    "█▀▀▄ █▀▀▄ █▀▀▀ ▄▀▀▀ █ █▀▀▄ █▀▀▀ █▄ █ ▀█▀",
    "█▄▄▀ █▄▄▀ █▀▀   ▀▀▄ █ █  █ █▀▀  █▀▄█  █ ",
    "█    █  █ █▄▄▄ ▄▄▄▀ █ █▄▄▀ █▄▄▄ █ ▀█  █ ",
)
_SHOWN_CARDS = (Card.CJ, Card.DQ, Card.SK, Card.HA, Card.S2)
_SHORT, _LONG = 5, 10
_FIGURES_SHOWN = 5


class Home(Menu[None]):
    aside_share = 0.46

    def __init__(self, app: App, connection: Connection, profile: ProfileInfo) -> None:
        super().__init__()
        self._app = app
        self._connection = connection
        self._profile = profile
        self.title = "Home"

    @property
    def _rules(self) -> Rules:
        return rules_from(self._app.preferences.rules)

    @property
    def _players(self) -> int:
        return players_for(self._rules, self._app.preferences.players or USUAL_PLAYERS)

    def items(self) -> list[Item]:
        app, connection, rules = self._app, self._connection, self._rules
        bots = counted(self._players - 1, f"{app.preferences.level} bot")
        length = counted(rules.rounds, "round") if rules.rounds else "open-ended"
        solo = f"You against {bots}, by the {rules_name(rules)} rules."
        saved = [it for it in connection.mirror.seats if it.stage == "playing"]
        going_on = partial(self._resume, saved[0]) if len(saved) == 1 else self._pick_match

        def way(key: str, label: str, flow: _Flow, help: str, value: str = "") -> Item:
            return Item(label, partial(self._then_refresh, flow), value, help, key)

        replays, profile = (partial(it, app, connection) for it in (show_history, show_profile))
        name = app.preferences.player_name
        return [
            way("p", "Play", self._play, solo),
            Item("Length", value=length, help="5 rounds, or 10.", key="l", step=self._lengthen),
            way("b", "Bots and rules…", self._set_up, solo, rules_name(rules)),
            *[way("c", "Resume a match", going_on, "Carry on where you left.")] * bool(saved),
            Item(""),
            way("h", "Host a game", self._host, "Open a table for others on the LAN."),
            way("j", "Join a game", self._join, "Find the tables on the LAN."),
            Item(""),
            way("v", "Replays", replays, "Step through a past match, with the coach's review."),
            way("s", "Stats and profile", profile, "The leaderboard, deck skins and devices."),
            way("r", "How to play", partial(show_rules, app.ui, rules), "The rules, and tactics."),
            way("n", "Name", partial(ask_name, app, connection), "What others see.", name),
            way("o", "Settings", partial(show_settings, app), "Theme, bot speed and more."),
        ]

    def own_commands(self) -> list[Command]:
        return [Command("q", self._quit, "Quit", word="quit")]

    async def _quit(self) -> None:
        if await self._app.may_quit():
            self.close()

    async def _then_refresh(self, flow: _Flow) -> None:
        """Whatever is done from here may change the stats, or what there is to resume."""
        await self._app.ui.noticing(flow())
        await self._app.request(self._connection, requests.ListTables(), replies.Lobby)
        self._profile = await fetch_profile(self._app, self._connection)

    def _lengthen(self, by: int) -> None:
        rounds = _LONG if self._rules.rounds == _SHORT else _SHORT
        remember(self._app, "rules", briefly(changed(self._rules, {"rounds": rounds})))

    async def _play(self) -> None:
        settings = solo_settings(self._app.preferences, self._rules, self._players)
        await sit(self._app, self._connection, requests.Open(settings))

    async def _pick_match(self) -> None:
        def item(table: TableSummary) -> Item:
            return table_item(table, partial(popup.close, table))._replace(help="")

        saved = [it for it in self._connection.mirror.seats if it.stage == "playing"]
        popup: Popup[TableSummary] = Popup("Resume", lambda: list(map(item, saved)))
        if table := await self._app.ui.show(popup):
            await self._resume(table)

    async def _resume(self, table: TableSummary) -> None:
        if table.solo:
            await sit(self._app, self._connection, requests.Join(table.code))
        else:
            await self._host()

    async def _host(self) -> None:
        await host(self._app, table_settings(self._app.preferences, self._rules, None))

    async def _join(self) -> None:
        await Finder(self._app, Wish()).show()

    async def _set_up(self) -> None:
        app = self._app

        def step_players(by: int) -> None:
            seats = range(self._rules.min_players, self._rules.max_players + 1)
            remember(app, "players", stepped(seats, self._players, by))

        def step_level(by: int) -> None:
            remember(app, "level", stepped(list(LEVELS), app.preferences.level, by))

        async def edit() -> None:
            if rules := await app.ui.show(RuleEditor(app, self._connection, self._rules)):
                remember(app, "rules", briefly(rules))

        def items() -> list[Item]:
            return [
                Item("Rules…", edit, rules_name(self._rules)),
                Item("Players", value=str(self._players), step=step_players),
                Item("Bot level", value=app.preferences.level, step=step_level),
            ]

        await app.ui.show(Popup[None]("Bots and rules", items))

    def aside(self) -> list[Text]:
        figures = standing(self._profile, _FIGURES_SHOWN)
        return [[("accent", self._app.preferences.player_name)], *figures]

    def draw(self, area: Area) -> None:
        if area.height < 20 or area.width < 76:
            super().draw(area)
            return
        size = LARGE if area.height >= 30 and area.width >= 100 else USUAL
        area = area.middle(area.width, size.height + 20)
        banner, body = area.split_y(size.height + 2)
        felt = banner.filled("felt").middle(84 if size is LARGE else 74, size.height)
        words, fan = felt.split_x(-(size.width - 2) * len(_SHOWN_CARDS) - size.width)
        words = words.part(0, size.height // 2 - 2)
        words.write(["P R E S I D E N T"] if area.canvas.theme.ascii else _LOGO, "gold")
        words.put(0, 4, "First out rules. Last out pays.", "faint")
        draw_back(fan, self._profile.skin, size)
        for at, card in enumerate(_SHOWN_CARDS, start=1):
            draw_face(fan.part(at * (size.width - 2), 0), card, size)
        self.draw_body(body.middle(88, body.height).inset(2))


async def home(app: App) -> None:
    async with app.connected() as connection:
        await app.ui.show(Home(app, connection, await fetch_profile(app, connection)))
