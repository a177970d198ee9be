"""The replay viewer, with the coach's review."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from president.client.terminal.app import App
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.dialogs import choose, help_command, read
from president.client.terminal.kit.screen import Command, Screen
from president.client.terminal.kit.text import Line, Text, joined
from president.client.terminal.narration import narrate, story_of_round
from president.client.terminal.pages.files import save_as
from president.client.terminal.pages.reference import look_ups
from president.client.terminal.table.layout import draw_table
from president.client.terminal.table.moments import Moment
from president.client.terminal.table.scene import Scene
from president.client.terminal.tape import Tape
from president.engine.events import seen_by
from president.protocol.coaching import Lesson

Reviewer = Callable[[int], Awaitable[list[Lesson]]]

_STEP_SECONDS = 0.8


def lesson_text(lesson: Lesson) -> str:
    return f"{lesson.better} was better than {lesson.played}, by about {lesson.cost:.1f} of a place"


class ReplayViewer(Screen[None]):
    def __init__(self, app: App, tape: Tape, seat: int | None, reviewer: Reviewer) -> None:
        """With no `seat`, every hand is open."""
        super().__init__()
        self._ui = app.ui
        self._tape = tape
        self._seat = seat
        self._reviewer = reviewer
        self._players = tape.frames[0].public.players
        self._at = 0
        self._lessons: dict[int, list[Lesson]] = {}
        self._playing: asyncio.Task[None] | None = None

    def commands(self) -> list[Command]:
        view, last = self._tape.frames[self._at].view(self._seat), len(self._tape.frames) - 1
        step, trick, round = "One step back or on", "A trick back or on", "A round back or on"
        return [
            Command("left", lambda: self._go(self._at - 1), "", step, "previous"),
            Command("right", lambda: self._go(self._at + 1), "Step", step, "next"),
            Command("wheel-up", lambda: self._go(self._at - 1)),
            Command("wheel-down", lambda: self._go(self._at + 1)),
            Command("up", partial(self._jump, self._tape.clears, -1), "", trick),
            Command("down", partial(self._jump, self._tape.clears, 1), "Trick", trick),
            Command("pageup", partial(self._jump, self._tape.deals, -1), "", round),
            Command("pagedown", partial(self._jump, self._tape.deals, 1), "", round),
            Command("home", partial(self._go, 0), "", "The start, or the end"),
            Command("end", partial(self._go, last), "", "The start, or the end"),
            Command("v", self._review, "Review", "The seat's costliest decisions", "review"),
            Command(" ", self._play_or_stop, "Stop" if self._playing else "Play", "Play by itself"),
            Command("tab", self._next_seat, "Seat", "Look from the next seat", "seat"),
            Command("a", self._open_hands, "All hands", "Show every hand"),
            Command("w", self._export, "Export", "Write the record to a file", "export"),
            Command("m", self._list, "", "The whole match, as a list", "list"),
            *look_ups(self._ui, view, lambda: story_of_round(view)),
            help_command(self._ui, self.commands),
            Command("escape", self.close, "Close", "Close the replay", "back"),
        ]

    def close(self, result: None = None) -> None:
        self._stop()
        super().close()

    def _go(self, to: int) -> None:
        self._stop()
        self._at = min(max(to, 0), len(self._tape.frames) - 1)

    def _jump(self, stops: list[int], direction: int) -> None:
        ahead = [stop for stop in stops if (stop - self._at) * direction > 0]
        end = direction * len(self._tape.frames)
        self._go(min(ahead, key=lambda stop: abs(stop - self._at), default=end))

    def _stop(self) -> None:
        if self._playing:
            self._playing.cancel()
        self._playing = None

    def _play_or_stop(self) -> None:
        async def play() -> None:
            while self._at < len(self._tape.frames) - 1:
                self._at += 1
                self._ui.present()
                await asyncio.sleep(_STEP_SECONDS)
            self._playing = None

        if self._playing:
            self._stop()
        else:
            self._playing = self._ui.in_background(play())

    def _next_seat(self) -> None:
        self._seat = 0 if self._seat is None else (self._seat + 1) % len(self._players)

    def _open_hands(self) -> None:
        self._seat = None

    async def _list(self) -> None:
        await read(self._ui, "The match", list(self._tape.listing()))

    async def _export(self) -> None:
        await save_as(self._ui, "Export the record", "match.json", self._tape.record.to_json())

    async def _review(self) -> None:
        self._stop()
        seats = {f"Review {name}'s play": seat for seat, name in enumerate(self._players)}
        seat = await choose(self._ui, "Review", seats) if self._seat is None else self._seat
        if seat is None:
            return
        if seat not in self._lessons:
            studying = self._reviewer(seat)
            self._lessons[seat] = await self._ui.waiting("The coach is thinking…", studying)
        name = self._players[seat]
        lessons = {
            f"Step {self._tape.before(it) + 1}: {lesson_text(it)}": it for it in self._lessons[seat]
        }
        if not lessons:
            self._ui.notify(f"The coach finds nothing to mend in {name}'s play.")
            return
        text = f"The decisions that cost most, judged by what {name} knew. Choose one to see it."
        if lesson := await choose(self._ui, "Review", lessons, text):
            self._seat = seat
            self._go(self._tape.before(lesson))

    def _remark(self) -> Line:
        """A lesson, or why the record stops here, or else what has just happened."""
        for lesson in self._lessons.get(-1 if self._seat is None else self._seat, ()):
            if self._tape.before(lesson) == self._at:
                return [("accent", f"Coach: here, {lesson_text(lesson)}.")]
        frame = self._tape.frames[self._at]
        if self._tape.fault and frame is self._tape.frames[-1]:
            return [("bad", self._tape.fault)]
        events = frame.events if self._seat is None else seen_by(self._seat, frame.events)
        return joined(narrate(events, frame.view(self._seat)))

    def _whose_eyes(self) -> str:
        return "all hands" if self._seat is None else f"as {self._players[self._seat]}"

    def draw(self, area: Area) -> None:
        frames = self._tape.frames
        frame = frames[self._at]
        view = frame.view(self._seat)
        scene = Scene(view, story_of_round(view), [("dim", "Replay, "), ("", self._whose_eyes())])
        scene.open_hands = frame.hands if self._seat is None else ()
        if self._at in self._tape.clears:
            scene.moment = Moment("cleared", area.canvas.now)
        remark, track = draw_table(area, scene).inset(1).split_y(1)
        remark.put(0, 0, self._remark())
        track, counter = track.split_x(-2 * len(str(len(frames))) - 3)
        counter.right(0, f"{self._at + 1}/{len(frames)}", "dim")
        for x in range(track.width):
            step = round(x * (len(frames) - 1) / max(1, track.width - 1))
            ink, bar = ("accent", "━") if step <= self._at else ("dim", "─")
            track.button(x, 0, bar, partial(self._go, step), ink)

    def recite(self) -> list[Text]:
        place = f"Step {self._at + 1} of {len(self._tape.frames)}, {self._whose_eyes()}:"
        return [joined([place, self._remark()]), "Type next, list, review, back or help."]
