"""The daily deal: the way to its table, and how the day went."""

from datetime import date, timedelta
from functools import partial

from president.client.connection import Connection
from president.client.terminal.app import App
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.dialogs import read
from president.client.terminal.kit.menu import Item, Menu
from president.client.terminal.kit.text import Line, Text, columns, spans
from president.client.terminal.pages.replay import show_match
from president.client.terminal.pages.review import accuracy_text, lesson_line
from president.client.terminal.pages.seat import sit
from president.protocol import replies, requests
from president.protocol.daily import DailyInfo, DailyLine
from president.protocol.models import PACES, DailyTry
from president.words import N_, _, ngettext, phrase, say
from president.words.figures import day
from president.words.names import level_name, ordinal

TERMS = N_(
    "Three rounds against three experts, with the same cards for everyone. "
    "Only your first try counts: it has no hints, and leaving spends it."
)
_PLAYING = {
    "open": N_("Play today's deal"),
    "playing": N_("Resume"),
    "spent": N_("Play it again, for practice"),
    "missed": N_("Play it, for practice"),
}
_LEADERS_SHOWN = 3


def streak_text(days: int) -> str:
    return say(phrase("daily.streak", count=days)) if days else ""


def _row(name: Text, played: DailyTry, rounds: int) -> list[Text]:
    places = [say(ordinal(it)) for it in played.places]
    return [name, *places, *[""] * (rounds - len(places)), [("strong", str(played.points))]]


class DailyPage(Menu[None]):
    aside_share = 0.55

    def __init__(self, app: App, connection: Connection, info: DailyInfo) -> None:
        super().__init__()
        self._app = app
        self._connection = connection
        self._show(info)

    def _show(self, info: DailyInfo) -> None:
        self.info, self.title = info, _("Daily deal, {date}", date=day(info.date))

    def items(self) -> list[Item]:
        info = self.info
        return [
            *[Item(_("Lines to share"), self._share, key="s")] * bool(info.share),
            *[Item(_("Review"), self._review, key="v")] * bool(info.match),
            Item(_(_PLAYING[info.state]), self.play, key="p"),
            *[Item(_("The board"), self._show_board, key="b")] * bool(info.board),
            Item(_("Day"), value=day(info.date), step=self._turn_to),
        ]

    def aside(self) -> list[Text]:
        info = self.info
        figures = " · ".join(filter(None, [accuracy_text(info.accuracy), streak_text(info.streak)]))
        if not info.expert:
            others = ngettext(
                "{count} person has played it here.",
                "{count} people have played it here.",
                info.players,
            )
            return [*filter(None, [_(TERMS), others * bool(info.players), figures])]
        rounds = len(info.expert.places)
        heads: list[Text] = [_("Round"), *map(str, range(1, rounds + 1)), _("Points")]
        rows: list[list[Text]] = [
            [spans(it, "dim") for it in heads],
            *([_row([("accent", _("You"))], info.own, rounds)] if info.own else []),
            _row(say(level_name("expert")), info.expert, rounds),
        ]
        lines: list[Text] = [*columns(rows), *[figures] * bool(figures)]
        if info.state == "spent" and not (info.own and info.own.counts):
            lines.append(_("You left in the first round, so the day has no result for you."))
        if lesson := info.lesson:
            worst = _("Your costliest move, in round {round}:", round=lesson.round + 1)
            lines += ["", [("dim", worst)], lesson_line(lesson), say(lesson.reason)]
        own = self._connection.mirror.profile
        shown = [it for at, it in enumerate(info.board) if at < _LEADERS_SHOWN or it.person == own]
        return [*lines, "", *self._board(shown, self.aside_room)] if shown else lines

    def draw_body(self, area: Area) -> None:
        super().draw_body(area)
        if not self.shows_aside:  # The page is about nothing else.
            self.draw_aside(area.part(0, len(self.items()) + 1))

    def _board(self, shown: list[DailyLine], room: float) -> list[Line]:
        def row(it: DailyLine) -> list[Text]:
            ink = "accent" * (it.person == self._connection.mirror.profile)
            accuracy = "" if it.accuracy is None else f"{it.accuracy}%"
            return [[(ink, str(cell))] for cell in (it.rank, it.name, it.played.points, accuracy)]

        heads: list[Text] = [
            spans(it, "dim") for it in ("#", _("Name"), _("Points"), _("Accuracy"))
        ]
        return columns([heads, *map(row, shown)], left=2, room=room)

    async def _show_board(self) -> None:
        await read(self._app.ui, _("The board"), partial(self._board, [*self.info.board]))

    async def play(self) -> None:
        app = self._app
        if self.info.state == "open":  # Midnight may have passed, which would make it practice.
            self._show(await _fetch(app, self._connection, ""))
        when = self.info.date
        await sit(app, self._connection, requests.PlayDaily(when, PACES[app.preferences.bot_speed]))
        self._show(await _fetch(app, self._connection, when))
        self._point_at(0, self.items()[0])

    async def _turn_to(self, by: int) -> None:
        when = date.fromisoformat(self.info.date) + timedelta(days=by)
        self._show(await _fetch(self._app, self._connection, when.isoformat()))
        self._point_at(len(items := self.items()) - 1, items[-1])

    async def _review(self) -> None:
        app, connection = self._app, self._connection
        assert self.info.match
        if retry := await show_match(app, connection, self.info.match, 0, review=True):
            await sit(app, connection, retry)

    async def _share(self) -> None:
        lines, ui = [*map(say, self.info.share)], self._app.ui
        ui.copy("\n".join(lines))
        how = _("They are copied, if your terminal allows it. If not, hold Shift and select them.")
        await read(ui, _("Lines to share"), lines if ui.plain else [*lines, "", spans(how, "dim")])


async def _fetch(app: App, connection: Connection, when: str) -> DailyInfo:
    return (await app.request(connection, requests.GetDaily(when), replies.Daily)).info


async def show_daily(
    app: App, connection: Connection, when: str = "", at_once: bool = False
) -> None:
    """`at_once`, a day that has not been played begins with its table."""
    page = DailyPage(app, connection, await _fetch(app, connection, when))
    if at_once and page.info.state != "spent":
        await page.play()
    await app.ui.show(page)
