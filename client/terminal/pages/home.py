"""The home screen."""

import math
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from msgspec import structs

from president.bots import LEVELS
from president.client.connection import Connection
from president.client.labels import rating_text
from president.client.terminal.app import App
from president.client.terminal.faces import LARGE, USUAL, draw_back, draw_face
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.dialogs import Popup
from president.client.terminal.kit.menu import Item, Menu, stepped
from president.client.terminal.kit.screen import Command
from president.client.terminal.kit.text import Text
from president.client.terminal.pages.club import show_club
from president.client.terminal.pages.daily import TERMS, show_daily, streak_text
from president.client.terminal.pages.history import show_history
from president.client.terminal.pages.learn import learn
from president.client.terminal.pages.lobby import table_item
from president.client.terminal.pages.profile import show_profile, standing
from president.client.terminal.pages.puzzles import show_puzzles
from president.client.terminal.pages.reference import show_rules
from president.client.terminal.pages.rule_editor import RuleEditor
from president.client.terminal.pages.seat import sit, solo_settings, table_settings
from president.client.terminal.pages.settings import remember, show_settings
from president.engine.cards import Card
from president.engine.options import Rules
from president.engine.rules import USUAL_PLAYERS, briefly, changed, players_for, rules_from
from president.protocol import replies, requests
from president.protocol.models import Settings, TableSummary
from president.words import _, ngettext, say
from president.words.names import level_name

_Flow = Callable[[], Awaitable[None]]

_LOGO = (
    "█▀▀▄ █▀▀▄ █▀▀▀ ▄▀▀▀ █ █▀▀▄ █▀▀▀ █▄ █ ▀█▀",
    "█▄▄▀ █▄▄▀ █▀▀   ▀▀▄ █ █  █ █▀▀  █▀▄█  █ ",
    "█    █  █ █▄▄▄ ▄▄▄▀ █ █▄▄▀ █▄▄▄ █ ▀█  █ ",
)
_SHOWN_CARDS = (Card.CJ, Card.DQ, Card.SK, Card.HA, Card.S2)
_LENGTHS = (1, 3, 5, 10)
_FIGURES_SHOWN = 5


class Way(NamedTuple):
    key: str
    label: str
    flow: _Flow
    help: str


class Home(Menu[None]):
    """A subclass says how its user gets to other people."""

    aside_share = 0.5

    def __init__(self, app: App, connection: Connection) -> None:
        super().__init__()
        self._app = app
        self._connection = connection
        self._rows = math.inf  # That the list has, as last drawn.

    def ways_to_others(self) -> list[Way]:
        raise NotImplementedError

    async def resume_with_others(self, table: TableSummary) -> None:
        raise NotImplementedError

    def _settings(self, solo: bool) -> Settings:
        chosen, rules = self._app.preferences, self._rules
        if solo:
            settings = solo_settings(chosen, rules, self._players)
        else:
            settings = table_settings(chosen, rules, None)
        title = self._app.saved_name(rules, self._connection.mirror.own_profile.rule_sets)
        return structs.replace(settings, rules_title=title)

    @property
    def _rules_title(self) -> str:
        return self._app.rules_title(self._own_rules, self._connection)

    @property
    def _own_rules(self) -> Rules:
        return rules_from(self._app.preferences.rules)

    @property
    def _rules(self) -> Rules:
        rounds = self._app.preferences.rounds
        return changed(self._own_rules, {"rounds": rounds}) if rounds else self._own_rules

    @property
    def _players(self) -> int:
        return players_for(self._rules, self._app.preferences.players or USUAL_PLAYERS)

    def items(self) -> list[Item]:
        app, connection, rules = self._app, self._connection, self._rules
        length = ngettext("{count} round", "{count} rounds", rules.rounds)
        length = length if rules.rounds else _("open-ended")
        rule_set, level = self._rules_title, level_name(app.preferences.level)
        solo = ngettext(
            "You against {count} bot. Level: {level}. Rules: {rules}.",
            "You against {count} bots. Level: {level}. Rules: {rules}.",
            self._players - 1,
            level=level,
            rules=rule_set,
        )
        saved = [it for it in connection.mirror.seats if it.stage == "playing"]
        going_on = partial(self._resume, saved[0]) if len(saved) == 1 else self._pick_match

        def way(key: str, label: str, flow: _Flow, help: str, value: str = "") -> Item:
            return Item(label, partial(self._then_refresh, flow), value, help, key)

        replays, profile, lessons = (
            partial(it, app, connection) for it in (show_history, show_profile, learn)
        )
        lengthening = _("It starts as the rules' own length.")
        resuming = way("c", _("Resume a match"), going_on, _("Carry on where you left."))
        past = _("Step through a past match, with the coach's review.")
        own = _("Your name and accuracy, the leaderboard, deck skins and devices.")
        rulebook, settings = (
            partial(show_rules, app.ui, rules, rule_set),
            partial(show_settings, app),
        )
        club = partial(show_club, app, connection)
        nights = _("The standings of this server's game nights.")
        me, rated = connection.mirror.own_profile, connection.mirror.own_profile.puzzles
        today = " ".join(filter(None, ["✓" * me.played_today, streak_text(me.daily_streak)]))
        daily, puzzles = (partial(it, app, connection) for it in (show_daily, show_puzzles))
        aim = _("Find the one way to become President, with all hands open.")
        alone = [
            way("d", _("Daily deal"), daily, _(TERMS), today),
            way("p", _("menu|Play"), self._play, solo),
            Item(_("Length"), value=length, help=lengthening, key="l", step=self._lengthen),
            way("b", _("Bots and rules…"), self._set_up, solo, rule_set),
            *[resuming] * bool(saved),
            way("z", _("Puzzles"), puzzles, aim, rating_text(rated) * bool(rated.tried)),
        ]
        together = [
            *(way(*it) for it in self.ways_to_others()),
            way("g", _("Season and past nights"), club, nights),
        ]
        rest = [
            way("v", _("Replays"), replays, past),
            way("s", _("Stats and profile"), profile, own),
            way("t", _("Learn to play"), lessons, _("A guided first game.")),
            way("r", _("How to play"), rulebook, _("The rules, and tactics.")),
            way("o", _("Settings"), settings, _("Language, theme, bot speed and more.")),
        ]
        spare = self._rows - len(alone + together + rest)
        return [*alone, *[Item("")] * (spare > 0), *together, *[Item("")] * (spare > 1), *rest]

    def own_commands(self) -> list[Command]:
        return [Command("q", self._quit, _("Quit"), word="quit")]

    async def _quit(self) -> None:
        if await self._app.may_quit():
            self.close()

    async def _then_refresh(self, flow: _Flow) -> None:
        """Whatever is done from here may change the stats, or what there is to resume."""
        await self._app.ui.noticing(flow())
        await self._app.request(self._connection, requests.ListTables(), replies.Lobby)
        await self._app.fetch_profile(self._connection)

    def _lengthen(self, by: int) -> None:
        own = self._own_rules.rounds
        rounds = stepped(sorted({own, *_LENGTHS}), self._rules.rounds, by)
        remember(self._app, "rounds", 0 if rounds == own else rounds)

    async def _play(self) -> None:
        await sit(self._app, self._connection, requests.Open(self._settings(solo=True)))

    async def _pick_match(self) -> None:
        def item(table: TableSummary) -> Item:
            return table_item(table, partial(popup.close, table))._replace(help="")

        saved = [it for it in self._connection.mirror.seats if it.stage == "playing"]
        popup: Popup[TableSummary] = Popup(_("Resume a match"), lambda: list(map(item, saved)))
        if table := await self._app.ui.show(popup):
            await self._resume(table)

    async def _resume(self, table: TableSummary) -> None:
        if table.daily:
            await show_daily(self._app, self._connection, table.daily, at_once=True)
        elif table.solo:
            await sit(self._app, self._connection, requests.Join(table.code))
        else:
            await self.resume_with_others(table)

    async def _set_up(self) -> None:
        app = self._app

        def step_players(by: int) -> None:
            seats = range(self._rules.min_players, self._rules.max_players + 1)
            remember(app, "players", stepped(seats, self._players, by))

        def step_level(by: int) -> None:
            remember(app, "level", stepped(list(LEVELS), app.preferences.level, by))

        async def edit() -> None:
            if rules := await app.ui.show(RuleEditor(app, self._connection, self._own_rules)):
                if rules != self._own_rules:
                    app.preferences.rounds = 0
                remember(app, "rules", briefly(rules))

        def items() -> list[Item]:
            return [
                Item(_("Rules…"), edit, self._rules_title),
                Item(_("Players"), value=str(self._players), step=step_players),
                Item(_("Bot level"), value=say(level_name(app.preferences.level)), step=step_level),
            ]

        await app.ui.show(Popup[None](_("Bots and rules"), items))

    def aside(self) -> list[Text]:
        figures = standing(self._connection.mirror.own_profile, self.aside_room, _FIGURES_SHOWN)
        chosen, stats = self._app.preferences, self._connection.mirror.own_profile.stats
        offer = (
            []
            if chosen.lessons_done or any(stats.titles)
            else ["", _("New to President? Choose Learn to play.")]
        )
        return [[("accent", chosen.player_name)], *figures, *offer]

    def draw(self, area: Area) -> None:
        if area.height < 20 or area.width < 76:
            self._rows = area.height - 5
            super().draw(area)
            return
        size = LARGE if area.height >= 30 and area.width >= 100 else USUAL
        area = area.middle(area.width, size.height + 22)
        banner, body = area.split_y(size.height + 2)
        self._rows = body.height - 3
        felt = banner.filled("felt").middle(84 if size is LARGE else 74, size.height)
        words, fan = felt.split_x(-(size.width - 2) * len(_SHOWN_CARDS) - size.width)
        words = words.part(0, size.height // 2 - 2)
        words.write(["P R E S I D E N T"] if area.canvas.theme.ascii else _LOGO, "gold")
        words.put(0, 4, _("First out rules. Last out pays."), "faint")
        draw_back(fan, self._connection.mirror.own_profile.skin, size)
        for at, card in enumerate(_SHOWN_CARDS, start=1):
            draw_face(fan.part(at * (size.width - 2), 0), card, size)
        self.draw_body(body.middle(88, body.height).inset(2))
