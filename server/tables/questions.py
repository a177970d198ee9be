"""The open decisions of a match: who is to answer each, and by when."""

from collections import deque
from typing import Literal

from msgspec import Struct

from president.engine.actions import Action, Decision
from president.engine.match import Match
from president.engine.moves import PASS
from president.engine.prompt import prompted
from president.protocol.compact import LongAsk, PackedMoves
from president.protocol.models import Clock
from president.protocol.replies import Ask, Clocks
from president.server.tables import pacing
from president.server.tables.context import Audience, Context
from president.server.tables.effects import NEVER
from president.server.tables.member import Member

_PASS_TIMES_KEPT = 20

# Each state, and what happens when a question falls due in it.
State = Literal[
    "new",
    "for-bot",  # One of the server's bots answers.
    "thinking",  # Never due: that bot is at work on another thread.
    "held",  # A program is asked, now that people have seen the last move.
    "asked",  # Time is out, so the people are pinged.
    "probing",  # Never due: when Wi-Fi fails no socket closes, and no card may be played.
    "overdue",  # Someone answered the ping, so the timeout stands.
    "automatic",  # The server makes the choice that the player left to it.
    "declined",  # Never due: a chance to jump in, let go.
]
Change = Literal[
    "is-left-to-bot",
    "bot-begins",
    "bot-stops",
    "is-held",
    "is-asked",
    "is-automated",
    "runs-out",
    "is-confirmed",
    "is-declined",
]

_UNASKED: dict[Change, State] = {
    "is-left-to-bot": "for-bot",
    "is-held": "held",
    "is-asked": "asked",
}
_ASKED: dict[Change, State] = {"is-left-to-bot": "for-bot", "is-asked": "asked"}
TRANSITIONS: dict[State, dict[Change, State]] = {
    "new": _UNASKED,
    "for-bot": {**_UNASKED, "bot-begins": "thinking"},
    "thinking": {"bot-stops": "for-bot", "is-held": "held", "is-asked": "asked"},
    "held": _UNASKED,
    "asked": {
        **_ASKED,
        "is-automated": "automatic",
        "runs-out": "probing",
        "is-declined": "declined",
    },
    "probing": {**_ASKED, "is-confirmed": "overdue"},
    "overdue": _ASKED,
    "automatic": _ASKED,
    "declined": {"is-left-to-bot": "for-bot"},
}
WITH_PLAYER = frozenset[State](("asked", "probing", "overdue", "automatic", "declined"))


class Question(Struct, gc=False):
    decision: Decision
    seq: int
    since: float
    timed: bool  # False for a chance to jump in, which is secret and has no clock.
    jump_seq: float = NEVER  # Since when the seat has been able to jump in.
    state: State = "new"
    due: float = NEVER
    packed: PackedMoves | None = None

    def undergo(self, change: Change, due: float = NEVER) -> bool:
        """Returns whether it does, in this state."""
        if state := TRANSITIONS[self.state].get(change):
            self.state, self.due = state, due
        return state is not None


class Questions:
    __slots__ = (
        "_audience",
        "_context",
        "_match",
        "_pass_times",
        "_players",
        "banks",
        "deal_at",
        "open",
        "played_at",
    )

    def __init__(
        self, context: Context, audience: Audience, match: Match, players: list[Member]
    ) -> None:
        self._context = context
        self._audience = audience
        self._match = match
        self._players = players
        self._pass_times: dict[int, deque[float]] = {}
        self.open: dict[int, Question] = {}
        self.banks = [context.settings.bank] * len(players)
        self.deal_at = NEVER
        self.played_at = context.now

    def refresh(self, seq: int, packed: PackedMoves | None = None) -> None:
        """Poses the new decisions, and repeats those that stand. The turn's may be `packed`."""
        context, round = self._context, self._match.round
        before, self.open = self.open, {}
        fresh_turn = round.phase == "play" and not (context.settings.bank or packed)
        for decision in round.decisions:
            question = earlier = before.get(decision.player) if before else None
            if question is None or question.decision != decision:
                question = Question(decision, seq, context.now, decision.kind != "jump-in")
                if not question.timed:
                    question.jump_seq = seq
                else:
                    question.packed = packed
                    question.jump_seq = earlier.jump_seq if earlier else NEVER
            elif question.timed:
                fresh_turn = False
            self.open[decision.player] = question
        for question in self.open.values():
            if question.seq == seq:
                self._plan(question)
            self._ask(question)
        if not fresh_turn and (context.paced or (self.open and context.settings.clock)):
            self.announce_clocks()

    def close(self, player: int, action: Action) -> None:
        """Settles the time that an answered decision took."""
        question, context = self.open.pop(player), self._context
        if question.timed and (self.banks[player] or self._players[player].automation.passing):
            taken = context.now - question.since
            if self.banks[player] and taken > context.settings.clock:
                self.banks[player] = max(0, self.banks[player] + context.settings.clock - taken)
                context.effects.save = True
            if action == PASS and question.state == "asked":
                self._pass_times.setdefault(player, deque(maxlen=_PASS_TIMES_KEPT)).append(taken)

    def reconsider(self, afresh: bool = False) -> None:
        """After a change to who is here. Clocks keep running unless they start `afresh`."""
        now = self._context.now
        if afresh:
            self.played_at = now
            if self.deal_at != NEVER:
                self.deal_at = now + pacing.BETWEEN_ROUNDS
        for question in self.open.values():
            if afresh:
                question.since = now
            was_asked = question.state in WITH_PLAYER
            self._plan(question)
            if not was_asked:
                self._ask(question)
        self._context.wake_by(self.deal_at)
        if afresh:
            self.announce_clocks()

    def release(self, question: Question) -> None:
        """Asks a program whose question was held."""
        question.since = self._context.now
        question.undergo("is-asked")
        self._plan(question)
        self._ask(question)

    def decline(self, question: Question) -> None:
        question.undergo("is-declined")
        if self._context.settings.solo:  # In company, that would tell the others of the chance.
            self.reconsider()

    def confirm_timeouts(self) -> None:
        for question in self.open.values():
            if question.undergo("is-confirmed", self._context.now):
                self._context.wake_by(question.due)

    def recall_work(self) -> None:
        """After a fault, in which a bot's answer may have been lost."""
        for question in self.open.values():
            question.undergo("bot-stops")

    def most_urgent(self) -> Question | None:
        """Of those that are due. A bot that can jump in does so before one whose turn it is."""
        due = [it for it in self.open.values() if it.due <= self._context.now]
        return min(due, key=lambda it: it.timed, default=None)

    def next_due(self) -> float:
        return min([self.deal_at, *(question.due for question in self.open.values())])

    def remind(self, member: Member, player: int | None) -> None:
        question = None if player is None else self.open.get(player)
        if question and member.decides:
            self._ask(question)
        self._audience.tell(self._clocks(), (member.connection,))

    def schedule_deal(self, seconds: float) -> None:
        self.deal_at = self._context.now + seconds
        self._context.wake_by(self.deal_at)
        self.announce_clocks()

    def announce_clocks(self) -> None:
        self._audience.tell(self._clocks())

    def _clocks(self) -> Clocks:
        now, clock = self._context.now, self._context.settings.clock
        clocks = []
        for player, question in self.open.items():
            if clock and question.timed:
                left = question.since + clock - now
                bank = max(0, self.banks[player] + min(0, left))
                clocks.append(Clock(player, max(0, left), bank))
        return Clocks(tuple(clocks), None if self.deal_at == NEVER else max(0, self.deal_at - now))

    def _ask(self, question: Question) -> None:
        if question.state in WITH_PLAYER and question.state != "declined":
            member = self._players[question.decision.player]
            seq, decision = question.seq, question.decision
            if member.kind == "person":
                decision = prompted(self._match.view(decision.player), decision)
            if question.packed:
                framed = question.packed.frame_ask(seq, decision)
                self._context.tell(member, LongAsk(seq, decision, framed))
            else:
                self._context.tell(member, Ask(seq, decision))

    def _plan(self, question: Question) -> None:
        """Decides who answers, and when the room next has to act."""
        context, member = self._context, self._players[question.decision.player]
        if not member.decides:
            question.undergo("is-left-to-bot", self._when_a_bot_may_move(question))
        elif context.paced and member.kind == "program" and question.state not in WITH_PLAYER:
            question.undergo("is-held", self._when_a_bot_may_move(question))
        else:
            question.undergo("is-asked", self._deadline(question, member))
            if member.kind == "person" and member.connection:
                self._automate(question, member)
        context.wake_by(question.due)

    def _deadline(self, question: Question, member: Member) -> float:
        clock = self._context.settings.clock
        if not question.timed:
            return NEVER
        if clock:
            return question.since + clock + self.banks[question.decision.player]
        if member.connection:
            return NEVER
        return max(question.since, member.dropped_at) + pacing.DROPPED_WITHOUT_CLOCK

    def _when_a_bot_may_move(self, question: Question) -> float:
        context, round = self._context, self._match.round
        if not context.paced:
            return question.since
        people = [p for p in round.seating if self._players[p].is_person and round.counts[p]]
        pause = pacing.bot_pause(context.settings.pace, not round.trick, bool(people))
        moment = 0.0
        if context.settings.solo:
            chances = (self.open.get(p) for p in people if self._players[p].decides)
            if any(it and not it.timed and it.state != "declined" for it in chances):
                moment = pacing.SOLO_MOMENT
        elif people and round.conditions.to_complete:
            moment = pacing.FAIR_MOMENT  # All can see this, so it tells nobody who could jump in.
        return max(question.since + pause, self.played_at + moment)

    def _automate(self, question: Question, member: Member) -> None:
        context, decision = self._context, question.decision
        if member.automation.passing and decision.legal == (PASS,):
            if context.settings.solo:
                due = self._when_a_bot_may_move(question)
            else:
                own_times = self._pass_times.get(decision.player, ())
                due = question.since + pacing.automatic_pass_pause(own_times, context.random)
        elif member.automation.exchange and decision.kind in ("give", "ask"):
            due = question.since + pacing.AUTOMATIC_EXCHANGE
        else:
            return
        question.undergo("is-automated", min(due, question.due))
