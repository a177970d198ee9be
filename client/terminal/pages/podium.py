"""The end of the night."""

from functools import partial

from president.client.labels import verdict
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.screen import Command, Screen, draw_header, typed_words
from president.client.terminal.kit.text import Text, joined, shortened, width, wrap_all
from president.client.terminal.pages.chat import chat_commands, said_in_line
from president.client.terminal.pages.live_scene import remarks
from president.client.terminal.pages.look_ups import scores_command
from president.client.terminal.pages.night import night_commands, standings
from president.client.terminal.pages.offers import label_of, take_offer
from president.client.terminal.pages.room import show_room
from president.client.terminal.pages.table_menu import leave, show_table_menu
from president.client.terminal.table.moments import Moment, draw_confetti
from president.client.terminal.table_session import TableSession
from president.protocol import requests
from president.words import _, say

_STEPS = {1: ("president", 3), 2: ("vice-president", 2), 3: ("vice-scum", 1)}  # Ink and height.
_STEP_WIDTH = 22
_STAGE_HEIGHT = 7


class Podium(Screen[None]):
    """Enter does nothing here, since it may still be coming for the last card."""

    def __init__(self, session: TableSession) -> None:
        super().__init__()
        self._session = session
        self._cheer = Moment("champion", session.app.ui.clock())

    def commands(self) -> list[Command]:
        session, view = self._session, self._session.mirror.view
        commands = [*night_commands(session)[:2], *chat_commands(session)]
        if view:
            commands.append(scores_command(session.app.ui, lambda: session.mirror.scored(view)))
        for key, word, start in ("n", "start", False), ("a", "afresh", True):
            if session.may(request := requests.Start(afresh=start)):
                starting = partial(take_offer, session, request)
                commands.append(Command(key, starting, label_of(session, request), word=word))
        leaving = partial(leave, session, self.close)
        menu = partial(show_table_menu, session, partial(show_room, session), leaving)
        return [
            *commands,
            Command("c-q", leaving),
            Command("q", leaving, _("Leave"), word="quit"),
            Command("escape", menu, _("Menu"), word="menu"),
        ]

    def _remarks(self) -> list[Text]:
        """The last match's results never had the screen."""
        view = self._session.mirror.view
        return (
            [say(verdict(view, view.ending)), *remarks(self._session, view)]
            if view and view.ending
            else []
        )

    def _verdict(self) -> str:
        names = [it.name for it in self._session.mirror.standings if it.rank == 1]
        if not names:
            return _("The night is over.")
        return (
            _("{name} won the night!", name=names[0])
            if len(names) == 1
            else _("{names} share the night!", names=[*names])
        )

    def draw(self, area: Area) -> None:
        header, body = area.split_y(1)
        draw_header(header, [("accent", self._verdict())])
        talk = wrap_all([joined(self._remarks()), *self._session.chat_lines()[-1:]], body.width - 2)
        body, foot = body.split_y(body.height - len(talk))
        foot.filled("panel").inset(1).write(talk)
        stage, rest = body.split_y(_STAGE_HEIGHT if body.height > 12 else 0)
        self._draw_steps(stage.filled("felt"))
        lines = standings(self._session, rest.width - 2)
        room = min(rest.width - 2, max(map(width, lines[:1])))
        rest.part((rest.width - room) // 2, 1).write(lines[: max(1, len(lines) - 2)])

    def _draw_steps(self, area: Area) -> None:
        """The winner stands in the middle. Those who are level stand equally high."""
        size = min(_STEP_WIDTH, area.width // 3)
        steps = area.middle(3 * size, area.height)
        for column, it in zip((1, 0, 2), self._session.mirror.standings, strict=False):
            ink, height = _STEPS[it.rank]
            above, block = steps.part(column * size, 0, size).split_y(-height)
            block.inset(1).filled(ink).centre(height // 2, str(it.rank))
            above.centre(above.height - 2, "♛" * (it.rank == 1), "gold")
            above.centre(above.height - 1, shortened(it.name, size - 2), "strong")
        if area.canvas.now < self._cheer.end and not self._session.app.preferences.reduced_motion:
            draw_confetti(area, self._cheer)

    def recite(self) -> list[Text]:
        how = _("Type {words}.", words=typed_words(self.commands()))
        return [*self._remarks(), self._verdict(), *standings(self._session), how]

    def answer(self, line: str) -> object:
        return None if said_in_line(self._session, line) else super().answer(line)
