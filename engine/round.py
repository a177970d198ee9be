"""One round: tricks, turns and places."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from msgspec import structs

from president.engine.actions import Decision, Discard, Give
from president.engine.cards import Cards
from president.engine.demand import Demand, Referee
from president.engine.errors import Illegal
from president.engine.events import (
    Began,
    Changed,
    Cleared,
    Conditions,
    Discarded,
    Finished,
    Gave,
    Handed,
    Misplayed,
    Owes,
    Passed,
    Played,
    Public,
    Reason,
    Secret,
    Skipped,
    with_newcomer,
)
from president.engine.hand import Hand, cards_in, check_held, hand_of, remove
from president.engine.house.base import Outcome
from president.engine.memo import Memo
from president.engine.moves import PASS, Move, as_set
from president.words import phrase

Phase = Literal["exchange", "play", "duty", "between", "over"]
RESTING: tuple[Phase, ...] = ("between", "over")

_LONGEST_SCAN = 100  # Past this, judging a move is quicker than finding it among the legal ones.

# A round keeps its history, and these recur at every table.
_PLAYED = Memo[tuple[int, Move, bool], Played](lambda fields: Played(*fields))
_CLEARED = Memo[str, Cleared](Cleared)
_PASSED = [Memo[int, Passed](partial(Passed, locked=locked)) for locked in (False, True)]


def starting_with(player: int, seating: tuple[int, ...]) -> tuple[int, ...]:
    """Clockwise from a player. For one who is not dealt in, from the first seat."""
    at = seating.index(player) if player in seating else 0
    return seating[at:] + seating[:at]


def check_count(cards: Cards, count: int) -> None:
    if len(cards) != count:
        raise Illegal("wrong-count", phrase("choose-cards", count=count, chosen=len(cards)))


def _turn(demand: Demand, player: int, hand: Hand, held: int, trick: list[Move]) -> Decision:
    legal = demand.legal(hand)
    return Decision(player, legal, fouls=_fouls(demand, legal, held, trick))


def _fouls(
    demand: Demand, moves: tuple[Move, ...], held: int, trick: list[Move]
) -> tuple[Move, ...]:
    last_plays = [move for move in moves if len(move.cards) == held]
    return tuple([it for it in last_plays if demand.outcome(it, trick, demand.conditions).fouls])


class Round:
    def __init__(
        self,
        referee: Referee,
        seating: tuple[int, ...],
        hands: Sequence[Cards],
        president: int | None = None,
        scum: int | None = None,
    ) -> None:
        self.referee = referee
        self.rules = referee.rules
        self.seating = seating
        self.president = president
        self.heir = scum if referee.bequeathing else None  # To a lead that nobody has.
        self.hands = [hand_of(cards) for cards in hands]
        self.counts = [len(cards) for cards in hands]
        self.phase: Phase = "exchange"
        self.history: list[Public] = []
        self.secrets: list[Secret] = []
        # The same, sorted out for each player who may know them.
        self.known_to: list[tuple[Secret, ...]] = [()] * len(hands)
        self.conditions = referee.calm
        self.trick: list[Move] = []  # Without transparent plays.
        self.demand = referee.lead
        self.last_player = seating[0]
        # Who is still to answer the last play. The first is on turn.
        self.line: list[int] = []
        self.locked_out: set[int] = set()
        self.owed_passes: set[int] = set()
        self.duties: list[Owes] = []
        # What the last play does to the line, once its duties are done. See `Outcome`.
        self.clearing = ""
        self.skips: tuple[str, ...] = ()
        self.own_turn = False
        self.places: list[int | None] = [None] * len(seating)
        # What is open now. During play, the decision of the player on turn is first.
        self.decisions: tuple[Decision, ...] = ()
        # If it `defers`, the turn of a costly hand is left out of them until this has been called.
        self.unlisted: Callable[[], Decision] | None = None
        self.defers = False
        self.turn: int | None = None
        self.work_out_order()

    @property
    def pile(self) -> Move:
        return self.trick[-1] if self.trick else PASS

    def make_room(self) -> None:
        """Adds a player who takes no part to every list by player."""
        self.hands.append({})
        self.counts.append(0)
        self.known_to.append(())
        self.history = [with_newcomer(event) for event in self.history]

    def begin(self, leader: int) -> None:
        self.phase = "play"
        self.history.append(Began(leader))
        self.demand = self.referee.demand(PASS, self.conditions)
        self.line = [leader]
        self.offer_turn()

    def play(self, player: int, move: Move) -> Move:
        """Makes a play or a pass, and returns the move as it was understood."""
        if self.phase != "play":
            raise Illegal("wrong-phase", phrase("no-playing"))
        on_turn = player == self.turn
        plain = move
        if not (move.rank or move.run):  # A client may send bare cards.
            plain = as_set(move.cards, self.referee.wild)
        legal = self.decisions[0].legal if on_turn and not self.unlisted else ()
        try:
            move = legal[legal.index(plain, 0, _LONGEST_SCAN)]  # The log shares it with all tables.
        except ValueError:
            move, fault = self.demand.judge(self.hands[player], move, on_turn)
            if fault:
                self._misplay(player, move, fault)
                return move
            self.unlisted = None
        if move.cards:
            self._put_down(player, move)
        else:
            self._pass()
            self.offer_turn()
        return move

    def do_duty(self, player: int, action: Give | Discard) -> None:
        duty = self.decisions[0]
        if type(action) is not type(duty.with_cards(())):
            raise Illegal("wrong-phase", phrase("not-now"))
        check_held(self.hands[player], action.cards)
        if player != duty.player:
            raise Illegal("out-of-turn", phrase("not-your-choice"))
        check_count(action.cards, duty.count)
        taker = self.duties.pop(0).other
        if taker is None:
            self._take_from(player, action.cards)
            self.history.append(Discarded(player, action.cards))
        else:
            self.transfer(player, taker, action.cards, "hand-on", "seven_gives")
        if not self.counts[player]:
            self.finish(player)
        if self.phase == "duty":
            self._move_on()

    def transfer(self, giver: int, taker: int, cards: Cards, reason: Reason, cause: str) -> None:
        self._take_from(giver, cards)
        self.hands[taker] = hand_of(cards_in(self.hands[taker]) + cards)
        self.counts[taker] += len(cards)
        self.history.append(Gave(giver, taker, len(cards), reason, cause))
        self.confide(Handed(giver, taker, tuple(sorted(cards)), reason))

    def confide(self, secret: Secret) -> None:
        self.secrets.append(secret)
        for player in secret.audience:
            self.known_to[player] += (secret,)

    def change(self, cause: str, **conditions: object) -> None:
        self._set_conditions(structs.replace(self.conditions, **conditions), cause)

    def finish(self, player: int, penalty: str = "") -> None:
        """Gives the player the best free place, or under a penalty the worst."""
        free = [place for place, holder in enumerate(self.places) if holder is None]
        place = free[-1 if penalty else 0]
        self.places[place] = player
        self.hands[player] = {}
        self.counts[player] = 0
        self.history.append(Finished(player, place, penalty))
        if len(free) == 1:
            self.phase, self.turn, self.decisions = "between", None, ()
            return
        if place == 0:
            for rule in self.referee.toppling:
                if self.president is not None and self.counts[self.president]:
                    self.finish(self.president, penalty=rule.option)
            if self.phase == "between":
                return
        self.work_out_order()
        left = self.others[player]
        if len(left) == 1:
            self.finish(left[0])

    def work_out_order(self) -> None:
        """Lists, for each player, the others who have cards, in the order of play."""
        seating = self.seating[::-1] if self.conditions.backwards else self.seating
        ring: list[int] = [player for player in seating if self.counts[player]]
        self.others = [ring] * len(self.counts)
        passed = 0
        for player in seating:
            before = ring[:passed]
            passed += self.counts[player] > 0
            self.others[player] = ring[passed:] + before

    def offer_turn(self) -> None:
        """Settles who is on turn, paying owed passes and clearing the pile on the way."""
        while self.owed_passes and self.line and self.line[0] in self.owed_passes:
            self._pass()
        if not self.line:
            self._clear()
        self.turn = player = self.line[0]
        demand, hand = self.demand, self.hands[player]
        if self.defers and self._puts_off(player):
            self.decisions = ()
        elif self.rules.foul_finish and demand.could_take(self.counts[player]):
            self.decisions = (_turn(demand, player, hand, self.counts[player], self.trick),)
        else:
            self.decisions = (Decision(player, demand.legal(hand)),)
        if self.referee.interrupting and self.trick:
            self._offer_jumps(player)

    def _puts_off(self, player: int) -> bool:
        hand, self.unlisted = self.hands[player], None
        if self.demand.is_costly(hand):
            as_it_is = hand.copy(), self.counts[player], self.trick[:]
            self.unlisted = partial(_turn, self.demand, player, *as_it_is)
        return bool(self.unlisted)

    def _offer_jumps(self, on_turn: int) -> None:
        for player in self.others[on_turn]:
            if jumps := self.demand.jumps(self.hands[player]):
                fouls = _fouls(self.demand, jumps, self.counts[player], self.trick)
                self.decisions += (Decision(player, (*jumps, PASS), "jump-in", fouls=fouls),)

    def _misplay(self, player: int, move: Move, fault: Illegal) -> None:
        if not self.demand.is_misplay(move, fault):
            raise fault
        self.history.append(Misplayed(player))
        self.owed_passes.add(player)
        if player == self.turn:
            self.offer_turn()

    def _pass(self) -> None:
        player, locks = self.line.pop(0), self.rules.pass_locks
        if player in self.owed_passes:
            self.owed_passes.remove(player)
            self.history.append(Passed(player, locks, "misplay"))
        else:
            self.history.append(_PASSED[locks][player])
        if locks:
            self.locked_out.add(player)
        for rule in self.referee.after_pass:
            self._set_conditions(rule.after_pass(self.conditions), "")
            self.demand = self.referee.demand(self.pile, self.conditions)

    def _put_down(self, player: int, move: Move) -> None:
        remove(self.hands[player], move.cards)
        left = self.counts[player] = self.counts[player] - len(move.cards)
        self.last_player = player
        self.history.append(_PLAYED[player, move, player != self.turn])
        if self.conditions.opening:
            self.change("", opening=None)
        if self.referee.after_play:
            self._carry_out(
                player, self.demand.outcome(move, self.trick, self.conditions, not left)
            )
        else:  # Most rule sets have no house rule that acts, and are spared the question.
            self.trick.append(move)
            if not left:
                self.finish(player)
        if self.phase == "play":
            self._move_on()

    def _carry_out(self, player: int, outcome: Outcome) -> None:
        if outcome.transparent:
            self.history[-1] = Played(player, outcome.move, transparent=True)
        else:
            self.trick.append(outcome.move)
        if outcome.is_last:
            self.finish(player, penalty=outcome.fouls)
            if self.phase == "between":
                return
        self.clearing, self.skips, self.own_turn = outcome.clears, outcome.skips, outcome.own_turn
        for change in outcome.changes:
            self._set_conditions(change.conditions, change.cause)
        for kind, count in outcome.duties:
            taker = self.others[player][0] if kind == "hand-on" else None
            self.duties.append(Owes(player, kind, count, taker))

    def _move_on(self) -> None:
        """Asks for what the last player still owes, or else forms the line anew."""
        player = self.last_player
        if self.duties:
            if self.counts[player]:
                self._ask_for_duty()
                return
            self.duties.clear()
        self.phase = "play"
        if self.clearing:
            self.line = []
        else:
            self.demand = self.referee.demand(self.trick[-1], self.conditions)
            self.line = self.others[player][:]
            if self.locked_out:
                self.line = [other for other in self.line if other not in self.locked_out]
            if self.skips or self.own_turn:
                self._change_line(player)
        self.offer_turn()

    def _change_line(self, player: int) -> None:
        skips = self.skips[: len(self.line)]
        for cause in skips:
            self.history.append(Skipped(self.line.pop(0), cause))
        if self.own_turn and self.counts[player]:
            self.line.append(player)
        if skips and not self.line:
            self.clearing = skips[-1]

    def _ask_for_duty(self) -> None:
        duty = self.duties[0]
        count = min(duty.count, self.counts[duty.player])
        self.phase, self.turn = "duty", duty.player
        self.history.append(structs.replace(duty, count=count))
        self.decisions = (Decision(duty.player, kind=duty.kind, count=count),)

    def _clear(self) -> None:
        last, heir = self.last_player, self.heir
        if heir is None or self.counts[last] or not self.counts[heir]:
            self.history.append(_CLEARED[self.clearing])
            self.line = [last if self.counts[last] else self.others[last][0]]
        else:
            self.history.append(Cleared(self.clearing, heir))
            self.line = [heir]
        self.clearing = ""
        self.trick = []
        self.locked_out.clear()
        self.owed_passes.clear()
        if self.conditions is not self.referee.calm:
            self._set_conditions(self.conditions.for_new_trick(), "")
        self.demand = self.referee.demand(PASS, self.conditions)

    def _set_conditions(self, conditions: Conditions, cause: str) -> None:
        if conditions != self.conditions:
            turned = conditions.backwards != self.conditions.backwards
            calm = self.referee.calm
            self.conditions = calm if conditions == calm else conditions
            self.history.append(Changed(conditions, cause))
            if turned:
                self.work_out_order()

    def _take_from(self, player: int, cards: Cards) -> None:
        remove(self.hands[player], cards)
        self.counts[player] -= len(cards)
