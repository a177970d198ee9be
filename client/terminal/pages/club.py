"""The season, past nights, and each person's page."""

from functools import partial

from president.client.connection import Connection
from president.client.labels import rating_text
from president.client.terminal.app import App
from president.client.terminal.kit.canvas import Handler
from president.client.terminal.kit.charts import bar, skyline
from president.client.terminal.kit.dialogs import Popup
from president.client.terminal.kit.menu import Item, Menu, heading
from president.client.terminal.kit.screen import Command
from president.client.terminal.kit.text import Line, Text, columns, pad, shortened
from president.client.terminal.pages.owner import administer, show_owner
from president.client.terminal.pages.replay import show_match
from president.protocol import club, replies, requests
from president.protocol.models import MatchSummary
from president.protocol.text import FORMER_PLAYER
from president.words import _, listed, ngettext, when
from president.words.figures import day, tenths
from president.words.names import ordinal

_NAME_WIDTH = 16
_BAR_WIDTH = 12
_CHART_ROWS = 5
_WIDEST_CHART = 40
_MEDALS = {1: "president", 2: "vice-president", 3: "vice-scum"}


class _ClubPage(Menu[None]):
    def __init__(self, app: App, connection: Connection) -> None:
        super().__init__()
        self._app = app
        self._connection = connection
        self._draws = app.ui.draws_charts

    @property
    def _chart_room(self) -> int:
        return int(min(self.aside_room, _WIDEST_CHART))

    def _standing(self, line: club.SeasonLine | club.NightLine, best: float, help: str) -> Item:
        is_me = line.person == self._connection.mirror.profile
        name = shortened(_name(line.name), _NAME_WIDTH)
        label: Line = [(_MEDALS.get(line.rank, "dim"), f"{line.rank:^3}"), ("", " ")]
        label += pad(name, _NAME_WIDTH * self._draws, "accent" if is_me else "strong")
        drawn = bar(line.score, best, _BAR_WIDTH) * self._draws
        value: Line = [("accent" if is_me else "good", drawn), ("", tenths(line.score).rjust(7))]
        return Item(label, self._opening(line.person), value, help)

    def _opening(self, person: int) -> Handler:
        if not person:
            return partial(self._app.ui.notify, _("A former player has no page."))
        return partial(show_person, self._app, self._connection, person)


def _name(name: str) -> str:
    return name or _(FORMER_PLAYER)


def _season_name(season: club.SeasonSummary) -> str:
    return " · ".join(filter(None, [season.name or _("This season"), season.table]))


class SeasonPage(_ClubPage):
    aside_share = 0.4

    async def load(self, table: str | None, id: int = 0) -> None:
        asking = requests.GetSeason(table, id)
        self._info = (await self._app.request(self._connection, asking, replies.Season)).info
        self.title = _season_name(self._info.summary)

    def items(self) -> list[Item]:
        lines = self._info.lines

        def standing(it: club.SeasonLine) -> Item:
            help = ngettext(
                "{count} night, at {mean} a night. Nights won: {won}. Crowns: {crowns}.",
                "{count} nights, at {mean} a night. Nights won: {won}. Crowns: {crowns}.",
                it.nights,
                mean=tenths(it.mean),
                won=it.won,
                crowns=it.crowns,
            )
            return self._standing(it, lines[0].score, help)

        nothing = _("No night has been played. A night is two people or more at one table.")
        return [*map(standing, lines)] or [Item(_("No nights yet"), help=nothing)]

    def own_commands(self) -> list[Command]:
        place = self._app, self._connection
        commands = [Command("n", partial(show_nights, *place), _("Past nights"), word="nights")]
        if len(self._info.seasons) > 1:
            commands.append(Command("s", self._choose_season, _("Seasons"), word="seasons"))
        if self._connection.mirror.own_profile.owner:
            commands.append(Command("o", self._show_owner, _("Owner"), word="owner"))
        return [*commands, *super().own_commands()]

    def aside(self) -> list[Text]:
        info, season = self._info, self._info.summary
        if not info.lines:
            return []
        leaders = {"names": listed(map(_name, season.leaders))}
        lead = (
            _("♛ Champion: {names}", **leaders) if season.id else _("Leading: {names}", **leaders)
        )
        nights = ngettext("{count} night", "{count} nights", info.nights)
        span = " – ".join(dict.fromkeys(map(day, (info.dates[0], info.dates[-1]))))
        lines: list[Text] = [[("accent", lead)], nights, [("dim", span)]]
        if self._draws and info.nights > 1:
            lines += ["", [("dim", _("The race, night by night").upper())]]
            for it in (line for line in info.lines if line.running):
                chart = skyline(it.running, 0, info.lines[0].score, self._chart_room - 9)[0]
                lines.append([*pad(shortened(_name(it.name), 8), 9), ("good", chart)])
        return lines

    async def _choose_season(self) -> None:
        def item(season: club.SeasonSummary) -> Item:
            champions = listed(map(_name, season.leaders)) if season.leaders else ""
            return Item(_season_name(season), partial(popup.close, season), champions)

        popup: Popup[club.SeasonSummary] = Popup(
            _("Seasons"), lambda: [*map(item, self._info.seasons)]
        )
        if season := await self._app.ui.show(popup):
            await self.load(season.table, season.id)

    async def _show_owner(self) -> None:
        await show_owner(self._app, self._connection)
        await self.load(self._info.summary.table, self._info.summary.id)


class NightsPage(_ClubPage):
    aside_share = 0.4

    async def load(self, older: bool = False) -> None:
        kept = self._nights if older else ()
        asking = requests.GetNights(kept[-1].id if kept else None)
        page = await self._app.request(self._connection, asking, replies.Nights)
        self._nights: tuple[club.NightSummary, ...] = (*kept, *page.nights)
        self._more, self.title = page.more, _("Past nights")

    def items(self) -> list[Item]:
        def item(night: club.NightSummary) -> Item:
            winners = listed(_name(it.name) for it in night.podium if it.rank == 1)
            value = _state(night) or shortened(winners, _NAME_WIDTH)
            return Item(_night_name(night), partial(self._open, night.id), value)

        older = [Item(_("Older nights…"), partial(self.load, True))] * self._more
        return [*map(item, self._nights), *older] or [Item(_("No nights yet"))]

    def aside(self) -> list[Text]:
        if self._app.ui.plain or not (night := self.under_cursor(self._nights)):
            return []
        rows: list[list[Text]] = [
            [[(_MEDALS[it.rank], f" {it.rank} ")], _name(it.name), tenths(it.score)]
            for it in night.podium
        ]
        players = ngettext("{count} player", "{count} players", night.players)
        return [[("strong", players)], "", *columns(rows, 2, self.aside_room)]

    async def _open(self, night: int) -> None:
        await show_night(self._app, self._connection, night)
        if self._connection.mirror.own_profile.owner:  # They may have struck it.
            await self.load()


def _night_name(night: club.NightSummary) -> str:
    return " · ".join(filter(None, [day(night.date), night.table]))


def _state(night: club.NightSummary) -> str:
    return _("not in the season") if night.struck else _("still going") if night.on else ""


class NightPage(_ClubPage):
    aside_share = 0

    async def load(self, night: int) -> None:
        asking = requests.GetNight(night)
        self._info = (await self._app.request(self._connection, asking, replies.PastNight)).info
        summary = self._info.summary
        self.title = " · ".join(filter(None, [_night_name(summary), _state(summary)]))

    def items(self) -> list[Item]:
        info, night = self._info, self._info.summary

        def standing(it: club.NightLine) -> Item:
            said = _(
                "Rounds: {rounds}. Crowns: {crowns}. Matches won: {wins}.",
                rounds=it.rounds,
                crowns=it.crowns,
                wins=it.wins,
            )
            return self._standing(it, info.lines[0].score, said)

        def match(it: MatchSummary) -> Item:
            names = [it.players[winner] for winner in it.winners]
            result = _("won by {names}", names=[*names]) if names else _("given up")
            return Item(f"{when(it.ended)}  {it.rules_name}", partial(self._replay, it), result)

        items = [
            *map(standing, info.lines),
            Item(""),
            heading(_("Matches")),
            *map(match, info.matches),
        ]
        if self._connection.mirror.own_profile.owner:
            label = _("Count it in its season") if night.struck else _("Leave it out of its season")
            items += [Item(""), Item(label, self._strike, key="x")]
        return items

    async def _replay(self, match: MatchSummary) -> None:
        if await show_match(self._app, self._connection, match.id, match.you):
            self._app.ui.notify(_("To play on from there, open the match under Replays."))

    async def _strike(self) -> None:
        night = self._info.summary
        await administer(
            self._app, self._connection, club.StrikeNight(f"#{night.id}", not night.struck)
        )
        await self.load(night.id)


class PersonPage(_ClubPage):
    aside_share = 0.48

    async def load(self, person: int) -> None:
        asking = requests.GetPerson(person)
        self._info = (await self._app.request(self._connection, asking, replies.Person)).info
        self.title = self._info.name

    def items(self) -> list[Item]:
        def night(it: club.Attendance) -> Item:
            place = _("{place} of {count}", place=ordinal(it.rank - 1), count=it.players)
            opening = partial(show_night, self._app, self._connection, it.night)
            return Item(day(it.date), opening, [("accent" * (it.rank == 1), place)])

        def rival(it: club.Rivalry) -> Item:
            record: Line = [
                ("good", str(it.ahead)),
                ("dim", f" – {it.level} – "),
                ("bad", str(it.behind)),
            ]
            help = _("The nights that ended ahead of them, level, and behind.")
            return Item(_name(it.name), self._opening(it.person), record, help)

        info = self._info
        if not info.nights:
            return [Item(_("No nights yet"))]
        nights = ngettext("{count} night", "{count} nights", info.night_count)
        rivals = [heading(_("Against each rival")), *map(rival, info.rivals), Item("")]
        return [*rivals * bool(info.rivals), heading(nights), *map(night, info.nights)]

    def aside(self) -> list[Text]:
        info, ratings = self._info, [it.rating for it in self._info.ratings]
        figures = {
            _("Rating"): rating_text(info),
            _("Matches won"): info.stats.won,
            _("Matches lost"): info.stats.lost,
        }
        rows: list[list[Text]] = [[[("dim", label)], str(it)] for label, it in figures.items()]
        lines: list[Text] = [*columns(rows, room=self.aside_room)]
        if len(ratings) < 2:
            return lines
        low, high = min(ratings), max(ratings)
        if not self._draws:
            return [*lines, _("The rating has ranged from {low} to {high}.", low=low, high=high)]
        chart = skyline(ratings, low, high, self._chart_room - 6, _CHART_ROWS)
        marks = [high, *[""] * (_CHART_ROWS - 2), low]
        lines += ["", [("dim", _("Rating over time").upper())]]
        lines += [
            [("dim", f"{mark:>4} "), ("accent", row)]
            for mark, row in zip(marks, chart, strict=True)
        ]
        return [*lines, [("dim", _("since {date}", date=when(info.ratings[0].at)))]]


async def show_club(app: App, connection: Connection, table: str | None = None) -> None:
    await app.fetch_profile(connection)
    await (page := SeasonPage(app, connection)).load(table)
    await app.ui.show(page)


async def show_nights(app: App, connection: Connection) -> None:
    await (page := NightsPage(app, connection)).load()
    await app.ui.show(page)


async def show_night(app: App, connection: Connection, night: int) -> None:
    await (page := NightPage(app, connection)).load(night)
    await app.ui.show(page)


async def show_person(app: App, connection: Connection, person: int) -> None:
    await (page := PersonPage(app, connection)).load(person)
    await app.ui.show(page)
