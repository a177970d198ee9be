"""What the player is about to do: the cards picked or typed, and what the engine makes of them."""

from typing import NamedTuple

from president.client.terminal.kit.text import Line, Text
from president.client.terminal.table.faces import rank_sign, written, written_move
from president.engine import events as ev
from president.engine.actions import Action, AskFor, Decision, Discard, Give, Sit
from president.engine.cards import JOKER, Card, Cards, Rank
from president.engine.errors import Mistake
from president.engine.moves import PASS, Move, as_set, every_run
from president.engine.round import RESTING, check_count
from president.engine.typed import typed_cards, typed_move, typed_rank
from president.engine.view import View

Slot = tuple[Card, int]  # A card and which copy it is, since two decks repeat cards.

_LONGEST_TYPED = 48


class Intent(NamedTuple):
    """With a `problem`, any action is a misplay. Several actions are readings of a joker."""

    actions: tuple[Action, ...] = ()
    cards: Cards = ()
    problem: str = ""
    is_early: bool = False  # It is being got ready for a turn that has not come.

    @property
    def is_legal(self) -> bool:
        return bool(self.actions) and not self.problem


def slots_of(cards: Cards) -> list[Slot]:
    return [(card, cards[:at].count(card)) for at, card in enumerate(cards)]


def option_name(view: View, decision: Decision, option: int) -> str:
    if decision.kind == "ask":
        return rank_sign(Rank(option))
    return f"{decision.options.index(option) + 1} {view.players[option]}"


def described(action: Action, view: View) -> Line:
    match action:
        case Move(cards) if cards:
            return [("", "Play "), *written_move(action)]
        case Give(cards) | Discard(cards):
            return [("", f"{type(action).__name__} "), *written(cards)]
        case AskFor(rank):
            return [("", f"Ask for the rank {rank_sign(rank)}")]
        case Sit(before):
            return [("", f"Sit just before {view.players[before]}")]
    return [("", "Pass")]


def received(view: View) -> list[Slot]:
    """The cards that this seat was given since it last played."""
    gifts = 0
    for event in view.history:
        if isinstance(event, ev.Played) and event.player == view.me:
            gifts = 0
        gifts += isinstance(event, ev.Gave) and event.taker == view.me
    handed = [it for it in view.exchange if isinstance(it, ev.Handed) and it.taker == view.me]
    return slots_of(tuple(card for it in handed[len(handed) - gifts :] for card in it.cards))


class Chooser:
    def __init__(self, view: View) -> None:
        self.view = view
        self.typed = ""
        self.picked: list[Slot] = []
        self.cursor: int | None = None  # In `slots`.
        self._option_at = 0

    def follow(self, view: View) -> None:
        """A choice outlives others' moves and a lost connection, but not its round."""
        if view.round != self.view.round or not (view.hand or view.decision):
            self.clear()
            self.cursor = None
        self.view = view
        self.picked = [slot for slot in self.picked if slot in self.slots]
        if self.cursor is not None:
            self.cursor = min(self.cursor, max(0, len(self.slots) - 1))

    def clear(self) -> None:
        self.typed, self.picked, self._option_at = "", [], 0

    @property
    def slots(self) -> list[Slot]:
        """The hand, weakest first by the order of a revolution, which lasts."""
        order = ev.Conditions(revolution=self.view.conditions.revolution)
        return slots_of(order.weakest_first(self.view.hand))

    @property
    def takes_input(self) -> bool:
        view = self.view
        return bool(view.decision or (view.hand and view.phase not in RESTING))

    @property
    def options(self) -> tuple[int, ...]:
        return self.view.decision.options if self.view.decision else ()

    @property
    def owed(self) -> int:
        """How many cards are to be given or discarded."""
        return self.view.decision.count if self.view.decision and not self.options else 0

    def is_playable(self, card: Card) -> bool:
        """With no move to make, the whole hand is."""
        view = self.view
        if not view.legal:
            return True
        if view.rules.suits_matter:
            return any(card in move.cards for move in view.legal)
        return any(it.rank is card.rank for move in view.legal for it in move.cards)

    @property
    def raised(self) -> list[Slot]:
        return slots_of(self.intent().cards) if self.typed else self.picked

    # Choosing

    def type(self, text: str) -> None:
        self.typed, self.picked = (self.typed + text)[:_LONGEST_TYPED], []

    def rub_out(self) -> None:
        self.typed, self.picked = self.typed[:-1], []

    def move_cursor(self, by: int) -> None:
        """It appears on the first or the last card that can be played."""
        if self.options:
            self.typed, self._option_at = "", self._option_at + by
        elif self.cursor is None:
            playable = [at for at, (card, _) in enumerate(self.slots) if self.is_playable(card)]
            self.cursor = (playable or [0])[0 if by >= 0 else -1]
        elif self.slots:
            self.cursor = (self.cursor + by) % len(self.slots)

    def toggle_at_cursor(self) -> None:
        self.move_cursor(0)
        if self.slots and not self.options:
            self.toggle(self.slots[self.cursor or 0])

    def toggle(self, slot: Slot) -> None:
        """The first card of a play brings with it those that it cannot be played without."""
        if slot not in self.slots:
            return
        picked, self.typed = self.raised, ""
        self.cursor = self.slots.index(slot)
        card = slot[0]
        ranks = {it.rank for it, _ in [*picked, slot] if it is not JOKER}
        if slot in picked:
            self.picked = [it for it in picked if it != slot]
            if self.view.rules.lead_whole_rank and not self.view.pile and card is not JOKER:
                self.picked = self.picked if self.intent().is_legal or self.owed else []
        elif self.owed:
            self.picked = [*picked, slot][-self.owed :]
        elif picked and (len(ranks) == 1 or self.view.rules.runs) and not self._is_full(picked):
            self.picked = [*picked, slot]
        else:
            self.picked = self._least_play_with(slot)

    def _is_full(self, picked: list[Slot]) -> bool:
        sizes = [len(move.cards) for move in self.view.legal if move.cards]
        return bool(sizes) and len(picked) >= max(sizes) and self.view.rules.misplay == "refuse"

    def _least_play_with(self, slot: Slot) -> list[Slot]:
        card = slot[0]
        plays = (
            move.cards if card in move.cards else _swapping_in(card, move.cards)
            for move in self.view.legal
            if any(it.rank is card.rank for it in move.cards)
        )
        legal = [cards for cards in plays if self._readings(cards)]
        if card is JOKER:
            legal = [cards for cards in legal if set(cards) == {JOKER}]
        least = min(legal, key=lambda cards: (JOKER in cards, len(cards)), default=(card,))
        slots = slots_of(least)
        return slots if slot in slots else [slot, *(it for it in slots if it != (card, 0))]

    def cycle(self, by: int) -> None:
        """Picks the next legal play."""
        plays = list(dict.fromkeys(tuple(sorted(it.cards)) for it in self.view.legal if it.cards))
        if not plays:
            self.move_cursor(by)
            return
        now = tuple(sorted(card for card, _ in self.raised))
        at = plays.index(now) + by if now in plays else min(by, 0)
        self.adopt(Move(plays[at % len(plays)]))

    def adopt(self, action: Action) -> None:
        """Sets an action up, so that Enter takes it."""
        self.clear()
        self.cursor = None
        match action:
            case AskFor(option) | Sit(option) if option in self.options:
                self._option_at = self.options.index(option)
            case Move(cards) | Give(cards) | Discard(cards):
                self.picked, self.typed = slots_of(cards), "" if cards else "pass"

    # What it comes to

    def intent(self) -> Intent:
        decision = self.view.decision
        try:
            if decision and decision.options:
                return Intent((decision.with_option(self._option(decision)),))
            if decision and decision.count:
                return self._parting(decision)
            return self._playing()
        except Mistake as mistake:
            return Intent(problem=str(mistake))

    def _option(self, decision: Decision) -> int:
        if not self.typed:
            return decision.options[self._option_at % len(decision.options)]
        if decision.kind == "ask":
            rank = typed_rank(self.typed)
            if rank not in decision.options:
                raise Mistake(f"There is no {rank.spoken} to be had; name another rank.")
            return rank
        numbers = {str(at): it for at, it in enumerate(decision.options, start=1)}
        if self.typed.strip() not in numbers:
            raise Mistake(f"Type a number from 1 to {len(numbers)}.")
        return numbers[self.typed.strip()]

    def _parting(self, decision: Decision) -> Intent:
        cards = typed_cards(self.typed, self.view.hand) if self.typed else self._picked_cards
        try:
            check_count(cards, decision.count)
        except Mistake as mistake:
            return Intent((), cards, str(mistake) if cards else "")
        return Intent((decision.with_cards(cards),), cards)

    def _playing(self) -> Intent:
        view = self.view
        if self.typed:
            move, fault = view.judge(typed_move(self.typed, view))
            if not fault or (move == PASS and PASS in view.legal):
                return Intent((move,), move.cards)
        elif self.picked:
            move = as_set(self._picked_cards)
        else:
            # Enter alone does the one thing that there is to do.
            obvious = view.legal == (PASS,) or (view.decision and view.decision.kind == "jump-in")
            return Intent(view.legal[:1] if obvious else ())
        move, fault = view.judge(move)
        unsettled = not self.typed or (fault and fault.code == "which-run")
        if unsettled and (readings := self._readings(move.cards)):
            return Intent(readings, move.cards)
        if view.is_misplay(move):
            return Intent((move,), move.cards, str(fault))
        return Intent((), move.cards, str(fault), is_early=view.decision is None)

    @property
    def _picked_cards(self) -> Cards:
        return tuple(sorted(card for card, _ in self.picked))

    def _readings(self, cards: Cards) -> tuple[Move, ...]:
        """Each legal move that the cards could be."""
        runs = every_run(cards, len(cards)) if self.view.rules.runs else ()
        whole_runs = [run for run in runs if len(run.cards) == len(cards)]
        judged = map(self.view.judge, [*whole_runs, as_set(cards)])
        return tuple(dict.fromkeys(move for move, fault in judged if not fault))

    def preview(self) -> Text:
        intent = self.intent()
        if intent.is_early:
            return [*(written(intent.cards) or [("", "Pass")]), ("dim", f"  {intent.problem}")]
        if intent.problem:
            price = " Playing it costs a pass." if intent.actions else ""
            return [("bad", f"✗ {intent.problem}{price}")]
        if len(intent.actions) > 1:
            return [("good", "✓ "), ("", "Play "), *written(intent.cards), ("", ", as…")]
        return [("good", "✓ "), *described(intent.actions[0], self.view)] if intent.actions else ""


def _swapping_in(card: Card, cards: Cards) -> Cards:
    """The same ranks, with this card for the last of its rank."""
    at = max(at for at, it in enumerate(cards) if it.rank is card.rank)
    return (*cards[:at], card, *cards[at + 1 :])
