"""The table of a puzzle, or of a position that is being tried again."""

from functools import partial
from random import SystemRandom

from president.client.connection import Connection
from president.client.terminal.app import App, Entry
from president.client.terminal.faces import written
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.screen import Command, draw_header, typed_words
from president.client.terminal.kit.text import Line, Text, joined, spans, styled, wrap_all
from president.client.terminal.pages.live_table import LiveTable
from president.client.terminal.pages.turn import MainAction
from president.client.terminal.table.chooser import Chooser
from president.client.terminal.table.scene import Scene
from president.client.terminal.table_session import TableSession
from president.engine.errors import Mistake
from president.protocol import replies, requests
from president.protocol.models import PACES, Exercise
from president.words import N_, Phrase, _, pieces, say

_TITLES = {
    "puzzle": N_("Puzzle"),
    "missed-win": N_("A win that you missed"),
    "retry": N_("Another try"),
}
_INKS = {None: "accent", True: "good", False: "bad"}


async def next_puzzle(app: App, connection: Connection, own: bool = False) -> Entry:
    asking = requests.GetPuzzle(SystemRandom().getrandbits(30), own)
    puzzle = (await app.request(connection, asking, replies.PuzzleSet)).puzzle
    if puzzle is None:
        raise Mistake(_("The coach finds no missed win in your recent matches."))
    me, pace = puzzle.view.me or 0, PACES[app.preferences.bot_speed]
    if puzzle.match is None:
        return requests.Practise(puzzle.record, me, "expert", pace, puzzle=True)
    return requests.Retry(puzzle.match, me, puzzle.round, puzzle.index, "expert", pace, puzzle=True)


class ExerciseTable(LiveTable):
    def __init__(self, session: TableSession, chooser: Chooser) -> None:
        super().__init__(session, chooser)
        assert session.table.exercise
        self._exercise: Exercise = session.table.exercise
        self._announced: tuple[Phrase, ...] = ()

    def follow(self) -> None:
        super().follow()
        before, self._exercise = self._announced, self._session.table.exercise or self._exercise
        self._announced = self._exercise.says
        for said in self._announced:
            if said not in before:
                self._ui.announce(say(said))

    def onward(self) -> MainAction | None:
        exercise = self._exercise
        if not exercise.over:
            return None
        if exercise.kind == "retry":
            return MainAction(_("Back to the review"), self._back_to_review)
        if not exercise.well:
            return MainAction(_("Try again"), self._restart)
        return MainAction(_("Next puzzle"), partial(self._next, exercise.kind == "missed-win"))

    def commands(self) -> list[Command]:
        *usual, help, menu = super().commands()
        kept = (it if it.word == "hint" else it._replace(label="") for it in usual)
        return [*self._own_commands(), *kept, help, menu]

    def _own_commands(self) -> list[Command]:
        again = Command("x", self._restart, _("Try again"), _("Try again"), "again")
        if self._exercise.kind == "retry":
            back = _("Back to the review")
            return [again, Command("w", self._back_to_review, back, back, "review")]
        new, own = _("Next puzzle"), _("A win that you missed")
        return [
            again,
            Command("n", partial(self._next, own=False), new, new, "next"),
            Command("w", partial(self._next, own=True), own, own, "mine"),
        ]

    def _restart(self) -> None:
        self._session.send(requests.Restart())

    async def _next(self, own: bool) -> None:
        session = self._session
        await session.move_to(await next_puzzle(session.app, session.connection, own))

    async def _back_to_review(self) -> None:
        assert self._exercise.match
        if not await self.review(self._exercise.match):
            await self._leave()

    def _still_out(self) -> list[Text]:
        """An ending cannot be worked out without them."""
        said = styled(pieces("Still out: {cards}", cards=written(self._chooser.view.unseen)))
        return [said] * (self._exercise.kind == "missed-win" and not self._exercise.over)

    def notes(self, area: Area, scene: Scene) -> list[Line]:
        verdict = spans(say(self._exercise.says[0]), _INKS[self._exercise.well])
        return wrap_all([verdict, *self._still_out()], area.width - 2)

    def draw(self, area: Area) -> None:
        super().draw(area)
        if self._session.connection.status == "online":  # If not, the usual header says so.
            title, about = _(_TITLES[self._exercise.kind]), map(say, self._exercise.says[1:])
            draw_header(area.row(0), [("strong", title)], joined(about))

    def recite(self) -> list[Text]:
        view, exercise = self._chooser.view, self._exercise
        if exercise.over:
            return [*super().recite(), _("Type {words}.", words=typed_words(self._own_commands()))]
        rivals = (it for it in enumerate(exercise.hands) if it[0] != view.me)
        hands = [joined([view.players[player], written(hand)], ": ") for player, hand in rivals]
        return [*hands, *self._still_out(), *super().recite()] if self._session.must_act else []

    def is_ready_for(self, line: str) -> bool:
        return self._exercise.over or super().is_ready_for(line)
