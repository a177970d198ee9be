"""A match being played at a table: who is asked what, and what each is told."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import structs

from president.engine.actions import Action, LastRound
from president.engine.events import Event, is_secret, seen_by
from president.engine.match import Match
from president.engine.moves import PASS, Move
from president.engine.record import write_action, write_deal
from president.protocol.compact import frame_update
from president.protocol.framing import frame
from president.protocol.replies import Snapshot, Update
from president.server import pacing
from president.server.limits import Refused
from president.server.member import Member
from president.server.questions import NEVER, Questions

if TYPE_CHECKING:
    from president.server.table import Table


class Game:
    __slots__ = ("entrants", "match", "questions", "seats", "seq", "stored_as", "table")

    def __init__(self, table: Table, match: Match, seats: list[Member]) -> None:
        self.table = table
        self.match = match
        self.seats = seats  # By player.
        # The match counts for whoever began it, so that leaving is no escape from a loss.
        self.entrants = [(member.profile, member.level) for member in seats]
        self.seq = sum(1 + len(round.actions) for round in match.log)
        self.stored_as: int | None = None
        self.questions = Questions(self)
        for player, member in enumerate(seats):
            member.player = player

    def show(self, member: Member) -> None:
        """Sends all that a member needs to pick the match up from here."""
        if member.session:
            # Only an `Ask` hands out a decision, since a bot may be making it instead.
            view = structs.replace(self.match.view(member.player), decision=None)
            member.session.send(Snapshot(self.seq, self.table.matches_begun, view))
            self.questions.remind(member)

    def answer(self, member: Member, seq: int, action: Action) -> bool:
        """Takes a client's action. Returns whether it was one that the server had asked for."""
        player = member.player
        if player is None:
            raise Refused("not-seated", "You are watching this match.")
        if self.table.paused:
            raise Refused("paused", "The match is paused.")
        question = self.questions.open.get(player)
        if question and question.asked and question.timed and question.seq <= seq <= self.seq:
            asked = type(action) is not LastRound
        else:
            asked = self._check_unasked(player, seq, action)
            if asked and action == PASS:
                return False  # A chance to jump in, let go. Asking it paid for one answer.
        self.act(player, action, asked)
        if asked and question:
            member.timeouts = 0
        return asked

    def _check_unasked(self, player: int, seq: int, action: Action) -> bool:
        """Refuses what is late or doubled. Returns whether it answers a chance to jump in."""
        if isinstance(action, LastRound):
            return False
        question = self.questions.open.get(player)
        # Passes do not end a chance to jump in, even when they bring its holder on turn.
        in_time = question and question.asked and question.jump_seq <= seq <= self.seq
        if question and in_time and isinstance(action, Move):
            move, fault = self.match.view(player).judge(action)
            jumps = move.cards and not fault and self.match.round.demand.interrupts(move)
            if jumps or (action == PASS and not question.timed):
                return True
        if seq != self.seq or (question and not question.asked):
            raise Refused("stale", "Too late: the table has moved on.")
        return False

    def act(self, player: int, action: Action, answers: bool = True) -> None:
        match = self.match
        if match.last_round and isinstance(action, LastRound) and not match.ending:
            return  # A second call changes nothing, so it is not worth a line of the record.
        events = match.apply(player, action)
        self.table.server.journal.add(self.table, write_action(player, action))
        if answers:
            self.questions.close(player)
        self._publish(events)
        if not match.round.decisions:
            self._round_is_over()

    def deal(self) -> None:
        table, match = self.table, self.match
        table.before_deal()
        hands = match.shuffled(table.server.random)
        events = match.deal(hands)
        table.server.journal.add(table, write_deal(hands))
        self.questions.deal_at = NEVER
        self._publish(events)
        if match.bots_should_call_last_round and not any(seat.is_person for seat in self.seats):
            self.act(0, LastRound(), answers=False)

    def deal_if_all_are_ready(self) -> None:
        waited_for = (it for it in self.table.members() if it.is_person and it.session)
        seated = [it for it in waited_for if it.player is not None and not it.away]
        impatient = not self.table.paced or (seated and all(it.ready for it in seated))
        if self.match.needs_deal and impatient and not self.table.paused:
            self.deal()

    def is_worth_resuming(self, member: Member) -> bool:
        acted = any(actor == member.player for it in self.match.log for actor in it.actors)
        return acted and not self.match.ending

    def replace(self, player: int, member: Member) -> None:
        self.seats[player].player = None
        self.seats[player] = member
        member.player = player

    def _publish(self, events: list[Event]) -> None:
        table = self.table
        self.seq += 1
        turn = self.match.round.turn
        if is_secret(events[-1]):
            self._publish_secrets(turn, events)
        else:
            table.server.outbox.tell(table.audience, frame_update(turn, events))
        self.questions.refresh()

    def _publish_secrets(self, turn: int | None, events: list[Event]) -> None:
        frames: dict[int | None, bytes] = {}
        for member in self.table.members():
            if member.session:
                if member.player not in frames:
                    frames[member.player] = frame(Update(turn, seen_by(member.player, events)))
                self.table.server.outbox.tell((member.session,), frames[member.player])

    def _round_is_over(self) -> None:
        if self.match.ending:
            self.table.match_is_over()
            return
        self.deal_if_all_are_ready()
        if self.match.needs_deal:
            picked = self.match.rules.seating == "president-picks"
            self.questions.schedule_deal(pacing.BETWEEN_ROUNDS / (2 if picked else 1))
