"""A match record, unrolled so that it can be looked at from any step and any seat."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import structs

from president.client.terminal.faces import written
from president.client.terminal.kit.text import Text, explained, styled
from president.client.terminal.narration import narrate
from president.engine.cards import Cards, spell
from president.engine.errors import Illegal, Mistake
from president.engine.events import Cleared, Event, Finished, PickedUp, Secret
from president.engine.hand import cards_in
from president.engine.record import Record, RecordedRound, WrittenAction, start_of, steps_of
from president.engine.round import RESTING
from president.engine.rules import briefly, rules_name
from president.engine.view import View
from president.words import _, pieces

_CALLS = ("last-round", "end")  # These are no part of the play.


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
        return structs.replace(
            self.public, me=seat, hand=tuple(sorted(self.hands[seat])), exchange=known
        )


class Timeline:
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
                name, why = match.players[step.player], explained(illegal)
                self.fault = _("The next action of {name} is illegal. {why}", name=name, why=why)
                break
            if step.index is None:
                self.deals.append(len(self.frames))
            if any(isinstance(event, Cleared) for event in events):
                self.clears.append(len(self.frames))
            hands = tuple(match.rules.pack.weakest_first(cards_in(it)) for it in match.round.hands)
            self.frames.append(Frame(events, match.view(None), hands, tuple(match.round.secrets)))
        if not self.frames:
            raise Mistake(_("This record has no deal, so there is nothing to replay."))

    def before(self, round: int, index: int) -> int:
        """The frame in which an action of the record is still to be made."""
        return self.deals[round] + index

    def after(self, frame: int) -> tuple[int, int]:
        """The round and the index of the action that follows a frame."""
        round = bisect_right(self.deals, frame) - 1
        return round, frame - self.deals[round]

    def actor(self, frame: int) -> int | None:
        """Who makes that action. Where the record has none, whoever is on turn."""
        round, index = self.after(frame)
        view = self.frames[frame].public
        if view.phase in RESTING:
            return None
        following = self.record.rounds[round].actions[index : index + 1]
        actors = (int(player) for player, verb, *cards in following if verb not in _CALLS)
        return next(actors, view.turn)

    def round_alone(self, player: int, round: int, index: int) -> tuple[Record, int]:
        """One round as a short record, up to an action, and the player's number in it.

        It starts once the exchange is over, and has no President to bring down or Scum to lead.
        """
        frames = self.frames[self.deals[round] : self.before(round, index) + 1]
        exchanges = sum(frame.public.phase == "exchange" for frame in frames)
        view = frames[-1].public
        fallen = any(isinstance(it, Finished) and it.cause == "downfall" for it in view.history)
        inherited = any(isinstance(it, Cleared) and it.heir is not None for it in view.history)
        if fallen or inherited or (leader := frames[min(exchanges, index)].public.turn) is None:
            raise Mistake(_("This position cannot be played again from a file."))
        seat = view.seating.index
        hands = [spell(frames[exchanges].hands[it]) for it in view.seating]
        actions: list[WrittenAction] = [
            (seat(int(actor)), verb, *cards)
            for actor, verb, *cards in self.record.rounds[round].actions[exchanges:index]
            if verb not in _CALLS
        ]
        opening = {"first_lead": "dealer-left"} if round else {}
        record = Record(
            rules=briefly(view.rules) | {"rounds": 1, **opening},
            players=[view.players[it] for it in view.seating],
            dealer=(seat(leader) - 1) % len(hands),
            rounds=[RecordedRound([*hands], actions)],
        )
        return record, seat(player)

    def listing(self) -> Iterator[Text]:
        """The whole match, with every hand open."""
        first = self.frames[0].public
        names, rules = first.players, rules_name(first.rules)
        yield _("{names} played {rules}.", names=[*names], rules=rules)
        for frame in self.frames:
            hands = [
                styled(
                    pieces(
                        "{name} was dealt {cards}",
                        name=[("", names[it.player])],
                        cards=written(first.rules.pack.weakest_first(it.cards)),
                    )
                )
                for it in frame.events
                if isinstance(it, PickedUp)
            ]
            lines = list(narrate(frame.events, frame.public))
            yield from [[], lines[0], *hands, *lines[1:]] if hands else lines
        if self.fault:
            yield self.fault
