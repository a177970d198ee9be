"""What one seat may know. Clients and bots get this and nothing else."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct, structs

from president.engine import events as ev
from president.engine.actions import Action, Decision
from president.engine.cards import Cards, without
from president.engine.demand import Demand, referee_for
from president.engine.errors import Illegal, Mistake
from president.engine.hand import hand_of
from president.engine.house.base import Outcome
from president.engine.moves import PASS, Move
from president.engine.options import Rules
from president.engine.round import Phase
from president.words import phrase

SittingOut = Literal["passed", "locked", "skipped"]


class View(Struct, frozen=True, gc=False):
    """What a seat may know. `me` is null for a watcher. `counts` is by player.

    `players` is everyone who has been in the match, and `seating` those who are dealt in.
    `pile` is the play to beat. `history` is this round's public events, and `exchange` the
    secret ones that this seat saw. `results` has each finished round.
    """

    rules: Rules
    players: tuple[str, ...]
    me: int | None  # None for a watcher.
    round: int  # From 1.
    phase: Phase
    seating: tuple[int, ...]  # Those dealt in, clockwise.
    hand: Cards  # By number: 3s first, then up to aces, 2s and jokers.
    counts: tuple[int, ...]  # Cards held, by player.
    pile: Move | None  # The play to beat; None for a lead.
    conditions: ev.Conditions
    turn: int | None
    history: tuple[ev.Public, ...]  # This round's public events.
    exchange: tuple[ev.Secret, ...]  # This round's deal and exchanges, as this seat saw them.
    results: tuple[ev.RoundEnded, ...]  # One for each finished round.
    last_round: int | None  # Set once "last round" is called.
    ending: ev.MatchEnded | None
    decision: Decision | None = None  # What this seat may do now.
    time_left: float | None = None  # Seconds for that decision; None with no clock.

    @property
    def legal(self) -> tuple[Move, ...]:
        """The legal moves, weakest first, with a pass last."""
        return self.decision.legal if self.decision else ()

    @property
    def scores(self) -> tuple[int, ...]:
        return self.results[-1].totals if self.results else (0,) * len(self.players)

    @property
    def titles(self) -> tuple[ev.Title | None, ...]:
        """By player, from the last finished round. None for one who missed it."""
        if not self.results:
            return (None,) * len(self.players)
        return tuple(map(self.results[-1].title_of, range(len(self.players))))

    @property
    def awaited(self) -> tuple[int, ...]:
        """Whom the table waits for. A chance to jump in is secret, and holds nobody up."""
        if self.turn is not None or self.ending:
            return () if self.turn is None else (self.turn,)
        owing: dict[int, None] = {}
        for event in self.history:
            if isinstance(event, ev.Owes):
                owing[event.player] = None
            elif isinstance(event, ev.Gave) and event.reason == "give":
                owing.pop(event.giver, None)
            elif isinstance(event, ev.Seated | ev.RoundEnded):
                owing.clear()
        return tuple(owing)

    @property
    def this_trick(self) -> tuple[ev.Public, ...]:
        """The events since the pile last cleared."""
        at = len(self.history)
        while at and not isinstance(self.history[at - 1], ev.Cleared):
            at -= 1
        return self.history[at:]

    @property
    def trick(self) -> tuple[ev.Played, ...]:
        """The plays on the pile, the top one last."""
        return tuple(event for event in self.this_trick if isinstance(event, ev.Played))

    @property
    def sitting_out(self) -> dict[int, SittingOut]:
        """Who has no turn on the pile's top play, and why. Its twin is in protocol/view.js."""
        out: dict[int, SittingOut] = {}
        for event in self.this_trick:
            if isinstance(event, ev.Passed):
                out[event.player] = "locked" if event.locked else "passed"
            elif isinstance(event, ev.Skipped):
                out[event.player] = "skipped"
            elif isinstance(event, ev.Played):
                out = {player: why for player, why in out.items() if why == "locked"}
        return out

    @property
    def passed(self) -> frozenset[int]:
        """Who has passed on the pile's top play, or is locked out of this trick."""
        return frozenset(player for player, why in self.sitting_out.items() if why != "skipped")

    @property
    def places(self) -> dict[int, int]:
        """The place of each player who is out of this round. 0 is first."""
        return {it.player: it.place for it in self.history if isinstance(it, ev.Finished)}

    @property
    def deck(self) -> Cards:
        """Every card of this round, dealt or not."""
        return self.rules.deck_for(len(self.seating))

    @property
    def aside(self) -> int:
        """How many of the unseen cards were not dealt. None of them is a joker."""
        return self.rules.aside_for(len(self.seating))

    @property
    def unseen(self) -> Cards:
        """The cards that are neither in this hand nor yet shown in this round."""
        seen = list(self.hand)
        for event in self.history:
            if isinstance(event, ev.Played):
                seen += event.move.cards
            elif isinstance(event, ev.Discarded):
                seen += event.cards
        return tuple(sorted((Counter(self.deck) - Counter(seen)).elements()))

    @property
    def demand(self) -> Demand:
        return referee_for(self.rules).demand(self.pile or PASS, self.conditions)

    def judge(self, move: Move) -> tuple[Move, Illegal | None]:
        """The move as the table would read it, and why it would be illegal, if it would."""
        if self.phase != "play":
            return move, Illegal("wrong-phase", phrase("no-playing"))
        return self.demand.judge(hand_of(self.hand), move, self.turn == self.me)

    def outcome(self, move: Move) -> Outcome:
        """What a legal play would set off."""
        under = [play.move for play in self.trick if not play.transparent]
        return self.demand.outcome(move, under, self.conditions)

    def fouls(self, move: Move) -> bool:
        """Whether a legal play would be a foul finish."""
        return 0 < len(move.cards) == len(self.hand) and bool(self.outcome(move).fouls)

    def is_misplay(self, move: Move) -> bool:
        """Whether the move is illegal, but would be accepted at the price of a pass."""
        move, fault = self.judge(move)
        return fault is not None and self.demand.is_misplay(move, fault)

    def timeout_action(self) -> Action:
        if self.decision is None:
            raise Mistake("This seat has nothing to decide.")
        return self.decision.default(self.conditions.weakest_first(self.hand))

    def after(self, events: Iterable[ev.Event], turn: int | None) -> "View":
        """The view once this seat has seen the events. It has no decision until it is asked."""
        view = self
        for event in events:
            changes = view._changes(event)
            if ev.is_secret(event):
                changes["exchange"] = (*view.exchange, event)
            else:
                changes["history"] = (*changes.get("history", view.history), event)
            view = structs.replace(view, **changes)
        return structs.replace(view, turn=turn, decision=None, time_left=None)

    def _changes(self, event: ev.Event) -> dict[str, Any]:
        match event:
            case ev.Played(player, move):
                pile = self.pile if event.transparent else move
                return self._shedding(player, move.cards) | {"pile": pile}
            case ev.Cleared():
                return {"pile": None}
            case ev.Dealt(round, seating, counts):
                calm = ev.Conditions(pack=self.conditions.pack)
                fresh = {"phase": "exchange", "conditions": calm, "pile": None}
                emptied = dict.fromkeys(("hand", "history", "exchange"), ())
                return {"round": round, "seating": seating, "counts": counts, **fresh, **emptied}
            case ev.PickedUp(_, cards):
                return {"hand": cards}
            case ev.Began():
                return {"phase": "play"}
            case ev.Changed(conditions):
                return {"conditions": conditions}
            case ev.Owes() if self.phase == "play":
                return {"phase": "duty"}
            case ev.Discarded(player, cards):
                return self._shedding(player, cards) | {"phase": "play"}
            case ev.Gave(giver, taker, count, reason):
                phase = "play" if reason == "hand-on" else self.phase
                return {"counts": self._counts({giver: -count, taker: count}), "phase": phase}
            # Secrets come last, so a seat that a gift put out of the round is already empty.
            case ev.Handed(giver, _, cards) if self.me not in self.places:
                hand = without(self.hand, cards) if giver == self.me else sorted(self.hand + cards)
                return {"hand": tuple(hand)}
            case ev.Finished(player):
                counts = self._counts({player: -self.counts[player]})
                return {"counts": counts, "hand": () if player == self.me else self.hand}
            case ev.RoundEnded():
                return {"phase": "between", "results": (*self.results, event)}
            case ev.Seated(seating):
                return {"seating": seating}
            case ev.LastRoundCalled(_, round):
                return {"last_round": round}
            case ev.MatchEnded():
                return {"phase": "over", "ending": event}
        return {}

    def _shedding(self, player: int, cards: Cards) -> dict[str, Any]:
        hand = without(self.hand, cards) if player == self.me else self.hand
        return {"hand": hand, "counts": self._counts({player: -len(cards)})}

    def _counts(self, gains: dict[int, int]) -> tuple[int, ...]:
        return tuple(count + gains.get(player, 0) for player, count in enumerate(self.counts))
