"""A player's profile on a server: standing, deck skins and devices."""

from functools import partial

from president.client.connection import Connection
from president.client.terminal.app import App
from president.client.terminal.faces import LARGE, draw_back
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.dialogs import Popup, Prompt, confirm, read
from president.client.terminal.kit.menu import Item, Menu, heading
from president.client.terminal.kit.text import Line, Text, columns
from president.client.terminal.pages.history import outcome, show_history, when
from president.engine.cards import counted
from president.engine.errors import Mistake
from president.engine.events import Title
from president.protocol import replies, requests
from president.protocol.models import Device, MatchSummary, ProfileInfo, Ranking, Skin
from president.protocol.text import checked_name

_RECENT_MATCHES = 5


def standing(profile: ProfileInfo, most: int | None = None) -> list[Line]:
    stats = profile.stats
    figures: dict[str, object] = {
        "Rating": profile.rating,
        "Matches won": stats.won,
        "Matches lost": stats.lost,
        "Wins running (best)": f"{stats.win_streak} ({stats.best_win_streak})",
        **{f"Rounds as {title!s}": stats.titles[title] for title in Title},
        "Longest reign": stats.longest_reign,
        "Grand President trophies": stats.grand_president,
        "Perpetual Scum trophies": stats.perpetual_scum,
    }
    shown = list(figures.items())[:most]
    return columns([[[("dim", label)], [("strong", str(it))]] for label, it in shown])


def leaderboard(rankings: tuple[Ranking, ...], own_profile: int) -> list[Line]:
    def row(place: int, it: Ranking) -> list[Text]:
        ink = "accent" if it.profile == own_profile else ""
        return [[(ink, str(cell))] for cell in (place, it.name, it.rating, it.won, it.lost)]

    titles: list[Text] = [[("dim", title)] for title in ("#", "Name", "Rating", "Won", "Lost")]
    rows = [row(place, it) for place, it in enumerate(rankings, start=1)]
    return (
        columns([titles, *rows], left=2) if rows else [[("", "Nobody has finished a match yet.")]]
    )


def summary(
    profile: ProfileInfo, rankings: tuple[Ranking, ...], matches: tuple[MatchSummary, ...]
) -> list[Text]:
    """All of it on one page."""
    skins = ", ".join(skin.name for skin in profile.skins if skin.unlocked)
    recent: list[list[Text]] = [
        [when(it.ended), it.rules_name, outcome(it)] for it in matches[:_RECENT_MATCHES]
    ]
    return [
        profile.name,
        *standing(profile),
        f"Deck skins: {skins}",
        "",
        "Leaderboard",
        *leaderboard(rankings, profile.id),
        *["", "Latest matches"] * bool(recent),
        *columns(recent, left=3),
    ]


async def fetch_profile(app: App, connection: Connection) -> ProfileInfo:
    return (await app.request(connection, requests.GetProfile(), replies.Profile)).info


async def ask_name(app: App, connection: Connection) -> None:
    text = "What the others at a table see."
    prompt = Prompt("Your name", text, checked_name, app.preferences.player_name)
    if name := await app.ui.show(prompt):
        await app.request(connection, requests.Rename(name), replies.Profile)
        connection.go_by(name)


class ProfilePage(Menu[None]):
    aside_share = 0.5

    def __init__(self, app: App, connection: Connection, profile: ProfileInfo) -> None:
        super().__init__()
        self._app = app
        self._connection = connection
        self._profile = profile
        self.title = f"Your profile on {connection.mirror.server_name}"

    def items(self) -> list[Item]:
        profile = self._profile
        return [
            Item("Leaderboard", self._show_leaderboard, key="l"),
            Item("Match history", partial(show_history, self._app, self._connection), key="m"),
            Item("Name", self._rename, profile.name, key="n"),
            Item("Devices", self._show_devices, str(len(profile.devices)), key="d"),
            Item(""),
            heading("Deck skins"),
            *map(self._skin_item, profile.skins),
        ]

    def _skin_item(self, skin: Skin) -> Item:
        state: Text = [("good", "in use")] if skin.name == self._profile.skin else ""
        state = state if skin.unlocked else [("dim", "locked")]
        choose = partial(self._change, requests.SetSkin(skin.name))
        return Item(skin.name.title(), choose, state, f"{skin.earned_by}.")

    def aside(self) -> list[Text]:
        return [[("accent", self._profile.name)], *standing(self._profile)]

    def draw_aside(self, area: Area) -> None:
        label = self.current(self.items()).label
        for skin in self._profile.skins:
            if label == skin.name.title():
                felt = area.part(0, 0, height=LARGE.height + 4).filled("felt")
                draw_back(felt.middle(*LARGE), skin.name, LARGE)
                return
        super().draw_aside(area)

    async def _change(self, request: requests.Request) -> None:
        self._profile = (await self._app.request(self._connection, request, replies.Profile)).info

    async def _rename(self) -> None:
        await ask_name(self._app, self._connection)
        await self._change(requests.GetProfile())

    async def _show_leaderboard(self) -> None:
        app, connection = self._app, self._connection
        board = await app.request(connection, requests.GetLeaderboard(), replies.Leaderboard)
        await read(app.ui, "Leaderboard", leaderboard(board.rankings, self._profile.id))

    async def _show_devices(self) -> None:
        def device_item(device: Device) -> Item:
            label = f"{device.label or 'A device'}, since {when(device.linked)}"
            return Item(
                label, partial(self._unlink, device), "this one" * device.current or "unlink"
            )

        def items() -> list[Item]:
            return [
                Item("Get a code, to link another device", self._give_code, key="c"),
                Item("Type a code from another device", self._take_code, key="t"),
                Item(""),
                *map(device_item, self._profile.devices),
            ]

        await self._change(requests.GetProfile())
        await self._app.ui.show(Popup[None]("Devices", items, "These share your profile here."))

    async def _give_code(self) -> None:
        link = await self._app.request(self._connection, requests.GetLinkCode(), replies.LinkCode)
        minutes = counted(round(link.seconds / 60), "minute")
        advice = f"Type it into the profile page on the other device within {minutes}."
        await read(self._app.ui, "Link code", [[("accent", link.code)], "", advice])
        await self._change(requests.GetProfile())

    async def _take_code(self) -> None:
        text = "This device leaves its present profile, and joins the one that gave the code."
        if code := await self._app.ui.show(Prompt("Link code", text, str.strip)):
            welcome = await self._app.request(
                self._connection, requests.Link(code), replies.Welcome
            )
            self._connection.go_by(welcome.name)
            await self._change(requests.GetProfile())
            self._app.ui.notify(f"This device now plays as {welcome.name}.")

    async def _unlink(self, device: Device) -> None:
        if device.current:
            raise Mistake("Unlink this device from another one.")
        text = f"{device.label or 'That device'} will lose this profile."
        if await confirm(self._app.ui, "Unlink?", text, "Unlink it"):
            await self._change(requests.Unlink(device.id))


async def show_profile(app: App, connection: Connection) -> None:
    await app.ui.show(ProfilePage(app, connection, await fetch_profile(app, connection)))
