"""Finished matches."""

from datetime import datetime
from functools import partial

from president.client.connection import Connection
from president.client.terminal.app import App
from president.client.terminal.kit.menu import Item, Menu, switch
from president.client.terminal.kit.text import Line, Text, columns
from president.client.terminal.pages.replay import ReplayViewer
from president.client.terminal.tape import Tape
from president.engine.cards import counted
from president.engine.record import read_record
from president.protocol import replies, requests
from president.protocol.coaching import Lesson
from president.protocol.models import MatchSummary


async def show_match(app: App, connection: Connection, match: int, seat: int | None) -> None:
    async def reviewer(player: int) -> list[Lesson]:
        asking = requests.GetReview(match, player)
        return (await app.ask(connection, asking, replies.Review)).lessons

    file = await app.request(connection, requests.GetRecord(match), replies.RecordFile)
    await app.ui.show(ReplayViewer(app, Tape(read_record(file.text)), seat, reviewer))


def when(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds):%d %b %H:%M}"


def outcome(match: MatchSummary) -> Line:
    if match.you is None:
        return [("dim", f"{' and '.join(match.players[it] for it in match.winners)} won")]
    return [("good", "won")] if match.you in match.winners else [("dim", "lost")]


class History(Menu[None]):
    title = "Replays"
    aside_share = 0.38

    def __init__(self, app: App, connection: Connection) -> None:
        super().__init__()
        self._app = app
        self._connection = connection
        self._everyone = False
        self._matches: list[MatchSummary] = []
        self._more = False

    async def load(self, everyone: bool = False, older: bool = False) -> None:
        kept = self._matches if older else []
        asking = requests.GetHistory(kept[-1].id if kept else None, everyone)
        page = await self._app.request(self._connection, asking, replies.History)
        self._everyone, self._matches, self._more = everyone, [*kept, *page.matches], page.more

    def items(self) -> list[Item]:
        matches = [
            Item(
                [("dim", f"#{it.id} {when(it.ended)}  "), ("", it.rules_name)],
                partial(show_match, self._app, self._connection, it.id, it.you),
                outcome(it),
                "Step through it, have the coach review it, or export its record.",
            )
            for it in self._matches
        ]
        older = [Item("Older matches…", partial(self.load, self._everyone, True))] * self._more
        whose = switch("Everyone's matches", self._everyone, self.load)
        return [*(matches or [Item("No match has been finished yet.")]), *older, Item(""), whose]

    def aside(self) -> list[Text]:
        items = self.items()
        at = items.index(self.current(items))
        if at >= len(self._matches) or self._app.ui.plain:
            return []
        match = self._matches[at]
        order = sorted(range(len(match.players)), key=lambda player: -match.totals[player])
        rows: list[list[Text]] = [
            [[("accent", "♛" * (it in match.winners))], match.players[it], str(match.totals[it])]
            for it in order
        ]
        return [[("strong", counted(match.rounds, "round"))], "", *columns(rows, left=2)]


async def show_history(app: App, connection: Connection) -> None:
    page = History(app, connection)
    await page.load()
    await app.ui.show(page)
