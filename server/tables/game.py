"""A match being played at one table: who is asked what, and what each is told."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from random import Random

from msgspec import Struct, structs

from president.bots import LEVELS
from president.bots.base import Bot
from president.engine.actions import Action, Decision, EndMatch, LastRound
from president.engine.dealing import Hands
from president.engine.events import Event, MatchEnded, RoundEnded, is_secret, seen_by
from president.engine.match import Match
from president.engine.moves import PASS, Move
from president.engine.options import MAX_ROUNDS
from president.engine.pooling import SamePerson, pooled
from president.engine.record import write_action, write_deal
from president.engine.round import RESTING
from president.protocol.compact import PackedMoves
from president.protocol.models import Away, Decree, Verdict
from president.protocol.replies import Snapshot, Update
from president.server.limits import Refused
from president.server.tables import pacing
from president.server.tables.context import Audience, Context
from president.server.tables.effects import (
    DEAL,
    FORCED_MOVE,
    MADE_FOR_THEM,
    NEVER,
    OWN_CHOICE,
    Work,
)
from president.server.tables.member import Member
from president.server.tables.ownership import Ownership, is_real_choice
from president.server.tables.questions import WITH_PLAYER, Question, Questions

STAND_IN = "casual"


class Notes(Struct, omit_defaults=True):
    """What is stored of a game, beside its record."""

    ownership: Ownership
    left_leading: set[int] = set()
    rounds_tallied: int = 0  # How many are in tonight's standings.
    called_last_round: int | None = None  # At another table of the ladder.
    is_cut_short: bool = False
    decree: Decree | None = None
    verdicts: tuple[Verdict, ...] = ()
    stored_as: int | None = None
    seen: dict[int, int] = {}  # The hands of this round, by a device that no longer has them.


class BotDecided(Struct, frozen=True):
    game: "Game"
    question: Question
    action: Action


class HandListed(Struct, frozen=True):
    """A hand of thousands of moves, which is listed and packed on another thread."""

    game: "Game"
    lister: Callable[[], Decision]
    decision: Decision
    packed: PackedMoves


class Game:
    __slots__ = (
        "_context",
        "audience",
        "bots",
        "dealt_in",
        "match",
        "notes",
        "players",
        "questions",
        "seq",
        "stops_when",
    )

    def __init__(self, context: Context, table: int, match: Match, players: list[Member]) -> None:
        self._context = context
        self.bots: dict[int, Bot] = {}
        self.stops_when: Callable[[Match], bool] | None = None  # An exercise's, short of the end.
        self.match = match
        self.players = players  # The roster, by number.
        self.dealt_in = [players[player] for player in sorted(match.seating)]
        self.seq = sum(1 + len(round.actions) for round in match.log)
        self.notes = Notes(Ownership())
        self.audience = Audience(context, table)
        self.questions = Questions(context, self.audience, match, players)
        for player, member in enumerate(players):
            member.table, member.player, member.has_played = table, player, True

    @property
    def is_resting(self) -> bool:
        return self.match.round.phase in RESTING

    @property
    def can_be_shortened(self) -> bool:
        """By calling last round, which makes the next round the last."""
        match = self.match
        is_called = match.last_round or self.notes.called_last_round
        return not is_called and match.round_number + 1 < (match.rules.rounds or MAX_ROUNDS)

    def is_holding_cards(self, member: Member) -> bool:
        return member in self.dealt_in and not self.is_resting

    @property
    def has_another_round(self) -> bool:
        match = self.match
        return not match.ending and match.round_number not in (match.rules.rounds, match.last_round)

    @property
    def sheet(self) -> Sequence[RoundEnded]:
        return pooled(self.match.results, self.match.same)

    def is_leading(self, player: int) -> bool:
        row = next((it.players[0] for it in self.match.same if player in it.players), player)
        totals = self.sheet[-1].totals if self.match.results else ()
        return bool(totals) and totals[row] == max(totals) > min(totals)

    def pool_seats(self) -> None:
        """Tells the match which of its players are one person."""
        seats: dict[Member, list[int]] = defaultdict(list)
        for player, member in enumerate(self.players):
            seats[member.person].insert(len(self.players) if member.same_as else 0, player)
        results, ownership = self.match.results, self.notes.ownership
        shared = (tuple(its) for its in seats.values() if len(its) > 1)
        self.match.unite(tuple(SamePerson(it, ownership.counted(it, results)) for it in shared))

    def note_hand_seen(self, member: Member) -> None:
        """Before another device takes the member's place."""
        if self.is_holding_cards(member):
            self.notes.seen[member.device] = self.players.index(member)
            self._context.changed()

    def would_be_second_hand(self, member: Member, device: int) -> bool:
        if not self.is_holding_cards(member):
            return False
        seen = {it.device: it.player for it in self.dealt_in if it.device} | self.notes.seen
        return member.device != device and seen.get(device, member.player) != member.player

    def show(self, member: Member, match_number: int) -> None:
        """Sends all that a member needs to pick the match up from here."""
        player = self.audience.player_of(member)
        # Only an `Ask` hands out a decision, since a bot may be making it instead.
        view = structs.replace(self.match.view(player), decision=None)
        self.audience.tell(Snapshot(self.seq, match_number, view), (member.connection,))
        self.questions.remind(member, player)

    def set_away(self, member: Member, away: Away) -> None:
        if bool(away) != bool(member.away):
            self._context.notice(f"away-{away}" if away else "back", name=member.name)
        member.away, member.timeouts = away, 0
        self._context.changed()

    # Answers

    def check_turn_to_act(self, member: Member) -> int:
        """Returns their player."""
        if member.player is None or member not in self.dealt_in:
            raise Refused("not-seated")
        if self._context.paused:
            raise Refused("paused")
        if self.stops_when and self.stops_when(self.match):
            raise Refused("stale")
        return member.player

    def answer(self, member: Member, seq: int, action: Action) -> None:
        """Takes a client's action."""
        player = self.check_turn_to_act(member)
        question = self.questions.open.get(player)
        asked = question if question and question.state in WITH_PLAYER else None
        if not (asked and asked.timed and asked.seq <= seq <= self.seq):
            if not (asked and self._answers_a_chance(asked, seq, action)):
                if seq != self.seq or question is not asked:
                    raise Refused("stale")
                self._apply(player, action)  # Refused by the rules, or else a misplay.
                return
            if action == PASS:
                self.questions.decline(asked)
                return
        self._decide(asked, action, is_own=True)
        member.timeouts = 0
        self._context.effects.was_expected = True

    def _answers_a_chance(self, question: Question, seq: int, action: Action) -> bool:
        """Passes do not end a chance to jump in, even when they bring its holder on turn."""
        if not (question.jump_seq <= seq <= self.seq and isinstance(action, Move)):
            return False
        if action == PASS:
            return not question.timed
        move, fault = self.match.view(question.decision.player).judge(action)
        return bool(move.cards) and not fault and self.match.round.demand.interrupts(move)

    def call_last_round(self, player: int) -> None:
        self._apply(player, LastRound())

    def end_after_round(self) -> None:
        self._apply(self.match.seating[0], EndMatch())

    def note_assistance(self, player: int) -> None:
        """With their open decision."""
        log = self.match.log
        self.notes.ownership.assist(player, len(log) - 1, len(log[-1].actions))

    def _decide(self, question: Question, action: Action, is_own: bool) -> None:
        decision, mark = question.decision, FORCED_MOVE
        player = decision.player
        is_real = is_real_choice(decision, self.match.round.counts[player])
        if is_real and not is_own and self.players[player].is_person:
            self.note_assistance(player)
        events = self.match.apply(player, action)
        if is_real:
            mark = OWN_CHOICE if is_own else MADE_FOR_THEM
            self.notes.ownership.note(player, is_own)
        self.questions.close(player, action)
        if self._context.paced and action != PASS:
            self.questions.played_at = self._context.now
        self._publish(mark, write_action(player, action), events)

    def _apply(self, player: int, action: Action | EndMatch) -> None:
        self._publish(FORCED_MOVE, write_action(player, action), self.match.apply(player, action))

    # Deals

    def line_up(self, members: list[Member]) -> bool:
        """Sets who is dealt in next, and says whether that is a change."""
        for member in members:
            if member.player is None:
                member.player, member.has_played = self.match.enrol(member.name), True
                self.players.append(member)
                self.questions.banks.append(self._context.settings.bank)
        before, self.dealt_in = self.dealt_in, sorted(members, key=lambda it: it.player or 0)
        return before != self.dealt_in

    def deal(self, hands: Hands | None = None) -> None:
        players = self.players
        dealt_in = [p for p, it in enumerate(players) if it in self.dealt_in]
        benched = [p for p, it in enumerate(players) if _is_kept_out(it) and p not in dealt_in]
        hands = hands or self.match.shuffled(self._context.random, dealt_in)
        events = self.match.deal(hands, benched)
        self.notes.ownership.deal()
        self.notes.seen.clear()
        self.questions.deal_at = NEVER
        self._publish(DEAL, (write_deal(hands), benched), events)

    def _publish(self, mark: int, step: tuple[object, ...], events: list[Event]) -> None:
        audience, turn = self.audience, self.match.round.turn
        self._context.effects.steps.append((audience.table, mark, step))
        self.seq += 1
        if self.match.same and self.is_resting:  # Only now is it known whose the round was.
            self.pool_seats()
            events = [self.match.standing() if type(it) is MatchEnded else it for it in events]
        if events and is_secret(events[-1]):
            by_player: dict[int | None, list[object]] = {}
            for member in audience.members:
                by_player.setdefault(audience.player_of(member), []).append(member.connection)
            for player, recipients in by_player.items():
                audience.tell(Update(turn, seen_by(player, events)), recipients)
        else:
            audience.tell(Update(turn, events))
        self.pose_questions()

    def pose_questions(self) -> None:
        if self.stops_when:
            self._context.changed(save=False)  # The table tells how the exercise stands.
            if self.stops_when(self.match):
                self.questions.open.clear()
                return
        self.questions.refresh(self.seq)
        if lister := self.match.round.unlisted:
            self._have_listed(lister)

    def _have_listed(self, lister: Callable[[], Decision]) -> None:
        def list_hand() -> HandListed:
            decision = lister()
            return HandListed(self, lister, decision, PackedMoves(decision.legal))

        self._context.effects.work += (Work(list_hand, lambda: self.match.unlisted is lister),)

    def take_listed(self, listed: HandListed) -> None:
        if self.match.take_listed(listed.lister, listed.decision):
            self.questions.refresh(self.seq, listed.packed)

    # When nobody answers

    def fall_due(self, question: Question) -> None:
        context, player = self._context, question.decision.player
        question.due = NEVER
        if question.state == "for-bot":
            self._let_bot_decide(question)
        elif question.state == "held":
            self.questions.release(question)
        elif question.state == "automatic":
            if question.decision.kind == "give":  # The round is still theirs, but not this choice.
                self.note_assistance(player)
                context.changed()
            self._decide(question, self.match.view(player).timeout_action(), is_own=True)
        elif question.state == "asked" and context.people:
            question.undergo("runs-out")
            context.effects.probes = context.people
        else:
            self._time_out(question)

    def _time_out(self, question: Question) -> None:
        player = question.decision.player
        member = self.players[player]
        if not member.connection:
            self.questions.banks[player] = 0
            self.set_away(member, "dropped")
            return
        member.timeouts += 1
        self._context.explain("timed-out", name=member.name)
        self._decide(question, self.match.view(player).timeout_action(), is_own=False)
        if member.timeouts >= pacing.TIMEOUTS_UNTIL_AWAY and not self.match.ending:
            self.set_away(member, "idle")

    def _let_bot_decide(self, question: Question) -> None:
        context, player = self._context, question.decision.player
        level = self.players[player].level or STAND_IN
        if player not in self.bots:
            # A seed tells nothing of the deals, which come straight from the operating system.
            self.bots[player] = LEVELS[level](Random(context.random.getrandbits(64)))
        bot, view = self.bots[player], self.match.view(player)
        question.undergo("bot-begins")
        if bot.is_quick(view):
            self.take_bots_answer(question, bot.decide(view))
            return

        def is_wanted() -> bool:
            return self.is_open(question) and question.state == "thinking"

        work = Work(lambda: BotDecided(self, question, bot.decide(view)), is_wanted)
        context.effects.work += (work,)

    def is_open(self, question: Question) -> bool:
        return self.questions.open.get(question.decision.player) is question

    def take_bots_answer(self, question: Question, action: Action) -> None:
        is_wanted = self.is_open(question) and question.undergo("bot-stops")
        if is_wanted and not self._context.paused and (question.timed or action != PASS):
            self._decide(question, action, is_own=False)


def _is_kept_out(member: Member) -> bool:
    """By the rotation or the host, so they can still win. Sending off a leader is no use."""
    if member.kind == "bot":
        return member.place != "seated"
    is_waiting = member.place == "queued" or member.removed_from in ("seated", "queued")
    return is_waiting and not member.is_house_bot
