"""The guided first game: the list of lessons, and the table at which one is played."""

import asyncio
from collections.abc import Callable
from functools import partial

from msgspec import structs

from president.client.connection import Connection
from president.client.cues import cues, own_choices
from president.client.terminal.app import App
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.menu import Item, Menu, heading
from president.client.terminal.kit.screen import Command, draw_header, typed_words
from president.client.terminal.kit.text import Line, Text, wrap_all
from president.client.terminal.pages.live_table import LiveTable
from president.client.terminal.pages.primer import primer_lines
from president.client.terminal.pages.puzzles import show_puzzles
from president.client.terminal.pages.seat import sit, solo_settings
from president.client.terminal.pages.settings import remember
from president.client.terminal.pages.turn import MainAction
from president.client.terminal.table.chooser import Chooser
from president.client.terminal.table.scene import Scene
from president.client.terminal.table_session import TableSession
from president.engine.events import PickedUp
from president.engine.round import RESTING
from president.engine.rules import STANDARD
from president.presentation.lessons import LESSONS
from president.protocol import replies, requests
from president.words import _

_NOTE_ROWS = 3  # They are kept, so that the table does not jump from one tip to the next.


def _finished(app: App) -> list[int]:
    return app.preferences.finished_lessons(len(LESSONS))


async def learn(app: App, connection: Connection) -> None:
    """Someone who has finished no lesson goes straight to the first."""
    lessons = Lessons(app, connection)
    if not _finished(app):
        await lessons.play_from(0)
    await app.ui.show(lessons)


class Lessons(Menu[None]):
    aside_share = 0.5

    def __init__(self, app: App, connection: Connection) -> None:
        super().__init__()
        self._app = app
        self._connection = connection
        self.title = _("Learn to play")
        self._point_at_next()

    def items(self) -> list[Item]:
        done = _finished(self._app)
        help = _("Each is one short round, with a guide. None counts for your record.")
        lessons = [
            Item(_(it.title), partial(self.play_from, at), "✓" * (at in done), help, str(at + 1))
            for at, it in enumerate(LESSONS)
        ]
        return [
            *lessons,
            Item(""),
            heading(_("After that")),
            Item(_("A real match, against easy bots"), self._play_for_real, key="p"),
            Item(_("Puzzles"), partial(show_puzzles, self._app, self._connection), key="z"),
        ]

    def aside(self) -> list[Text]:
        return primer_lines(STANDARD)[1:]

    def _point_at_next(self) -> None:
        usable = [it for it in enumerate(self.items()) if it[1].handler]
        self._point_at(*usable[min({*range(len(usable))} - {*_finished(self._app)})])

    async def play_from(self, first: int) -> None:
        for at in range(first, len(LESSONS)):
            if not await self._play(at):
                break
        else:
            await self._play_for_real()
        self._point_at_next()

    async def _play(self, at: int) -> bool:
        """Whether the learner then wants to go on."""
        going_on, lost = asyncio.Event(), asyncio.Event()

        def hear(reply: replies.Reply | None) -> None:
            """The server keeps no practice table over a restart."""
            if isinstance(reply, replies.Error) and reply.about == "join":
                lost.set()

        table = partial(LessonTable, at, going_on.set)
        self._connection.listeners.append(hear)
        try:
            await sit(self._app, self._connection, LESSONS[at].request, table_screen=table)
        finally:
            self._connection.listeners.remove(hear)
        if lost.is_set():
            self._app.ui.notify(_("The connection was lost, so the lesson starts again."))
            return await self._play(at)
        return going_on.is_set()

    async def _play_for_real(self) -> None:
        settings = solo_settings(self._app.preferences, STANDARD, None)
        entry = requests.Open(structs.replace(settings, level=LESSONS[0].request.level))
        await sit(self._app, self._connection, entry)


class LessonTable(LiveTable):
    def __init__(
        self, at: int, on_going_on: Callable[[], None], session: TableSession, chooser: Chooser
    ) -> None:
        super().__init__(session, chooser)
        self._at = at
        self._lesson = LESSONS[at]
        self._on_going_on = on_going_on
        self._ui.announce(self._title)

    @property
    def _title(self) -> Line:
        number = _("Lesson {number} of {count}", number=self._at + 1, count=len(LESSONS))
        return [("strong", number), ("", " · "), ("", _(self._lesson.title))]

    @property
    def _is_over(self) -> bool:
        return self._chooser.view.phase in RESTING

    def onward(self) -> MainAction | None:
        label = _("Next lesson") if self._at + 1 < len(LESSONS) else _("Play a real match")
        return MainAction(label, self._go_on) if self._is_over else None

    def commands(self) -> list[Command]:
        *usual, help, menu = super().commands()
        return [*self._own_commands(), *(it._replace(label="") for it in usual), help, menu]

    def _own_commands(self) -> list[Command]:
        restart = partial(self._session.send, requests.Restart())
        again = Command("a", restart, _("Try again"), _("Try again"), "again")
        skip = Command("x", self._leave, _("lesson|Skip"), _("Leave the lesson"), "skip")
        return [again, skip] if self._is_over else [skip]

    async def _go_on(self) -> None:
        self._on_going_on()
        await self._leave()

    def _guidance(self) -> list[Text]:
        view, lesson = self._chooser.view, self._lesson
        if self._is_over:
            why, moral = lesson.ending(view.results[-1].finish.index(view.me), own_choices(view))
            return [[("accent", why)], moral]
        if PickedUp(lesson.request.player, lesson.hand) not in view.exchange:
            return []  # The seat was handed to a bot, and the table has dealt again.
        how = self._how()
        return [lesson.tip(cues(view)), *[[("accent", how)]] * bool(how)]

    def _how(self) -> str:
        """How to do it here, which the shared lessons cannot say."""
        view = self._chooser.view
        if self._ui.plain or not view.decision:
            return ""
        if "cannot" in cues(view):
            return _("Press Enter to pass.")
        return _("Type the cards' numbers or letters, or click them. Then press Enter.")

    def notes(self, area: Area, scene: Scene) -> list[Line]:
        lines = wrap_all(self._guidance(), area.width - 2)
        return lines + [[]] * (_NOTE_ROWS - len(lines))

    def follow(self) -> None:
        app = self._session.app
        if self._is_over and self._at not in _finished(app):
            remember(app, "lessons_done", [*_finished(app), self._at])

    def draw(self, area: Area) -> None:
        super().draw(area)
        if self._session.connection.status == "online":  # If not, the usual header says so.
            draw_header(area.row(0), self._title)

    def recite(self) -> list[Text]:
        guidance = self._guidance()
        if self._is_over:
            words = _("Type {words}.", words=typed_words(self._own_commands()))
            return [*guidance, *super().recite(), words]
        usual = super().recite()
        return [*usual[:-1], *guidance, *usual[-1:]] if self._session.must_act else usual

    def is_ready_for(self, line: str) -> bool:
        return self._is_over or super().is_ready_for(line)
