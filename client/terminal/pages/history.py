"""Finished matches."""

from functools import partial

from president.client.connection import Connection
from president.client.terminal.app import App
from president.client.terminal.kit.menu import Item, Menu, switch
from president.client.terminal.kit.text import Line, Text, columns, shortened
from president.client.terminal.pages.replay import show_match
from president.client.terminal.pages.seat import sit
from president.protocol import replies, requests
from president.protocol.models import MatchSummary
from president.words import _, ngettext, say, when
from president.words.names import ordinal

_PLAYERS_SHOWN = 10


def outcome(match: MatchSummary) -> Line:
    """What it put on the user's record, which is not always how their seat did."""
    if match.you is None:
        names = [match.players[it] for it in match.winners]
        return [("dim", _("won by {names}", names=[*names]) if names else _("given up"))]
    if match.verdict and match.verdict.outcome == "none":
        return [("dim", _("not counted"))]
    if match.verdict and match.verdict.outcome == "loss" and match.verdict.place is not None:
        place, count = ordinal(match.verdict.place), match.verdict.out_of
        return [("dim", _("{place} of {count}", place=place, count=count))]
    won = match.verdict.outcome == "win" if match.verdict else match.you in match.winners
    return [("good", _("match|won"))] if won else [("dim", _("match|lost"))]


class History(Menu[None]):
    aside_share = 0.34

    def __init__(self, app: App, connection: Connection) -> None:
        super().__init__()
        self._app = app
        self._connection = connection
        self._everyone = False
        self._matches: list[MatchSummary] = []
        self._more = False
        self.title = _("Replays")

    async def load(self, everyone: bool = False, older: bool = False) -> None:
        kept = self._matches if older else []
        asking = requests.GetHistory(kept[-1].id if kept else None, everyone)
        page = await self._app.request(self._connection, asking, replies.History)
        self._everyone, self._matches, self._more = everyone, [*kept, *page.matches], page.more

    def items(self) -> list[Item]:
        help = _("Step through it, have the coach review it, or export its record.")
        matches = [
            Item(
                [
                    ("dim", f"#{it.id} {when(it.ended)}  "),
                    ("", _("Daily deal") if it.daily else it.rules_name),
                ],
                partial(self._open, it),
                outcome(it),
                (it.verdict and say(it.verdict.why)) or help,
            )
            for it in self._matches
        ]
        older = [Item(_("Older matches…"), partial(self.load, self._everyone, True))] * self._more
        whose = switch(_("Everyone's matches"), self._everyone, self.load)
        return [*(matches or [Item(_("No match has been finished yet."))]), *older, Item(""), whose]

    async def _open(self, match: MatchSummary) -> None:
        if retry := await show_match(self._app, self._connection, match.id, match.you):
            await sit(self._app, self._connection, retry)

    def aside(self) -> list[Text]:
        if self._app.ui.plain or not (match := self.under_cursor(self._matches)):
            return []

        def row(player: int) -> list[Text]:
            name = ("accent" * (player == match.you), shortened(match.players[player], 13))
            return [
                [("accent", "♛" * (player in match.winners))],
                [name],
                str(match.totals[player]),
            ]

        people = (it for it in range(len(match.players)) if it not in match.merged)
        order = sorted(people, key=lambda player: -match.totals[player])
        rows = [
            row(it) for place, it in enumerate(order) if place < _PLAYERS_SHOWN or it == match.you
        ]
        lines: list[Text] = [
            [("strong", ngettext("{count} round", "{count} rounds", match.rounds))]
        ]
        if match.verdict and len(own := match.verdict.own_rounds) < match.rounds:
            lines.append(_("Rounds that you played: {count}", count=len(own)))
        return [*lines, "", *columns(rows, 2, self.aside_room)]


async def show_history(app: App, connection: Connection) -> None:
    page = History(app, connection)
    await page.load()
    await app.ui.show(page)
