"""Positions to win from."""

from random import SystemRandom

from president.client.connection import Connection
from president.client.terminal.app import App, Entry
from president.client.terminal.faces import written
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.dialogs import help_command
from president.client.terminal.kit.screen import Command, Screen, typed_words
from president.client.terminal.kit.text import Line, Text, spans, styled, wrap_all
from president.client.terminal.narration import story_of_round
from president.client.terminal.pages.look_ups import look_ups
from president.client.terminal.pages.seat import sit
from president.client.terminal.table.layout import draw_table
from president.client.terminal.table.prompts import counts_line, hand_line, pile_line
from president.client.terminal.table.scene import Scene
from president.engine.errors import Mistake
from president.protocol import replies, requests
from president.protocol.coaching import Puzzle
from president.protocol.models import PACES
from president.words import _, pieces
from president.words.names import ordinal


async def show_puzzles(app: App, connection: Connection) -> None:
    await app.ui.show(Puzzles(app, connection, await _fetch(app, connection, own=False)))


async def _fetch(app: App, connection: Connection, own: bool) -> Puzzle:
    asking = requests.GetPuzzle(SystemRandom().getrandbits(30), own)
    puzzle = (await app.request(connection, asking, replies.PuzzleSet)).puzzle
    if puzzle is None:
        raise Mistake(_("The coach finds no missed win in your recent matches."))
    return puzzle


class Puzzles(Screen[None]):
    def __init__(self, app: App, connection: Connection, puzzle: Puzzle) -> None:
        super().__init__()
        self._app = app
        self._connection = connection
        self._puzzle = puzzle
        self._outcome: Line = []

    def commands(self) -> list[Command]:
        ui, view = self._app.ui, self._puzzle.view
        fresh, own = _("A position from a fresh deal"), _("A win that you missed in a match")
        return [
            Command("enter", self._play, _("Play it"), _("Play on against the expert"), "play"),
            Command("n", lambda: self._load(own=False), _("New puzzle"), fresh, "new"),
            Command("m", lambda: self._load(own=True), _("From my matches"), own, "mine"),
            *look_ups(ui, lambda: view, lambda: story_of_round(view)),
            help_command(ui, self.commands),
            *super().commands(),
        ]

    async def _load(self, own: bool) -> None:
        self._puzzle, self._outcome = await _fetch(self._app, self._connection, own), []

    async def _play(self) -> None:
        self._connection.listeners.append(self._judge)
        try:
            await sit(self._app, self._connection, self._entry())
        finally:
            self._connection.listeners.remove(self._judge)

    def _entry(self) -> Entry:
        puzzle, pace = self._puzzle, PACES[self._app.preferences.bot_speed]
        me = puzzle.view.me
        assert me is not None
        if puzzle.match is None:
            return requests.Practise(puzzle.record, me, "expert", pace)
        return requests.Retry(puzzle.match, me, puzzle.round, puzzle.index, "expert", pace)

    def _judge(self, reply: replies.Reply | None) -> None:
        """Says how an attempt went, as soon as the place at stake is taken."""
        view = self._connection.mirror.view
        takers = [it for it, at in view.places.items() if at == self._puzzle.place] if view else []
        if view and not takers:
            self._outcome = []
        elif view and not self._outcome:
            solved = takers == [view.me]
            said = _("Solved!") if solved else _("Not this time. Try it again, or ask for a hint.")
            self._outcome = spans(said, "good" if solved else "bad")
            self._app.ui.notify(said)

    def _task(self) -> list[Text]:
        puzzle = self._puzzle
        aim = _("Win from here: make sure of finishing {place}.", place=ordinal(puzzle.place))
        still_out = styled(pieces("Still out: {cards}", cards=written(puzzle.unseen)))
        return [self._outcome or spans(aim, "accent"), still_out]

    def draw(self, area: Area) -> None:
        view, lines = self._puzzle.view, wrap_all(self._task(), area.width - 2)
        scene = Scene(view, story_of_round(view), _("Puzzle"))
        draw_table(area, scene, len(lines)).inset(1).write(lines)

    def recite(self) -> list[Text]:
        view, words = self._puzzle.view, typed_words(self.commands())
        table = hand_line(view), pile_line(view), counts_line(view)
        return [*self._task(), *table, _("Type {words}.", words=words)]
