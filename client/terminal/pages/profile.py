"""A player's profile on a server: standing, the leaderboards and deck skins."""

import math
from functools import partial

from president.client.connection import Connection
from president.client.labels import rating_text
from president.client.terminal.app import App
from president.client.terminal.faces import LARGE, draw_back
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.charts import skyline
from president.client.terminal.kit.dialogs import Prompt, read
from president.client.terminal.kit.menu import Item, Menu, heading
from president.client.terminal.kit.text import Line, Text, columns, spans
from president.client.terminal.pages.club import show_person
from president.client.terminal.pages.devices import show_devices
from president.client.terminal.pages.history import outcome, show_history
from president.client.terminal.pages.owner import administer, download
from president.engine.events import Title
from president.presentation.skins import SKINS
from president.protocol import replies, requests
from president.protocol.club import DeletePerson
from president.protocol.coaching import AccuracyPoint
from president.protocol.models import MatchSummary, ProfileInfo, Ranking, Skin
from president.protocol.text import checked_name
from president.words import _, when
from president.words.names import title_name

_RECENT_MATCHES = 5
_CHART_ROWS, _WIDEST_CHART, _LOWEST_CHARTED = 8, 65, 50


def standing(profile: ProfileInfo, room: float = math.inf, most: int | None = None) -> list[Line]:
    stats = profile.stats
    figures: dict[str, object] = {
        _("Rating"): rating_text(profile),
        _("Matches won"): stats.won,
        _("Matches lost"): stats.lost,
        _("Wins running (best)"): f"{stats.win_streak} ({stats.best_win_streak})",
        **{_("Rounds as {title}", title=title_name(it)): stats.titles[it] for it in Title},
        _("Longest reign"): stats.longest_reign,
        _("Grand President trophies"): stats.grand_president,
        _("Perpetual Scum trophies"): stats.perpetual_scum,
        _("Puzzle rating"): rating_text(profile.puzzles),
        _("Puzzles solved"): f"{profile.puzzles.solved}/{profile.puzzles.tried}",
    }
    shown = list(figures.items())[:most]
    return columns([[[("dim", label)], [("strong", str(it))]] for label, it in shown], room=room)


def leaderboard(rankings: tuple[Ranking, ...], own_profile: int) -> list[Line]:
    def row(place: int, it: Ranking) -> list[Text]:
        ink = "accent" if it.profile == own_profile else ""
        return [[(ink, str(cell))] for cell in (place, it.name, rating_text(it), it.won, it.lost)]

    if not rankings:
        return [[("", _("Nobody has finished a match yet."))]]
    titles = "#", _("Name"), _("Rating"), _("Won"), _("Lost")
    heads: list[Text] = [[("dim", title)] for title in titles]
    table = columns([heads, *(row(*it) for it in enumerate(rankings, start=1))], left=2)
    doubt = [("dim", _("A rating with a ? rests on too few matches, and ranks last."))]
    return [*table, *[[], doubt] * any(it.provisional for it in rankings)]


def summary(
    profile: ProfileInfo, rankings: tuple[Ranking, ...], matches: tuple[MatchSummary, ...]
) -> list[Text]:
    """All of it on one page."""
    skins = [_skin_name(skin) for skin in profile.skins if skin.unlocked]
    recent: list[list[Text]] = [
        [when(it.ended), it.rules_name, outcome(it)] for it in matches[:_RECENT_MATCHES]
    ]
    return [
        profile.name,
        *standing(profile),
        _("Deck skins: {skins}", skins=", ".join(skins)),
        "",
        _("Leaderboard"),
        *leaderboard(rankings, profile.id),
        *["", _("Latest matches")] * bool(recent),
        *columns(recent, left=3),
    ]


def _chart(points: tuple[AccuracyPoint, ...], draws: bool, room: int) -> list[Text]:
    meaning = _(
        "Accuracy is how near your own unhinted choices came to the coach's, whatever the cards."
    )
    if not points:
        return [_("Finish a match to have an accuracy."), meaning]
    values = [it.accuracy for it in points]
    low = min(min(values) // 10 * 10, _LOWEST_CHARTED)
    rows = skyline(values, low, 100, min(room, _WIDEST_CHART) - 5, _CHART_ROWS)
    scale = ["100%", *[""] * (_CHART_ROWS - 2), f"{low}%"]
    chart: list[Text] = [
        [("dim", f"{mark:>4} "), ("accent", row)] for mark, row in zip(scale, rows, strict=True)
    ]
    span = spans(_("since {date}", date=when(points[0].at)), "dim")
    latest = _("Latest: {figures}", figures=", ".join(f"{it}%" for it in values[-_RECENT_MATCHES:]))
    return [*[*chart, span, ""] * draws, latest, meaning]


def _skin_name(skin: Skin) -> str:
    return _(SKINS[skin.name].title) if skin.name in SKINS else skin.name


async def ask_name(app: App, connection: Connection) -> None:
    text = _("What the others at a table see.")
    prompt = Prompt(_("Your name"), text, checked_name, app.preferences.player_name)
    if name := await app.ui.show(prompt):
        await app.request(connection, requests.Rename(name), replies.Profile)


class ProfilePage(Menu[None]):
    aside_share = 0.56

    def __init__(self, app: App, connection: Connection) -> None:
        super().__init__()
        self._app = app
        self._connection = connection
        self.title = _("Your profile on {server}", server=connection.mirror.server_name)

    @property
    def _profile(self) -> ProfileInfo:
        return self._connection.mirror.own_profile

    def items(self) -> list[Item]:
        profile, place = self._profile, (self._app, self._connection)
        people, bots = _("Leaderboard"), _("Bots' leaderboard")
        return [
            Item(_("Accuracy over time"), self._show_progress, key="a"),
            Item(people, partial(self._show_leaderboard, people, bots=False), key="l"),
            Item(bots, partial(self._show_leaderboard, bots, bots=True), key="b"),
            Item(_("Match history"), partial(show_history, *place), key="m"),
            Item(_("Name"), partial(ask_name, *place), profile.name, key="n"),
            Item(_("Devices"), partial(show_devices, *place), str(len(profile.devices)), key="d"),
            Item(_("Your nights and rivals"), partial(show_person, *place, profile.id), key="r"),
            Item(""),
            heading(_("Deck skins")),
            *map(self._skin_item, profile.skins),
            Item(""),
            Item(_("Download the profile"), partial(download, *place)),
            Item(_("Delete the profile"), partial(administer, *place, DeletePerson())),
        ]

    def _skin_item(self, skin: Skin) -> Item:
        state: Text = [("good", _("in use"))] if skin.name == self._profile.skin else ""
        state = state if skin.unlocked else [("dim", _("skin|locked"))]
        wish = requests.SetSkin(skin.name)
        choose = partial(self._app.request, self._connection, wish, replies.Profile)
        earned_by = _(SKINS[skin.name].earned_by) if skin.name in SKINS else skin.earned_by
        return Item(_skin_name(skin), choose, state, earned_by)

    def aside(self) -> list[Text]:
        return [[("accent", self._profile.name)], *standing(self._profile, self.aside_room)]

    def draw_aside(self, area: Area) -> None:
        label = self.current(self.items()).label
        for skin in self._profile.skins:
            if label == _skin_name(skin):
                felt = area.part(0, 0, height=LARGE.height + 4).filled("felt")
                draw_back(felt.middle(*LARGE), skin.name, LARGE)
                return
        super().draw_aside(area)

    async def _show_progress(self) -> None:
        app = self._app
        asking = app.ask(self._connection, requests.GetProgress(), replies.Progress)
        progress = await app.ui.waiting(_("The coach is studying the match…"), asking)
        chart = partial(_chart, progress.points, app.ui.draws_charts)
        await read(app.ui, _("Accuracy over time"), chart)

    async def _show_leaderboard(self, title: str, bots: bool) -> None:
        app, connection = self._app, self._connection
        board = await app.request(connection, requests.GetLeaderboard(bots), replies.Leaderboard)
        await read(app.ui, title, leaderboard(board.rankings, self._profile.id))


async def show_profile(app: App, connection: Connection) -> None:
    await app.fetch_profile(connection)
    await app.ui.show(ProfilePage(app, connection))
