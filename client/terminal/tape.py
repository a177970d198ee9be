"""A match record, unrolled so that it can be looked at from any step and any seat."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import structs

from president.client.terminal.kit.text import Line, Text
from president.client.terminal.narration import narrate
from president.client.terminal.table.faces import written
from president.engine.cards import Cards
from president.engine.errors import Illegal, Mistake
from president.engine.events import Cleared, Event, PickedUp, Secret
from president.engine.hand import cards_in
from president.engine.record import Record, start_of, steps_of
from president.engine.rulebook import rules_name
from president.engine.view import View
from president.protocol.coaching import Lesson


class Frame(NamedTuple):
    """The table after one deal or action."""

    events: list[Event]
    public: View
    hands: tuple[Cards, ...]
    secrets: tuple[Secret, ...]

    def view(self, seat: int | None) -> View:
        """With no seat, it holds every secret of the round."""
        if seat is None:
            return structs.replace(self.public, exchange=self.secrets)
        known = tuple(secret for secret in self.secrets if seat in secret.audience)
        return structs.replace(self.public, me=seat, hand=self.hands[seat], exchange=known)


class Tape:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.frames: list[Frame] = []
        self.deals: list[int] = []  # The frame at which each round starts.
        self.clears: list[int] = []  # Those that end a trick.
        self.fault = ""  # Why it stops short of the record's end.
        match = start_of(record)
        for step in list(steps_of(record)):
            try:
                events = step.take(match)
            except Illegal as illegal:
                self.fault = f"{match.players[step.player]}'s next action is illegal. {illegal}"
                break
            if step.index is None:
                self.deals.append(len(self.frames))
            if any(isinstance(event, Cleared) for event in events):
                self.clears.append(len(self.frames))
            hands, secrets = tuple(map(cards_in, match.round.hands)), tuple(match.round.secrets)
            self.frames.append(Frame(events, match.view(None), hands, secrets))
        if not self.frames:
            raise Mistake("This record has no deal, so there is nothing to replay.")

    def before(self, lesson: Lesson) -> int:
        """The frame in which the lesson's decision is still to be made."""
        return self.deals[lesson.round] + lesson.index

    def listing(self) -> Iterator[Text]:
        """The whole match, with every hand open."""
        first = self.frames[0].public
        yield f"{', '.join(first.players)} played {rules_name(first.rules)}."
        for frame in self.frames:
            hands: list[Line] = [
                [("", f"{first.players[it.player]} was dealt "), *written(it.cards)]
                for it in frame.events
                if isinstance(it, PickedUp)
            ]
            lines = list(narrate(frame.events, frame.public))
            yield from [[], lines[0], *hands, *lines[1:]] if hands else lines
        if self.fault:
            yield self.fault
