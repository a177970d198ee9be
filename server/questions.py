"""The open decisions of a match, and what the server does when each falls due."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

from msgspec import Struct
from twisted.internet.interfaces import IDelayedCall

from president.bots import LEVELS
from president.bots.base import Bot
from president.engine.actions import Action, Decision
from president.engine.moves import PASS
from president.protocol.compact import frame_ask
from president.protocol.models import Clock
from president.protocol.replies import Clocks
from president.server import pacing
from president.server.member import Member

if TYPE_CHECKING:
    from president.server.game import Game

NEVER = float("inf")
STAND_IN = "casual"
_SLOW_LEVELS = {"expert"}  # These think on a worker thread, so that other tables do not wait.
_PASS_TIMES_KEPT = 20


class Question(Struct, gc=False):
    decision: Decision
    seq: int
    since: float
    timed: bool  # False for a chance to jump in, which is secret and has no clock.
    jump_seq: float = NEVER  # Since when the seat has been able to jump in.
    asked: bool = False  # Whether the seat's client is the one to answer.
    automatic: bool = False
    thinking: bool = False  # A bot is on it, on a worker thread.
    probed: bool = False  # Time is out, and the people have been pinged.
    due: float = NEVER


class Questions:
    """One lazy timer serves them all: it is moved only to make it earlier."""

    __slots__ = ("_bots", "_game", "_pass_times", "_timer", "_wake_at", "banks", "deal_at", "open")

    def __init__(self, game: Game) -> None:
        self._game = game
        self.open: dict[int, Question] = {}
        self.banks = [game.table.settings.bank] * len(game.seats)
        self.deal_at = NEVER
        self._bots: dict[tuple[int, str], Bot] = {}
        self._pass_times: dict[int, deque[float]] = {}
        self._timer: IDelayedCall | None = None
        self._wake_at = NEVER

    def refresh(self) -> None:
        """After a step: poses the new decisions, and repeats those that still stand."""
        game = self._game
        table, round = game.table, game.match.round
        now = table.server.clock.seconds()
        before, self.open = self.open, {}
        fresh_turn = round.phase == "play" and not table.settings.bank
        for decision in round.decisions:
            question = before.get(decision.player) if before else None
            if question is None or question.decision != decision:
                earlier = question
                question = Question(decision, game.seq, now, decision.kind != "jump-in")
                if not question.timed:
                    question.jump_seq = game.seq
                elif earlier:
                    question.jump_seq = earlier.jump_seq
                self._plan(question)
            elif question.timed:
                fresh_turn = False
            self.open[decision.player] = question
            if question.asked:
                self._ask(question)
        if not fresh_turn and table.paced:
            self.announce_clocks()

    def close(self, player: int) -> None:
        """Settles the time that an answered decision took."""
        question = self.open.pop(player)
        game = self._game
        session = game.seats[player].session
        if question.timed and (self.banks[player] or (session and session.automation.passing)):
            taken = game.table.server.clock.seconds() - question.since
            overrun = max(0, taken - game.table.settings.clock)
            if overrun and self.banks[player]:
                self.banks[player] = max(0, self.banks[player] - overrun)
                game.table.server.journal.save_soon(game.table)
            passed = game.match.log[-1].actions[-1] == PASS
            if passed and question.asked and not question.automatic:
                self._pass_times.setdefault(player, deque(maxlen=_PASS_TIMES_KEPT)).append(taken)

    def reconsider(self, afresh: bool) -> None:
        """After a change to who is here. Clocks keep running unless they start `afresh`."""
        game = self._game
        if game.table.paused:
            self.stop()
        now = game.table.server.clock.seconds()
        for question in self.open.values():
            if afresh:
                question.since, question.probed = now, False
            was_asked = question.asked
            self._plan(question)
            if question.asked and not was_asked:
                self._ask(question)
        if game.table.paused:
            return
        if game.match.needs_deal and (afresh or self.deal_at == NEVER):
            self.schedule_deal(pacing.BETWEEN_ROUNDS)
        elif afresh:
            self.announce_clocks()

    def remind(self, member: Member) -> None:
        question = None if member.player is None else self.open.get(member.player)
        if question and question.asked:
            self._ask(question)
        if member.session:
            member.session.send(self._clocks())

    def schedule_deal(self, seconds: float) -> None:
        self.deal_at = self._game.table.server.clock.seconds() + seconds
        self._wake_by(self.deal_at)
        self.announce_clocks()

    def announce_clocks(self) -> None:
        self._game.table.tell(self._clocks())

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._wake_at = None, NEVER

    def _clocks(self) -> Clocks:
        table = self._game.table
        now, clock = table.server.clock.seconds(), table.settings.clock
        clocks = []
        for player, question in self.open.items():
            if clock and question.timed:
                left = question.since + clock - now
                bank = max(0, self.banks[player] + min(0, left))
                clocks.append(Clock(player, max(0, left), bank))
        return Clocks(tuple(clocks), None if self.deal_at == NEVER else max(0, self.deal_at - now))

    def _ask(self, question: Question) -> None:
        session = self._game.seats[question.decision.player].session
        if session:
            session.server.outbox.send(session, frame_ask(question.seq, question.decision))
            if not question.timed:
                session.budget.tokens += 1  # Losing the race must cost nothing.

    def _plan(self, question: Question) -> None:
        """Decides who answers, and when the server next has to act."""
        game = self._game
        table, player = game.table, question.decision.player
        member = game.seats[player]
        if member.level or member.away or (table.paced and member.bot and not question.asked):
            question.asked = False
            wait = self._bot_pause()
        else:
            question.asked = True
            clock = table.settings.clock
            if not question.timed:
                wait = NEVER
            elif clock:
                wait = clock + self.banks[player]
            elif member.session:
                wait = NEVER
            else:
                wait = max(0, member.dropped_at - question.since) + pacing.DROPPED_WITHOUT_CLOCK
            if member.session and not member.bot:
                wait = self._shortened_by_automation(question, member, wait)
        question.due = due = question.since + wait
        if due < self._wake_at:
            self._wake_by(due)

    def _bot_pause(self) -> float:
        game = self._game
        if not game.table.paced:
            return 0
        round = game.match.round
        people = [p for p, it in enumerate(game.seats) if it.is_person and round.counts[p]]
        return pacing.bot_pause(game.table.settings, round, people)

    def _shortened_by_automation(self, question: Question, member: Member, wait: float) -> float:
        assert member.session
        automation, decision, table = member.session.automation, question.decision, self._game.table
        pause = NEVER
        if automation.passing and decision.legal == (PASS,):
            own_times = self._pass_times.get(decision.player, ())
            disguised = pacing.automatic_pass_pause(own_times, table.server.random)
            pause = self._bot_pause() if table.settings.solo else disguised
        elif automation.exchange and decision.kind in ("give", "ask"):
            pause = pacing.AUTOMATIC_EXCHANGE
        question.automatic = pause != NEVER
        return min(pause, wait)

    def _wake_by(self, due: float) -> None:
        table = self._game.table
        if due < self._wake_at and not table.paused:
            self.stop()
            self._wake_at = due
            clock = table.server.clock
            self._timer = clock.callLater(max(0, due - clock.seconds()), table.guarded, self._wake)

    def _wake(self) -> None:
        game = self._game
        now = max(self._wake_at, game.table.server.clock.seconds())
        self._timer, self._wake_at = None, NEVER
        due = [question for question in self.open.values() if question.due <= now]
        if due:
            # A bot that can jump in does so before one whose turn falls due with it.
            self._fall_due(min(due, key=lambda question: question.timed), now)
        elif self.deal_at <= now:
            game.deal()
        self._wake_by(min([self.deal_at, *(question.due for question in self.open.values())]))

    def _fall_due(self, question: Question, now: float) -> None:
        game = self._game
        player = question.decision.player
        member = game.seats[player]
        question.due = NEVER
        if member.level or member.away:
            self._let_bot_decide(question, member.level or STAND_IN)
        elif not question.asked:
            question.asked, question.since = True, now
            self._plan(question)
            self._ask(question)
        elif not question.automatic and not self._anyone_answers(question):
            question.due = now + pacing.BETWEEN_PROBES
        elif member.session is None:
            self.banks[player] = 0
            game.table.set_away(member, "dropped")
        else:
            if not question.automatic:
                member.timeouts += 1
                game.table.notice(f"{member.name} ran out of time.")
            game.act(player, game.match.view(player).timeout_action())
            if member.timeouts >= pacing.TIMEOUTS_UNTIL_AWAY and not game.match.ending:
                game.table.set_away(member, "idle")

    def _anyone_answers(self, question: Question) -> bool:
        """When Wi-Fi fails no socket closes, and no card may be played before that is noticed."""
        sessions = [it.session for it in self._game.seats if it.is_person and it.session]
        if not question.probed:
            question.probed = True
            for session in sessions:
                session.ping()
        return not sessions or not all(session.pinged for session in sessions)

    def _let_bot_decide(self, question: Question, level: str) -> None:
        if question.thinking:
            return
        game = self._game
        table, player = game.table, question.decision.player
        if (player, level) not in self._bots:
            # A seed tells nothing of the deals, which come straight from the operating system.
            self._bots[player, level] = LEVELS[level](Random(table.server.random.getrandbits(64)))
        bot, view = self._bots[player, level], game.match.view(player)

        def guard(finish: Callable[[], None]) -> None:
            question.thinking = False
            table.guarded(finish)

        def act(action: Action) -> None:
            still_open = self.open.get(player) is question and not question.asked
            if still_open and not table.paused and (question.timed or action != PASS):
                game.act(player, action)

        if level in _SLOW_LEVELS:
            question.thinking = True
            table.server.in_background(lambda: bot.decide(view), act, guard)
        else:
            act(bot.decide(view))
