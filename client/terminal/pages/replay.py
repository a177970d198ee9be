"""The replay viewer, with the coach's review."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from president.client.connection import Connection
from president.client.terminal.app import App, Entry
from president.client.terminal.kit.canvas import Area
from president.client.terminal.kit.dialogs import choose, help_command, read
from president.client.terminal.kit.screen import Command, Screen, typed_words
from president.client.terminal.kit.text import Line, Text, joined, spans, width, wrap
from president.client.terminal.narration import narrate, story_of_round
from president.client.terminal.pages.files import write_file
from president.client.terminal.pages.look_ups import look_ups
from president.client.terminal.pages.review import ReviewPage, lesson_line, place_text
from president.client.terminal.table.layout import draw_table
from president.client.terminal.table.moments import Moment
from president.client.terminal.table.scene import Scene
from president.client.terminal.timeline import Timeline
from president.engine.events import seen_by
from president.engine.record import read_record
from president.engine.view import View
from president.protocol import replies, requests
from president.protocol.models import PACES
from president.words import _, say

Reviewer = Callable[[int], Awaitable[replies.Review]]
# Given a player, a round and an index: how to play on from just before that action.
Retrier = Callable[[int, int, int], Entry]

_STEP_SECONDS = 0.8


async def show_match(
    app: App, connection: Connection, match: int, seat: int | None, review: bool = False
) -> Entry | None:
    """Returns the way to a practice table, if the user wants to try a position again."""

    def reviewer(player: int) -> Awaitable[replies.Review]:
        return app.ask(connection, requests.GetReview(match, player), replies.Review)

    file = await app.request(connection, requests.GetRecord(match), replies.RecordFile)
    retrier = partial(requests.Retry, match, pace=PACES[app.preferences.bot_speed])
    # A long match takes a while, and this loop may be serving other guests.
    reading = asyncio.to_thread(lambda: Timeline(read_record(file.text)))
    viewer = ReplayViewer(
        app, await app.ui.waiting(_("Waiting for the server…"), reading), seat, reviewer, retrier
    )
    if review and not await viewer.review():
        return None
    return await app.ui.show(viewer)


class ReplayViewer(Screen[Entry]):
    def __init__(
        self, app: App, timeline: Timeline, seat: int | None, reviewer: Reviewer, retrier: Retrier
    ) -> None:
        """With no `seat`, every hand is open."""
        super().__init__()
        self._ui, self._disk = app.ui, app.disk
        self._timeline = timeline
        self._seat = seat
        self._reviewer, self._retrier = reviewer, retrier
        self._players = timeline.frames[0].public.players
        self._at = 0
        self._reviews: dict[int, replies.Review] = {}
        self._playing: asyncio.Task[None] | None = None

    def _view(self) -> View:
        return self._timeline.frames[self._at].view(self._seat)

    def commands(self) -> list[Command]:
        timeline, last = self._timeline, len(self._timeline.frames) - 1
        step, trick = _("One step back or on"), _("A trick back or on")
        round, ends = _("A round back or on"), _("The start, or the end")
        actor, playing = timeline.actor(self._at), _("Stop") if self._playing else _("replay|Play")
        again = _("Play on from here against the expert")
        retry = Command("t", self._retry, _("Try it again"), again, "retry")
        return [
            Command("left", lambda: self._go(self._at - 1), "", step, "previous"),
            Command("right", lambda: self._go(self._at + 1), _("replay|Step"), step, "next"),
            Command("wheel-up", lambda: self._go(self._at - 1)),
            Command("wheel-down", lambda: self._go(self._at + 1)),
            Command("v", self.review, _("Review"), _("The coach's review of this seat"), "review"),
            *[retry] * (actor is not None and self._seat in (None, actor)),
            Command("up", partial(self._jump, timeline.clears, -1), "", trick),
            Command("down", partial(self._jump, timeline.clears, 1), _("Trick"), trick),
            Command("pageup", partial(self._jump, timeline.deals, -1), "", round),
            Command("pagedown", partial(self._jump, timeline.deals, 1), "", round),
            Command("home", partial(self._go, 0), "", ends),
            Command("end", partial(self._go, last), "", ends),
            Command(" ", self._play_or_stop, playing, _("Play by itself")),
            Command("tab", self._next_seat, _("Seat"), _("Look from the next seat"), "seat"),
            Command("a", self._open_hands, _("All hands"), _("Show every hand")),
            *self._export_commands(),
            Command("m", self._list, "", _("The whole match, as a list"), "list"),
            *look_ups(self._ui, self._view, lambda: story_of_round(self._view())),
            help_command(self._ui, self.commands),
            Command("escape", self.close, _("Close"), _("Close the replay"), "back"),
        ]

    def close(self, result: Entry | None = None) -> None:
        self._stop()
        super().close(result)

    def _go(self, to: int) -> None:
        self._stop()
        self._at = min(max(to, 0), len(self._timeline.frames) - 1)

    def _jump(self, stops: list[int], direction: int) -> None:
        ahead = [stop for stop in stops if (stop - self._at) * direction > 0]
        end = direction * len(self._timeline.frames)
        self._go(min(ahead, key=lambda stop: abs(stop - self._at), default=end))

    def _stop(self) -> None:
        if self._playing:
            self._playing.cancel()
        self._playing = None

    def _play_or_stop(self) -> None:
        async def play() -> None:
            while self._at < len(self._timeline.frames) - 1:
                self._at += 1
                self._ui.present()
                await asyncio.sleep(_STEP_SECONDS)
            self._playing = None

        if self._playing:
            self._stop()
        else:
            self._playing = self._ui.in_background(play())

    def _next_seat(self) -> None:
        dealt_in = sorted(self._view().seating)
        later = (it for it in dealt_in if self._seat is not None and it > self._seat)
        self._seat = next(later, dealt_in[0])

    def _open_hands(self) -> None:
        self._seat = None

    async def _list(self) -> None:
        await read(self._ui, _("The match"), list(self._timeline.listing()))

    def _export_commands(self) -> list[Command]:
        if not (disk := self._disk):
            return []

        async def export() -> None:
            record = self._timeline.record.to_json()
            await write_file(self._ui, disk, _("Export the record"), "match.json", record)

        return [Command("w", export, _("Export"), _("Write the record to a file"), "export")]

    def _retry(self) -> None:
        actor = self._timeline.actor(self._at)
        assert actor is not None
        self.close(self._retrier(actor, *self._timeline.after(self._at)))

    async def review(self) -> bool:
        """Whether the user picked a decision to look at."""
        self._stop()
        names = enumerate(self._players)
        seats = {_("Review for {name}", name=name): seat for seat, name in names}
        seat = await choose(self._ui, _("Review"), seats) if self._seat is None else self._seat
        if seat is None:
            return False
        if seat not in self._reviews:
            studying = _("The coach is studying the match…")
            self._reviews[seat] = await self._ui.waiting(studying, self._reviewer(seat))
        page = ReviewPage(self._ui, self._players[seat], self._reviews[seat])
        if picked := await self._ui.show(page):
            self._seat = seat
            self._go(self._timeline.before(*picked))
        return picked is not None

    def _remark(self) -> Line:
        """A lesson, or why the record stops here, or else what has just happened."""
        timeline, review = self._timeline, self._review_so_far()
        for lesson in review.lessons if review else ():
            if timeline.before(lesson.round, lesson.index) == self._at:
                why = [spans(reason, "accent")] if (reason := say(lesson.reason)) else []
                return joined([lesson_line(lesson), *why], " · ")
        frame = timeline.frames[self._at]
        if timeline.fault and frame is timeline.frames[-1]:
            return [("bad", timeline.fault)]
        events = frame.events if self._seat is None else seen_by(self._seat, frame.events)
        return joined(narrate(events, self._view()))

    def _review_so_far(self) -> replies.Review | None:
        return None if self._seat is None else self._reviews.get(self._seat)

    def _prospect(self) -> str:
        """As it stood at the seat's latest choice in this round."""
        review, (round, index) = self._review_so_far(), self._timeline.after(self._at)
        places = [
            place
            for prospects in (review.prospects if review else ())
            if prospects.round == round and self._seat not in self._view().places
            for at, place in zip(prospects.indexes, prospects.places, strict=True)
            if at <= index
        ]
        return _("Expected place: {places}", places=place_text(places[-1])) if places else ""

    def _title(self) -> str:
        if self._seat is None:
            return _("Replay, all hands")
        return _("Replay, as {name}", name=self._players[self._seat])

    def draw(self, area: Area) -> None:
        frames, view = self._timeline.frames, self._view()
        scene = Scene(view, story_of_round(view), self._title())
        scene.open_hands = frames[self._at].hands if self._seat is None else ()
        if self._at in self._timeline.clears:
            scene.moment = Moment("cleared", area.canvas.now)
        # Only the coach's words are worth moving the table for.
        lines = wrap(self._remark(), area.width - 2)[: 3 if self._review_so_far() else 1]
        remark, track = draw_table(area, scene, len(lines) + 1).inset(1).split_y(-1)
        remark.write(lines)
        step = f"{self._at + 1}/{len(frames)}".rjust(2 * len(str(len(frames))) + 1)
        label = joined([self._prospect(), step], "  ")
        track, counter = track.split_x(-width(label) - 2)
        counter.right(0, label, "dim")
        for x in range(track.width):
            to = round(x * (len(frames) - 1) / max(1, track.width - 1))
            ink, bar = ("accent", "━") if to <= self._at else ("dim", "─")
            track.button(x, 0, bar, partial(self._go, to), ink)

    def recite(self) -> list[Text]:
        step, steps = self._at + 1, len(self._timeline.frames)
        place = _("Step {step} of {steps}.", step=step, steps=steps)
        how = _("Type {words}.", words=typed_words(self.commands()))
        return [self._title(), joined([place, self._remark(), self._prospect()]), how]
